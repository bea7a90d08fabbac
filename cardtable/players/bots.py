"""This module lets other people's bots play: a Python function or class, or one behind a URL.

A Python bot runs in a process of its own (`bot_host`), and gets each view as plain JSON values. The
HTTP client for remote bots belongs to the game whose protocol it speaks.
"""

import re
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO

import msgspec
import numpy as np

from cardtable.engine import plain
from cardtable.engine.batch import Array, Rng
from cardtable.engine.errors import BotError, CardtableError, SetupError
from cardtable.engine.game import AnyGame, SeatView
from cardtable.players.base import Player
from cardtable.players.bot_host import kill_tree

SECONDS_A_MOVE, _SECONDS_TO_LOAD = 10.0, 120.0
HOST_FLAG = "--host-a-bot"
"""This flag turns the packaged program, which has no Python to run a script, into `bot_host`."""
_PYTHON_NAME = re.compile(r"(.+\.py|[\w.]+):(\w+)", re.IGNORECASE)
_trusted: set[str] = set()


def is_remote(name: str) -> bool:
    """Tell whether a player's name is a bot's URL."""
    return name.lower().startswith(("http://", "https://"))


def is_python(name: str) -> bool:
    """Tell whether a player's name has the form FILE.py:NAME or module:NAME."""
    return bool(_PYTHON_NAME.fullmatch(name))


def is_bot(name: str) -> bool:
    """Tell whether asking that player runs foreign code, or calls on another machine."""
    return is_remote(name) or is_python(name)


def absolute_name(name: str) -> str:
    """Return a player's name with a bot's file as an absolute path, so that it works anywhere."""
    source, _colon, function = name.rpartition(":")
    is_file = is_python(name) and source.lower().endswith(".py")
    return f"{Path(source).expanduser().resolve()}:{function}" if is_file else name


def trust(name: str) -> None:
    """Note that the person has asked for this bot. That lasts until the program ends."""
    _trusted.add(name)


def is_trusted(name: str) -> bool:
    """Tell whether the player may be run. A bot's stored name may have been put there by anyone."""
    return name in _trusted or not is_bot(name)


def failure(name: str, what: str, row: int) -> BotError:
    """Return the error that says what the bot did wrong in that row of a batch."""
    error = BotError(f"the bot {name} {what}")
    error.row = row
    return error


def legal_move(game: AnyGame, view: SeatView, row: int, name: str, text: str) -> int:
    """Return the bot's answer as a move, or raise a BotError that names the broken rule."""
    try:
        if view.legal[row, move := game.read_move(text, int(view.seat[row]))]:
            return move
        why = str(game.refusal(view.take([row]), move))
    except CardtableError as error:
        why = str(error)
    raise failure(name, f"answered {text[:60]!r}, which is not in its 'legal': {why}", row)


def _read(pipe: IO[bytes], answers: SimpleQueue[dict[str, str] | None]) -> None:
    """Queue the answers of a bot's process, and then None when it has ended."""
    with pipe:
        for line in pipe:
            answers.put(msgspec.json.decode(line))
    answers.put(None)


def _end(process: subprocess.Popen[bytes]) -> None:
    kill_tree(process.pid)
    process.kill()  # taskkill may have failed, as Wine's does, and the wait would then never end
    process.wait()
    with suppress(OSError):
        assert process.stdin
        process.stdin.close()


class RemoteBot(Player):
    """This is the base of bots behind a URL, whose own rules may allow more than ours."""

    replaced_moves = 0
    """This counts its moves that only its own rules allow, and for which it got a legal one."""


class PythonBot:
    """Runs a bot in its own process. If that hangs or ends, the next question starts another."""

    def __init__(self, name: str, game: AnyGame) -> None:
        self.name, self.game = name, game
        self._process: subprocess.Popen[bytes] | None = None
        try:
            self._start()
        except BotError as error:
            raise SetupError(str(error)) from None

    def _start(self) -> None:
        source, _colon, function = absolute_name(self.name).rpartition(":")
        if source.lower().endswith(".py") and not Path(source).is_file():
            raise failure(self.name, f"can't be loaded: there is no file {source}", 0)
        # -P keeps our own folder off the path, where it would hide the standard library's names.
        script = ["-P", str(Path(__file__).with_name("bot_host.py"))]
        command = [sys.executable, *([HOST_FLAG] if getattr(sys, "frozen", False) else script)]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._end_process = weakref.finalize(self, _end, self._process)
        self._answers: SimpleQueue[dict[str, str] | None] = SimpleQueue()
        pipe = self._process.stdout
        threading.Thread(target=_read, args=(pipe, self._answers), daemon=True).start()
        request = source, function, [str(Path.cwd()), *sys.path]
        if error := self._ask(request, 1, _SECONDS_TO_LOAD)[0].get("error"):
            self.close()
            raise failure(self.name, f"can't be loaded:\n{error}", 0)

    def _send(self, request: object) -> None:
        assert self._process
        assert self._process.stdin
        with suppress(OSError):  # it has ended, and the answer will say so
            self._process.stdin.write(msgspec.json.encode(request) + b"\n")
            self._process.stdin.flush()

    def _ask(self, request: object, count: int, seconds: float) -> list[dict[str, str]]:
        """Return so many answers, or fewer if the last is an error."""
        answers: list[dict[str, str]] = []
        try:
            self._send(request)
            for row in range(count):
                if (answer := self._answers.get(timeout=seconds)) is None:
                    raise failure(self.name, "failed: its process has ended", row)
                answers.append(answer)
                if "error" in answer:
                    break
        except BaseException as error:
            self.close()  # Its late answers would be taken for the next question's.
            if isinstance(error, Empty):
                what = f"gave no answer within {seconds:g} seconds"
                raise failure(self.name, what, row) from None
            raise
        return answers

    def close(self) -> None:
        """End the bot's process, as also happens when this player is no longer used."""
        self._process = None
        self._end_process()

    def choose(self, view: SeatView, rng: Rng) -> Array:
        if self._process is None:
            self._start()
        views = [plain.known(self.game, view, row) for row in range(len(view))]
        moves = []
        request = int(rng.integers(2**32)), views
        for row, answer in enumerate(self._ask(request, len(view), SECONDS_A_MOVE)):
            if "error" in answer:
                raise failure(self.name, f"raised an error:\n{answer['error']}", row)
            moves.append(legal_move(self.game, view, row, self.name, answer["move"]))
        return np.array(moves)
