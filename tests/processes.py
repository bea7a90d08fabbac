"""Real processes that start at once, since a fork server has done their imports.

Importing cardtable takes most of a short command's time. Windows can't fork, and imports anew.
"""

import multiprocessing
import os
import sys
from pathlib import Path

from cardtable import cli

PATIENCE = 150
"""A wait for another process ends after so many seconds. That finds a hang, and times nothing."""
_BASE = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_OURS = "cardtable.cli.app", "cardtable.web.server", "cardtable.online.remote"
# Commands import these only as they run. One that isn't installed is passed over.
_LATE = "onnxruntime", "segno", "typer._adapters", "pydantic.json_schema", "pydantic.type_adapter"
_BASE.set_forkserver_preload([*_OURS, *_LATE])


class Process(_BASE.Process):
    """This process gets the running test's environment, which the fork server's predates."""

    def start(self):
        self.environment = dict(os.environ)
        super().start()

    def run(self):
        os.environ.clear()
        os.environ.update(self.environment)
        self.daemon = False  # A daemon may start no workers. Its parent still ends it at exit.
        super().run()


class Context(type(_BASE)):
    Process = Process


def started(function, *arguments):
    (process := Process(target=function, args=arguments, daemon=True)).start()
    return process


def _command(arguments, files):
    for number, (name, file) in enumerate(zip(("stdin", "stdout", "stderr"), files, strict=True)):
        if file:
            mode = "a" if number else "r"
            with Path(file).open(mode) as opened:
                os.dup2(opened.fileno(), number)
            setattr(sys, name, os.fdopen(number, mode, 1, closefd=False))
    sys.argv[1:] = arguments
    cli.main()


def started_command(*arguments, stdin=None, stdout=None, stderr=None):
    """Start `cardtable` with these arguments, and with the files at these paths as its streams."""
    return started(_command, [*map(str, arguments)], (stdin, stdout, stderr))
