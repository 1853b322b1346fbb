"""Call a learner's function on each set of arguments, and record what happened.

Nothing here needs the right answers, so `eigenkit mark` can run it where they cannot be read.
"""

import copy
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field

import numpy as np

from eigenkit.exercises.attempts import Function, supervised
from eigenkit.exercises.cases import Arguments
from eigenkit.exercises.comparing import holds
from eigenkit.exercises.explaining import failure
from eigenkit.exercises.plain_data import plain
from eigenkit.exercises.watching import ready_made_calls

NO_RETURN = "Your function gives nothing back. Is `return` missing?"


@dataclass
class Trial:
    answers: list[object] = field(default_factory=list)
    started: bool = True
    failure: str = ""  # why some or all of the answers are missing
    changed_arguments: bool = False
    ready_made: list[str] = field(default_factory=list)  # the library functions that did the work


def try_out(
    function: Function,
    calls: list[Arguments],
    seconds: float,
    watch_all: bool = True,
    ruled_out: tuple[str, ...] = (),
) -> Trial:
    """Call `function` with a copy of each set of arguments, allowing `seconds` for each call.

    Watching for ready-made functions slows a loop down. Without `watch_all`, only the last call
    is watched.
    """
    trial = Trial()
    for number, given in enumerate(calls, start=1):
        arguments = copy.deepcopy(given)
        is_watched = watch_all or number == len(calls)
        watch = ready_made_calls(ruled_out) if is_watched else nullcontext(list[str]())
        try:
            with supervised(function, seconds), watch as ready_made:
                answer = function(*arguments)
                if isinstance(answer, Iterator):
                    answer = list(answer)
        except NotImplementedError:
            return Trial(started=False)
        except TimeoutError as error:
            return Trial(failure=f"Your function was stopped. {error}")
        except (Exception, SystemExit) as error:
            return Trial(trial.answers, failure=failure(error, function, given))
        trial.answers.append(answer)
        trial.ready_made += ready_made
        if contents(arguments) != contents(given):
            trial.changed_arguments = True
    if not all(is_blank(answer) for answer in trial.answers):
        return trial
    if _is_stub(function, len(calls[0])):
        return Trial(started=False)
    return Trial(failure=NO_RETURN)


def try_value(value: object) -> Trial:
    """Record the answer to a question that asks for a value, and not for a function."""
    if is_blank(value):
        return Trial(started=False)
    return Trial([value])


def is_blank(answer: object) -> bool:
    return answer is None or answer is ...


def contents(arguments: Arguments) -> list[object]:
    """Return the arguments in a form that `==` can compare, even if they hold NaN."""
    forms: list[object] = []
    for argument in arguments:
        if isinstance(argument, np.ndarray) and argument.dtype != object:
            forms.append((argument.shape, hash(argument.tobytes())))  # a copy could be large
        else:
            forms.append(repr(plain(argument)))
    return forms


def _is_stub(function: Function, argument_count: int) -> bool:
    """Any work on bare objects raises an error, so only a function that does none gets through."""
    bare = [object() for _ in range(argument_count)]
    return holds(lambda: is_blank(function(*bare)))
