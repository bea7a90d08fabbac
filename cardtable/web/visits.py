"""The browsers that are at a table just now, and what their forms ask of it."""

import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import msgspec

from cardtable.engine.errors import CardtableError, SetupError
from cardtable.engine.telling import Turn
from cardtable.language import _
from cardtable.online import messages as m
from cardtable.online.hall import Hall
from cardtable.online.lobby import key_of
from cardtable.online.room import Room
from cardtable.storage.settings import Setup
from cardtable.web.browser import Browser
from cardtable.web.pages import usual_setup
from cardtable.web.visitor import Visitor

_RELOAD_SECONDS = 5
"""A page that has just been closed may be on its way back."""


class Visit:
    """A visitor, with the room that no page gets to see."""

    def __init__(self, hall: Hall, room: Room, key: str, visitor: Visitor) -> None:
        self.hall, self.room, self.key, self.visitor = hall, room, key, visitor
        self.has_script = False
        self.has_asked = False
        """Whether a form waits for the page that answers it."""
        self.last_seen = time.monotonic()

    @property
    def is_over(self) -> bool:
        """A page without script says nothing during its own turn, so it is given that long."""
        patience = self.hall.limits.thinking_time
        patience = min(patience, _RELOAD_SECONDS) if self.has_script else patience
        silent = not self.visitor.watchers and time.monotonic() - self.last_seen > patience
        return self.visitor.gone or silent

    def ask(self, request: m.Request) -> None:
        """Raises a RefusalError."""
        self.hall.handle(self.room, self.key, request)

    def configure(self, setup: Setup) -> None:
        """As only the host may."""
        try:
            self.ask(m.Configure(m.Rules.of(setup)))
        except msgspec.ValidationError as error:
            raise SetupError(str(error)) from None

    def obey(self, form: Mapping[str, str]) -> None:
        """Does what the form asks. Any refusal becomes a notice."""
        visitor = self.visitor
        visitor.flush()
        try:
            self._obey(form)
        except CardtableError as error:
            visitor.notices.append(_(str(error)))
        self.has_asked = True
        visitor.wake()

    def _obey(self, form: Mapping[str, str]) -> None:
        visitor = self.visitor
        plain: dict[str, m.Request] = {
            "leave": m.Leave(),
            "back": m.Back(),
            "start": m.Start(),
            "draw": m.Draw(),
            "lobby": m.Lobby(),
        }
        seats = {str(seat): seat for seat in range(visitor.game.players)}
        if asked := [request for name, request in plain.items() if name in form]:
            # A second tap on Start, say, finds it done.
            if form.get("state", str(visitor.state)) == str(visitor.state):
                self.ask(asked[0])
        elif phrases := [each for each in m.PHRASES if each == form.get("say")]:
            self.ask(m.Say(phrases[0]))
        elif form.get("sit") in seats:
            if seats[form["sit"]] != visitor.seat:
                self.ask(m.Sit(seats[form["sit"]]))
        elif "name" in form and not self.room.hand:
            self.ask(m.Introduce(visitor.person.name, visitor.person.portrait))
        elif {"game", "rules", "level", "rule"} & set(form):
            self.configure(self._wanted(form))
        elif "hurry" in form:
            visitor.hurrying = True
        elif form.get("state") == str(visitor.state) and visitor.told:
            self._answer(form)
        elif visitor.is_idle:
            self.ask(m.Back())
        if "ready" in form:
            visitor.skip()

    def _wanted(self, form: Mapping[str, str]) -> Setup:
        visitor = self.visitor
        assert visitor.seating
        setup = visitor.seating.rules.setup
        if form.get("game", setup.game) != setup.game:
            setup = usual_setup(form["game"], visitor.person.language).changed(level=setup.level)
        if "rules" in form:
            setup = setup.under(form["rules"])
        for index, rule in enumerate(visitor.drawing.teller.house_rules()):
            for step in (-1, 1):
                if form.get("rule") == f"{index} {step}":
                    setup = setup.changed(**rule.step(step))
        return setup.changed(level=form.get("level", setup.level))

    def _answer(self, form: Mapping[str, str]) -> None:
        visitor = self.visitor
        if "ready" in form:
            self.ask(m.Ready(visitor.state))
            visitor.ready_at = visitor.state
        elif (view := visitor.told[-1].view).legal.any():
            visitor.choosing = {} if "cancel" in form else form
            if visitor.choosing:
                visitor.drawing.answer(Turn(view, self._play, lambda: None), form)

    def _play(self, move: int) -> None:
        visitor = self.visitor
        self.ask(m.Move(visitor.state, visitor.game.move_names(visitor.seat)[move]))

    def flush(self, at_once: bool = False) -> None:
        """As the visitor does. One who is in a hurry makes the moves that are sure."""
        visitor = self.visitor
        visitor.flush(at_once)
        if visitor.hurrying and visitor.view:
            move = visitor.drawing.teller.sure_move(visitor.view)
            visitor.hurrying = move is not None
            if move is not None:
                with suppress(CardtableError):
                    self._play(move)
                visitor.flush()


class Visits:
    """A browser has no lasting connection, so it counts as one for as long as it shows life."""

    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self._visits: dict[str, Visit] = {}
        """By the seats' keys."""

    def under_way(self, browser: Browser, code: str) -> Visit | None:
        """Without admitting anyone."""
        visit = self._visits.get(key_of(browser.token(code)))
        return None if visit is None or visit.visitor.gone else visit

    def resume(self, browser: Browser, room: Room, address: str) -> Visit | None:
        """None unless the browser has a seat there, or waits for one."""
        if not room.member(key_of(browser.token(room.code))):
            return None
        return self.enter(browser, room, address)

    def enter(self, browser: Browser, room: Room, address: str) -> Visit:
        """To its seat, or to a new one. Raises a RefusalError."""
        token, person = browser.token(room.code), browser.person
        if (visit := self.under_way(browser, room.code)) is None:
            hello = partial(m.Hello, m.VERSION, person.name, portrait=person.portrait, wait=True)
            visitor = Visitor(person, browser.speed)
            key = self.hall.admit(room, visitor, address, hello(token=token), token)
            visit = self._visits[key] = Visit(self.hall, room, key, visitor)
        visit.last_seen = time.monotonic()
        browser.visit(room.code)
        return visit

    def sweep(self) -> None:
        """Tells the rooms of those who have gone."""
        for visit in [each for each in self._visits.values() if each.is_over]:
            del self._visits[visit.key]
            visit.room.part(visit.key, visit.visitor)
