"""A function for each command."""

import os
import sys
import tempfile
import warnings
from collections.abc import Iterable, Mapping, Sequence

import numpy
from numpy.typing import NDArray

from . import _frames, _native, _options, _picks, _request, _streams, _values
from ._exiting import calling_back
from ._options import FilePath, Number, Numbers, Pattern, Words
from ._progress import Progress
from ._result import Result

if sys.version_info >= (3, 11):
    from typing import Unpack
else:
    from typing_extensions import Unpack


def answer(command: str, arguments: Mapping[str, object], keywords: Mapping[str, object]) -> Result:
    asked = _request.request(command, arguments, keywords)
    quiet = bool(keywords.get("quiet"))
    found, notes, error = _request.run(asked, quiet)
    result = Result(found, asked) if found else None
    if error or result is None:
        error = error or ValueError("there is no result")
        # What had been measured by then is not lost.
        vars(error).setdefault("result", result)
        raise error
    for note in [] if quiet else notes:
        warnings.warn(note, _request.Note, stacklevel=3)
    return result


def players(patterns: Sequence[Pattern], keywords: Mapping[str, object]) -> dict[str, object]:
    """One list of whole patterns stands for several, unless it could be a die's faces."""
    if len(patterns) == 1 and isinstance(patterns[0], list | tuple) and keywords.get("die") is None:
        listed = [symbol for symbol in patterns[0] if isinstance(symbol, str) and len(symbol) > 1]
        patterns = [_values.pattern(each) for each in patterns[0]] if listed else patterns
    return {"patterns": [_values.pattern(pattern) for pattern in patterns]}


def sim(*patterns: Pattern, **options: Unpack[_options.Sim]) -> Result:
    """Simulates a race, and gives each rate and its interval beside the exact value.

    `input=` plays recorded flips or decks: a path, an array, a data frame, a list of strings, bytes or a file.

    >>> race = sim("HHH", "THH", heads=0.6, games=1e6, seed=1)
    >>> race.players[0].exact, race.games, race.verdict
    (Fraction(27, 125), 1000000, 'pass')
    >>> sim("HH", "TH", input=["HHTH", "TH"]).players[1].count
    2
    """
    return answer("sim", players(patterns, options), options)


def points(*patterns: Pattern, **options: Unpack[_options.Points]) -> NDArray[numpy.int32]:
    """Plays as `sim` does, and gives each game's points: a row for each game, and a column for each player.

    Without a size or `input=`, it plays up to a million games. The winner of an endless race has one point.

    >>> points("HH", "HT", flips=5, score="matches", input=["THHHT", "HTHTH"]).tolist()
    [[2, 1], [0, 2]]
    >>> points("BBB", "RBB", games=1000, seed=1).shape
    (1000, 2)
    """
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "points.npy")
        result = answer("sim", {**players(patterns, options), "save_points": path}, options)
        if not os.path.exists(path):
            raise ValueError(f"no game was finished:\n{result!r}")
        found: NDArray[numpy.int32] = numpy.load(path)
        return found


def odds(*patterns: Pattern, **options: Unpack[_options.Odds]) -> Result:
    """Gives a race's exact values. With `heads="p"` they are formulas, and with a pair of biases a sweep.

    `flips=(1, 200)` sweeps the number of flips.

    >>> odds("HHH", "THH").players[1].exact
    Fraction(7, 8)
    >>> odds("HHH", "THH", heads="p").players[0].formula.text
    'p^3'
    """
    return answer("odds", players(patterns, options), options)


def table(length: Number, **options: Unpack[_options.Table]) -> Result:
    """Races every pair of patterns of one length: exact and, with a size or `input=`, measured too.

    >>> cards = table(3, deck=52, games=1e4, seed=1)
    >>> len(cards.races), cards.cycle
    (28, ['RBB', 'BBR', 'BRR', 'RRB'])
    """
    return answer("table", {"length": length}, options)


def best(pattern: Pattern | None = None, **options: Unpack[_options.Best]) -> Result:
    """Finds the best replies to a pattern or, with `length=`, the best patterns to open with.

    >>> reply = best("HTH").replies[0]
    >>> reply.pattern, reply.exact
    ('HHT', Fraction(2, 3))
    """
    return answer("best", {"pattern": None if pattern is None else _values.pattern(pattern)}, options)


