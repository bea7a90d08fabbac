"""This module has the pool of worker processes for slow work, such as searches and reviews.

In a thread, small NumPy calls would hold the GIL and stall a window.
"""

import ctypes
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from typing import Any, TypeVar

_T = TypeVar("_T")
_IDLE_PRIORITY_CLASS = 0x40
_MOST_ON_WINDOWS = 61


def follow_parent() -> None:
    """Make this child process leave Ctrl-C to its parent, and exit as soon as that is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def _lower_priority() -> None:
    """Set a worker up as `follow_parent` does, and let it use only idle CPU time."""
    follow_parent()
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)


class Workers(ProcessPoolExecutor):
    """Runs jobs in processes that start on demand and end with the program, even a killed one."""

    def __init__(self, count: int, low_priority: bool = False) -> None:
        count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
        initializer = _lower_priority if low_priority else follow_parent
        super().__init__(count, get_context("spawn"), initializer)

    def submit(self, job: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        """Queue a job with SIGINT blocked.

        A worker that starts here inherits the signal mask, so Ctrl-C can't break into its imports.
        """
        if not hasattr(signal, "pthread_sigmask"):  # Windows
            return super().submit(job, *args, **kwargs)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(job, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def abandon(self) -> None:
        """Stop all workers at once, in the middle of a job if need be."""
        processes = list((self._processes or {}).values())
        self.shutdown(wait=False, cancel_futures=True)
        for process in processes:
            process.terminate()
