"""This module runs a server in a child process, for as long as the window hosts a table."""

from multiprocessing import get_context
from multiprocessing.connection import Connection

from cardtable.engine.errors import CardtableError
from cardtable.language import _
from cardtable.online.limits import Limits
from cardtable.workers import follow_parent


def _serve(host: str, port: int, report: Connection) -> None:
    from cardtable.web import server  # importing it at the top would slow the menu's start

    follow_parent()
    try:
        server.run_in_selector_loop(server.run(host, port, Limits(), None, report.send))
    except CardtableError as error:
        report.send(str(error))


class HostedServer:
    """Starts the server in a process of its own, without waiting for it to listen."""

    def __init__(self, host: str, port: int) -> None:
        context = get_context("spawn")
        self._reports, theirs = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(host, port, theirs))
        self._process.start()
        self._port: int | None = None

    def port(self) -> int | None:
        """Return the server's port, or None until it listens. Raise if it could not start."""
        if self._port is None and self._reports.poll():
            if isinstance(report := self._reports.recv(), str):
                raise CardtableError(_("Hosting failed: {cause}").format(cause=report))
            self._port = report
        return self._port

    def stop(self) -> None:
        """End the process at once. Its tables are stored, and come back with the next hosting."""
        self._process.terminate()
        self._process.join()
