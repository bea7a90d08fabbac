"""The `cardtable` command."""

import errno
import multiprocessing
import os
import sys
from io import TextIOWrapper


def main() -> None:
    multiprocessing.freeze_support()
    # Our matrices are tiny: more threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from cardtable.cli.app import app
    from cardtable.cli.output import complain
    from cardtable.engine.errors import CardtableError, SetupError
    from cardtable.storage.accidents import report

    if isinstance(sys.stdout, TextIOWrapper):
        # A file name may hold letters that the console lacks, and a full disk must show at once.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        app(prog_name="cardtable")
    except CardtableError as error:
        complain(str(error))
        sys.exit(2 if isinstance(error, SetupError) else 1)
    except Exception as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            complain("the disk is full, so the output is incomplete")
            os._exit(1)  # an orderly exit would try to write it again
        complain(report(error))
        sys.exit(1)
