from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from typing import TypeAlias

_Item: TypeAlias = str | tuple[str, Iterator[bytes], int | None] | PathLike[str]
_Options: TypeAlias = Sequence[tuple[str, Sequence[_Item]]]
_Progress: TypeAlias = Callable[[str, int, int | None], None]

__version__: str

class Answer:
    def render(self, format: str) -> bytes: ...
    def save(self, path: str | PathLike[str]) -> None: ...

def run(
    command: str, options: _Options, progress: _Progress
) -> tuple[Answer | None, list[str], BaseException | None]: ...
def decks(options: _Options, progress: _Progress) -> tuple[bytearray, int]: ...
def option_names(command: str) -> list[str]: ...
def main(arguments: Sequence[str]) -> int: ...
