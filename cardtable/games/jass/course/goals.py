"""These are the criteria from which the goals of the Jass courses are put together.

Each returns why an attempt misses it, or None. It reads only the learner's views and the stage's
written cards, so that no step needs a guess. `rivals` are the attempts that are still in the
running. A Bock is a card that no card still out can beat in its suit.
"""

from collections.abc import Sequence

from cardtable.engine.batch import Array
from cardtable.engine.course import LEARNER, Attempt, Criterion
from cardtable.games.jass import cards, tricks
from cardtable.games.jass.cards import ACE, JACK, KING, NINE, OBENABE, UNDENUFE, card_of, suit_of
from cardtable.games.jass.course import phrases
from cardtable.games.jass.course.display import Line, Listing, Scene
from cardtable.games.jass.course.stage import LEFT, PARTNER, RIGHT, mask
from cardtable.games.jass.state import TrickView
from cardtable.games.jass.telling.words import rank_name
from cardtable.language import LazyText

Rivals = Sequence[Attempt]
WITH_PUUR, WITH_NELL, SURE_TRICKS = 4, 5, 5
"""A good call has so many trumps with the Puur or with the Nell, or so many sure tricks."""


def _contract(a: Attempt) -> int:
    return int(a.view.contract[0])


def _card(a: Attempt, card: int | None = None) -> phrases.Word:
    return phrases.card(a.move if card is None else card, _contract(a))


def _points(a: Attempt) -> int:
    return cards.points(a.move, _contract(a))


def _power(a: Attempt) -> tuple[bool, int]:
    return suit_of(a.move) == _contract(a), cards.strength(a.move, _contract(a))


def held(view: TrickView, suit: int) -> list[int]:
    """Return the learner's cards of a suit."""
    return cards.cards_in(int(view.hand[0]) & cards.suit_mask(suit))


def _beaten_by(a: Attempt, card: int) -> list[int]:
    """Return the stronger cards of the card's suit that the learner has not seen."""
    seen = int(a.view.hand[0]) | mask(a.stage.played)
    return cards.cards_in(int(cards.ABOVE[_contract(a), card]) & ~seen)


