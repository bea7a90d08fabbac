"""This module prints for the commands: results to standard output, all else to standard error."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

_LOG_STEPS = 10


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


@contextmanager
def writing() -> Iterator[None]:
    """Guard writes to standard output, so that a closed pipe raises BrokenPipeError everywhere.

    Windows reports one as an invalid argument.
    """
    try:
        yield
    except OSError as error:
        if error.errno != errno.EINVAL:
            raise
        raise BrokenPipeError(errno.EPIPE, "the reader has gone") from error


@writing()
def say(text: str) -> None:
    """Print a result. Control characters are escaped, as they may come from a stranger's file."""
    print(_printable(text))


def _print_to_stderr(text: str) -> None:
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:  # nobody listens, but the results are still wanted
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def complain(text: str) -> None:
    """Print to standard error under the program's name. A closed pipe there is no failure."""
    _print_to_stderr(f"cardtable: {_printable(text)}")


@writing()
def say_json(*lines: dict[str, Any]) -> None:
    """Print a line of JSON for each value, and flush, as another program may be waiting for it."""
    sys.stdout.buffer.write(msgspec.json.Encoder().encode_lines(lines))
    sys.stdout.buffer.flush()


class Meter:
    """Shows progress: as a bar on a terminal, and as a line for every tenth in a log."""

    def __init__(self, quiet_in_logs: bool = False) -> None:
        console = Console(stderr=True)
        self._logs = not console.is_terminal and not quiet_in_logs
        self._bar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            MofNCompleteColumn(),
            TimeRemainingColumn(),
            TextColumn("{task.fields[note]}", markup=False),
            console=console,
            transient=True,
            disable=not console.is_terminal,
            redirect_stdout=sys.stdout.isatty(),
        )
        self._task = self._bar.add_task("", note="", visible=False)
        self._logged: tuple[str, int] | None = None

    def __enter__(self) -> "Meter":
        self._bar.start()
        self._bar.console.show_cursor()  # Ctrl-C leaves no time to bring it back
        return self

    def __exit__(self, *exception: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def show(self, what: str, done: int, total: int | None = None, note: str = "") -> None:
        """Update the progress. Without a `total` the bar has no end, and a log gets no line."""
        self._bar.update(
            self._task, description=what, completed=done, total=total, note=note, visible=True
        )
        if self._logs and total and self._logged != (step := (what, _LOG_STEPS * done // total)):
            self._logged = step
            _print_to_stderr(f"{what}: {done}/{total} {note}".rstrip())
