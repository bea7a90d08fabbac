"""This module has the drills that stop a hand of Jass, to ask what a club player keeps in mind.

`p` is a picture: the table as the viewer has been shown it so far.
"""

from cardtable.engine.telling import Drill, DrillAnswer
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.cards import OBENABE, TRUMP_ORDER, card_of
from cardtable.games.jass.state import TrickView
from cardtable.games.jass.telling.story import TrickPicture
from cardtable.games.jass.telling.words import short_name

_TRUMPS_TRICK, _POINTS_TRICK = 3, 6
"""The questions come in these tricks or in the next, so that they can't be timed."""
_APART = 7


def numbers_around(right: int) -> list[int]:
    """Return four numbers, none negative, among which the right one has no fixed place."""
    first = right - _APART * min(right % 4, right // _APART)
    return [first + _APART * index for index in range(4)]


def trumps_out(view: TrickView) -> list[int]:
    """Return the trumps that the other seats still hold, from the strongest."""
    seen = int(view.hand[0]) | int(view.played[0].sum())
    trumps = (card_of(int(view.contract[0]), rank) for rank in TRUMP_ORDER)
    return [card for card in trumps if not seen >> card & 1]


def _trumps(p: TrickPicture, view: TrickView, viewer: Viewer) -> Drill:
    out, trumps = trumps_out(view), [card_of(p.contract, rank) for rank in TRUMP_ORDER]
    answers = [
        DrillAnswer(short_name(viewer, card, p.contract), card in out, card)
        for card in trumps
        if card not in p.hand
    ]
    names = ", ".join(answer.label for answer in answers if answer.right)
    solution = viewer.say("Still out: {cards}.", cards=names)
    question = viewer.say("Which trumps do the others still hold?")
    return Drill(
        "trumps", question, answers, True, solution if out else viewer.say("No trump is out.")
    )


def _points(p: TrickPicture, seats: list[int], viewer: Viewer) -> Drill:
    points = p.card_points(*seats)
    question = viewer.say("How many card points have you taken so far?")
    if len(seats) > 1:
        question = viewer.say("How many card points has your side taken so far?")
    answers = [DrillAnswer(str(number), number == points) for number in numbers_around(points)]
    each = [str(taken.points) for taken in p.taken if taken.seat in seats]
    solution = viewer.say("Trick by trick: {sum} = {points}.", sum=" + ".join(each), points=points)
    return Drill(
        "points", question, answers, False, solution if each else viewer.say("No trick yet.")
    )


def drill(p: TrickPicture, view: TrickView, seats: list[int], viewer: Viewer) -> Drill | None:
    """Return the drill that is due on the viewer's turn, if any. `seats` are the viewer's side."""
    if not p.taken:
        return None
    trick = p.trick_number - p.taken[0].points % 2
    if trick == _TRUMPS_TRICK and p.contract < OBENABE:
        return _trumps(p, view, viewer)
    return _points(p, seats, viewer) if trick == _POINTS_TRICK else None
