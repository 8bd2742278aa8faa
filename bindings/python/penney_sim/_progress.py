"""A line of progress, on a terminal or in a notebook."""

import sys
import time
from typing import Any

# Quicker work shows nothing, and longer work is redrawn this often.
SECONDS = 0.3
WIDTH = 20


class Progress:
    """Called by the library several times a second."""

    def __init__(self, quiet: bool) -> None:
        self._due = float("inf") if quiet else time.monotonic() + SECONDS
        self._shown = ""
        self._display: Any = None

    def __call__(self, things: str, done: int, of: int | None) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + SECONDS
        counted = "exact values" if things == "steps" else f"{done:.2e} {things}"
        share = min(done / of, 1) if of else None
        self._show(counted if share is None else f"{'█' * int(share * WIDTH):░<{WIDTH}} {share:4.0%}  {counted}")

    def clear(self) -> None:
        if self._shown:
            self._show("")

    def _show(self, line: str) -> None:
        # IPython is never imported here: if this is a notebook, it has been.
        ipython = sys.modules.get("IPython")
        if ipython and hasattr(ipython.get_ipython(), "kernel"):
            if self._display is None:
                self._display = sys.modules["IPython.display"].DisplayHandle()
                self._display.display({"text/plain": line}, raw=True)
            else:
                self._display.update({"text/plain": line}, raw=True)
        elif sys.stderr is not None and sys.stderr.isatty():
            print(f"\r{line:{len(self._shown)}}", end="\r", file=sys.stderr, flush=True)
        self._shown = line
