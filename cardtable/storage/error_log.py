"""Unexpected errors are written to `errors.log` in the data folder."""

import sys
import traceback
from datetime import datetime
from importlib.metadata import version

from cardtable.language import _
from cardtable.storage.database import data_folder


def log_error(error: Exception) -> str:
    """Append the error's traceback to the log, and return a message for the person."""
    path, details = data_folder() / "errors.log", "".join(traceback.format_exception(error))
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} cardtable {version('cardtable')}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(heading, sys.platform, sys.version, details, sep="\n", file=log)
    except OSError:
        print(details, file=sys.stderr)
        return _("Something went wrong, and no log could be written: {cause}").format(cause=error)
    return _("Something went wrong. Your matches are kept. The log is {path}").format(path=path)
