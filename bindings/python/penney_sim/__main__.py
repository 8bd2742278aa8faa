"""The `penney` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command on this process's arguments, and returns its exit code."""
    # The command handles Ctrl-C itself, and Python's handler would raise as well.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["penney", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
