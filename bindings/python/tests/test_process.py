"""Signals, threads, forks, terminals and notebooks."""

import multiprocessing
import os
import pty
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import nbformat
import numpy
import penney_sim as penney
import pytest
from nbclient import NotebookClient

EXAMPLE = Path(__file__).parents[1] / "examples/card-game.ipynb"


def silent_pipe():
    os.mkfifo("pipe")
    return penney.rng_test("pipe")


ENDLESS = {
    "sim": lambda: penney.sim("HHH", "THH", games=1e17),
    "one thread": lambda: penney.sim("HHH", "THH", games=1e17, threads=1),
    "exact": lambda: penney.table(5, deck=52, score="cards", threads=1),
    "built-in generator": lambda: penney.rng_test(rng="pcg64", bytes="unlimited"),
    "own generator": lambda: penney.rng_test(numpy.random.PCG64(1), bytes="unlimited"),
    "silent pipe": silent_pipe,
}


def interrupt(work):
    # A job started in the background inherits an order to ignore the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread could not run if the work held the GIL.
    threading.Timer(0.3, signal.pthread_kill, [threading.main_thread().ident, signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as raised:
        work()
    return raised.value


@pytest.mark.parametrize("work", ENDLESS)
def test_long_work_lets_other_threads_run_and_can_be_interrupted(work):
    interrupt(ENDLESS[work])


def test_an_interrupted_run_is_saved_and_resumes():
    partial = interrupt(lambda: penney.sim("HHH", "THH", games=1e17, seed=1, save="run.json")).result
    assert not partial.complete and penney.load("run.json", quiet=True).games == partial.games > 0
    with pytest.warns(penney.Note, match="resumed"):
        assert penney.sim("HHH", "THH", games=partial.games + 5, save="run.json").run.games == 5


def fresh_run(_):
    return penney.sim("HHH", "THH", games=1e7, threads=2)


def test_children_of_a_fork_work_and_get_their_own_seeds():
    fresh_run(None)
    with multiprocessing.get_context("fork").Pool(3, maxtasksperchild=1) as pool:
        runs = pool.map_async(fresh_run, range(3), chunksize=1).get(timeout=120)
    assert penney.merge(runs).games == 3e7


def test_a_terminal_shows_progress():
    screen, terminal = pty.openpty()
    subprocess.run(
        [sys.executable, "-c", "import penney_sim; penney_sim.sim('HH', 'TH', time=1)"], stderr=terminal, check=True
    )
    os.close(terminal)
    assert b"games\r" in os.read(screen, 1 << 16)


def test_the_installed_command_stops_as_the_native_one_does(program):
    running = subprocess.Popen([program, "sim", "HH", "TH", "--games", "1e17", "--save", "run.json"], stderr=-1)
    while not Path("run.json").exists() and running.poll() is None:
        time.sleep(0.05)
    running.send_signal(signal.SIGINT)
    assert b"Traceback" not in running.communicate(timeout=120)[1] and running.returncode == 130


def test_the_example_notebook_runs_and_shows_its_heat_maps_and_progress():
    notebook = nbformat.read(EXAMPLE, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("penney.sim('HH', 'TH', time=1);"))
    NotebookClient(notebook, timeout=600).execute()
    shown = [
        output.get("data", {}).get("text/html", "") for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert sum("<svg" in html for html in shown) >= 2 and Path("by-cards.png").exists()
    assert notebook.cells[-1].outputs[0].output_type == "display_data"


def run_script(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120, check=False)


@pytest.mark.parametrize(
    "work",
    [
        "penney.rng_test(os.urandom, bytes='unlimited')",
        "penney.rng_test(lambda: time.sleep(0.001) or random.random(), bytes='unlimited')",
        "penney.rng_test(lambda: time.sleep(0.001) or random.sample(range(9), 9), shuffles=True, count=1e9)",
        "penney.rng_test(queue.Queue().get)",
        "penney.sim('HH', 'TH', games=1e17)",
        "[penney.rng_test(os.urandom, bytes='1K') for _ in range(10**9)]",
    ],
)
def test_a_daemon_thread_at_work_lets_the_interpreter_exit(work):
    ran = run_script(
        "import os, queue, random, threading, time, penney_sim as penney\n"
        "class Slow:\n"
        "    def __del__(self, sleep=time.sleep): sleep(0.3)\n"
        "slow_to_finalise = Slow()\n"
        f"threading.Thread(target=eval('lambda: ' + {work!r}, dict(globals(), slow_to_finalise=0)), daemon=True).start()\n"
        "time.sleep(0.5)"
    )
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_a_child_that_is_forked_while_another_thread_reads_a_result_can_read_one():
    is_reading, may_go_on = threading.Event(), threading.Event()
    slow = penney.odds("HH", "TH")
    slow._render = lambda _: is_reading.set() or (may_go_on.wait() and b"{}")
    reader = threading.Thread(target=lambda: slow.verdict)
    reader.start()
    is_reading.wait()
    try:
        child = multiprocessing.get_context("fork").Process(target=lambda: penney.odds("HH", "TH").players, daemon=True)
        child.start()
        child.join(60)
        assert child.exitcode == 0
    finally:
        may_go_on.set()
