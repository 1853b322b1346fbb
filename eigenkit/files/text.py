"""Turn the bytes of a text file into text, whichever program saved it."""

import codecs
import inspect
import re
from pathlib import Path
from typing import Any

from eigenkit.errors import InputError, notify

# What spreadsheets save. Each further candidate is one more way to misread a short name.
ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{number}" for number in range(1250, 1258)),
    *("cp874", "cp932", "gb18030", "big5", "euc-kr"),
]
_BETWEEN_CELLS = re.compile(rb"[\r\n\t,;]")


def read_text(path: Path, encoding: str | None = None) -> str:
    """Return a file's text. See `decode`."""
    return decode(path.read_bytes(), path.name, encoding)


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    """Return the text of the file called `name`, without a byte order mark.

    By default the encoding is detected. If it is not Unicode, a notice shows some of the result.
    """
    chosen = encoding or _detected(content)
    if chosen is None:
        raise InputError(f"{name} is not a CSV file. Save it as CSV UTF-8.")
    try:
        text = content.decode(chosen)
    except (UnicodeError, LookupError):
        raise InputError(
            f"{name} cannot be read in the encoding {chosen!r}. Save it as CSV UTF-8."
        ) from None
    if encoding is None and not text.isascii() and not chosen.lower().startswith("utf"):
        example = next((word for word in text.split() if not word.isascii()), "")
        notify(
            f"{name} was read in the encoding {chosen}, which gives {example!r:.80}. If those "
            "letters are wrong, save the file as CSV UTF-8."
        )
    return text.removeprefix("\ufeff")


def _detected(content: bytes) -> str | None:
    import chardet  # it is slow to import, and most lessons read no text

    evidence = _evidence(content)
    options: dict[str, Any] = {}
    if "include_encodings" in inspect.signature(chardet.detect).parameters:
        options["include_encodings"] = ENCODINGS
    else:  # Colab has chardet 5, which recognises UTF-8 only after six letters.
        evidence = b" ".join([evidence] * 6)
    return chardet.detect(evidence, **options)["encoding"]


def _evidence(content: bytes) -> bytes:
    """Return the cells that are not ASCII. Among many numbers, a few accents are misread."""
    # UTF-16 has two bytes for each letter, so it cannot be cut into cells.
    if b"\0" in content or content.startswith(codecs.BOM_UTF16_LE):
        return content
    lines = b"\n".join(line for line in content.splitlines() if not line.isascii())
    cells = [cell for cell in _BETWEEN_CELLS.split(lines) if not cell.isascii()]
    # chardet expects sentences. It takes one short word with an accent for Greek or Russian.
    return b"the names in the table are " + b" ".join(cells)