def rng_test(*sources: Words, **options: Unpack[_options.RngTest]) -> Result:
    """Tests a random number generator, a shuffle, or whole numbers in a range. Generators are tested together.

    A source is an array, bytes, a file or its path, a NumPy `BitGenerator`, `Generator` or `RandomState`, a
    `random.Random`, or a function or iterator that gives blocks. A built-in generator is named by `rng=`.

    >>> rng_test(numpy.random.MT19937(1)).verdict
    'fail'
    >>> rng_test(numpy.random.default_rng(1), bytes="4M").verdict
    'pass'

    With `shuffles=True`, `range=` or `die=`, a function gives one deck or value a call, or many if it takes a count.

    >>> rng = numpy.random.default_rng(1)
    >>> rng_test(lambda: rng.permutation(52), shuffles=True, count=1000).verdict
    'pass'
    >>> rng_test(lambda count: rng.integers(256, size=count) % 100 + 1, range=(1, 100)).verdict
    'fail'
    """
    keywords: Mapping[str, object] = options
    if len(sources) == 1:
        source, keywords = _frames.as_sheet(sources[0], options)
        sources = (source,)
    if _picks.are_wanted(keywords):
        picks = [_picks.Picks(source, keywords) for source in sources]
        result = answer("rng-test", {"file": [item for each in picks for item in each.items()]}, keywords)
        for note in [] if keywords.get("quiet") else picks[0].notes():
            warnings.warn(note, _request.Note, stacklevel=2)
        return result
    files = [item for source in sources for item in _streams.words(source, keywords)]
    return answer("rng-test", {"file": files}, keywords)


def run(config: FilePath, **options: Unpack[_options.Run]) -> Result:
    """Runs the experiments in a TOML file.

    >>> with open("experiments.toml", "w") as file:
    ...     print('[[experiment]]', 'patterns = ["HH", "TH"]', sep="\\n", file=file)
    >>> run("experiments.toml", games=1000, seed=1).results[0].players[0].exact
    Fraction(1, 4)
    """
    return answer("run", {"config": config}, options)


def merge(*results: Result | FilePath | Iterable[Result | FilePath], **options: Unpack[_options.Judge]) -> Result:
    """Adds up results of one game, or their saved files. Games that are in several count once.

    >>> shards = [sim("HHH", "THH", games=1e5, seed=1, shard=(at, 2), quiet=True) for at in range(2)]
    >>> merge(*shards).games
    100000
    """
    given = [each for result in results for each in _values.several(result)]
    files = [
        _streams.of_bytes(f"result {number}", each._render("json")) if isinstance(each, Result) else each
        for number, each in enumerate(given, 1)
    ]
    return answer("merge", {"files": files}, options)


def load(path: FilePath, **options: Unpack[_options.Judge]) -> Result:
    """Opens a result that was saved as JSON, by this package or by the command.

    >>> sim("HHH", "THH", games=1000, seed=1).save("race.json")
    >>> load("race.json").games
    1000
    """
    return answer("merge", {"files": os.fspath(path)}, options)


def decks(
    games: Number,
    *,
    seed: Number | None = None,
    start: Number = 0,
    deck: Numbers = 52,
    threads: Number | None = None,
    quiet: bool = False,
) -> NDArray[numpy.uint8]:
    """The decks that `sim` and `table` deal for a seed, a deck a row, with 1 for red and 0 for black.

    `start=` passes over that many, without dealing them.

    >>> first = decks(1000, seed=1)
    >>> first.shape, bool((first[600:] == decks(400, seed=1, start=600)).all())
    ((1000, 52), True)
    """
    given = {"games": games, "seed": seed, "start": start, "deck": deck, "threads": threads}
    options = [(name, _values.items(name, value)) for name, value in given.items()]
    progress = Progress(quiet)
    try:
        with calling_back():
            cards, size = _native.decks(options, progress)
    finally:
        progress.clear()
    return numpy.frombuffer(cards, numpy.uint8).reshape(-1, size)
