"""The types of the keywords. The library says what they mean, and checks them."""

import builtins
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from random import Random
from typing import IO, Any, TypeAlias, TypedDict

import numpy
from numpy.typing import ArrayLike

Number: TypeAlias = int | float | Fraction | Decimal | str | numpy.integer[Any] | numpy.floating[Any]
Numbers: TypeAlias = Number | Iterable[Number]
FilePath: TypeAlias = str | PathLike[str]
Pattern: TypeAlias = str | Sequence[str | int]
Recorded: TypeAlias = FilePath | bytes | IO[Any] | ArrayLike | Iterable[Any]
Words: TypeAlias = (
    Recorded
    | numpy.random.BitGenerator
    | numpy.random.Generator
    | numpy.random.RandomState
    | Random
    | Callable[[int], Any]
    | Callable[[], Any]
)


class Output(TypedDict, total=False):
    output: FilePath | Iterable[FilePath] | None
    title: str | None
    quiet: bool


class Game(Output, total=False):
    heads: Number | tuple[Number, Number] | None
    die: str | int | Iterable[str | int] | None
    weights: Numbers | None
    stay: Numbers | None
    transitions: str | Iterable[Numbers] | None
    own_coins: bool
    deck: Numbers | None
    flips: Number | tuple[Number, Number] | range | None
    score: str | None
    symbols: str | None


class Judge(Output, total=False):
    confidence: Number | None
    expect: Number | Iterable[Number | None] | None


class Selection(TypedDict, total=False):
    column: Numbers | None
    by_column: bool
    skip: Numbers | None
    input_format: str | None
    word: Number | None
    bits: Number | None


class Table(Game, Judge, Selection, total=False):
    games: Number | None
    precision: Number | None
    time: Number | timedelta | None
    seed: Number | None
    backend: str | None
    threads: Number | None
    rng: str | None
    bit: Number | None
    input: Words | None
    red: Numbers | None
    save_decks: FilePath | None
    save: FilePath | None
    shard: str | tuple[int, int] | None


class Points(Table, total=False):
    lengths: bool
    steps: Number | None


class Sim(Points, total=False):
    save_points: FilePath | None


class Odds(Game, Judge, total=False):
    explain: bool
    generating_function: bool
    best_of: Number | None
    lengths: bool
    steps: Number | None
    observed: Numbers | None


class Best(Game, total=False):
    length: Number | None
    all: bool
    top: Number | None


class RngTest(Output, Selection, total=False):
    rng: str | None
    list: bool
    seed: Number | None
    streams: Number | None
    bytes: Number | None
    threads: Number | None
    big_endian: bool
    shuffles: bool
    range: str | tuple[Number, Number] | builtins.range | None
    die: str | int | Iterable[str | int] | None
    deck: Number | None
    count: Number | None
    at_least: Number | None


class Run(Output, total=False):
    games: Number | None
    seed: Number | None
    threads: Number | None
    shard: str | tuple[int, int] | None
    save: FilePath | None
