"""Turns decks and values into arrays of whole numbers or, failing that, of text."""

import numbers
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy
from numpy.typing import NDArray

# These need no copying. A tuple, or a dict, within a deck is one card.
FIXED = (int, str, tuple, dict)
# What the library would take for the end of a card's name.
SEPARATORS = re.compile(r"""[\s,;|\uff0c\u3001\uff1b"'()\[\]{}]+""")


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Number)


def is_lone(value: object) -> bool:
    """Whether it is no sequence, or is text."""
    return isinstance(value, str) or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0


def copied(sequence: Any) -> list[Any]:
    """A shuffle in place gives the same list each time, so each is copied before the next is asked for."""
    if hasattr(sequence, "__array__"):
        return list(numpy.array(sequence).tolist())
    if isinstance(sequence, set | frozenset | dict):
        raise TypeError(f"a deck or a block of values is a list, not a {type(sequence).__name__}")
    return [each if isinstance(each, FIXED) or is_lone(each) else copied(each) for each in sequence]


@lru_cache(maxsize=1 << 13)
def one_word(name: str) -> str:
    return SEPARATORS.sub("_", name).strip("_") or f"0x{name.encode().hex()}"


def integers(block: Any) -> NDArray[Any] | None:
    """`None` unless NumPy keeps them as they are. It makes floats of those on both sides of 2^63."""
    try:
        array = numpy.asarray(block)
    except ValueError:
        return None
    return array if array.dtype.kind in "iu" or (array is block and array.dtype.kind == "f") else None


def of_values(block: Any) -> NDArray[Any]:
    array = integers(block)
    if array is None:
        array = numpy.array([str(int(value) if isinstance(value, bool | numpy.bool_) else value) for value in block])
    return array.ravel()


def of_decks(block: Any) -> list[NDArray[Any]]:
    """A deck that is a string is read as a line of a file is."""
    array = integers(block)
    if array is not None and array.ndim <= 2:
        return [array]
    rows = [[str(deck)] if is_lone(deck) else [one_word(str(card)) for card in deck] for deck in block]
    # The library says which deck has the wrong length.
    is_even = len(set(map(len, rows))) == 1
    return [numpy.array(rows, str)] if is_even else [numpy.array([row or ["nothing"]]) for row in rows]
