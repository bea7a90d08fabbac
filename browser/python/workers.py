"""In a browser, this module takes the place of `cardtable.workers`.

A second Python costs much memory there, so all pools share one queue and one Web Worker. A job that
has begun can't be stopped, and only its result is dropped.
"""

import pickle
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pyodide.ffi import JsBuffer, to_js

_T = TypeVar("_T")


class _Job(NamedTuple):
    pool: "Workers"
    future: Future[Any]
    call: Callable[[], object]


_waiting: list[_Job] = []
_running: list[_Job] = []


class Workers(Executor):
    """Queues jobs. Those of a `low_priority` pool wait for all others."""

    def __init__(self, count: int, low_priority: bool = False) -> None:
        self.low_priority = low_priority

    def submit(self, job: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        """Queue a job, and return its future."""
        _waiting.append(_Job(self, future := Future[_T](), partial(job, *args, **kwargs)))
        return future

    def abandon(self) -> None:
        """Cancel this pool's jobs that have not begun."""
        for job in _waiting:
            if job.pool is self:
                job.future.cancel()


def next_job() -> Any:
    """Return the next job for the Web Worker, or None if it is busy or no job waits."""
    _waiting.sort(key=lambda job: job.pool.low_priority)
    while _waiting and not _running:
        if (job := _waiting.pop(0)).future.set_running_or_notify_cancel():
            _running.append(job)
            return to_js({"pickled": pickle.dumps(job.call), "low_priority": job.pool.low_priority})
    return None


def run_job(pickled: JsBuffer) -> Any:
    """Do a job in the Web Worker, and return its result and its error, pickled."""
    try:
        return to_js(pickle.dumps((pickle.loads(pickled.to_bytes())(), None)))
    except Exception as error:
        error.add_note(traceback.format_exc())
        return to_js(pickle.dumps((None, error)))


def finish_job(pickled: JsBuffer | None) -> None:
    """Pass on what `run_job` has returned. Without that, the Web Worker has broken."""
    result, error = pickle.loads(pickled.to_bytes()) if pickled else (None, BrokenExecutor())
    future = _running.pop().future
    if error:
        future.set_exception(error)
    else:
        future.set_result(result)
