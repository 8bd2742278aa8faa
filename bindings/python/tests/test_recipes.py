"""Runs the pytest examples of the manual's recipes, on a sound game and on a broken one."""

import random
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy
import pytest

RECIPES = (Path(__file__).parents[3] / "docs/recipes.md").read_text()
EXAMPLES = [block.removeprefix("python") for block in RECIPES.split("```") if "from my_game" in block]


class Sound:
    def __init__(self, seed):
        self.generator = numpy.random.PCG64(seed)

    def next_word(self):
        return int(self.generator.random_raw()) >> 32


class Randu:
    def __init__(self, seed):
        self.state = seed

    def next_word(self):
        self.state = self.state * 65539 % 2**32
        return self.state


def naive_shuffle(deck):
    for place in range(len(deck)):
        other = random.randrange(len(deck))
        deck[place], deck[other] = deck[other], deck[place]
    return deck


SOUND = SimpleNamespace(
    Generator=Sound,
    roll=lambda: random.randint(1, 6),
    shuffled=lambda deck: random.sample(deck, len(deck)),
)
BROKEN = SimpleNamespace(Generator=Randu, roll=lambda: random.getrandbits(4) % 6 + 1, shuffled=naive_shuffle)


@pytest.mark.parametrize("name", ["test_the_generator", "test_the_shuffle", "test_the_die"])
def test_a_recipe_passes_a_sound_game_and_fails_a_broken_one(name, monkeypatch, tmp_path):
    script = tmp_path / "recipes.py"
    script.write_text("".join(EXAMPLES))

    def run(game):
        monkeypatch.setitem(sys.modules, "my_game", game)
        runpy.run_path(str(script))[name]()

    run(SOUND)
    with pytest.raises(AssertionError, match="Verdict: fail"):
        run(BROKEN)
