"""Takes *picks*, which are decks or values in a range, from a list, an iterator or a function."""

import inspect
import operator
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice, repeat, starmap, takewhile
from typing import Any

import numpy

from . import _cells, _missing, _streams
from ._values import Item, Stream

# Without a count, a source that may never end is read for this many values or cards. A function that gives one pick
# a call is slow and surely endless, so it gives fewer. Only a very slow source meets the limit on time.
DEFAULT_CELLS = 1 << 24
DEFAULT_CELLS_ONE_A_CALL = 1 << 22
DEFAULT_SECONDS = 10
# Blocks begin with this many picks, and double until they have about `_streams.BLOCK_VALUES` cells.
FIRST_PICKS = 16
MOST_EMPTY_BLOCKS = 10_000


# Gives about so many more picks; none at the end.
Take = Callable[[int], Any]


def are_wanted(options: Mapping[str, object]) -> bool:
    """Whether the options ask for picks. Raw words, with `word=`, are taken as they are for bits instead."""
    is_asked = options.get("shuffles") or options.get("range") is not None or options.get("die") is not None
    return bool(is_asked) and options.get("word") is None


def takes_count(function: Callable[..., Any]) -> bool:
    """A parameter with a default may well be something else, such as the deck's size."""
    try:
        signature = inspect.signature(function)
        name, *_ = signature.bind(FIRST_PICKS).arguments
    except (TypeError, ValueError):
        return False
    parameter = signature.parameters[name]
    return parameter.kind != parameter.VAR_POSITIONAL and (
        parameter.default is parameter.empty or (name in ("count", "size") and parameter.default is None)
    )


def are_decks(rows: list[Any]) -> bool:
    """Tells several decks from one, whose cards may be lists too, such as `["A", "♠"]`."""
    if not rows or not all(isinstance(row, list) for row in rows[:8]):
        return False
    contents = Counter(tuple(sorted(map(str, row))) for row in rows[:8])
    return 2 * max(contents.values()) > contents.total()


def one_by_one(given: Iterator[Any], is_shuffles: bool) -> Iterator[Any]:
    """Each pick of what may come singly or in blocks."""
    for first in given:
        if first is None:
            raise TypeError("the source gave None; a shuffle that works in place must still return its deck")
        if _cells.is_lone(first):
            return chain([first], given)
        first = _cells.copied(first)
        rows = chain([first], ([row] if _cells.is_lone(row) else _cells.copied(row) for row in given))
        return rows if is_shuffles and not are_decks(first) else chain.from_iterable(until_always_empty(rows))
    return iter(())


def until_always_empty(blocks: Iterator[list[Any]]) -> Iterator[list[Any]]:
    """A sampler that rejects may give an empty block by chance."""
    empty = 0
    for block in blocks:
        empty = 0 if block else empty + 1
        if empty == MOST_EMPTY_BLOCKS:
            return
        yield block


def results(function: Callable[[], Any]) -> Iterator[Any]:
    """What it gives, up to a `None`. If that comes first, it is passed on as the mistake that it is."""
    calls = starmap(function, repeat(()))
    return chain(islice(calls, 1), takewhile(lambda result: result is not None, calls))


def in_blocks(function: Callable[[int], Any], has_whole_decks: bool) -> Take:
    def take(count: int) -> Any:
        block = function(count)
        if block is None:
            return []
        block = block if isinstance(block, numpy.ndarray) or _cells.is_lone(block) else _cells.copied(block)
        if _cells.is_lone(block) or (has_whole_decks and len(block) and _cells.is_number(block[0])):
            raise TypeError(f"the function was given a count of {count}, but gave one; wrap it in a lambda without one")
        return block

    return take


class Picks:
    """A source, as the library reads it."""

    def __init__(self, source: object, options: Mapping[str, object]) -> None:
        if isinstance(source, _streams.GENERATORS):
            example = "rng.permutation(52)" if options.get("shuffles") else "rng.integers(1, 101)"
            raise TypeError(f"a generator can draw in many ways; give a function, such as lambda: {example}")
        self._source = source
        self._options = options
        self._is_shuffles = bool(options.get("shuffles"))
        self._name = getattr(source, "__name__", type(source).__name__)
        self._is_cut_short = False
        self._taken = 0

    def items(self) -> list[Item]:
        source = self._source
        if isinstance(source, Stream):
            return [source]
        if callable(source) and not hasattr(source, "__array__"):
            if takes_count(source):
                take = in_blocks(source, self._is_shuffles and self._options.get("deck") is None)
                return [Stream(self._name, self._blocks(take, DEFAULT_CELLS), None)]
            return [self._of_iterator(results(source), DEFAULT_CELLS_ONE_A_CALL)]
        if isinstance(source, list | tuple) and _missing.is_skipped(self._options.get("skip")):
            return _streams.recorded(source, self._options)
        if isinstance(source, list | tuple | range | Iterator) and not hasattr(source, "read"):
            return [self._of_iterator(source, DEFAULT_CELLS)]
        return _streams.recorded(source, self._options)

    def notes(self) -> list[str]:
        """An iterator that was cut short may have had an end, which its user meant to reach."""
        if self._is_cut_short and isinstance(self._source, Iterator):
            things = "decks" if self._is_shuffles else "values"
            return [f"stopped after {self._taken:,} {things}; for more, give count="]
        return []

    def _of_iterator(self, given: Iterable[Any], default_cells: int) -> Stream:
        size = operator.length_hint(given) or None

        def blocks() -> Iterator[bytes]:
            picks = one_by_one(iter(given), self._is_shuffles)
            yield from self._blocks(lambda count: list(islice(picks, count)), None if size else default_cells)

        return Stream(self._name, blocks(), size)

    def _blocks(self, take: Take, default_cells: int | None) -> Iterator[bytes]:
        """The library reads ahead, so a count that is a number is kept here too, to take no more than that."""
        count, most = self._options.get("count"), 2**63
        if isinstance(count, int | float) and 1 <= count < most and self._options.get("deck") is None:
            most = int(count)
        deadline = time.monotonic() + DEFAULT_SECONDS
        wanted, cells = FIRST_PICKS, 0
        while self._taken < most and len(block := take(min(wanted, most - self._taken))):
            self._taken += len(block)
            cells_before = cells
            for array in _cells.of_decks(block) if self._is_shuffles else [_cells.of_values(block)]:
                cells += array.size
                yield from _streams.npy(array)
            if (
                count is None
                and self._options.get("at_least") is None
                and default_cells
                and (cells >= default_cells or time.monotonic() > deadline)
            ):
                self._is_cut_short = True
                return
            if cells - cells_before < _streams.BLOCK_VALUES:
                wanted = min(2 * wanted, _streams.BLOCK_VALUES)
