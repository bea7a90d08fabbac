"""A person in the app, who can only follow links and send forms, and never has to wait."""

import time
from concurrent.futures import Future
from types import SimpleNamespace

from cardtable.web.app.app import App
from tests.web.forms import Page

ANSWERS = "move", "target", "guess", "points", "anyway"


class Visitor:
    """Time passes at once. A worker's job is done in this process, and only by `work`."""

    def __init__(self, store, monkeypatch, languages=()):
        self.store, self.languages, self.jobs, self.skipped = store, languages, [], 0.0
        monotonic = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: monotonic() + self.skipped)
        monkeypatch.setattr("cardtable.workers.Workers.submit", self._queue)
        self.app = App(store, languages)
        self.open("")

    def _queue(self, job, /, *args, **kwargs):
        self.jobs.append((future := Future(), lambda: job(*args, **kwargs)))
        return future

    def _show(self, answer):
        if answer:
            self.address, self.download = answer.address, answer.download
            self.page = Page(SimpleNamespace(text=answer.html))
            assert "Something went wrong" not in self.page.text
        return self.page

    def open(self, address):
        return self._show(self.app.open(address))

    def submit(self, **form):
        return self._show(self.app.submit(self.address, form))

    def upload(self, name, content):
        return self._show(self.app.upload(name, content))

    def reload(self):
        """Begin again from the store and the address, as after a killed tab."""
        self.app, self.jobs = App(self.store, self.languages), []
        return self.open(self.address)

    def work(self):
        """Do the jobs that wait, and any that follow from them."""
        self._show(self.app.advance())
        while self.jobs:
            future, job = self.jobs.pop(0)
            if future.set_running_or_notify_cancel():
                future.set_result(job())
            self._show(self.app.advance())
        return self.page

    def wait(self, done):
        """Let time pass until `done(page)`. The app is woken only when it has asked to be."""
        for _ in range(2000):
            if done(self.page):
                return self.page
            assert self.app.due, f"nothing more will happen at {self.address}: {self.page.text}"
            self.skipped += max(self.app.due - time.monotonic(), 0)
            self._show(self.app.advance())
        raise AssertionError(f"it never happened at {self.address}: {self.page.text}")

    def one_step(self):
        """Wait for the table's question and give its first answer. Return False at a result."""
        page = self.wait(lambda page: page.is_asking or page.named("tip") or "result" in page.kind)
        if page.named("tip"):
            self.submit(tip="")
        elif page.is_asking:
            fields = [each for name in ("state", *ANSWERS) for each in page.named(name)]
            self.submit(**{each["name"]: each.get("value") or "" for each in reversed(fields)})
        return "result" not in page.kind

    def play_hand(self):
        for _ in range(100):
            if not self.one_step():
                return self.page
        raise AssertionError(f"the hand doesn't end: {self.page.text}")
