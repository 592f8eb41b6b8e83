"""The `guardbreak` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python would only take note of Ctrl-C, and act on it after the command.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["guardbreak", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
