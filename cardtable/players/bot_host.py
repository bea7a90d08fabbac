"""This script is the process in which somebody's Python bot runs; `bots.PythonBot` starts it.

It gets only views, and can be stopped when it hangs. All lines in and out are JSON. Its first line
of input names the bot, and each later one has a seed and some views. It answers each view with a
`move`, or with an `error` that ends the answers to that line. It imports nothing of cardtable, so
that it starts quickly.
"""

import json
import os
import random
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TextIO

import numpy as np


def kill_tree(pid: int) -> None:
    """End a bot's process and those that it has started, which would keep a pipeline open."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # macOS says so of a group of zombies
            os.killpg(pid, signal.SIGKILL)


def _load(source: str, name: str) -> Callable[[int], Any]:
    """Import the bot, and return a function that gives each seat its callable.

    A class gets an instance for each seat, so that partners share no memory.
    """
    if source.lower().endswith(".py"):
        sys.path.insert(0, str(Path(source).parent))
        spec = spec_from_file_location(Path(source).stem, source)
        assert spec
        assert spec.loader
        sys.modules.setdefault(spec.name, module := module_from_spec(spec))
        spec.loader.exec_module(module)
        names = vars(module)
    else:
        names = vars(import_module(source))
    bot = names.get(name)
    has_call = any("__call__" in vars(base) for base in getattr(bot, "__mro__", [type(bot)]))
    if hasattr(bot, "action_play_card") and not has_call:
        raise TypeError(
            f"{name} is a jass-kit Agent. Serve it with jass-kit's PlayerServiceApp, and name it "
            "by its address, such as http://127.0.0.1:8888/NAME"
        )
    if not callable(bot):
        raise LookupError(f"{source} has no function or class {name!r}")
    if not has_call:
        raise TypeError(f"the class {name} needs a method __call__(self, view)")
    return cache(lambda seat: bot() if isinstance(bot, type) else bot)


def _failure(error: BaseException) -> dict[str, str]:
    """Return the `error` answer for an exception, with only the bot's own frames."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if f.filename != __file__ and not f.filename.startswith("<frozen")]
    lines = traceback.format_list(own) + traceback.format_exception_only(error)
    return {"error": "".join(lines).rstrip()}


def _listen(pipe: TextIO, requests: SimpleQueue[Any]) -> None:
    """Queue the requests, and end the process when its input closes.

    This runs in a thread, so that a bot which hangs still ends with the program that asked it.
    """
    for line in pipe:
        requests.put(json.loads(line))
    kill_tree(os.getpid())
    os._exit(0)


def main() -> None:
    """Load the bot and answer requests. Its prints go to standard error, and it reads no input."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    pipe = os.fdopen(os.dup(0), "r", encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, requests), daemon=True).start()
    if sys.platform != "win32":
        # A forked worker that held the pipe open would hide the bot's own end.
        os.register_at_fork(after_in_child=lambda: os.dup2(0, answers.fileno()))

    def answer(fields: dict[str, str]) -> None:
        # A lone surrogate could neither be read by the asker nor be shown.
        texts = {
            key: text.encode(errors="backslashreplace").decode() for key, text in fields.items()
        }
        print(json.dumps(texts), file=answers, flush=True)

    try:
        source, name, sys.path[:] = requests.get()
        bot_of = _load(source, name)
    except BaseException as error:
        answer(_failure(error))
        return
    answer({})
    while True:
        seed, views = requests.get()
        random.seed(seed)
        np.random.seed(seed)  # noqa: NPY002  (a bot that makes no generator uses this one)
        try:
            for view in views:
                move = bot_of(view["seat"])(view)
                answer({"move": move if isinstance(move, str) else repr(move)})
        except BaseException as error:
            answer(_failure(error))


if __name__ == "__main__":
    main()
