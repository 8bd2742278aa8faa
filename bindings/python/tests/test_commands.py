import doctest
import errno
import io
import pickle
import re
from datetime import timedelta
from fractions import Fraction
from pathlib import Path
from typing import get_type_hints

import numpy
import pandas
import penney_sim as penney
import pytest
from penney_sim import _commands, _fields, _native, _options, _result

PROJECT = Path(__file__).parents[3]


def portable(json):
    return {name: value for name, value in json.items() if name != "run"}


CALLS = {
    "sim HHH THH --heads 0.6 --games 1e6 --seed 1": lambda: penney.sim("HHH", "THH", heads=0.6, games=1e6, seed=1),
    "sim BRB RRB --deck 30,22 --games 999 --seed 2 --shard 1/2 --lengths": lambda: penney.sim(
        ["BRB", "RRB"], deck=(30, 22), games=numpy.int16(999), seed=2, shard=(1, 2), lengths=True, quiet=True
    ),
    "sim HH TH --heads 0.1..0.9 --steps 3 --expect ?,1-p^2 --games 99 --seed 1": lambda: penney.sim(
        "HH", "TH", heads=(0.1, Fraction(9, 10)), steps=3, expect=[None, "1-p^2"], games=99, seed=1
    ),
    "odds 20,20 1,20 --die d20 --explain": lambda: penney.odds((20, 20), (1, 20), die=20, explain=True),
    "odds ab ba --die a,b --weights 0.1,1/3 --observed 3,4": lambda: penney.odds(
        "ab", "ba", die=["a", "b"], weights=(numpy.float32(0.1), Fraction(1, 3)), observed=numpy.array([3, 4])
    ),
    "sim H?H TT+HHT --stay 0.9,0.6 --own-coins --games 1e4 --seed 1": lambda: penney.sim(
        "H?H", "TT+HHT", stay=(0.9, Fraction(3, 5)), own_coins=True, games=1e4, seed=1
    ),
    "odds ab ca --die abc --transitions 1,1,0;1,1,2;2,0,1 --generating-function": lambda: penney.odds(
        "ab", "ca", die="abc", transitions=numpy.array([[1, 1, 0], [1, 1, 2], [2, 0, 1]]), generating_function=True
    ),
    "odds HH HT --flips 1..20 --score matches": lambda: penney.odds("HH", "HT", flips=range(1, 21), score="matches"),
    "odds THH HTH HHT --heads p": lambda: penney.odds("THH", "HTH", "HHT", heads="p"),
    "table 2 --symbols 10": lambda: penney.table(2, symbols="10", flips=None),
    "table 3 --deck 52 --games 1e4 --seed 1": lambda: penney.table(3, deck=52, games=1e4, seed=1),
    "best --length 3 --all --top 2": lambda: penney.best(length=3, all=True, top=2),
    "rng-test --rng randu --seed 1": lambda: penney.rng_test(rng="randu", seed=1),
}


@pytest.mark.parametrize("arguments", CALLS)
def test_a_result_is_the_commands_in_every_form_and_after_pickling(arguments, command):
    live = CALLS[arguments]()
    for result in (live, pickle.loads(pickle.dumps(live))):
        assert portable(result.to_dict()) == portable(command(arguments))
        assert repr(result).split("Took")[0].strip() == command(arguments, "text").split("Took")[0].strip()
        result.save("result.csv")
        assert Path("result.csv").read_text() == command(arguments, "csv")
        assert result.to_pandas().shape == pandas.read_csv("result.csv").shape
        assert "<table" in result._repr_html_() and "<style" not in result._repr_html_()


def test_exact_values_are_fractions_however_long():
    race = penney.odds("101", "010", heads=0.6)
    assert race.players[0].pattern == "101" and race.game.heads == Fraction(3, 5) and race.verdict is None
    assert isinstance(race.length.variance, Fraction) and race.draw.exact == 0
    rare = penney.odds("H", flips=20_000).draw
    assert rare.exact == Fraction(1, 2**20_000) and "exact" in rare and "probability=" in repr(rare)
    with pytest.raises(AttributeError, match="players"):
        _ = race.playrs


