"""Schieber's catalogue of ideas."""

from cardtable.engine.idea import idea
from cardtable.games.jass.partnership.coach.ideas import CARD_PLAY
from cardtable.games.jass.partnership.coach.pair import (
    JassPair,
    wins_match,
)
from cardtable.games.jass.schieber.coach.calling import CALLING
from cardtable.language import N_, LazyText


@idea("count-to-the-target", N_("Count to the target"), wins_match)
def count_to_the_target(p: JassPair) -> LazyText | None:
    view = p.view
    missing = int(view.target[0] - (view.totals + view.score)[0, view.seat[0] & 1])
    text = N_(
        "Your side needs *{points} more* to win the match, and only getting there first counts."
    )
    return p.say(text, points=missing) if missing > 1 else None


IDEAS = count_to_the_target, *CALLING, *CARD_PLAY
