"""The process of somebody's Python bot. It gets only views, and can be stopped when it hangs.

Its first line of input names the bot, and each later one has a seed and some views. Every line of
output is a `move` or an `error`. It needs only the standard library, so that it starts quickly.
"""

import json
import os
import random
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TextIO


def _load(source: str, name: str) -> Callable[[int], Any]:
    """By seat: a class has an instance for each, so that partners share no memory."""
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
    if not callable(bot := names.get(name)):
        raise LookupError(f"{source} has no function or class {name!r}")
    return cache(lambda seat: bot() if isinstance(bot, type) else bot)


def _failure(error: BaseException) -> dict[str, str]:
    """With the bot's own frames alone."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if f.filename != __file__ and not f.filename.startswith("<frozen")]
    lines = traceback.format_list(own) + traceback.format_exception_only(error)
    return {"error": "".join(lines).rstrip()}


def _listen(pipe: TextIO, requests: SimpleQueue[Any]) -> None:
    """In a thread, so that a bot which hangs still ends with the program that asked it."""
    for line in pipe:
        requests.put(json.loads(line))
    os._exit(0)


def main() -> None:
    """What the bot prints goes to standard error, and it reads no input."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    pipe, answers = (
        os.fdopen(os.dup(fd), mode, encoding="utf-8") for fd, mode in ((0, "r"), (1, "w"))
    )
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, requests), daemon=True).start()
    try:
        source, name, sys.path[:] = requests.get()
        bot_of = _load(source, name)
        print("{}", file=answers, flush=True)
        while True:
            seed, views = requests.get()
            random.seed(seed)
            if numpy := sys.modules.get("numpy"):
                numpy.random.seed(seed)
            for view in views:
                move = bot_of(view["seat"])(view)
                answer = {"move": move if isinstance(move, str) else repr(move)}
                print(json.dumps(answer), file=answers, flush=True)
    except BaseException as error:
        print(json.dumps(_failure(error)), file=answers, flush=True)


if __name__ == "__main__":
    main()
