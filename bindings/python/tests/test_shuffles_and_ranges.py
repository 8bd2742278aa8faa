import dataclasses
import itertools
import random
from functools import partial

import numpy
import pandas
import penney_sim as penney
import pytest
from penney_sim import _picks

DECKS = numpy.random.default_rng(1).permuted(numpy.tile(numpy.arange(52), (300, 1)), axis=1)
ROLLS = numpy.random.default_rng(1).integers(1, 101, 5000)
CARDS = [(rank, suit) for suit in "♠♥♦♣" for rank in ["A", *map(str, range(2, 11)), "J", "Q", "K"]]


@dataclasses.dataclass
class Card:
    rank: str
    suit: str


def in_place():
    deck = []
    for row in DECKS:
        deck[:] = row
        yield deck


def by_count(array, kind=list):
    rows = iter(array)
    return lambda count: kind(itertools.islice(rows, count))


def with_default_size(array):
    rows = iter(array)
    return lambda cards=52: next(rows)[:cards]


FORMS = {
    "list": lambda array: array.tolist(),
    "frame": pandas.DataFrame,
    "floats": lambda array: (row * 1.0 for row in array),
    "iterator": iter,
    "blocks": lambda array: iter(numpy.array_split(array, 7)),
    "function": lambda array: partial(next, iter(array.tolist()), None),
    "function of a count": by_count,
}
DECK_FORMS = {
    **FORMS,
    "one list": lambda _: in_place(),
    "one list, by a count": lambda _: by_count(in_place(), iter),
    "one list, in blocks": lambda _: iter([in_place()]),
    "function with a default": with_default_size,
    "lines": lambda array: (" ".join(map(str, row)) for row in array),
    "names": lambda array: [["".join(CARDS[card]) for card in row] for row in array],
}


@pytest.mark.parametrize("form", DECK_FORMS)
def test_decks_in_every_form_have_the_same_counts(form):
    report = penney.rng_test(DECK_FORMS[form](DECKS), shuffles=True)
    assert (report.count, report.shuffles.counts) == (300, penney.rng_test(DECKS, shuffles=True).shuffles.counts)


@pytest.mark.parametrize("form", FORMS)
def test_values_in_every_form_have_the_same_findings(form):
    assert (
        penney.rng_test(FORMS[form](ROLLS), range=range(1, 101)).tests == penney.rng_test(ROLLS, range=(1, 100)).tests
    )


@pytest.mark.parametrize(
    "cards", [CARDS, [Card(*card) for card in CARDS], [f"{r} of {s}" for r, s in CARDS], "RB" * 26]
)
def test_a_card_may_be_any_object(cards):
    rng = random.Random(1)
    report = penney.rng_test(lambda: rng.sample(cards, 52), shuffles=True, count=200)
    assert (report.verdict, report.count, len(set(report.shuffles.starting_order))) == (
        "pass",
        200,
        len(set(map(str, cards))),
    )


@pytest.mark.parametrize("ends", [(-5, 5), (0, 2**64 - 1), (-(2**63), 2**63 - 1), (10**25, 10**25 + 9), (0, 1)])
def test_any_range_is_kept_exactly(ends):
    rng = random.Random(1)
    assert penney.rng_test(lambda: rng.randint(*ends), range=ends, count=5000).verdict == "pass"
    assert penney.rng_test(lambda: rng.randrange(*ends) | 1, range=ends, count=5000).verdict == "fail"


def test_a_die_has_numbers_or_names():
    rng = random.Random(1)
    assert penney.rng_test(lambda: rng.randint(1, 6), die=6, count=5000).count == 5000
    hands = ["rock", "paper", "scissors"]
    assert penney.rng_test(lambda: rng.choice(hands), die=hands, count=5000).verdict == "pass"
    assert penney.rng_test(lambda count: rng.choices(hands, [2, 1, 1], k=count), die=hands).verdict == "fail"


def test_a_block_that_is_empty_by_chance_is_not_the_end():
    rng = random.Random(1)
    assert penney.rng_test(lambda: [face for face in [rng.randint(1, 8)] if face < 7], die=6, count=999).count == 999


def test_no_more_is_taken_than_was_asked_for():
    rows = iter(DECKS)
    assert penney.rng_test(rows, shuffles=True, count=10).count == 10
    assert len(list(rows)) == 290


def test_an_endless_source_ends_and_an_iterator_says_so(monkeypatch):
    monkeypatch.setattr(_picks, "DEFAULT_CELLS", 5000)
    monkeypatch.setattr(_picks, "DEFAULT_CELLS_ONE_A_CALL", 5000)
    rng = numpy.random.default_rng(1)
    assert 5000 <= penney.rng_test(lambda: rng.integers(6), range=range(6)).count < 10_000
    with pytest.warns(penney.Note, match="stopped after .* decks"):
        penney.rng_test((rng.permutation(52) for _ in itertools.count()), shuffles=True)
    assert penney.rng_test(DECKS.tolist(), shuffles=True).count == 300


def test_a_mistake_is_named():
    rng = numpy.random.default_rng(1)
    for source, options, error, words in [
        (lambda: random.shuffle([1, 2, 3]), {"shuffles": True}, TypeError, "in place"),
        (rng.permutation, {"shuffles": True}, TypeError, "count|argument"),
        (rng, {"range": (1, 6)}, TypeError, "give a function"),
        (ROLLS, {"range": range(1, 100)}, ValueError, "100 is outside range="),
        (ROLLS, {"range": range(1, 101, 2)}, ValueError, "every whole number"),
        ([*DECKS.tolist(), list(range(51))], {"shuffles": True}, ValueError, "deck 301 has only 51"),
        ([*DECKS.tolist(), None, *DECKS.tolist()], {"shuffles": True}, ValueError, "deck 301"),
        ([*DECKS.tolist(), [], *DECKS.tolist()], {"shuffles": True}, ValueError, "deck 301"),
        ([*ROLLS.tolist(), None, 1], {"range": (1, 100)}, ValueError, "5001: 'None'"),
        (DECKS, {}, ValueError, "shuffles="),
        (DECKS // 26, {}, ValueError, "shuffles="),
        (numpy.asfortranarray(DECKS // 26), {}, ValueError, "shuffles="),
        (ROLLS.tolist(), {}, ValueError, "range="),
        (lambda: rng.permutation(52), {}, ValueError, "shuffles="),
    ]:
        with pytest.raises(error, match=words):
            penney.rng_test(source, **options)
