"""A command and its options, and running them."""

from collections.abc import Mapping
from typing import NamedTuple

from . import _native
from ._exiting import calling_back
from ._frames import as_sheet
from ._progress import Progress
from ._streams import is_generator, recorded, words
from ._values import Item, items

# A generator has no end to play to.
DEFAULT_GAMES = 10**6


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
    options = [name.replace("-", "_") for name in _native.option_names(command)]
    known = [name for name in options if name not in arguments] + ["quiet"]
    for name in keywords:
        if name not in known:
            problem = f"{command.replace('-', '_')}() got an unexpected keyword argument {name!r}"
            raise TypeError(f"{problem}; did you mean {_native.nearest(name, known)}=?")
    if "input" in keywords:
        source, keywords = as_sheet(keywords["input"], keywords)
        keywords = {**keywords, "input": source}
    given = {name: value for name, value in {**arguments, **keywords}.items() if value is not None and name != "quiet"}
    has_words = is_generator(given.get("input"))
    if has_words:
        given.setdefault("input_format", "raw")
        if not {"games", "time", "precision"} & set(given):
            given["games"] = DEFAULT_GAMES

    def read(name: str, value: object) -> list[Item]:
        if name != "input":
            return items(name, value)
        return words(value, keywords) if has_words else recorded(value, keywords)

    return Request(command, [(name, read(name, value)) for name, value in given.items()])


def run(asked: Request, quiet: bool) -> Outcome:
    progress = Progress(quiet)
    try:
        with calling_back():
            return Outcome(*_native.run(asked.command, asked.options, progress))
    finally:
        progress.clear()
