"""Penney's game: billions of simulated games a second, beside the exact odds.

Keywords are the names of the `penney` command's options, with `_` for `-`.

>>> import penney_sim as penney
>>> race = penney.sim("HHH", "THH", games=1e6, seed=1)
>>> race.players[0].exact, race.verdict
(Fraction(1, 8), 'pass')
"""

from ._commands import best, decks, load, merge, odds, points, rng_test, run, sim, table
from ._fields import Fields
from ._native import __version__ as __version__
from ._request import Note
from ._result import Result

__all__ = [
    "Fields",
    "Note",
    "Result",
    "best",
    "decks",
    "load",
    "merge",
    "odds",
    "points",
    "rng_test",
    "run",
    "sim",
    "table",
]
