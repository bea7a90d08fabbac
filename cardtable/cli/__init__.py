"""The `cardtable` command."""

import errno
import os
import sys

from cardtable.cli import process


def main() -> None:
    """Any failure ends in a message, with status 2 for a wrong set-up and 1 for all else."""
    process.stop_at_ctrl_c()
    process.prepare_streams()
    import multiprocessing

    multiprocessing.freeze_support()
    # Our matrices are tiny: more threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from cardtable.cli.app import app
    from cardtable.cli.output import complain
    from cardtable.engine.errors import CardtableError, SetupError
    from cardtable.storage.accidents import report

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
