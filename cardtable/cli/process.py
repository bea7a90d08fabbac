"""This module sets up the process in which a command runs: its standard streams, and Ctrl-C."""

import os
import signal
import sys
from io import TextIOWrapper

INTERRUPTED = 130
"""This is the exit status after Ctrl-C."""


def prepare_streams() -> None:
    """Make the standard streams safe to write to.

    A closed stream becomes the null device, or the next file opened would get its number.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            os.set_inheritable(null := os.open(os.devnull, os.O_RDWR), True)
            setattr(sys, name, os.fdopen(null, mode, errors="backslashreplace", closefd=False))
    if isinstance(sys.stdout, TextIOWrapper):
        # A file name may hold letters that the console lacks, and a full disk must show at once.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)


def _stop(*_: object) -> None:
    try:
        # Without the module there are no workers, and it may be half imported.
        for worker in getattr(sys.modules.get("multiprocessing"), "active_children", list)():
            worker.kill()
        if os.isatty(2):
            os.write(2, b"\n")
    finally:
        os._exit(INTERRUPTED)


def stop_at_ctrl_c() -> None:
    """Make Ctrl-C kill the workers and exit at once.

    A KeyboardInterrupt could be swallowed by an import, or strike a pool as it shuts down.
    """
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _stop)
    # multiprocessing's tracker frees the locks that we leave, and need not say so.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")


def unwind_at_ctrl_c() -> None:
    """Make Ctrl-C raise KeyboardInterrupt again, for a command with something to save or close."""
    if signal.getsignal(signal.SIGINT) is _stop:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def has_terminal() -> bool:
    """Tell whether messages reach a terminal.

    On Windows the null device counts as one too, so there the console is asked for.
    """
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.kernel32.GetConsoleWindow())
    return os.isatty(2)
