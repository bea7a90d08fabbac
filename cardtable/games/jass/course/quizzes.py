"""These are the questions that the Jass courses ask about a position, with their answers.

Each works the right answer out from the learner's view, and gives every wrong one its reason.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from cardtable.engine.course import LEARNER, Answer
from cardtable.engine.viewer import Viewer
from cardtable.games.jass import cards
from cardtable.games.jass.cards import TRUMP_ORDER, card_of, suit_of
from cardtable.games.jass.course import phrases
from cardtable.games.jass.course.goals import held, lacks, plays_of
from cardtable.games.jass.course.stage import LEFT, PARTNER, RIGHT
from cardtable.games.jass.state import TrickView
from cardtable.games.jass.telling.drill import numbers_around, trumps_out
from cardtable.games.jass.telling.words import short_name
from cardtable.language import LazyText

_OTHERS = RIGHT, PARTNER, LEFT


def _figure(number: int, viewer: Viewer) -> str:
    return str(number)


def numbers(right: int, offered: list[int], working: LazyText) -> list[Answer]:
    """Return these numbers as answers. `working` tells someone who is wrong how to find it."""
    return [
        Answer(partial(_figure, number), None if number == right else working)
        for number in sorted({right, *offered})
    ]


def _last_trick(view: TrickView) -> list[tuple[int, int]]:
    """Return the seats and the cards of the trick that has just been finished."""
    last = slice(view.played_count[0] - 4, view.played_count[0])
    return list(zip(view.players[0, last].tolist(), view.plays[0, last].tolist(), strict=True))


def who_takes_the_trick(view: TrickView) -> list[Answer]:
    """Ask who has taken a trick that holds no trump."""
    trick, contract = dict(_last_trick(view)), int(view.contract[0])
    top = trick[int(view.taker[0])]

    def fault(card: int) -> LazyText | None:
        words = {"card": phrases.card(card, contract), "suit": phrases.suit(suit_of(top))}
        if suit_of(card) != suit_of(top):
            return LazyText("The {card} is not of the suit led ({suit}).", **words)
        weaker = LazyText("The {card} follows suit, but another such card is stronger.", **words)
        return None if card == top else weaker

    return [Answer(phrases.name(seat), fault(card)) for seat, card in trick.items()]


def points_in_the_trick(view: TrickView) -> list[Answer]:
    """Ask what the last trick counts."""
    points = [cards.points(card, int(view.contract[0])) for _seat, card in _last_trick(view)]
    working = LazyText("Add up all four cards: {sum}.", sum=" + ".join(map(str, points)))
    return numbers(sum(points), numbers_around(sum(points)), working)


def count_of_trumps_out(view: TrickView) -> list[Answer]:
    """Ask how many trumps the other three seats still hold."""
    out, own = len(trumps_out(view)), len(held(view, int(view.contract[0])))
    working = LazyText(
        "Of the nine, {played} have been played, and you hold {own}.", played=9 - out - own, own=own
    )
    return numbers(out, list(range(max(out - 1, 0), out + 3)), working)


def strongest_trump_out(view: TrickView) -> list[Answer]:
    """Ask for the strongest trump that another seat still holds, among the six highest."""
    trump, out = int(view.contract[0]), trumps_out(view)

    def fault(card: int) -> LazyText | None:
        name = phrases.card(card, trump)
        if card in held(view, trump):
            return LazyText("You hold the {card} yourself.", card=name)
        if card not in out:
            return LazyText("The {card} has been played: look at the tricks so far.", card=name)
        weaker = LazyText("The {card} is still out, but so is a stronger trump.", card=name)
        return None if card == out[0] else weaker

    highest = [card_of(trump, rank) for rank in TRUMP_ORDER[:6]]
    return [Answer(partial(short_name, card=c, contract=trump), fault(c)) for c in highest]


def _seats(fault: Callable[[int], LazyText | None]) -> list[Answer]:
    return [Answer(phrases.name(seat), fault(seat)) for seat in _OTHERS]


def who_may_hold_a_trump(view: TrickView) -> list[Answer]:
    """Ask which seat can still hold a trump."""
    trump = int(view.contract[0])

    def fault(seat: int) -> LazyText | None:
        if view.possible[0, seat] & cards.TRUMPS[trump]:
            return None
        card = next(c for c, led in plays_of(view, seat) if suit_of(led) == trump != suit_of(c))
        words = {"name": phrases.name(seat), "card": phrases.card(card, trump)}
        return LazyText("{name} threw the {card} when trumps were led.", **words)

    return _seats(fault)


def who_lacks_the_last_suit(view: TrickView) -> list[Answer]:
    """Ask which seat has shown that it lacks the suit that was led last."""
    trick = dict(_last_trick(view))
    suit = suit_of(next(iter(trick.values())))

    def fault(seat: int) -> LazyText | None:
        words = {"name": phrases.name(seat), "card": phrases.card(trick[seat], view.contract[0])}
        followed = LazyText("{name} followed with the {card}, and may have more.", **words)
        return None if lacks(view, seat, suit) else followed

    return _seats(fault)


def written_for_the_hand(view: Any) -> list[Answer]:
    """Ask what the learner's side writes for a finished hand, whose points are multiplied."""
    taken, written = int(view.card_points[0, LEARNER]), int(view.score[0, LEARNER])
    working = LazyText("This call counts {points} × {times}.", points=taken, times=written // taken)
    return numbers(written, [taken * factor for factor in range(1, 5)], working)
