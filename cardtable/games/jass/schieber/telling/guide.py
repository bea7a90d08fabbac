"""What a first-time player is told, at the moment that it matters."""

from collections.abc import Iterator

import numpy as np

from cardtable.engine.viewer import Viewer
from cardtable.games.jass.cards import JACK, OBENABE, TEN, TRUMPS, UNDENUFE, suit_of
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules.moves import PUSH
from cardtable.games.jass.schieber.rules.view import View
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.words import rank_name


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
    if view.legal[0, PUSH]:
        yield viewer.say("With a weak hand, push: your partner then calls.")
    else:
        yield viewer.say("Your partner pushed, so you must call.")


def _ranking(contract: int, viewer: Viewer) -> tuple[str, str]:
    if contract == OBENABE:
        return viewer.say("Obenabe"), viewer.say(
            "There is no trump. The highest card of the suit led takes the trick, so the aces "
            "are best. Each eight counts 8 points."
        )
    if contract == UNDENUFE:
        return viewer.say("Undenufe"), viewer.say(
            "There is no trump, and the lowest card of the suit led takes the trick. The sixes "
            "are best and count 11 points, the eights 8, and the aces nothing."
        )
    return viewer.say("Trump is called"), viewer.say(
        "It stands at the top left. The highest trump is the Puur ({jack}, 20 points), then the "
        "Nell (Nine, 14), then the ace. In the other suits the ace is highest.",
        jack=rank_name(viewer, JACK),
    )


def _leading(p: Picture, view: View, viewer: Viewer) -> str:
    seat, trumps = int(view.seat[0]), TRUMPS[p.contract]
    rivals = np.bitwise_or.reduce(view.possible[0, 1 - seat % 2 :: 2])
    if p.caller % 2 == seat % 2 and view.hand[0] & trumps and rivals & trumps:
        return viewer.say(
            "Lead any card. Your side called, so lead a high trump to draw the other side’s."
        )
    if p.contract == UNDENUFE:
        return viewer.say(
            "Lead any card. Best is a Bock, the lowest card left in its suit, such as a six."
        )
    if p.contract == OBENABE:
        return viewer.say(
            "Lead any card. Best is a Bock, the highest card left in its suit, such as an ace."
        )
    return viewer.say(
        "Lead any card. A Bock, the highest card left in a side suit, is a good start."
    )


def _following(p: Picture, viewer: Viewer) -> Iterator[str]:
    led = suit_of(p.trick[0].card)
    if not any(suit_of(card) == led for card in p.hand):
        yield viewer.say("You hold no card of the suit led, so you may play another.")
    elif led == p.contract:
        yield viewer.say("Trump was led, so play a trump. Only the Puur may be held back.")
    elif p.contract >= OBENABE:
        yield viewer.say("Follow the suit led.")
    else:
        yield viewer.say("Follow the suit led, or play a trump.")
    yield viewer.say("A dark card is not allowed: click it to see why.")
    if len(p.trick) > 1:
        yield viewer.say("The ringed card on the table is winning so far.")


def tips(
    game: Schieber, p: Picture, view: View | None, viewer: Viewer
) -> Iterator[tuple[str, str]]:
    """`view` is given on the person's turn."""
    welcome = viewer.say(
        "You and the player opposite are partners. Win tricks with valuable cards in them: "
        "the first side to reach {target} points wins."
    )
    yield viewer.say("Welcome to Jass"), welcome.format(target=game.target)
    if p.contract < 0:
        if view:
            yield viewer.say("Choose trump"), " ".join(_calling(view, viewer))
        return
    yield _ranking(p.contract, viewer)
    if view and not p.trick:
        yield (
            viewer.say("Your lead"),
            f"{_leading(p, view, viewer)} {viewer.say('H gives a hint.')}",
        )
    if view and p.trick:
        yield (
            viewer.say("Following"),
            " ".join([*_following(p, viewer), viewer.say("H gives a hint.")]),
        )
    if view and p.trick and (p.trick[-1].taker - view.seat[0]) % 4 == 2:
        text = viewer.say(
            "If the trick looks safe, add points to it: a {ten} is worth 10, and a King 4."
        )
        yield viewer.say("Your partner is winning"), text.format(ten=rank_name(viewer, TEN))
    if p.announced:
        text = viewer.say(
            "Runs of three or more, and fours of a kind, are announced by themselves. Only the "
            "side with the best meld scores its melds."
        )
        yield viewer.say("Melds"), text
    if p.taken:
        text = viewer.say(
            "Whoever takes a trick leads the next. The cards hold 157 points in all, and the "
            "slate keeps the score. The book at the top has all the rules."
        )
        yield viewer.say("Points"), text
