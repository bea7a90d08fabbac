"""This module picks the coach's lesson in Schieber, and has the rule about the match's target."""

from cardtable.engine.lesson import Lesson
from cardtable.games.jass.deduction.hidden_cards import Winner
from cardtable.games.jass.deduction.open_trick import Taking
from cardtable.games.jass.partnership.coach.call_facts import holding
from cardtable.games.jass.partnership.coach.card_play import (
    CARD_PLAY,
    explain_card,
    first_deduction,
)
from cardtable.games.jass.partnership.coach.pair import Deduction, JassPair, Rule, rule
from cardtable.games.jass.partnership.coach.team_facts import NearTarget
from cardtable.games.jass.schieber.coach.calling import CALLING, CallPair
from cardtable.language import N_


def _explain(p: JassPair) -> tuple[Rule, Deduction] | None:
    return first_deduction(CALLING, p) if isinstance(p, CallPair) else explain_card(p)


@rule("count-to-the-target", N_("Count to the target"))
def count_to_the_target(p: JassPair) -> Deduction | None:
    k = p.k
    if not (p.gain("won") >= 0.05 and (target := NearTarget.find(k, k.team))):
        return None
    if usual := _explain(p):
        facts = [*usual[1].facts]
    elif isinstance(p, CallPair):
        facts = [holding(k, call) for call in p.calls[::-1] if call >= 0]
    else:
        facts = [*filter(None, (Taking.find(k), Winner.find(k, p.better)))]
    reason = N_("Only getting there first counts, and this is your better chance to do it now.")
    return p.because([target, *facts], reason)


IDEAS = tuple(each.idea for each in (count_to_the_target, *CALLING, *CARD_PLAY))


def lesson(p: JassPair) -> Lesson | None:
    """Return the lesson of the first rule that explains the pair, or None."""
    found = first_deduction([count_to_the_target], p) or _explain(p)
    return found and found[1].lesson(found[0].idea)
