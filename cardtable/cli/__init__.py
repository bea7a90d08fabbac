"""The `cardtable` command."""

import multiprocessing
import os
import sys


def main() -> None:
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
        complain(report(error))
        sys.exit(1)
