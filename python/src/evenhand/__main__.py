"""The `evenhand` command."""

import signal
import sys

from evenhand import _native


def main() -> int:
    """Runs the command on this process's arguments, and gives its exit code."""
    # Python would only note a Ctrl-C, and act on it once the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["evenhand", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
