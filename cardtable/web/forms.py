"""This module turns a page's form into input for its presenter, or into a request to its table.

The presenter holds what one person sees and can do, such as their turn. The session's guard drops a
tap that was meant for the page before.
"""

from collections.abc import Mapping

from cardtable.engine.errors import CardtableError
from cardtable.engine.telling import AnyTeller
from cardtable.online.messages import sentence_for
from cardtable.presenter.drill import DrillPresenter
from cardtable.presenter.guard import Press
from cardtable.presenter.table import TablePresenter
from cardtable.storage.settings import Setup, usual_setup
from cardtable.web.table_session import TableSession

_HARMLESS = {"skip", "say", "why"}
"""These fields change nothing in the game, so the guard lets them pass more easily."""


def apply(session: TableSession, form: Mapping[str, str]) -> None:
    """Do what the form asks, unless the guard holds it back. A refusal becomes a notice."""
    session.flush()
    try:
        if _passes_guard(session, form):
            _apply_to_presenter(session, form)
            session.take_request(form)
    except CardtableError as error:
        session.table.notices.append(sentence_for(error))
    session.redraw()


def _passes_guard(session: TableSession, form: Mapping[str, str]) -> bool:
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


def _apply_to_presenter(session: TableSession, form: Mapping[str, str]) -> None:
    table, presenter = session.table, session.presenter
    if "guide" in form:
        session.switch_guide(form["guide"] == "True")
    elif "tip" in form and presenter.guide:
        presenter.guide.dismiss()
    elif presenter.drill:
        _answer_drill(presenter, presenter.drill, form.get("drill", ""))
    elif "skip" in form:
        presenter.skip()
    elif "hurry" in form:
        presenter.hurry()
    elif "why" in form and presenter.turn:
        if not presenter.turn.view.legal[0, move := table.game.read_move(form["why"], table.seat)]:
            presenter.turn.play(move)
    elif "hint" in form and session.offers_hint:
        session.hint.ask()
    elif form.get("take_back") == str(session.choices_made) and session.offers_take_back:
        session.take_back()  # a form that is sent twice finds one choice fewer
    elif "ready" in form and presenter.result:
        presenter.go_on()
    elif form.get("state") == session.state and presenter.turn:
        presenter.turn.cancel()
        if "cancel" not in form:
            session.drawing.answer(presenter.turn, form)


def _answer_drill(presenter: TablePresenter, drill: DrillPresenter, answer: str) -> None:
    if answer == "check":
        drill.check()
    elif answer == "close":
        presenter.end_drill()
    elif answer in map(str, range(len(drill.drill.answers))):
        drill.pick(int(answer))


def level_in(form: Mapping[str, str], game: str, default: str) -> str:
    """Return the form's level for the game. A start page has a field for each game's."""
    return form.get("level", form.get(f"level-{game}", default))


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