def test_a_users_text_stays_text():
    race = penney.odds("=<b>", "NA", die="=<b>NA", explain=True)
    assert race.to_pandas()["pattern"].tolist() == ["=<b>", "NA", "draw"]
    assert "<b>" not in race._repr_html_() and "<svg" in race._repr_html_()


def test_every_format_is_saved_and_json_is_loaded():
    race = penney.odds("HHH", "THH", output=Path("early.md"))
    for extension in ["txt", "json", "csv", "md", "tex", "html", "svg", "png", "dot"]:
        race.save(f"race.{extension}")
    assert Path("race.png").read_bytes().startswith(b"\x89PNG")
    assert Path("early.md").read_text() == Path("race.md").read_text()
    assert penney.load("race.json") == race
    with pytest.raises(ValueError, match="extension"):
        race.save("race.xlsx")


def test_a_configs_result_pickles_whole():
    ran = penney.run(PROJECT / "configs/paradoxes.toml", games=1000)
    again = pickle.loads(pickle.dumps(ran))
    again.save("page.html")
    assert again == ran and again.results[0].players[0].exact == Fraction(9, 14)
    assert "<svg" in Path("page.html").read_text() and len(again.to_pandas()) == len(ran.to_pandas())


def test_an_older_pickle_of_a_config_is_shown_in_a_notebook():
    ran = penney.run(PROJECT / "configs/paradoxes.toml", games=1000)
    state = ran.__getstate__()
    del state["_rendered"]["html-fragment"]
    older = penney.Result.__new__(penney.Result)
    older.__setstate__(state)
    assert older._repr_html_() == ran._repr_html_() and "<svg" in older._repr_html_()


def test_decks_are_those_that_are_played(command):
    for deck in ["52", "40,12"]:
        played = command(f"table 2 --deck {deck} --games 3e5 --seed 7 --save-decks decks.npy")
        saved, dealt = numpy.load("decks.npy"), penney.decks(3e5, seed=7, deck=deck)
        assert dealt.dtype == numpy.uint8 and dealt.flags.writeable and numpy.array_equal(dealt, saved)
        for start, games in [(0, 0), (63, 2), (1025, 200_000), (299_999, 1)]:
            assert numpy.array_equal(penney.decks(games, seed=7, start=start, deck=deck), saved[start:][:games])
        parts = [penney.table(2, deck=deck, input=part) for part in (dealt[:1000], dealt[1000:])]
        assert penney.merge(*parts).to_dict()["races"] == played["races"]
    assert penney.decks(1, seed=7, start=10**15).sum() == 26


DECKS = penney.decks(300, seed=1)
LETTERS = numpy.array(["B", "R"])[DECKS]
FORMS = {
    "bool": DECKS.astype(bool),
    "big-endian": DECKS.astype(">i4"),
    "long double": DECKS.astype(numpy.longdouble),
    "objects": DECKS.astype(object),
    "Fortran": numpy.asfortranarray(DECKS),
    "strided": numpy.repeat(DECKS[::-1], 2, axis=1)[::-1, ::2],
    "three axes": DECKS.reshape(3, 100, 52),
    "two arrays": [DECKS[:100], DECKS[100:]],
    "rows": list(DECKS),
    "lists": DECKS.tolist(),
    "letters": LETTERS,
    "strings": ["".join(deck) for deck in LETTERS],
    "series": pandas.Series(["".join(deck) for deck in LETTERS]),
    "frame": pandas.DataFrame(DECKS),
    "file": io.StringIO("\n".join("".join(deck) for deck in LETTERS)),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_input_scores_the_same(form):
    played = penney.sim("BRB", "RRB", games=300, seed=1)
    assert penney.sim("BRB", "RRB", input=FORMS[form]).players == played.players


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (ValueError, "heads=1 is not between", lambda: penney.sim("HH", "TH", heads=1)),
        (ValueError, "best_of=", lambda: penney.odds("HH", "TH", "TT", best_of=3)),
        (ValueError, "games=", lambda: penney.sim("HH", "TH", games=float("nan"))),
        (ValueError, "time=", lambda: penney.sim("HH", "TH", time=timedelta(0))),
        (ValueError, "row 1", lambda: penney.sim("RR", "BR", deck=52, input=numpy.full((2, 52), 7))),
        (ValueError, "type", lambda: penney.sim("HH", "TH", input=numpy.zeros(9, "datetime64[s]"))),
        (ValueError, "no flips", lambda: penney.sim("HH", "TH", input=numpy.zeros((0, 9)))),
        (ValueError, "masked", lambda: penney.sim("HH", "TH", input=numpy.ma.array([0, 1], mask=[0, 1]))),
        (ValueError, "needs its patterns", lambda: penney.sim()),
        (ValueError, "seed=", lambda: penney.decks(1, start=5)),
        (ValueError, "limit", lambda: penney.decks(1e18)),
        (MemoryError, None, lambda: penney.decks(1e15)),
        (TypeError, "did you mean games=", lambda: penney.sim("HH", "TH", gaems=5)),
        (TypeError, "did you mean quiet=", lambda: penney.odds("HH", quite=True)),
        (TypeError, "heads= takes", lambda: penney.sim("HH", "TH", heads=object())),
        (TypeError, "a pattern is text", lambda: penney.sim(101, 110)),
        (TypeError, "not int", lambda: penney.sim("HH", "TH", input=5)),
        (TypeError, "takes a path", lambda: penney.merge(5)),
        (FileNotFoundError, "missing.txt", lambda: penney.sim("HH", "TH", input="missing.txt")),
        (FileNotFoundError, "missing", lambda: penney.odds("HH").save("missing/race.json")),
    ],
)
def test_bad_input_raises_in_pythons_terms(error, words, call):
    with pytest.raises(error, match=words and re.escape(words)) as raised:
        call()
    assert "--" not in str(raised.value)


