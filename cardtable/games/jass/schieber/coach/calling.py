"""The ideas that the coach teaches about calling a contract in Schieber, or pushing.

To push is to leave the call to the partner. The Puur and the Nell are the jack and the nine of
trumps, the two highest. Each idea gets a poor and a better move, and returns its advice if the
position fits, or else None. The coach gives it only if the review's rollouts show one of the causes
in its decorator. CALLING is the order in which they are tried.
"""

import numpy as np

from cardtable.engine.idea import idea
from cardtable.games.jass.calls import OPENING
from cardtable.games.jass.cards import JACK, NINE, OBENABE, by_suit
from cardtable.games.jass.holdings import ranked
from cardtable.games.jass.partnership.coach.causes import makes_match
from cardtable.games.jass.partnership.coach.pair import JassPair
from cardtable.games.jass.partnership.moves import CALLED
from cardtable.language import N_, LazyText


class CallFacts:
    """Holds what a hand has for a call: its multiplier, trumps and sure tricks. A push has none."""

    def __init__(self, p: JassPair, move: int) -> None:
        self.pushes = CALLED[move] < 0
        contract = OPENING[CALLED[move]]
        self.times = 0 if self.pushes else int(p.view.offers[0, CALLED[move]])
        self.has_trumps = not self.pushes and contract < OBENABE
        trumps = int(by_suit(p.view.hand)[contract, 0]) if self.has_trumps else 0
        self.length = trumps.bit_count()
        self.puur, self.nell = trumps >> JACK & 1, trumps >> NINE & 1
        holdings = ranked(p.view.hand[:, None], np.array([contract]))[0, :, 0].tolist()
        self.winners = sum((~each & each + 1).bit_length() - 1 for each in holdings)

    def described(self, name: object) -> LazyText:
        """Return the opening words of a sentence about the hand under the call of that name."""
        if not self.has_trumps:
            text = N_("In {call} your sure tricks come to {winners}")
        elif self.puur:
            text = N_("In {call} you hold {count} with the Puur")
        elif self.nell:
            text = N_("In {call} you hold {count} with the Nell but not the Puur")
        else:
            text = N_("In {call} you hold {count} with neither Puur nor Nell")
        return LazyText(text, call=name, count=self.length, winners=self.winners)


def _calls(p: JassPair) -> tuple[CallFacts, CallFacts]:
    return CallFacts(p, p.options[0].move), CallFacts(p, p.options[1].move)


def _hand(p: JassPair, index: int) -> object:
    """Return the hand's description for the poor move (0) or the better (1), for a placeholder."""
    sentence = CallFacts(p, move := p.options[index].move).described(p.name(move))
    return lambda viewer: viewer.say(sentence)


def _takes_more(p: JassPair) -> LazyText | None:
    less, more = map(round, p.facts("card_points"))
    text = N_("Your side then takes about *{more} of the 157* card points, instead of {less}.")
    return p.say(text, less=less, more=more) if more - less >= 3 else None


def _leads_by_more(p: JassPair) -> LazyText | None:
    less, more = (f"{round(each.value):+}".replace("-", "−") for each in p.options)
    text = N_("With the multipliers, your side can then expect *{more}* instead of {less}.")
    return p.say(text, less=less, more=more)


@idea("mind-the-multiplier", N_("Mind the multiplier"), _leads_by_more)
def mind_the_multiplier(p: JassPair) -> LazyText | None:
    if not p.calling or p.gain("card_points") >= 5:
        return None
    poor, better = _calls(p)
    highest, winning = int(p.view.offers.max()), p.facts("card_points")[1] > 157 / 2
    if better.pushes and poor.times < highest:
        text = N_(
            "{poor} counts *only ×{times}*, and your partner may have a call that counts more: "
            "push."
        )
        return p.say(text, times=poor.times)
    if poor.pushes and better.times == highest > p.view.offers[p.view.offers > 0].min():
        text = N_(
            "{better} *counts ×{times}*, and your partner’s call may count less: call it yourself."
        )
        return p.say(text, times=better.times)
    if poor.pushes or better.pushes or poor.times == better.times:
        return None
    if better.times > poor.times and winning:
        text = N_("{better} is about as good for your hand as {poor}, and *counts ×{times}*.")
        if p.gain("card_points") < -8:
            text = N_("{better} takes fewer card points than {poor}, but each *counts ×{times}*.")
    elif better.times < poor.times and p.facts("card_points")[0] < 157 / 2:
        text = N_("With so weak a hand, keep the damage small: {better} counts *only ×{times}*.")
    else:
        return None
    return p.say(text, times=better.times)


@idea("push-a-weak-hand", N_("Push a weak hand"), _takes_more, makes_match)
def push_a_weak_hand(p: JassPair) -> LazyText | None:
    if p.calling and _calls(p)[1].pushes:
        text = N_("*{hand}*, and your partner likely has something better: push.")
        return p.say(text, hand=_hand(p, 0))
    return None


@idea("call-a-strong-hand", N_("Call a strong hand"), _takes_more, makes_match)
def call_a_strong_hand(p: JassPair) -> LazyText | None:
    if p.calling and _calls(p)[0].pushes:
        text = N_("*{hand}*. With the rest of your hand, that is enough to call yourself.")
        return p.say(text, hand=_hand(p, 1))
    return None


@idea("count-sure-tricks", N_("No trump needs sure tricks"), _takes_more, makes_match)
def count_sure_tricks(p: JassPair) -> LazyText | None:
    if not p.calling or any(each.pushes for each in _calls(p)):
        return None
    poor, better = _calls(p)
    if not poor.has_trumps and (better.has_trumps or better.winners > poor.winners):
        text = N_("*{hand}*, and without trumps it is hard to win the lead back: call {better}.")
        return p.say(text, hand=_hand(p, 0))
    if not better.has_trumps and better.winners >= 3:
        return p.say(N_("*{hand}*, and there nobody can trump them."), hand=_hand(p, 1))
    return None


@idea("choose-your-trump", N_("Call length and the Puur"), _takes_more, makes_match)
def choose_your_trump(p: JassPair) -> LazyText | None:
    if not p.calling or not all(each.has_trumps for each in _calls(p)):
        return None
    poor, better = _calls(p)
    if better.length > poor.length or (better.puur, better.nell) > (poor.puur, poor.nell):
        text = N_("*{hand}*, which makes a stronger trump suit than {poor}.")
        return p.say(text, hand=_hand(p, 1))
    return None


CALLING = (
    mind_the_multiplier,
    push_a_weak_hand,
    call_a_strong_hand,
    count_sure_tricks,
    choose_your_trump,
)
