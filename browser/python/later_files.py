"""This module fetches a network or a file of puzzles when Python first opens it.

The site's archive has only empty files in their place, since most visits need few of them.
"""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from js import XMLHttpRequest
from pyodide.ffi import JsException

from cardtable.engine.errors import CardtableError
from cardtable.language import _


def _fetch(url: str) -> bytes:
    """Return a file's content. The request is synchronous, since the app can't await anything."""
    request = XMLHttpRequest.new()
    request.open("GET", url, False)
    request.responseType = "arraybuffer"
    with suppress(JsException):  # the status tells
        request.send()
    if request.status != 200:
        raise CardtableError(
            _(
                "cardtable could not be loaded. "
                "Check the connection: after one whole visit it works offline."
            )
        )
    return bytes(request.response.to_bytes())


def fetch_on_opening(paths: Sequence[str], folder_url: str) -> None:
    """Have each of these files fetched from the site's folder just before it is first opened."""
    missing = set(paths)

    def before(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and (path := str(arguments[0])) in missing:
            content = _fetch(f"{folder_url}{path.removeprefix('/')}.data")
            missing.remove(path)
            Path(path).write_bytes(content)

    sys.addaudithook(before)
