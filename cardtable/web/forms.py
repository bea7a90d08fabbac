"""This module turns a page's form into input for its presenter, or into a request to its table.

The presenter holds what one person sees and can do, such as their turn. The session's guard drops a
tap that was meant for the page before.
"""

from collections.abc import Mapping

import msgspec

from cardtable.engine.errors import CardtableError, SetupError
from cardtable.engine.telling import AnyTeller
from cardtable.online import messages as m
from cardtable.presenter.guard import Press
from cardtable.storage.settings import Setup, usual_setup
from cardtable.web.session import BrowserSession

_REQUESTS: dict[str, m.ClientMessage] = {
    "leave": m.Leave(),
    "back": m.Back(),
    "start": m.Start(),
    "draw": m.Draw(),
    "lobby": m.Lobby(),
}
_HARMLESS = {"skip", "say", "why"}
"""These fields change nothing in the game, so the guard lets them pass more easily."""


def configure(session: BrowserSession, setup: Setup) -> None:
    """Ask the table for these rules, as only the host may."""
    try:
        session.table.request(m.Configure(m.Rules.of(setup)))
    except msgspec.ValidationError as error:
        raise SetupError(str(error)) from None


def apply(session: BrowserSession, form: Mapping[str, str]) -> None:
    """Do what the form asks, unless the guard holds it back. A refusal becomes a notice."""
    session.flush()
    try:
        if _passes_guard(session, form):
            _apply_to_presenter(session, form)
            _apply_to_table(session, form)
    except CardtableError as error:
        session.table.notices.append(m.sentence_for(error))
    session.has_asked = True
    session.redraw()


def _passes_guard(session: BrowserSession, form: Mapping[str, str]) -> bool:
    """Return whether the guard lets the form count, given where the script says it was pressed.

    A page without script always passes, since its second tap sends a stale form.
    """
    if "press" not in form:
        return True
    x, _space, y = form["press"].partition(" ")
    press: Press = (float(x), float(y)) if x.isdecimal() and y.isdecimal() else "confirm"
    session.guard.tick(session.now)
    if "edited" in form:
        session.guard.deliberate()
    return session.guard.counts(press, harmless=not _HARMLESS.isdisjoint(form))


def _apply_to_presenter(session: BrowserSession, form: Mapping[str, str]) -> None:
    table, presenter = session.table, session.presenter
    if "guide" in form:
        change = session.guided.discard if form["guide"] == "True" else session.guided.add
        change(table.game.name)
    elif "tip" in form and presenter.guide:
        presenter.guide.dismiss()
    elif "skip" in form:
        presenter.skip()
    elif "hurry" in form:
        presenter.hurry()
    elif "why" in form and presenter.turn:
        if not presenter.turn.view.legal[0, move := table.game.read_move(form["why"], table.seat)]:
            presenter.turn.play(move)
    elif "hint" in form and session.offers_hint:
        session.hint.ask()
    elif form.get("take_back") == str(table.choices_made) and session.offers_take_back:
        session.take_back()  # a form that is sent twice finds one choice fewer
    elif "ready" in form and presenter.result:
        presenter.go_on()
    elif form.get("state") == str(table.state) and presenter.turn:
        presenter.turn.cancel()
        if "cancel" not in form:
            session.drawing.answer(presenter.turn, form)


def _apply_to_table(session: BrowserSession, form: Mapping[str, str]) -> None:
    table = session.table
    assert table.seating
    seats = {str(seat): seat for seat in range(table.game.players) if seat != table.seat}
    if asked := [request for name, request in _REQUESTS.items() if name in form]:
        # A second tap on Start, say, finds it done.
        if form.get("state", str(table.state)) == str(table.state):
            table.request(asked[0])
    elif phrases := [each for each in m.PHRASES if each == form.get("say")]:
        table.request(m.Say(phrases[0]))
    elif form.get("sit") in seats:
        table.request(m.Sit(seats[form["sit"]]))
    elif form.get("partner") in seats:
        table.request(m.Partner(seats[form["partner"]]))
    elif "free" in form:
        table.request(m.Free(form["free"]))
    elif "name" in form and not table.seating.playing:
        table.request(m.Introduce(session.person.name, session.person.portrait))
    elif {"game", "rules", "level", "rule"} & set(form):
        configure(session, changed_setup(session.drawing.teller, table.seating.rules.setup, form))
    elif table.is_idle:
        table.request(m.Back())


def changed_setup(teller: AnyTeller, setup: Setup, form: Mapping[str, str]) -> Setup:
    """Return the set-up with the form's game, rule set, level or step of a house rule."""
    if form.get("game", setup.game) != setup.game:
        setup = usual_setup(form["game"], teller.viewer.person.language).changed(level=setup.level)
    if "rules" in form:
        setup = setup.under(form["rules"])
    for index, rule in enumerate(teller.house_rules()):
        for step in (-1, 1):
            if form.get("rule") == f"{index} {step}":
                setup = setup.changed(**rule.step(step))
    return setup.changed(level=form.get("level", setup.level))
