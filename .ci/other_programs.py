"""Checks penney's files in the programs that they are for: Chromium, Graphviz, LaTeX, SymPy and NumPy; and bash."""

import contextlib
import html
import json
import os
import pty
import re
import select
import signal
import string
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import numpy
import sympy

PENNEY = sys.argv[1]
NAME = '<script>document.title="taken"</script><img src="http://127.0.0.1:9/x">'
FACES = "<&\"\\>"
CONFIG = f"""
[defaults]
games = 1e5
seed = 1

[[experiment]]
name = {json.dumps(NAME)}
die = {json.dumps(FACES)}
patterns = {json.dumps([FACES[:2], FACES[2:]])}
lengths = true

[[experiment]]
command = "table"
length = 4
deck = 52

[[experiment]]
command = "odds"
patterns = ["HHH", "HTH"]
heads = "0.05..0.95"

[[experiment]]
command = "rng-test"
rng = "pcg32"
bytes = "64K"
"""
# Chromium's window cannot be as narrow as a phone, but a frame can.
FRAME = """<iframe src="page.html" style="width: %dpx; height: 700px; border: 0"></iframe><pre></pre>
<script>onload = () => {
  const frame = frames[0], page = frame.document, all = name => [...page.querySelectorAll(name)];
  document.querySelector("pre").textContent = JSON.stringify({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    pictures: all("svg").map(svg => svg.getBoundingClientRect().width),
    requests: frame.performance.getEntriesByType("resource").length,
    active: all("script, img, iframe, [src], link:not([href^='data:'])").length,
    headings: all("h2").map(heading => heading.textContent),
    verdicts: all("strong.pass").length,
    commands: all("pre.command").length,
  });
}</script>"""


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=300).stdout


def check_page():
    Path("config.toml").write_text(CONFIG)
    run(PENNEY, "run", "config.toml", "-o", "page.html")
    for width in (360, 1200):
        Path("frame.html").write_text(FRAME % width)
        flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
        flags += " disable-component-update disable-sync allow-file-access-from-files dump-dom"
        flags += f" log-level=3 user-data-dir=profile-{width}" + " no-sandbox" * (os.geteuid() == 0)
        dom = run("chromium", *(f"--{flag}" for flag in flags.split()), Path("frame.html").resolve().as_uri())
        seen = json.loads(html.unescape(re.search("<pre>(.*?)</pre>", dom, re.DOTALL)[1]))
        print(f"at {width} pixels: {seen}")
        assert seen["overflow"] == seen["requests"] == seen["active"] == 0
        assert len(seen["pictures"]) == 5 and all(300 < drawn <= width for drawn in seen["pictures"])
        assert seen["headings"][0] == NAME
        assert (seen["verdicts"], seen["commands"]) == (4, 5)


def check_graph():
    run(PENNEY, "odds", "--die", FACES, FACES[:2], FACES[2:], "-o", "race.dot")
    drawing = ElementTree.fromstring(run("dot", "-Tsvg", "race.dot"))
    labels = [text.text for text in drawing.iter("{http://www.w3.org/2000/svg}text")]
    assert {f"{FACES[:2]} wins", f"{FACES[2:]} wins"} <= set(labels), labels
    print("Graphviz draws the faces as they were typed")


