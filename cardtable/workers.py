"""Processes for slow work. In a thread, small NumPy calls would hold the GIL and stall a window."""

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
    """In a child process: leaves Ctrl-C to the parent, and exits as soon as that is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def _give_way() -> None:
    follow_parent()
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)


class Workers(ProcessPoolExecutor):
    """They start at the first job, and never outlive the program, even if it is killed."""

    def __init__(self, count: int, low_priority: bool = False) -> None:
        count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
        super().__init__(count, get_context("spawn"), _give_way if low_priority else follow_parent)

    def submit(self, job: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        """A worker that starts here inherits the mask, so Ctrl-C can't break into its imports."""
        if not hasattr(signal, "pthread_sigmask"):  # Windows
            return super().submit(job, *args, **kwargs)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(job, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def abandon(self) -> None:
        """Stops at once, in mid-job if need be."""
        processes = list((self._processes or {}).values())
        self.shutdown(wait=False, cancel_futures=True)
        for process in processes:
            process.terminate()
