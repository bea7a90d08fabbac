"""All ideas that the coach teaches in Schieber, in the order in which they are tried.

An idea is a lesson that explains why a better move beats a poor one. Its function returns the
advice if the position fits, and the coach gives it only if the rollouts show a cause in its
decorator. The one defined here is about reaching the target score that ends a match.
"""

from cardtable.engine.idea import idea
from cardtable.games.jass.partnership.coach.causes import wins_match
from cardtable.games.jass.partnership.coach.ideas import CARD_PLAY
from cardtable.games.jass.partnership.coach.pair import JassPair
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
