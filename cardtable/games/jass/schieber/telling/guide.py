"""This module picks the tips for a person's first hand of Schieber, each when it matters."""

from collections.abc import Iterator

from cardtable.engine.telling import Tip
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.cards import JACK, OBENABE, UNDENUFE
from cardtable.games.jass.partnership.moves import PUSH
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.telling import guide
from cardtable.games.jass.telling.words import rank_name
from cardtable.language import N_


def _calling(view: View, viewer: Viewer) -> Iterator[str]:
    offered = view.multipliers[0]
    if offered[:OBENABE].any():
        yield viewer.say(
            "A trump beats every other suit. Call a suit in which you hold several cards, "
            "best with its Puur ({jack}) or Nell (Nine).",
            jack=rank_name(viewer, JACK),
        )
    if offered[OBENABE]:
        yield viewer.say("Obenabe needs aces and kings.")
    if offered[UNDENUFE]:
        yield viewer.say("Undenufe needs sixes and sevens.")
    if view.turning_multipliers.any():
        yield viewer.say("Slalom and Guschti need both.")
    if view.legal[0, PUSH]:
        yield viewer.say("With a weak hand, push: your partner then calls.")
    else:
        yield viewer.say("Your partner pushed, so you must call.")


def tips(game: Schieber, p: Picture, view: View | None, viewer: Viewer) -> Iterator[Tip]:
    """Yield the tips that fit `p`, the table as shown. `view` is given on the person's turn."""
    welcome = viewer.say(
        "You and the player opposite are partners. Win tricks with valuable cards in them: "
        "the first side to reach {target} points wins."
    )
    if game.length:
        welcome = viewer.say(
            "You and the player opposite are partners. Win tricks with valuable cards in them: "
            "the side with more points after {count} hands wins."
        )
    yield Tip(N_("Welcome to Jass"), welcome.format(target=game.target, count=game.length))
    if p.contract < 0:
        if view:
            yield Tip(N_("Choose trump"), " ".join(_calling(view, viewer)))
        return
    yield guide.ranking(p.call, viewer)
    if view:
        yield from guide.team_play(p, view, viewer)
    if p.announced:
        text = viewer.say(
            "Runs of three or more, and fours of a kind, are announced by themselves. Only the "
            "side with the best meld scores its melds."
        )
        yield Tip(N_("Melds"), text)
    if p.taken:
        yield guide.points(viewer)
