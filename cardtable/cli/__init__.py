"""This package is the `cardtable` command, and `main` is its entry point.

Imports are made late, so that Ctrl-C is handled from the start and the menu opens quickly.
"""

import errno
import gc
import os
import sys
from contextlib import suppress

from cardtable.cli import process


def main() -> None:
    """Run the command. Any failure ends in a message, with status 2 for a wrong set-up, else 1."""
    process.stop_at_ctrl_c()
    process.prepare_streams()
    if sys.argv[1:] == ["--host-a-bot"]:  # `bots.HOST_FLAG`, which is too slow to import here
        from cardtable.players import bot_host

        bot_host.main()
        return
    import multiprocessing

    multiprocessing.freeze_support()
    # Our matrices are tiny: more threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from cardtable.engine.errors import CardtableError, SetupError

    try:
        if sys.argv[1:]:
            from cardtable.cli.app import app

            app(prog_name="cardtable")
        else:  # a double click need not wait for all the commands to load
            gc.disable()  # what the imports make stays, and needs no searching now or in a frame
            from cardtable.storage.store import Store
            from cardtable.ui import launch

            gc.freeze()
            gc.enable()
            process.unwind_at_ctrl_c()
            launch.menu(Store())
    except KeyboardInterrupt:
        sys.exit(process.INTERRUPTED)
    except CardtableError as error:
        _complain(str(error))
        sys.exit(2 if isinstance(error, SetupError) else 1)
    except Exception as error:
        from cardtable.storage.error_log import log_error

        if getattr(error, "errno", None) == errno.ENOSPC:
            _complain("the disk is full, so the output is incomplete")
            os._exit(1)  # an orderly exit would try to write it again
        _complain(log_error(error))
        sys.exit(1)


def _complain(text: str) -> None:
    """Print an error, and also show it in a dialog after a double click, which has no terminal."""
    from cardtable.cli.output import complain

    complain(text)
    if getattr(sys, "frozen", False) and not sys.argv[1:] and not process.has_terminal():
        with suppress(Exception):
            from cardtable.ui.window import alert

            alert(text)
