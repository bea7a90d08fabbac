"""This module writes Coiffeur's rules pages, and the tips for a person's first hand."""

from collections.abc import Iterator

from cardtable.engine.telling import Page, Passage, Tip
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.calls import KINDS
from cardtable.games.jass.coiffeur.game import Coiffeur
from cardtable.games.jass.coiffeur.rules.moves import PASS
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.coiffeur.telling import slate
from cardtable.games.jass.coiffeur.telling.choice import CHOOSE
from cardtable.games.jass.coiffeur.telling.story import Picture
from cardtable.games.jass.telling import guide
from cardtable.games.jass.telling import pages as shared
from cardtable.language import N_

_GUSCHTI_AFTER = 5


def _scoring(viewer: Viewer) -> str:
    return viewer.say(
        "Only the side that chose scores: its card points, or 257 for all nine tricks, times the "
        "row’s factor. The other side plays to keep that low."
    )


def pages(game: Coiffeur, viewer: Viewer) -> dict[str, Page]:
    """Return the rules pages by title, without those that this table has no use for."""
    rows = ", ".join(f"{slate.row(viewer, name).name} ×{n}" for n, name in enumerate(game.rows, 1))
    aim = viewer.say(
        "Two play against two, without melds or Stöck. Each side must play every row of its "
        "column once: {rows}. A joker is any suit, Obenabe or Undenufe.",
        rows=rows,
    )
    choosing = viewer.say(
        "From the forehand on, everyone whose side has a free row chooses one or passes. If all "
        "pass, the first must choose. Whoever chooses leads."
    )
    ending = viewer.say(
        "The higher total wins when the slate is full, or as soon as the other side can no longer "
        "catch up. So keep the high rows for strong hands, and spend a weak one on a low row."
    )
    kinds = [KINDS.index(name) for name in game.rows if name in KINDS]
    every = {
        viewer.say("The game"): [
            Passage(viewer.say("The aim"), aim),
            Passage(viewer.say("The call"), choosing),
            Passage(viewer.say("Points"), _scoring(viewer)),
            Passage(viewer.say("The end"), ending),
        ],
        viewer.say("Cards"): shared.rankings(viewer, kinds),
        viewer.say("Tricks"): shared.tricks(viewer, kinds),
        viewer.say("Slalom, Guschti"): shared.direction_page(viewer, kinds, _GUSCHTI_AFTER),
        viewer.say("Conventions"): shared.conventions(viewer),
    }
    return {title: page for title, page in every.items() if page}


def tips(p: Picture, view: View | None, viewer: Viewer) -> Iterator[Tip]:
    """Yield the tips that fit `p`, the table as shown. `view` is given on the person's turn."""
    welcome = viewer.say(
        "You and the player opposite are partners. Each side plays every row of the slate once, "
        "and the higher total wins."
    )
    yield Tip(N_("Welcome to Coiffeur"), welcome)
    if view and not p.playing and not view.legal[0, PASS]:
        text = viewer.say(
            "Pick a free row on the slate, and call it. With a weak hand, spend a row near the "
            "top, which counts least."
        )
        yield Tip(N_("You must choose"), text)
    elif view and not p.playing:
        text = viewer.say(
            "Pick a free row on the slate, and call it. The rows further down count more, so keep "
            "them for strong hands. With a weak hand, pass or spend a row near the top."
        )
        yield Tip(CHOOSE, text)
    if not p.playing:
        return
    yield guide.ranking(p.call, viewer, _GUSCHTI_AFTER)
    yield Tip(N_("Who scores"), _scoring(viewer))
    if view:
        yield from guide.team_play(p, view, viewer)
    if p.taken:
        yield guide.points(viewer)
