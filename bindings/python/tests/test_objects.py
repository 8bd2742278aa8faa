"""The ordinary objects that flips come in, and that results go to."""

import array
import gzip
import io
import pickle
import random
import tarfile
import tempfile
from fractions import Fraction
from pathlib import Path

import numpy
import pandas
import penney_sim as penney
import pytest

FLIPS = numpy.random.default_rng(1).integers(2, size=500).tolist()
TEXT = "".join(map(str, FLIPS)).encode()


def counts(source, **options):
    race = penney.sim("110", "011", input=source, quiet=True, **options)
    return [player.count for player in race.players]


def tar_member():
    Path("flips.txt").write_bytes(TEXT)
    with tarfile.open("flips.tar", "w") as tar:
        tar.add("flips.txt")
    return tarfile.open(fileobj=io.BytesIO(Path("flips.tar").read_bytes())).extractfile("flips.txt")


def spooled(mode, contents):
    file = tempfile.SpooledTemporaryFile(mode=mode)  # noqa: SIM115
    file.write(contents)
    file.seek(0)
    return file


SOURCES = {
    **{kind: lambda kind=kind: memoryview(numpy.array(FLIPS, kind)) for kind in ("int64", ">i2", "uint8", "?", "f")},
    "view of an array.array": lambda: memoryview(array.array("q", FLIPS)),
    "strided view": lambda: memoryview(numpy.repeat(FLIPS, 2))[::2],
    "view of text": lambda: memoryview(TEXT),
    "tar member": tar_member,
    "buffered bytes": lambda: io.BufferedReader(io.BytesIO(TEXT)),
    "buffered gzip": lambda: io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(TEXT)))),
    "spooled text": lambda: spooled("w+", TEXT.decode()),
    "spooled bytes": lambda: spooled("w+b", TEXT),
}


@pytest.mark.parametrize("source", SOURCES)
def test_flips_give_the_same_counts_in_any_object(source):
    assert counts(SOURCES[source]()) == counts(FLIPS)


def test_a_view_of_floats_is_tested_as_floats():
    floats = numpy.random.default_rng(1).random(1 << 14)
    assert penney.rng_test(memoryview(floats)).p_value == penney.rng_test(floats).p_value
    assert penney.rng_test(iter([memoryview(floats)])).verdict == "pass"


def test_a_data_frames_column_is_picked_by_name():
    frame = pandas.DataFrame({"read": range(len(FLIPS)), "side": FLIPS, "note": "a, b"})
    assert counts(frame, column="side") == counts(FLIPS)
    with pytest.raises(ValueError, match="side"):
        counts(frame, column="toss")
    assert counts(frame, column=2) == counts(frame, column="SIDE") == counts(FLIPS)


@pytest.mark.parametrize("labels", [[0, 1, 2], [2, 0, 1], ["1", "0", "2"], ["T", "H", "x"]])
def test_a_label_is_no_flip_and_no_place(labels):
    frame = pandas.DataFrame(dict(zip(labels, [0, FLIPS, 1], strict=True)))
    assert counts(frame, column=labels[1]) == counts(FLIPS)
    assert penney.sim("1", "0", input=frame, column=labels[1], quiet=True).games == len(FLIPS)
    assert penney.rng_test(frame, column=labels[1], range=(0, 1)).count == len(FLIPS)


@pytest.mark.parametrize("dtype", [object, "float64", "Int64", "Float64", "boolean", "string", "category"])
@pytest.mark.parametrize("missing", [None, numpy.nan, pandas.NA])
def test_skip_drops_missing_values(dtype, missing):
    values = [str(flip) for flip in FLIPS] if dtype == "string" else list(FLIPS)
    for place in (0, 7, 8, 300, 504):
        values.insert(place, missing if dtype is object else None)
    column = pandas.Series(values, dtype=dtype)
    assert counts(column, skip="NaN") == counts(column.tolist(), skip="NaN") == counts(FLIPS)
    assert counts(pandas.DataFrame({"side": column, "other": 7}), column="side", skip="NaN") == counts(FLIPS)
    with pytest.raises(ValueError):
        counts(column)


def test_missing_rolls_are_dropped_from_a_test_of_a_range():
    rolls = numpy.random.default_rng(1).integers(1, 7, 500).tolist()
    whole = penney.rng_test(rolls, range=(1, 6))
    gapped = [*rolls[:9], None, *rolls[9:]]
    for source in (gapped, pandas.Series(gapped), pandas.Series(gapped, dtype="Int64")):
        assert penney.rng_test(source, range=(1, 6), skip="NaN", quiet=True).range == whole.range


def test_the_parts_of_a_result_are_mappings():
    race = penney.sim("HHH", "THH", games=1000, seed=1)
    assert dict(race.players[0])["exact"] == Fraction(1, 8)
    frame = pandas.DataFrame(race.players)
    assert frame["pattern"].tolist() == ["HHH", "THH"] and frame["count"].sum() == 1000


def test_a_data_frame_has_every_digit():
    table = penney.table(3, heads=0.37, games=997, seed=1)
    rates = {player.rate for race in table.races for player in race.players}
    assert set(table.to_pandas()["rate"]) == rates


def test_a_title_is_kept_in_a_pickle():
    pickle.loads(pickle.dumps(penney.table(2, games=99, title="Our class"))).save("table.svg")
    assert ">Our class<" in Path("table.svg").read_text()


@pytest.mark.parametrize("base", [random.Random, random.SystemRandom])
def test_a_subclass_is_tested_on_its_own_random(base):
    class Lopsided(base):
        def random(self):
            return super().random() ** 2

    assert penney.rng_test(Lopsided(), bytes="256K", quiet=True).verdict == "fail"
