"""Turns Python's values into the words that would be typed."""

import numbers
import os
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy

from . import _native
from ._fields import Fields


class Stream(NamedTuple):
    """What the library reads in place of a file."""

    name: str
    blocks: Iterator[bytes]
    size: int | None


Item: TypeAlias = str | Stream | Path

# What stands between the two halves of a pair.
JOINS = {"flips": "..", "heads": "..", "range": "..", "shard": "/"}
# No option takes more, and an endless iterator must not fill the memory.
MOST_ITEMS = 1 << 20


def word(name: str, value: object) -> str:
    """A float is the decimal that it prints as."""
    if isinstance(value, bool | numpy.bool_):
        return str(value).lower()
    if isinstance(value, timedelta) and name == "time":
        return f"{value.total_seconds():f}s"
    if isinstance(value, str | numbers.Real | Decimal):
        return str(value)
    if value is None and name == "expect":
        return "?"
    raise TypeError(f"{name}= takes text or numbers, not {type(value).__name__}")


def path(name: str, value: object) -> Path:
    if isinstance(value, str | os.PathLike):
        return Path(os.fsdecode(value))
    raise TypeError(f"{name}= takes a path, not {type(value).__name__}")


def several(value: object) -> list[object]:
    """The items of a list, or a lone value as a list of one."""
    lone = isinstance(value, str | bytes | Mapping | set | frozenset | Stream | Fields)
    if isinstance(value, Iterable) and not lone:
        return list(islice(value, MOST_ITEMS))
    return [value]


def items(name: str, value: object) -> list[Item]:
    if value is None:
        return []
    if name == "die" and isinstance(value, int | numpy.integer):
        return [f"d{value}"]
    if name == "transitions":
        rows = several(numpy.asarray(value) if hasattr(value, "__array__") else value)
        return [",".join(word(name, weight) for weight in several(row)) for row in rows]
    if name in ("flips", "range") and isinstance(value, range):
        if abs(value.step) != 1 or not value:
            raise ValueError(f"{name}= takes every whole number between two ends, which {value} is not")
        value = sorted([value[0], value[-1]])
    convert = path if _native.takes_path(name) else word
    found = [each if isinstance(each, Stream | Path) else convert(name, each) for each in several(value)]
    if name in JOINS and len(found) == 2:
        return [JOINS[name].join(map(str, found))]
    return found


def pattern(value: object) -> str:
    """Text, or a sequence of symbols."""
    if not isinstance(value, Iterable) or isinstance(value, bytes):
        raise TypeError(f"a pattern is text, such as 'HHT', not {type(value).__name__}")
    return ",".join(word("patterns", symbol) for symbol in several(value))
