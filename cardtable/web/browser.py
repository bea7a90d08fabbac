"""This module keeps a browser's secret and settings in two cookies, which no script can read."""

import hmac
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Container, Mapping
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Any

import msgspec
from starlette.requests import HTTPConnection
from starlette.responses import Response

from cardtable.engine.errors import SetupError
from cardtable.engine.telling import PACE
from cardtable.engine.viewer import Person
from cardtable.games import DEFAULT_GAME, GAMES, preferences
from cardtable.language import LANGUAGES, first_known
from cardtable.online.lobby import new_token
from cardtable.online.messages import Rules
from cardtable.players.roster import DEFAULT_LEVEL, LEVELS
from cardtable.storage.settings import LONGEST_NAME, Setup, usual_setup
from cardtable.tables.portraits import FOR_PEOPLE
from cardtable.web.forms import level_in

_YEAR = 365 * 24 * 3600
_TABLES = 80
"""So many codes fit in a cookie's 4096 bytes, beside the other choices."""
_SECRET_LENGTH = len(new_token())


class Choices(msgspec.Struct, omit_defaults=True):
    """Holds a cookie's settings. Anyone can edit it, so `Browser` takes only known values."""

    name: str = ""
    portrait: int = 0
    language: str = ""
    speed: str = "normal"
    sound: bool = True
    address: str = ""
    """This is the server's address that a person on its own machine has chosen for invitations."""
    preferences: dict[str, str] = {}
    tables: list[str] = []
    """These are the codes of the tables that the browser has visited, the latest first."""
    guided: list[str] = []
    """These are the games whose guide has been seen or skipped."""
    game: str = DEFAULT_GAME
    level: str = DEFAULT_LEVEL
    """This holds for a game that has none in `levels`."""
    levels: dict[str, str] = {}
    rules: dict[str, Rules] = {}
    """These are the rules that were last chosen for each game. Their own level is not used."""


class Browser:
    """Reads a request's cookies, and writes them to its response.

    One secret gives the token for each table, so a form that is sent twice takes only one seat.
    """

    def __init__(self, connection: HTTPConnection) -> None:
        secret = connection.cookies.get("seat", "")
        self._secret = secret if len(secret) == _SECRET_LENGTH and secret.isascii() else new_token()
        self._secure = connection.url.scheme == "https"
        self.choices = Choices()
        with suppress(ValueError, msgspec.DecodeError):
            stored = urlsafe_b64decode(connection.cookies.get("guest", "") + "==")
            self.choices = msgspec.json.decode(stored, type=Choices)
        accepted = connection.headers.get("accept-language", "").lower().split(",")
        self._accepted = [each.strip()[:2] for each in accepted]

    def token(self, code: str) -> str:
        """Return the token that proves the browser's seat at the table with that code."""
        return hmac.new(self._secret.encode(), code.encode(), "sha256").hexdigest()

    @property
    def person(self) -> Person:
        """Return the person's settings, with their language's defaults for those not chosen."""
        chosen, liked = self.choices, dict[str, Any]()
        language = first_known(chosen.language, *self._accepted)
        for name, each in preferences().items():
            values = {str(value): value for value in each.choices}
            liked[name] = values.get(chosen.preferences.get(name, ""), each.default_for(language))
        speed = chosen.speed if chosen.speed in PACE else "normal"
        return Person(language, chosen.name, liked, chosen.portrait, speed=speed)

    def setup(self, game: str = "") -> Setup:
        """Return the set-up that was last chosen for a game, by default for the last one chosen."""
        chosen = self.choices
        game = next(each for each in (game, chosen.game, DEFAULT_GAME) if each in GAMES)
        setup = usual_setup(game, self.person.language)
        with suppress(KeyError, SetupError):
            setup = Setup.of(chosen.rules[game].setup.changed(game=game).make_game())
        level = chosen.levels.get(game, chosen.level)
        return setup.changed(level=level if level in LEVELS else DEFAULT_LEVEL)

    def choose_setup(self, setup: Setup) -> None:
        """Make a set-up the one for the next table. Raise a SetupError if it is impossible."""
        self.choices.rules[setup.game] = Rules.of(Setup.of(setup.make_game()))
        self.choose({"game": setup.game, "level": setup.level})

    def choose(self, form: Mapping[str, str]) -> None:
        """Take over the valid settings that a form has."""
        chosen = self.choices
        chosen.name = form.get("name", chosen.name).strip()[:LONGEST_NAME]
        portraits = {str(each): each for each in FOR_PEOPLE}
        chosen.portrait = portraits.get(form.get("portrait", ""), chosen.portrait)
        chosen.language = form["language"] if form.get("language") in LANGUAGES else chosen.language
        chosen.speed = form["speed"] if form.get("speed") in PACE else chosen.speed
        chosen.sound = {"True": True, "False": False}.get(form.get("sound", ""), chosen.sound)
        with suppress(ValueError):
            chosen.address = str(IPv4Address(form.get("address", "")))
        chosen.game = form["game"] if form.get("game") in GAMES else chosen.game
        if (level := level_in(form, chosen.game, "")) in LEVELS:
            chosen.levels[chosen.game] = level
        for name, each in preferences().items():
            if form.get(name) in [*map(str, each.choices)]:
                chosen.preferences[name] = form[name]

    def visit(self, code: str, existing: Container[str]) -> None:
        """Put a table first among the visited ones, so the start page can offer the way back.

        If they are too many, those that are not among the `existing` tables go first.
        """
        others = [each for each in self.choices.tables if each != code]
        others.sort(key=lambda each: each not in existing)
        self.choices.tables = [code, *others][:_TABLES]

    def remember(self, response: Response) -> Response:
        """Set both cookies on the response, and return it.

        Without a path, a cookie belongs to the pages' folder, wherever a proxy has put that.
        """
        choices = urlsafe_b64encode(msgspec.json.encode(self.choices)).decode().rstrip("=")
        for name, value in (("seat", self._secret), ("guest", choices)):
            response.set_cookie(name, value, _YEAR, path=None, secure=self._secure, httponly=True)
        return response
