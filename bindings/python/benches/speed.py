"""Times what Python adds to the engine. Run it with the package installed, and give it the native command's path."""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable

import numpy
import penney_sim as penney

ROUNDS = 7
CALLS = 1000


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def best(*jobs: Callable[[], object]) -> list[float]:
    """The jobs take turns, and each one's least time counts."""
    rounds = [[seconds(job) for job in jobs] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def command(*arguments: str) -> object:
    return json.loads(subprocess.check_output([sys.argv[1], *arguments, "--format", "json"]))


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    decks = penney.decks(2e7, seed=1)
    before = peak_megabytes()
    [scoring] = best(lambda: penney.sim("BRB", "RRB", input=decks))
    grown = peak_megabytes() - before
    [dealing] = best(lambda: penney.decks(2e6, seed=1))
    ours, theirs = best(
        lambda: penney.sim("HHH", "THH", games=5e10, seed=1, quiet=True),
        lambda: command("sim", "HHH", "THH", "--games", "5e10", "--seed", "1"),
    )
    [small] = best(lambda: [penney.odds("HHH", "THH").players[0].exact for _ in range(CALLS)])
    numpys, built_in = best(
        lambda: penney.rng_test(numpy.random.PCG64(1), quiet=True),
        lambda: penney.rng_test(rng="pcg64", seed=1, quiet=True),
    )
    print("| Job | Result |\n|---|---|")
    print(f"| `sim` of 5e10 games | {theirs / ours:.0%} of the command's speed |")
    print(f"| `odds` of two short patterns, and reading a field | {1000 * small / CALLS:.2f} ms |")
    print(f"| Scoring a `uint8` array of 1 GB | {len(decks) / scoring:.1e} decks/s, in {grown:.0f} MB more memory |")
    print(f"| `decks` | {2e6 / dealing:.1e} decks/s |")
    print(f"| `rng_test` of NumPy's PCG64 | {built_in / numpys:.0%} of the built-in's speed |")


if __name__ == "__main__":
    main()