def test_a_files_error_has_its_number():
    with pytest.raises(OSError, match=r"^cannot read missing\.txt") as raised:
        penney.sim("HH", "TH", input="missing.txt")
    assert raised.value.errno == errno.ENOENT


def test_notes_are_warnings_at_the_callers_line():
    with pytest.warns(penney.Note, match="HHT can never win") as seen:
        penney.odds("HH", "HHT")
    assert seen[0].filename == __file__


def is_flag(command, option):
    """The manual's table is held to the library's definitions, and shows a flag without a value."""
    rows = [row.split(" | ") for row in (PROJECT / "docs/options.md").read_text().splitlines()]
    return any(row[0] == f"| `--{option.replace('_', '-')}`" and f"`{command}`" in row[1] for row in rows)


@pytest.mark.parametrize("name", ["sim", "odds", "table", "best", "rng-test", "run", "merge"])
def test_the_typed_keywords_are_the_librarys_options(name):
    typed = getattr(_options, {"merge": "Judge"}.get(name, name.title().replace("-", "")))
    options = {option.replace("-", "_") for option in _native.option_names(name)[1:]}
    assert set(typed.__annotations__) == options | {"quiet"}
    types = get_type_hints(typed)
    for option in options:
        assert _native.takes_path(option) == ("PathLike" in str(types[option])), option
        assert is_flag(name, option) == (types[option] is bool), option


def test_the_docstrings_and_the_docs_are_right():
    ran = [doctest.testmod(module) for module in (penney, _commands, _fields, _result)]
    ran += [doctest.testfile(str(PROJECT / page), module_relative=False) for page in ("README.md", "docs/python.md")]
    assert all(each.attempted and not each.failed for each in ran)


def test_a_memory_is_read_as_text_or_as_rows_and_mean_lengths_are_fractions():
    for transitions in ("3,1;1,3", ["3,1", "1,3"], [[0.75, 0.25], [Fraction(1, 4), "3/4"]]):
        assert penney.odds("HHH", "THH", transitions=transitions).players[0].exact == Fraction(9, 32)
    race = penney.odds("HTT", "TTH")
    assert [player.mean_length for player in race.players] == [Fraction(22, 3), 4] and race.draw.mean_length is None


def test_points_are_those_of_the_games_that_sim_counts():
    dealt = penney.points("BRB", "RRB", score="cards", games=5000, seed=1)
    lead = dealt[:, 0] - dealt[:, 1]
    race = penney.sim("BRB", "RRB", score="cards", games=5000, seed=1)
    assert [(lead > 0).sum(), (lead < 0).sum()] == [player.count for player in race.players]
    assert numpy.array_equal(dealt, penney.points("BRB", "RRB", score="cards", input=penney.decks(5000, seed=1)))
