"""How a hand's score came about."""

from cardtable.games.jass.state import Sum
from cardtable.language import N_, _
from cardtable.ui.company import Company
from cardtable.ui.jass.faces import pip
from cardtable.ui.jass.panels import who_called
from cardtable.ui.jass.story import Picture
from cardtable.ui.jass.words import contract_name
from cardtable.ui.kit.canvas import Box, around
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import BODY, INK, NAME, ON_PAPER, SMALL, Style
from cardtable.ui.kit.widgets import label

_SOURCES = {
    Sum.CARDS: N_("Card points"),
    Sum.MATCH: N_("All nine tricks"),
    Sum.MELDS: N_("Melds"),
    Sum.STOECK: N_("Stöck"),
}
_ROW = 30


def _sources(p: Picture) -> list[Sum]:
    return [s for s in _SOURCES if s == Sum.CARDS or p.points(0, s) or p.points(1, s)]


def heading(p: Picture, team: int, target: int) -> tuple[str, float]:
    lead = p.points(team) - p.points(1 - team)
    ours, theirs = (sum(t.seat % 2 == side for t in p.taken) == 9 for side in (team, 1 - team))
    if p.total(team) >= target:
        title = _("Nine tricks win you the match!") if ours else _("Your side wins the match!")
    elif p.total(1 - team) >= target:
        title = (
            _("Nine tricks win them the match") if theirs else _("The other side wins the match")
        )
    elif ours or theirs:
        title = (
            _("All nine tricks are yours!") if ours else _("The other side takes all nine tricks")
        )
    elif lead:
        title = _("Your side takes the hand") if lead > 0 else _("The other side takes the hand")
    else:
        title = _("An even hand")
    return title, 190 + _ROW * len(_sources(p))


def draw_result(ui: Frame, box: Box, p: Picture, company: Company, target: int) -> None:
    teams, deck = (company.me % 2, 1 - company.me % 2), ui.settings.deck
    ui.art(pip(p.contract, deck), around((box.x + 14, box.y + 8), 28))
    called = f"{contract_name(p.contract, deck)} ×{p.multiplier} · {who_called(p, company)}"
    ui.text(called, (box.x + 38, box.y + 8), BODY, INK, width=box.w - 38)
    places, y = (box.right - 140, box.right - 16), box.y + 46
    for x, name in zip(places, (_("Us"), _("Them")), strict=True):
        label(ui, name, (x, y), 100, "right")

    def row(name: str, points: list[int], style: Style = BODY) -> None:
        nonlocal y
        y += _ROW
        ui.text(name, (box.x + 16, y), style, INK, width=box.w - 250)
        for x, team in zip(places, teams, strict=True):
            ui.text(str(points[team]), (x, y), style, INK, "right")

    for source in _sources(p):
        name, parts = _(_SOURCES[source]), [source]
        if source == Sum.CARDS and any(p.points(team, Sum.LAST_TRICK) for team in teams):
            name, parts = _("Card points, with 5 for the last trick"), [source, Sum.LAST_TRICK]
        row(name, [p.points(team, *parts) for team in (0, 1)])
    ui.fill(Box(box.x + 16, y + 18, box.w - 32, 1), ON_PAPER.line)
    y += 6
    gained = [p.multiplier * p.points(team) for team in (0, 1)]
    row(_("This hand, ×{multiplier}").format(multiplier=p.multiplier), gained, NAME)
    row(_("Before"), list(p.before))
    y += 10
    ui.box(Box(box.x, y + 10, box.w, 40), ON_PAPER.panel, 10)
    row(_("Total, of {target}").format(target=target), [p.total(0), p.total(1)], Style(19, 700))
    if len(p.taken) < 9:
        early = _("The target was reached in trick {number}.").format(number=len(p.taken))
        ui.text(early, (box.x + 16, y + 34), SMALL, ON_PAPER.quiet, width=box.w - 32)
