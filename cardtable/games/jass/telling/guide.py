"""This module has the tips on trick play that all Jass games give during a person's first hand.

Each game picks the tips that fit its picture `p`, which is the table as the person sees it. The
Puur and the Nell are the jack and the nine of trumps. Obenabe and Undenufe are the contracts
without trump, in which the highest or the lowest card wins.
"""

from collections.abc import Iterator

import numpy as np

from cardtable.engine.telling import Tip
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.calls import KIND, SLALOM
from cardtable.games.jass.cards import JACK, OBENABE, TEN, TRUMPS, UNDENUFE, suit_of
from cardtable.games.jass.state import TrickView
from cardtable.games.jass.telling.pages import direction_rule
from cardtable.games.jass.telling.story import TrickPicture
from cardtable.games.jass.telling.words import rank_name
from cardtable.language import N_


def ranking(call: int, viewer: Viewer, guschti_after: int = 4) -> Tip:
    """Explain which cards win under that call."""
    if call >= SLALOM:
        text = direction_rule(KIND[call], viewer, guschti_after)
    elif call == OBENABE:
        text = viewer.say(
            "There is no trump. The highest card of the suit led takes the trick, so the aces "
            "are best. Each eight counts 8 points."
        )
    elif call == UNDENUFE:
        text = viewer.say(
            "There is no trump, and the lowest card of the suit led takes the trick. The sixes "
            "are best and count 11 points, the eights 8, and the aces nothing."
        )
    else:
        text = viewer.say(
            "It stands at the top left. The highest trump is the Puur ({jack}, 20 points), then "
            "the Nell (Nine, 14), then the ace. In the other suits the ace is highest.",
            jack=rank_name(viewer, JACK),
        )
    return Tip(N_("No trump is called") if call >= OBENABE else N_("Trump is called"), text)


def _leading(p: TrickPicture, view: TrickView, viewer: Viewer) -> str:
    seat, trumps = int(view.seat[0]), TRUMPS[p.contract]
    rivals = np.bitwise_or.reduce(view.possible[0, 1 - seat % 2 :: 2])
    if p.caller % 2 == seat % 2 and view.hand[0] & trumps and rivals & trumps:
        return viewer.say(
            "Lead any card. Your side called, so lead a high trump: the opponents must follow with "
            "theirs."
        )
    if p.direction == UNDENUFE:
        return viewer.say(
            "Lead any card. Best is a Bock, the lowest card left in its suit, such as a six."
        )
    if p.direction == OBENABE:
        return viewer.say(
            "Lead any card. Best is a Bock, the highest card left in its suit, such as an ace."
        )
    return viewer.say(
        "Lead any card. A good start is a Bock: the highest card left in a suit that isn’t trump."
    )


def _following(p: TrickPicture, viewer: Viewer) -> Iterator[str]:
    led = suit_of(p.trick[0].card)
    if not any(suit_of(card) == led for card in p.hand):
        yield viewer.say("You hold no card of the suit led, so you may play another.")
    elif led == p.contract:
        yield viewer.say("Trump was led, so play a trump. Only the Puur may be held back.")
    elif p.contract >= OBENABE:
        yield viewer.say("Follow the suit led.")
    else:
        yield viewer.say("Follow the suit led, or play a trump.")
    yield viewer.say("A dark card is not allowed: try it to see why.")
    if p.shown_winner >= 0:
        yield viewer.say("The ringed card on the table is winning so far.")


def following(p: TrickPicture, viewer: Viewer) -> Tip:
    """Explain which cards the person may play to a trick that another has led."""
    return Tip(N_("Following"), " ".join(_following(p, viewer)), "hint")


def team_play(p: TrickPicture, view: TrickView, viewer: Viewer) -> Iterator[Tip]:
    """Yield the tips for the person's turn in a game with partners."""
    if not p.trick:
        yield Tip(N_("Your lead"), _leading(p, view, viewer), "hint")
        return
    yield following(p, viewer)
    if viewer.place(p.trick[-1].taker) == 2:
        text = viewer.say(
            "If the trick looks safe, add points to it: a {ten} is worth 10, and a King 4."
        )
        yield Tip(N_("Your partner is winning"), text.format(ten=rank_name(viewer, TEN)))


def points(viewer: Viewer) -> Tip:
    """Explain the scoring, once the first trick has been taken."""
    text = viewer.say(
        "Whoever takes a trick leads the next. With 5 for the last trick, a hand has 157 "
        "points, and the slate keeps the score."
    )
    return Tip(N_("Points"), text, "rules")