def check_latex():
    faces = "".join(letter for letter in string.punctuation if letter != ",") + "é正♠"
    longest = [format(3**power % 2**64, "064b") for power in range(41, 49)]
    commands = [
        ["run", "config.toml"],
        ["odds", "THH", "HTH", "HHT", "--heads", "p", "--expect", "q(1+pq)/(1+q)"],
        ["odds", "正正反", "反正正", "--explain", "--best-of", "7"],
        ["table", "6", "--heads", "p"],
        ["table", "1", f"--die={faces}"],
        ["odds", f"--die={faces}", "--", faces, "--", "[*"],
        ["best", "BRB", "--score", "cards"],
        ["odds", "HHTHTH", "THHTHT", "--heads", "0.43", "--explain"],
        ["table", "4"],
        ["table", "4", "--deck", "20", "--games", "1000"],
        ["sim", *longest[:2], "--flips", "70", "--games", "1000"],
        ["sim", "HHH", "THH", "--heads", "0.1..0.9", "--expect", "p^3", "--games", "1e8"],
        ["sim", "BRB", "RRB", "--lengths", "--games", "1e6"],
        ["best", "--length", "3", "--all", "--own-coins"],
        ["rng-test", "--rng", "pcg64", "--seed", "1", "--bytes", "1M"],
        # This must come last: its formulas have numbers that are wider than a page.
        ["odds", *longest, "--heads", "p"],
    ]
    for number, command in enumerate(commands):
        run(PENNEY, command[0], "-q", "-o", f"part-{number}.tex", *command[1:])
    inputs = "".join(rf"\input{{part-{number}}}" for number in range(len(commands)))
    Path("paper.tex").write_text(rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{inputs}\end{{document}}")
    latex = subprocess.run(["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper"], capture_output=True, check=False)
    assert latex.returncode == 0, latex.stdout[-2000:]
    of_tables = latex.stdout.partition(f"part-{len(commands) - 1}".encode())[0]
    assert b"Overfull" not in of_tables, re.findall(rb"part-\d+|Overfull.*", of_tables)
    print("LaTeX compiles every kind of table, whatever the faces, and each fits the page")


def check_ctrl_c():
    """One that is typed ends a shell's loop, whether the command was measuring or waiting for a line."""
    Path("run.json").unlink(missing_ok=True)
    for command, is_ready in [
        ("sim HH TH --games 1e17 --save run.json", lambda _: Path("run.json").exists()),
        ("play", lambda shown: b"Your pattern" in shown),
    ]:
        loop = f'for turn in 1 2; do "$0" {command}; echo went on; exit; done'
        shell, terminal = pty.fork()
        if shell == 0:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.execvp("bash", ["bash", "-c", loop, PENNEY])
        shown = b""
        while not is_ready(shown):
            # A dumb terminal is shown no progress, so there may be nothing to read.
            if select.select([terminal], [], [], 0.05)[0]:
                shown += os.read(terminal, 1 << 16)
        os.write(terminal, b"\x03")
        with contextlib.suppress(OSError):
            while more := os.read(terminal, 1 << 16):
                shown += more
        assert os.waitstatus_to_exitcode(os.waitpid(shell, 0)[1]) == -signal.SIGINT, shown
        assert b"went on" not in shown
    assert json.loads(Path("run.json").read_text())["run"]["interrupted"]
    print("Ctrl-C saves the run, and stops bash's loop")


def check_formulas():
    result = json.loads(run(PENNEY, "odds", "THH", "HTHT", "HHT", "TTHH", "--heads", "p", "--format", "json"))
    p = sympy.Symbol("p")
    for formula in (part["formula"] for part in (*result["players"], result["draw"], result["length"])):
        above, below = (sympy.Poly([int(term) for term in formula[side]][::-1], p) for side in ("numerator", "denominator"))
        assert sympy.cancel(sympy.sympify(formula["text"]) - above.as_expr() / below.as_expr()) == 0
        assert above.gcd(below) == 1
    print("SymPy reads the formulas, and finds them in lowest terms")


def check_decks():
    def counts(*options):
        result = json.loads(run(PENNEY, "sim", "BRB", "RRB", "--format", "json", *options))
        return [outcome["count"] for outcome in (*result["players"], result["draw"])]

    played = counts("--games", "30000", "--seed", "1", "--save-decks", "decks.npy")
    decks = numpy.load("decks.npy")
    assert decks.dtype == numpy.uint8 and decks.shape == (30000, 52) and (decks.sum(axis=1) == 26).all()
    for dtype in ("?", "i1", "<i2", ">i4", "<u8", "<f2", ">f4", "<f8", "<c8", ">c16"):
        for order in "CF":
            numpy.save("again.npy", numpy.asarray(decks, dtype, order))
            assert counts("--input", "again.npy") == played, (dtype, order)
    numpy.savez_compressed("again.npz", seeds=numpy.arange(9), decks=numpy.asfortranarray(decks.reshape(3, -1, 52)))
    numpy.savetxt("again.txt", decks, header="decks")
    assert counts("--input", "again.npz") == counts("--input", "again.txt") == played
    print("NumPy loads the saved decks, and every form that it saves them in scores the same")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    check_page()
    check_graph()
    check_latex()
    check_formulas()
    check_decks()
    check_ctrl_c()
