"""A command and its options, and running them."""

import re
import warnings
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from . import _native
from ._progress import Progress
from ._streams import recorded
from ._values import Item, items


class Note(UserWarning):
    """Something to know of a result, such as a line that was skipped."""


class Request(NamedTuple):
    command: str
    options: list[tuple[str, list[Item]]]


class Outcome(NamedTuple):
    """A run that was interrupted, or could not write a file, has both an answer and an error."""

    answer: _native.Answer | None
    notes: list[str]
    error: BaseException | None


def request(command: str, arguments: Mapping[str, object], keywords: Mapping[str, object]) -> Request:
    known = [name.replace("-", "_") for name in _native.option_names(command)] + ["quiet"]
    for name in keywords:
        if name not in known or name in arguments:
            hint = "".join(f"; did you mean {near}=?" for near in get_close_matches(name, set(known) - {name}, 1))
            raise TypeError(f"{command.replace('-', '_')}() got an unexpected keyword argument {name!r}{hint}")
    given = {name: value for name, value in {**arguments, **keywords}.items() if value is not None and name != "quiet"}
    return Request(
        command, [(name, recorded(it) if name == "input" else items(name, it)) for name, it in given.items()]
    )


def run(asked: Request, quiet: bool) -> Outcome:
    progress = Progress(quiet)
    try:
        return Outcome(*_native.run(asked.command, asked.options, progress))
    finally:
        progress.clear()


def warn(note: str, stacklevel: int) -> None:
    """Notes are saved with a result, so the library spells their options as the command does."""
    spelled = re.sub(r"(?<!\S)--([a-z][a-z-]*)(?: (?=\w*\d))?", lambda name: name[1].replace("-", "_") + "=", note)
    warnings.warn(spelled, Note, stacklevel=stacklevel + 1)
