"""This module picks the Jinja template for a page, and renders it as HTML.

A table's pages are made from a seat's session alone, which knows only what its seat may. In a
template, `t` is the game's teller, which words the game; `p` is the picture, the table as the
person has been shown it so far; and `d` is the `Drawing`, with the game's helpers for templates.
"""

import hashlib
from collections.abc import Mapping, MutableMapping
from functools import lru_cache
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from cardtable.coach import wording
from cardtable.engine import telling
from cardtable.engine.viewer import Person, Viewer
from cardtable.games import teller_of
from cardtable.language import LANGUAGES, _, current_language
from cardtable.online.invitation import grouped
from cardtable.online.messages import PHRASES
from cardtable.paths import ASSETS
from cardtable.players.roster import LEVELS
from cardtable.presenter import guide, online, report
from cardtable.presenter.online import LOST, WARNING_SECONDS
from cardtable.presenter.why import question
from cardtable.storage.settings import LONGEST_NAME, Setup, usual_setup
from cardtable.tables.portraits import FOR_PEOPLE
from cardtable.web.analysis_address import replay_address
from cardtable.web.drawings import DRAWINGS
from cardtable.web.drawings.drawing import Drawing
from cardtable.web.table_session import LastHand, TableSession

LOOKING_BACK = "replay", "review", "why", "report"
"""These pages show past hands, and give way to the table when play goes on."""
_PER_GAME_TEMPLATES = "table", "result"
_STYLE_AND_SCRIPT = b"".join(path.read_bytes() for path in sorted((ASSETS / "web").iterdir()))


def _say(text: str, /, **gaps: object) -> str:
    return _(text).format(**gaps) if gaps else _(text)


def _labelled(label: str, value: object = "") -> str:
    """Return a label and its value with a colon between, which French sets off by a space."""
    return _say("{label}: {value}", label=label, value=value)


@lru_cache(maxsize=1024)
def _sheets(language: str, code: str, **offers: bool) -> Markup:
    """Render the menu and the phrases, which are cached since no move changes them."""
    return Markup(TEMPLATES.get_template("sheets.html").render(code=code, **offers))


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Return a plain dictionary, since Jinja's ChainMap costs a tenth of a page's time."""
        return self.globals | dict(d or {})


TEMPLATES = _Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters["say"] = _say
TEMPLATES.globals |= {
    "say": _say,
    "labelled": _labelled,
    "sheets": _sheets,
    "version": hashlib.sha256(_STYLE_AND_SCRIPT).hexdigest()[:8],
    "telling": telling,
    "guide": guide,
    "hosting": online,
    "grouped": grouped,
    "LOST": LOST,
    "REPORT": report.TITLE,
    "WARNING_SECONDS": WARNING_SECONDS,
    "words": wording,
    "zip": zip,
    "FOR_PEOPLE": FOR_PEOPLE,
    "LANGUAGES": LANGUAGES,
    "LEVELS": LEVELS,
    "LONGEST_NAME": LONGEST_NAME,
    "PHRASES": PHRASES,
}


def drawing_of(setup: Setup, person: Person) -> Drawing:
    """Return a drawing for showing a game away from its table, as on the start page."""
    game = setup.make_game()
    return DRAWINGS[game.name](teller_of(game, Viewer(person)))


def render(template: str, drawing: Drawing, /, **context: Any) -> str:
    """Render a template in the language of the drawing's viewer."""
    viewer = drawing.viewer
    current_language.set(language := viewer.person.language)
    games = lambda: {
        game: drawing_of(usual_setup(game, language), viewer.person) for game in DRAWINGS
    }
    known = {"d": drawing, "t": drawing.teller, "viewer": viewer, "games": games, "app": None}
    names = drawing.template(template) if template in _PER_GAME_TEMPLATES else [f"{template}.html"]
    return TEMPLATES.select_template(names).render(known | context)


def _chosen_step(query: Mapping[str, str], among: list[int], default: int) -> int:
    """Return the query's `at` if it is among these numbers, and otherwise the default."""
    return next((each for each in among if str(each) == query.get("at")), default)


def _replay(last: LastHand, viewer: Viewer, query: Mapping[str, str]) -> dict[str, Any]:
    before = {str(each.ply): at for at, each in enumerate(last.stops)}
    at = _chosen_step(query, list(range(len(last.stops))), before.get(query.get("ply", ""), 0))
    everyone = [beat.picture for beat in last.stops[at].beats]
    replay = {"at": at, "last": len(last.stops) - 1, "everyone": everyone}
    replay["analysis"] = replay_address(last.hand, last.stops[at].ply)
    replay["question"] = question(last.study.match, viewer, last.stops[at].ply - 1)
    return {"p": everyone[last.hand.seat], "turn": None, "replay": replay}


def _review(session: TableSession, query: Mapping[str, str]) -> dict[str, Any]:
    """Return the last hand's review, with the ply of the mistake to show and its picture."""
    pending, last = session.await_review(), session.last
    coach = last.coach if last and last.coach and last.coach.review.complete else None
    context: dict[str, Any] = {"pending": pending, "coach": coach, "ply": None}
    if last and coach and (ply := coach.costliest) is not None:
        context["ply"] = ply = _chosen_step(query, coach.faults, ply)
        if query.get("show") == "review":
            teller, tab = session.past_drawing.teller, query.get("tab", "")
            context |= last.study.lesson_page(coach, teller, ply, tab)
    return context


class Page(NamedTuple):
    """Names the template of one of a table's pages, and holds its own variables."""

    template: str
    variables: dict[str, Any]

    @property
    def is_replay(self) -> bool:
        """Return whether this is a replay, which has the table's template."""
        return "replay" in self.variables

    @property
    def looks_back(self) -> bool:
        """Return whether the page shows past hands."""
        return self.is_replay or self.template in LOOKING_BACK


def select_page(session: TableSession, query: Mapping[str, str]) -> Page | None:
    """Return the table or the result, unless the `query` asks for another page.

    Before the first deal there may be none.
    """
    if "hand" in query or query.get("show") not in LOOKING_BACK:
        session.look_back_at(query.get("hand"))
    show, last = query.get("show"), session.last
    if show == "report" and (shown := session.report()):
        return Page(show, {"r": shown})
    if show == "rules":
        return Page(show, {})
    if show == "replay" and last:
        replay = _replay(last, session.past_drawing.viewer, query)
        return Page("table", replay | {"number": last.hand.number})
    if show == "why" and last:
        at = _chosen_step(query, list(range(len(last.stops))), 0)
        if asked := last.study.why_page(session.past_drawing.teller, last.stops[at].ply - 1):
            return Page(show, asked | {"back": at, "pending": session.await_answer()})
    if show == "review" and last:
        return Page(show, _review(session, query))
    if session.presenter.picture is None:
        return None
    if show == "log":
        return Page(show, {})
    if session.presenter.result:
        return Page("result", _review(session, query))
    return Page("table", {})


def render_seated(
    session: TableSession, page: Page, query: Mapping[str, str], /, **more: Any
) -> str:
    """Render one of a table's pages, with the variables that all of them have."""
    presenter = session.presenter
    known = {
        "session": session,
        "table": session.table,
        "online": None,
        "presenter": presenter,
        "p": presenter.picture,
        "turn": presenter.turn,
        "number": presenter.number,
        "code": session.code,
        "replay": None,
        "elsewhere": page.is_replay or page.template not in ("lobby", "table", "result"),
    }
    session.note_shown(query.get("show"))
    drawing = session.past_drawing if page.looks_back else session.drawing
    return render(page.template, drawing, **known | more | page.variables)
