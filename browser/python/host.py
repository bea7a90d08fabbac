"""This module passes app-worker.js's requests to the app, and its answers back as JavaScript."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import workers
from jinja2 import FileSystemBytecodeCache
from pyodide.ffi import JsBuffer, to_js

from cardtable.storage.store import Store
from cardtable.web.app.app import Answer, App
from cardtable.web.pages import TEMPLATES

TEMPLATES.bytecode_cache = FileSystemBytecodeCache(str(Path(__file__).with_name("templates")))


def _to_js(answer: Answer | None) -> Any:
    fields: dict[str, object] = {"address": answer.address, "html": answer.html} if answer else {}
    if answer and answer.download:
        fields["download"] = answer.download._asdict()
    return to_js(fields)


class Host:
    """Holds the app, whose saved games are in the `folder`."""

    def __init__(self, folder: str, languages: Sequence[str]) -> None:
        self._app = App(Store(Path(folder, "cardtable.sqlite3")), list(languages))
        self.next_jobs = workers.next_jobs

    def open(self, address: str) -> Any:
        """Go to an address."""
        return _to_js(self._app.open(address))

    def submit(self, address: str, form: str) -> Any:
        """Send a URL-encoded form to an address."""
        return _to_js(self._app.submit(address, dict(parse_qsl(form, keep_blank_values=True))))

    def upload(self, name: str, content: JsBuffer) -> Any:
        """Pass a file to the open screen."""
        return _to_js(self._app.upload(name, content.to_bytes()))

    def advance(self) -> Any:
        """Follow the clock."""
        return _to_js(self._app.advance())

    def finish_job(self, low_priority: bool, result: JsBuffer | None = None) -> Any:
        """Take the result of the running job of that priority."""
        workers.finish_job(low_priority, result)
        return self.advance()

    def note_saved(self, is_saved: bool) -> Any:
        """Note whether the browser has stored all changes, and return the page if that is news."""
        was_saved, self._app.is_saved = self._app.is_saved, is_saved
        return _to_js(None if was_saved == is_saved else self._app.open(self._app.address))

    def milliseconds_to_wait(self) -> float | None:
        """Return how long it is until `advance` is due, or None if it isn't."""
        return (due := self._app.due) and 1000 * (due - time.monotonic())
