"""Gets daemon threads out of the library before the interpreter exits.

Before Python 3.14, exiting ends such a thread wherever it next takes the GIL. If that is in Python code that the
library has called, the unwinding meets the library's frames, and aborts the process.
"""

import atexit
import ctypes
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# A thread may be blocked for good in its source, so the wait for it has an end.
LONGEST_WAIT_SECONDS = 3

# A thread is listed once for each call that it is inside.
_inside: list[int] = []
_exiting_thread: int | None = None


@contextmanager
def calling_back() -> Iterator[None]:
    """Goes around a call of the library that calls Python in turn."""
    thread = threading.get_ident()
    _inside.append(thread)
    try:
        if _exiting_thread not in (None, thread):
            raise SystemExit
        yield
    finally:
        if thread in _inside:
            _inside.remove(thread)


@atexit.register
def _stop_daemons() -> None:
    """Only daemon threads are left by now. An exception in a callback stops the work, and ends a thread quietly."""
    global _exiting_thread
    _exiting_thread = threading.get_ident()
    for thread in set(_inside):
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(SystemExit))
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while _inside and time.monotonic() < deadline:
        time.sleep(0.01)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_inside.clear)
