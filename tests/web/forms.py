"""A browser without script, which can only follow links and send forms."""

from html.parser import HTMLParser

import httpx

from tests.online.wire import until
from tests.processes import PATIENCE

TRUSTED = httpx.create_ssl_context()
"""Each client would take longer to load the certificates than to fetch a page."""


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.response, self.html, self.tags, self.words = response, response.text, [], []
        self.feed(self.html)
        self.text = " ".join(" ".join(self.words).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append({"tag": tag} | dict(attributes))

    def handle_data(self, data):
        self.words.append(data)

    def named(self, name):
        return [each for each in self.tags if each.get("name") == name and "disabled" not in each]

    def values(self, name):
        return [each.get("value") for each in self.named(name)]

    @property
    def kind(self):
        return next(each["class"] for each in self.tags if each["tag"] == "main")

    @property
    def is_asking(self):
        return self.kind.startswith("table") and bool(self.named("state"))


class Guest:
    def __init__(self, address, language="en", **options):
        headers = {"accept-language": language} | options.pop("headers", {})
        options = {"verify": TRUSTED, "timeout": PATIENCE} | options
        self.http = httpx.Client(follow_redirects=True, trust_env=False, headers=headers, **options)
        self.url = address.replace("ws", "http", 1) if address.startswith("ws") else address

    @property
    def code(self):
        return self.url.rpartition("/")[2]

    def _reach(self, response):
        assert response.status_code == 200, response.text
        self.url = str(response.url).partition("?")[0]
        return Page(response)

    def get(self, **query):
        return self._reach(self.http.get(self.url, params=query))

    def post(self, **form):
        return self._reach(self.http.post(self.url, data=form))

    def wait(self, condition):
        def look():
            page = self.get()
            return condition(page) and page

        return until(look, pause=0.03)

    def my_turn(self):
        """Wait for the page of the guest's turn, or for the result."""
        return self.wait(lambda page: page.is_asking or "result" in page.kind)

    def answer(self, page):
        """Send the form of a page with the first of each thing that it offers."""
        names = "state", "move", "target", "guess", "points", "anyway"
        return self.post(**{name: page.values(name)[0] for name in names if page.named(name)})

    def play_hand(self):
        while (page := self.my_turn()).is_asking:
            self.answer(page)
        return page
