"""Pages as HTML. A table's are made from a Visitor alone, who knows only what the seat may."""

import hashlib
from collections.abc import Callable, Mapping, MutableMapping
from functools import lru_cache
from typing import Any

import jinja2
from markupsafe import Markup

from cardtable.coach import wording
from cardtable.coach.review import costliest, faults
from cardtable.engine import telling
from cardtable.engine.viewer import Person, Viewer
from cardtable.games import GAMES, teller_of
from cardtable.language import LANGUAGES, _, spoken
from cardtable.online import hearing
from cardtable.online.messages import PHRASES
from cardtable.paths import ASSETS
from cardtable.players.roster import DEFAULT_LEVEL, LEVELS
from cardtable.storage.settings import LONGEST_NAME, Setup
from cardtable.tables.portraits import FOR_PEOPLE
from cardtable.web.drawings import DRAWINGS
from cardtable.web.drawings.drawing import Drawing
from cardtable.web.visitor import Visitor

LOOKING_BACK = "replay", "review"
"""The pages that one is called back from when play goes on."""
_GAMES_OWN = "table", "result"
_STYLE_AND_SCRIPT = b"".join(path.read_bytes() for path in sorted((ASSETS / "web").iterdir()))


def _say(text: str, /, **gaps: object) -> str:
    return _(text).format(**gaps) if gaps else _(text)


@lru_cache(maxsize=1024)
def _sheets(language: str, code: str, playing: bool, has_replay: bool) -> Markup:
    """They are the same at every beat."""
    sheets = TEMPLATES.get_template("sheets.html")
    return Markup(sheets.render(code=code, playing=playing, has_replay=has_replay))


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own ChainMap costs a tenth of a page's time."""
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
    "sheets": _sheets,
    "version": hashlib.sha256(_STYLE_AND_SCRIPT).hexdigest()[:8],
    "telling": telling,
    "hearing": hearing,
    "words": wording,
    "zip": zip,
    "DEFAULT_LEVEL": DEFAULT_LEVEL,
    "FOR_PEOPLE": FOR_PEOPLE,
    "LANGUAGES": LANGUAGES,
    "LEVELS": LEVELS,
    "LONGEST_NAME": LONGEST_NAME,
    "PHRASES": PHRASES,
}


def drawing_of(setup: Setup, person: Person) -> Drawing:
    """For what is shown of a game away from its table."""
    game = setup.make_game()
    return DRAWINGS[game.name](teller_of(game, Viewer(person)))


def usual_setup(game: str, language: str) -> Setup:
    """What a newcomer expects of that game in that language."""
    return Setup(game, GAMES[game].teller.customs.get(language) if game in GAMES else None)


def render(template: str, drawing: Drawing, /, **context: Any) -> str:
    """In the language of the drawing's viewer."""
    viewer = drawing.viewer
    spoken.set(language := viewer.person.language)
    games = lambda: {
        game: drawing_of(usual_setup(game, language), viewer.person) for game in DRAWINGS
    }
    known = {"d": drawing, "t": drawing.teller, "viewer": viewer, "games": games, "v": None}
    names = drawing.template(template) if template in _GAMES_OWN else [f"{template}.html"]
    return TEMPLATES.select_template(names).render(known | context)


def _number(query: Mapping[str, str], among: list[int], default: int) -> int:
    return next((each for each in among if str(each) == query.get("at")), default)


def _replay(visitor: Visitor, query: Mapping[str, str]) -> tuple[str, dict[str, Any]]:
    assert visitor.last
    stops = visitor.last.stops
    at = _number(query, list(range(len(stops))), 0)
    everyone = [beat.picture for beat in stops[at].beats]
    context = {"p": everyone[visitor.seat], "turn": None, "number": visitor.last.number}
    context["replay"] = {"at": at, "last": len(stops) - 1, "everyone": everyone}
    return "table", context


def _review(visitor: Visitor, query: Mapping[str, str]) -> tuple[str, dict[str, Any]]:
    assert visitor.last
    hand, found = visitor.last, _findings(visitor)
    if found["ply"] is not None:
        found["ply"] = ply = _number(query, found["faults"], found["ply"])
        before = next(each for each in hand.stops if each.ply == ply and each.settled)
        found["p"] = before.beats[visitor.seat].picture
    return "review", found | {"number": hand.number}


def _findings(visitor: Visitor) -> dict[str, Any]:
    decisions = visitor.last.decisions if visitor.last else None
    verdicts = {ply: each.verdict for ply, each in (decisions or {}).items()}
    return {"decisions": decisions, "faults": faults(verdicts), "ply": costliest(verdicts)}


def _choose(visitor: Visitor, query: Mapping[str, str]) -> tuple[str, dict[str, Any]]:
    assert visitor.seating
    show, drawing = query.get("show"), visitor.drawing
    if show in ("rules", "settings", "invitation"):
        return show, {}
    if show == "configure" and visitor.is_host and not visitor.seating.playing:
        return show, {}
    if show in LOOKING_BACK and visitor.last:
        return (_replay if show == "replay" else _review)(visitor, query)
    if visitor.picture is None:
        return "lobby", {}
    if show == "log":
        earlier = [record for number, record in visitor.records.items() if number < visitor.number]
        if len(earlier) != len(drawing.teller.earlier):
            drawing.teller.recall(earlier)
        return show, {}
    if visitor.at_result:
        return "result", _findings(visitor)
    return "table", {}


def table_page(visitor: Visitor, query: Mapping[str, str], invitation: Callable[[], str]) -> str:
    """The lobby, the table or the result, unless the `query` asks for another page."""
    assert visitor.welcome
    template, context = _choose(visitor, query)
    known = {"v": visitor, "p": visitor.picture, "turn": visitor.turn(), "number": visitor.number}
    known |= {"code": visitor.welcome.table, "invitation": invitation, "replay": None}
    elsewhere = "replay" in context or template not in ("lobby", "table", "result")
    known |= {"elsewhere": elsewhere, "waits_for_news": not (elsewhere or visitor.view)}
    return render(template, visitor.drawing, **known | context)
