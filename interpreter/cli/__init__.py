"""The `rules` command."""

import gc
import sys


def main() -> None:
    # Collecting garbage while importing, and again at exit, would be a tenth of a short command.
    """Run the command in `sys.argv`, and exit with its status."""
    gc.set_threshold(100_000)
    from .dispatch import dispatch

    status = dispatch(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
