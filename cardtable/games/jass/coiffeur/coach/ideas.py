"""This module has the coach's rules about choosing a row in Coiffeur. The cards have Schieber's.

A row of the score sheet gives a contract and a factor, and each team plays it once. Each rule gets
a poor and a better move, and returns a deduction if the hand fits and the rollouts bear its reason
out. They measure "written", which is the lead that this hand scores, and "left_open", which is the
change in the value of the unplayed rows.
"""

from cardtable.engine.lesson import Lesson
from cardtable.games.jass.coiffeur.coach.row_facts import (
    AfterAPass,
    RowRank,
    SheetKnowledge,
    choice_name,
)
from cardtable.games.jass.coiffeur.rules.moves import CALLED, PASS, ROW
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.partnership.coach.call_facts import (
    SideAces,
    SureWinners,
    TrumpHolding,
    call_meaning,
    holding,
    some_aces,
)
from cardtable.games.jass.partnership.coach.card_play import (
    CARD_PLAY,
    explain_card,
    first_deduction,
)
from cardtable.games.jass.partnership.coach.pair import Deduction, JassPair, first_three, rule
from cardtable.language import N_

_CLEARLY_MORE = 20
"""A gap of so many points on the sheet is large enough to be a reason."""


class RowPair(JassPair):
    """Holds two choices of a row, one of which may be a pass."""

    k: SheetKnowledge

    def name(self, move: int) -> phrases.Phrase:
        return choice_name(move)

    def advice(self) -> phrases.Phrase:
        return self.phrase(N_("So: pass.") if self.better == PASS else N_("So: choose {better}."))


def _holding(k: SheetKnowledge, move: int) -> TrumpHolding | SureWinners:
    return holding(k, int(CALLED[move]))


def _aces(k: SheetKnowledge, move: int) -> SideAces | None:
    return some_aces(k, int(CALLED[move]))


@rule("take-your-row", N_("Take a row that fits"))
def take_your_row(p: RowPair) -> Deduction | None:
    k = p.k
    if p.poor != PASS or not p.gain("written") >= _CLEARLY_MORE:
        return None
    reason = N_("This hand does well enough for that row. If you pass, the opponents may choose.")
    if k.asked == 2 or k.passes == k.asked - 1:
        reason = N_("This hand does well enough for that row, and a better one may never come.")
    return p.because([_holding(k, p.better), _aces(k, p.better), RowRank(k, p.better)], reason)


@rule("wait-for-a-hand", N_("Wait for a better hand"))
def wait_for_a_hand(p: RowPair) -> Deduction | None:
    k = p.k
    if p.better != PASS:
        return None
    hope = AfterAPass.find(k)
    facts = _holding(k, p.poor), RowRank(k, p.poor), None if hope and hope.partner_passed else hope
    if p.gain("left_open") >= _CLEARLY_MORE:
        reason = N_(
            "This hand would take about {points} of the 157 points. On average, a later one makes "
            "more of that row."
        )
        return p.because(facts, reason, points=round(p.facts("card_points")[0]))
    reason = N_(
        "This hand scores little in that row. After a pass, your side does better on average."
    )
    return p.because(facts, reason) if p.gain("written") >= _CLEARLY_MORE else None


@rule("save-the-high-rows", N_("Save the high rows"))
def save_the_high_rows(p: RowPair) -> Deduction | None:
    k = p.k
    if not (ROW[p.poor] > ROW[p.better] >= 0 and p.gain("left_open") >= _CLEARLY_MORE):
        return None
    if p.gain("card_points") >= 15:
        return None
    reason = N_("Keep the higher row for a stronger hand, and use up a cheaper one now.")
    return p.because([_holding(k, p.poor), RowRank(k, p.poor), _holding(k, p.better)], reason)


@rule("fit-the-row", N_("Fit the row to your hand"))
def fit_the_row(p: RowPair) -> Deduction | None:
    k = p.k
    if PASS in (p.poor, p.better):
        return None
    poor, better = _holding(k, p.poor), _holding(k, p.better)
    if p.gain("card_points") >= 5 and poor != better:
        reason = N_("Your cards fit that row better.")
        return p.with_points(p.because([poor, better], reason))
    if ROW[p.better] > ROW[p.poor] and p.gain("written") >= _CLEARLY_MORE:
        reason = N_(
            "The hand is good enough for the higher factor. Keep the cheaper row for a weaker one."
        )
        return p.because([better, _aces(k, p.better), RowRank(k, p.better)], reason)
    return None


CHOOSING = take_your_row, wait_for_a_hand, save_the_high_rows, fit_the_row
IDEAS = tuple(each.idea for each in (*CHOOSING, *CARD_PLAY))


def lesson(p: JassPair) -> Lesson | None:
    """Return the lesson of the first rule that explains the pair, or None."""
    found = first_deduction(CHOOSING, p) if isinstance(p, RowPair) else explain_card(p)
    return found and found[1].lesson(found[0].idea)


def choice_intent(k: SheetKnowledge, move: int) -> Lesson:
    """Return what a pass or the choice of a row means, with the facts that its player knew."""
    if move != PASS:
        facts = first_three([_holding(k, move), _aces(k, move), RowRank(k, move)])
        return Deduction(facts, *call_meaning(int(CALLED[move]))).lesson(None)
    best = max((_holding(k, each) for each in k.choices), key=lambda each: each.strength)
    advice = phrases.say("The pass waits for a better hand.")
    reason = phrases.say("Each row is played only once, so it should get a hand that suits it.")
    return Deduction([best, AfterAPass(k)], advice, reason).lesson(None)
