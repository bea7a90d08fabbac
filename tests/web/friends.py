"""Phones at a site without a server, which can fall asleep."""

from types import SimpleNamespace
from urllib.parse import urlencode

from starlette.requests import HTTPConnection

from cardtable.games import GAMES
from cardtable.online import messages as m
from cardtable.online.invitation import Invitation
from cardtable.web import forms
from cardtable.web.browser import Browser
from cardtable.web.site import Site
from tests.web.forms import Page


def site_of(evening, host="192.168.1.20"):
    return Site(evening.registry, lambda: Invitation(host))


class Phone:
    def __init__(self, site, evening, name, language="en", at="192.168.1.20", client="192.168.1.9"):
        self.site, self.evening = site, evening
        headers = [(b"host", f"{at}:{m.PORT}".encode())]
        self.scope = {"type": "http", "path": "/CODE", "headers": headers, "client": (client, 1)}
        self.browser = Browser(HTTPConnection(self.scope))
        self.browser.choose({"name": name, "language": language})
        self.browser.choices.guided = list(GAMES)
        evening.room = evening.room or site.registry.new_room("127.0.0.1")
        self.wake()

    def wake(self):
        self.session = self.site.sessions.enter(self.browser, self.evening.room, "127.0.0.1")
        self.session.has_script = True
        self.session.watchers.add(int)

    def sleep(self):
        """Closes the page's socket, and waits until the server has noticed."""
        self.session.watchers.clear()
        self.evening.now += 6
        self.site.sessions.sweep()

    def post(self, **form):
        self.browser.choose(form)
        self.wake()
        self.session.flush(at_once=True)
        forms.apply(self.session, form)
        self.evening.wait()

    def look(self, **query):
        self.session.flush(at_once=True)
        connection = HTTPConnection(self.scope | {"query_string": urlencode(query).encode()})
        return Page(SimpleNamespace(text=self.site.page(connection, self.session)))


def gathered(evening, names, **form):
    """Returns a phone for each name, in a lobby whose host has sent that form."""
    site = site_of(evening)
    phones = [Phone(site, evening, name) for name in names]
    phones[0].post(**{"level": "easy"} | form)
    return phones


def play_until(evening, condition):
    """Makes the first legal move of whoever is on turn."""
    while evening.wait() or not condition():
        evening.room.play(int(evening.room.match.legal.argmax()))
