"""In a browser, this module takes the place of `cardtable.workers`.

Each Python costs much memory there, so all pools share one queue. A job that has begun can't be
stopped, and only its result is dropped. One job of each priority therefore runs at a time, so that
a computer's move or a hint never waits for a review.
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
_running: dict[bool, _Job] = {}
"""This holds the jobs that have begun, by whether they have the low priority."""


class Workers(Executor):
    """Queues jobs behind all others of the same priority."""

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


def next_jobs() -> Any:
    """Return the jobs that may begin now, each of which is for a Web Worker of its own."""
    begun = []
    for job in [*_waiting]:
        if (is_low := job.pool.low_priority) not in _running:
            _waiting.remove(job)
            if job.future.set_running_or_notify_cancel():
                _running[is_low] = job
                begun.append({"pickled": pickle.dumps(job.call), "low_priority": is_low})
    return to_js(begun)


def run_job(pickled: JsBuffer) -> Any:
    """Do a job in a Web Worker, and return its result and its error, pickled."""
    try:
        return to_js(pickle.dumps((pickle.loads(pickled.to_bytes())(), None)))
    except Exception as error:
        error.add_note(traceback.format_exc())
        return to_js(pickle.dumps((None, error)))


def finish_job(low_priority: bool, pickled: JsBuffer | None) -> None:
    """Pass on what `run_job` has returned. Without that, the Web Worker has broken."""
    result, error = pickle.loads(pickled.to_bytes()) if pickled else (None, BrokenExecutor())
    future = _running.pop(low_priority).future
    if error:
        future.set_exception(error)
    else:
        future.set_result(result)
