import io
import random

import numpy
import penney_sim as penney
import pytest


def pcg():
    return numpy.random.default_rng(1)


class OwnFloats(random.Random):
    def random(self):
        self.state = getattr(self, "state", 1) * 65539 % 2**31
        return self.state / 2**31


class OwnBits(random.Random):
    def getrandbits(self, bits):
        return int(self.words.integers(2**bits))


def own_bits():
    generator = OwnBits()
    generator.words = pcg()
    return generator


GOOD = {
    "bit generator": lambda: numpy.random.Philox(1),
    "generator": pcg,
    "array": lambda: pcg().integers(2**16, size=(2**10, 2**10), dtype="u2").T,
    "bytes": lambda: pcg().bytes(2**20),
    "file": lambda: io.BytesIO(pcg().bytes(2**20)),
    "function of a count": lambda: pcg().bytes,
    "function of floats": lambda: pcg().random,
    "function of float32 casts": lambda: lambda count, source=pcg(): source.random(count).astype("f4"),  # noqa: B008
    "function of float16 casts": lambda: lambda count, source=pcg(): source.random(count).astype("f2"),  # noqa: B008
    "iterator of rounded floats": lambda: (round(number, 3) for number in pcg().random(2**17).tolist()),
    "function of nothing": lambda: lambda *, source=pcg(): source.integers(2**32, size=999, dtype="u4"),  # noqa: B008
    "iterator of lists": lambda: (numpy.random.PCG64(seed).random_raw(9999).tolist() for seed in range(99)),
    "list": lambda: numpy.random.PCG64(1).random_raw(2**17).tolist(),
    "subclass": own_bits,
}
WEAK = {
    "MT19937": lambda: numpy.random.MT19937(1),
    "RandomState": lambda: numpy.random.RandomState(1),
    "Random": lambda: random.Random(1),
}


@pytest.mark.parametrize("source", GOOD)
def test_a_good_generator_passes_in_every_form(source):
    report = penney.rng_test(GOOD[source](), bytes="512K", quiet=True)
    assert (report.verdict, report.bytes) == ("pass", 2**19)


@pytest.mark.parametrize("source", WEAK)
def test_the_twister_fails_for_what_it_is_and_not_for_empty_bits(source):
    report = penney.rng_test(WEAK[source]())
    assert (report.verdict, report.tests[0].name) == ("fail", "recurrence") and "32-bit" in report.source


def test_a_subclass_is_tested_on_its_own_numbers():
    assert penney.rng_test(OwnFloats(), quiet=True).bytes < 2**16


def test_the_words_are_those_that_the_command_would_read(command):
    numpy.save("words.npy", numpy.random.MT19937(1).random_raw(2**20).astype("u4"))
    assert penney.rng_test(numpy.random.MT19937(1)).to_dict()["tests"] == command("rng-test words.npy")["tests"]


def test_sources_are_tested_together_and_as_far_as_they_go():
    assert penney.rng_test(pcg(), pcg(), bytes="8M").verdict == "fail"
    blocks = [pcg().bytes(2**16), b""]
    assert penney.rng_test(lambda: blocks.pop(0), quiet=True).bytes == 2**16


@pytest.mark.parametrize("good_blocks", [0, 5])
def test_a_generators_exception_is_passed_on(good_blocks):
    def blocks(source):
        yield from (source.bytes(2**16) for _ in range(good_blocks))
        raise ZeroDivisionError("its own")

    with pytest.raises(ZeroDivisionError, match="its own"):
        penney.rng_test(blocks(pcg()))
    with pytest.raises(TypeError, match="a block is"):
        penney.rng_test(lambda: "text")


def test_check_raises_with_the_report_and_a_failure_warns_if_it_is_taken_as_true():
    failed = penney.rng_test(rng="randu", seed=1)
    with pytest.raises(AssertionError, match="Verdict: fail"):
        failed.check()
    with pytest.warns(penney.Note, match="check"):
        assert failed
    suspicious = penney.odds("HHH", "THH", observed=[180, 820])
    suspicious.check()
    with pytest.raises(AssertionError, match="Verdict: suspicious"):
        suspicious.check("suspicious")
    with pytest.raises(ValueError, match="at_least=") as short:
        penney.rng_test(pcg().bytes(5000), at_least="1M")
    assert short.value.result.bytes == 5000


@pytest.mark.parametrize("source", ["generator", "function of a count", "function of floats", "subclass"])
def test_a_game_is_played_on_what_the_generator_test_takes(source):
    played = penney.sim("HHT", "THH", input=GOOD[source](), games=5000)
    assert (played.games, played.verdict) == (5000, "pass")
