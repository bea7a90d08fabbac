"""What a first-time player is told, at the moment that it matters."""

from collections.abc import Iterator

import numpy as np

from cardtable.games.jass.cards import JACK, OBENABE, PUSH, TEN, TRUMPS, UNDENUFE, suit_of
from cardtable.games.jass.game import Jass
from cardtable.games.jass.view import View
from cardtable.language import _
from cardtable.ui.jass.story import Picture
from cardtable.ui.jass.words import rank_name


def _calling(view: View, deck: str) -> Iterator[str]:
    offered = view.multipliers[0]
    if offered[:OBENABE].any():
        yield _(
            "A trump beats every other suit. Call a suit in which you hold several cards, "
            "best with its Puur ({jack}) or Nell (Nine)."
        ).format(jack=rank_name(JACK, deck))
    if offered[OBENABE]:
        yield _("Obenabe needs aces and kings.")
    if offered[UNDENUFE]:
        yield _("Undenufe needs sixes and sevens.")
    if view.legal[0, PUSH]:
        yield _("With a weak hand, push: your partner then calls.")
    else:
        yield _("Your partner pushed, so you must call.")


def _ranking(contract: int, deck: str) -> tuple[str, str]:
    if contract == OBENABE:
        return _("Obenabe"), _(
            "There is no trump. The highest card of the suit led takes the trick, so the aces "
            "are best. Each eight counts 8 points."
        )
    if contract == UNDENUFE:
        return _("Undenufe"), _(
            "There is no trump, and the lowest card of the suit led takes the trick. The sixes "
            "are best and count 11 points, the eights 8, and the aces nothing."
        )
    return _("Trump is called"), _(
        "It stands at the top left. The highest trump is the Puur ({jack}, 20 points), then the "
        "Nell (Nine, 14), then the ace. In the other suits the ace is highest."
    ).format(jack=rank_name(JACK, deck))


def _leading(p: Picture, view: View) -> str:
    seat, trumps = int(view.seat[0]), TRUMPS[p.contract]
    rivals = np.bitwise_or.reduce(view.possible[0, 1 - seat % 2 :: 2])
    if p.caller % 2 == seat % 2 and view.hand[0] & trumps and rivals & trumps:
        return _("Lead any card. Your side called, so lead a high trump to draw the other side’s.")
    if p.contract == UNDENUFE:
        return _("Lead any card. Best is a Bock, the lowest card left in its suit, such as a six.")
    if p.contract == OBENABE:
        return _(
            "Lead any card. Best is a Bock, the highest card left in its suit, such as an ace."
        )
    return _("Lead any card. A Bock, the highest card left in a side suit, is a good start.")


def _following(p: Picture) -> Iterator[str]:
    led = suit_of(p.trick[0].card)
    if not any(suit_of(card) == led for card in p.hand):
        yield _("You hold no card of the suit led, so you may play another.")
    elif led == p.contract:
        yield _("Trump was led, so play a trump. Only the Puur may be held back.")
    elif p.contract >= OBENABE:
        yield _("Follow the suit led.")
    else:
        yield _("Follow the suit led, or play a trump.")
    yield _("A dark card is not allowed: click it to see why.")
    if len(p.trick) > 1:
        yield _("The ringed card on the table is winning so far.")


def tips(game: Jass, p: Picture, view: View | None, deck: str) -> Iterator[tuple[str, str]]:
    """`view` is given on the person's turn."""
    welcome = _(
        "You and the player opposite are partners. Win tricks with valuable cards in them: "
        "the first side to reach {target} points wins."
    )
    yield _("Welcome to Jass"), welcome.format(target=game.target)
    if p.contract < 0:
        if view:
            yield _("Choose trump"), " ".join(_calling(view, deck))
        return
    yield _ranking(p.contract, deck)
    if view and not p.trick:
        yield _("Your lead"), f"{_leading(p, view)} {_('H gives a hint.')}"
    if view and p.trick:
        yield _("Following"), " ".join([*_following(p), _("H gives a hint.")])
    if view and p.trick and (p.trick[-1].taker - view.seat[0]) % 4 == 2:
        text = _("If the trick looks safe, add points to it: a {ten} is worth 10, and a King 4.")
        yield _("Your partner is winning"), text.format(ten=rank_name(TEN, deck))
    if p.announced:
        yield (
            _("Melds"),
            _(
                "Runs of three or more, and fours of a kind, are announced by themselves. Only the "
                "side with the best meld scores its melds."
            ),
        )
    if p.taken:
        yield (
            _("Points"),
            _(
                "Whoever takes a trick leads the next. The cards hold 157 points in all, and the "
                "slate keeps the score. The book at the top has all the rules."
            ),
        )
