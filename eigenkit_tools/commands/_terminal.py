"""Print text that may hold users' names, with any control characters spelt out."""

import sys

from eigenkit.errors import printable


def say(text: str) -> None:
    """Print a result, on standard output."""
    print(printable(text) + "\n", end="", flush=True)  # in one piece, so that threads do not mix


def aside(text: str) -> None:
    """Print a remark on standard error, where a program that reads the results does not see it."""
    print(printable(text), file=sys.stderr)