def takes_the_trick(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask the last player of a trick to take it."""
    if a.after.taker[0] == LEARNER:
        return None
    situation, contract = a.view.situation[0], _contract(a)
    top = int(tricks.TOP[situation])
    words = {"card": _card(a), "top": _card(a, top)}
    if suit_of(a.move) == suit_of(top) and contract == UNDENUFE:
        return LazyText("In Undenufe the lower card wins: the {top} beats your {card}.", **words)
    if suit_of(a.move) == suit_of(top):
        return LazyText("The {top} is stronger than your {card}.", **words)
    if suit_of(top) == contract:
        return LazyText("The {top} is a trump, and your {card} is not.", **words)
    return LazyText("Your {card} is not of the suit led, so it can’t beat the {top}.", **words)


def cheapest_winner(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for the weakest of the cards that take the trick."""
    if _power(best := min(rivals, key=_power)) == _power(a):
        return None
    return LazyText(
        "The {card} wins too, but the {other} is enough.", card=_card(a), other=_card(best)
    )


def weakest(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for the weakest card."""
    if _power(a) == min(map(_power, rivals)):
        return None
    return LazyText("Your {card} may take a trick later. You hold a weaker card.", card=_card(a))


def strongest(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for the strongest card."""
    if _power(a) == max(map(_power, rivals)):
        return None
    return LazyText("You hold a stronger card than the {card}.", card=_card(a))


def fewest_points(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a card that counts as little as possible."""
    if _points(a) == min(map(_points, rivals)):
        return None
    count = phrases.points(_points(a))
    return LazyText(
        "Your {card} counts {points}. You hold a cheaper card.", card=_card(a), points=count
    )


def best_for_the_side(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask the last player to add the most to the partner's trick, and the least to another."""
    words = {"card": _card(a), "points": phrases.points(_points(a))}
    if a.after.taker[0] % 2 == LEARNER:
        if _points(a) < max(map(_points, rivals)):
            return LazyText("Your {card} adds {points}. Another card adds more.", **words)
    elif _points(a) > min(map(_points, rivals)):
        return LazyText(
            "An opponent takes this trick, and your {card} gives away {points}.", **words
        )
    return None


def keeps_trumps(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a card that is no trump."""
    if suit_of(a.move) != _contract(a):
        return None
    return LazyText("The {card} is a trump. Keep it for a trick that needs it.", card=_card(a))


def leads_a_trump(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a trump."""
    if suit_of(a.move) == _contract(a):
        return None
    return LazyText("The {card} is no trump, so nobody has to play a trump to it.", card=_card(a))


def unbeatable(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a Bock."""
    if not (stronger := _beaten_by(a, a.move)):
        return None
    other = _card(a, max(stronger, key=lambda card: cards.strength(card, _contract(a))))
    return LazyText(
        "Someone may hold the {other}, which beats your {card}.", card=_card(a), other=other
    )


def keeps_bocks(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a card that is no Bock."""
    if _beaten_by(a, a.move):
        return None
    return LazyText("Your {card} is a Bock, and can take a trick later.", card=_card(a))


def keeps_guards(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a card that is neither a king nor the only card beside one."""
    king, suit = card_of(suit_of(a.move), KING), held(a.view, suit_of(a.move))
    if a.move == king:
        return LazyText("Your {card} becomes a Bock once the Ace is gone.", card=_card(a))
    if king in suit and len(suit) == 2 and card_of(suit_of(king), ACE) not in suit:
        return LazyText(
            "That leaves your {card} alone, to fall under the Ace.", card=_card(a, king)
        )
    return None


def suit_without_a_bock(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a card of a suit in which the learner holds no Bock."""
    for card in held(a.view, suit_of(a.move)):
        if not _beaten_by(a, card):
            words = {"suit": phrases.suit(suit_of(card)), "card": _card(a, card)}
            return LazyText("That says “no {suit}, please”, but your {card} is a Bock.", **words)
    return None


def lacks(view: TrickView, seat: int, suit: int) -> bool:
    """Return whether the seat has shown that it has no card of the suit, but perhaps the Puur."""
    return bool(view.lacks[0, seat] >> card_of(suit, ACE) & 1)


def both_opponents_follow(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a lead in a suit that no opponent is known to lack."""
    for seat in (RIGHT, LEFT):
        if lacks(a.view, seat, suit_of(a.move)):
            words = {"name": phrases.name(seat), "suit": phrases.suit(suit_of(a.move))}
            return LazyText("{name} has no {suit} left, and may trump your card.", **words)
    return None


def plays_of(view: TrickView, seat: int) -> list[tuple[int, int]]:
    """Return each card that the seat has played, with the card that was led to its trick."""
    plays = view.plays[0, : view.played_count[0]].tolist()
    return [(card, plays[at & ~3]) for at, card in enumerate(plays) if view.players[0, at] == seat]


def heeds_the_discard(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a lead in a suit that the partner has not thrown."""
    for card, led in plays_of(a.view, PARTNER):
        if suit_of(a.move) == suit_of(card) != suit_of(led):
            return LazyText(
                "Your partner threw the {card}, and so doesn’t want that suit.", card=_card(a, card)
            )
    return None


def returns_the_suit(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a lead in the suit that the partner led last."""
    wanted = [card for card, led in plays_of(a.view, PARTNER) if card == led][-1]
    if suit_of(a.move) == suit_of(wanted):
        return None
    return LazyText(
        "Your partner asked for another suit, by leading the {card}.", card=_card(a, wanted)
    )


def _longest(a: Attempt, suit: int) -> LazyText | None:
    count = len(held(a.view, suit))
    if count == max(len(held(a.view, other)) for other in range(4)):
        return None
    return LazyText(
        "{suit}: you hold only {count}. Another suit is longer.",
        suit=phrases.suit(suit),
        count=count,
    )


def leads_the_longest(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a card of the learner's longest suit."""
    return _longest(a, suit_of(a.move))


def calls_the_longest(called: Array) -> Criterion:
    """Ask for the longest suit as trump. `called` has the contract that each move calls."""
    return lambda a, rivals: _longest(a, int(called[a.move]))


def _sure_tricks(view: TrickView, contract: int) -> int:
    """Count the learner's cards above which the others hold none, without trumps."""
    hand = int(view.hand[0])
    return sum(not int(cards.ABOVE[contract, card]) & ~hand for card in cards.cards_in(hand))


def _weakness(view: TrickView, contract: int) -> LazyText | None:
    """Return why the contract is no good call for the learner's cards, or None if it is one."""
    words: dict[str, object] = {"call": phrases.suit(contract)}
    if contract >= OBENABE:
        if (count := _sure_tricks(view, contract)) >= SURE_TRICKS:
            return None
        return LazyText(
            "{call} needs five sure tricks, and you have {count}.", count=count, **words
        )
    trumps = held(view, contract)
    words["count"] = len(trumps)
    if card_of(contract, JACK) in trumps:
        short = LazyText(
            "{call}: with the Puur you need four cards, and you hold {count}.", **words
        )
        return short if len(trumps) < WITH_PUUR else None
    if card_of(contract, NINE) in trumps:
        short = LazyText(
            "{call}: with the Nell you need five cards, and you hold {count}.", **words
        )
        return short if len(trumps) < WITH_NELL else None
    return LazyText("{call}: you hold neither its Puur nor its Nell.", **words)


def good_call(called: Array) -> Criterion:
    """Ask for a good call or, if none is on offer, for leaving the call to another seat.

    `called` has the contract that each move calls, or a negative number.
    """

    def criterion(a: Attempt, rivals: Rivals) -> LazyText | None:
        if called[a.move] >= 0:
            return _weakness(a.view, int(called[a.move]))
        for contract in (int(called[each.move]) for each in rivals):
            if contract >= 0 and _weakness(a.view, contract) is None:
                return LazyText(
                    "You have a good call yourself: {call}.", call=phrases.suit(contract)
                )
        return None

    return criterion


def good_calls(scene: Scene) -> Listing:
    """Return the aid that says what makes a suit a good call."""
    viewer = scene.teller.viewer
    puur = viewer.say("The Puur ({jack}) and three more of its suit", jack=rank_name(viewer, JACK))
    nell = viewer.say("Or the Nell (Nine) and four more of its suit")
    return Listing(viewer.say("A good call"), [Line(puur), Line(nell)])
