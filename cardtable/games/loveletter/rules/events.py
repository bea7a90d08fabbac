"""This module works out what a seat saw happen in a Love Letter round, from its views alone.

The table's animations and its log are made from these events. A card that the viewer may not see is
NO_CARD.
"""

from cardtable.engine.batch import NOBODY
from cardtable.engine.game import Event
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import MOVES, NO_CARD
from cardtable.games.loveletter.rules.view import View


class Dealt(Event, frozen=True):
    """A round has begun, with the viewer's card, those laid open, and the tokens so far."""

    card: int
    face_up: tuple[int, ...]
    pile: int
    totals: tuple[int, ...]


class TurnBegan(Event, frozen=True):
    """The seat's protection ends, and its draw follows."""

    seat: int


class Drew(Event, frozen=True):
    """A seat has drawn a card: on its turn, after a Prince or for a Chancellor."""

    seat: int
    card: int
    from_aside: bool = False


class Played(Event, frozen=True):
    """A seat has played a card. A missing target is NOBODY, and a missing guess NO_CARD."""

    seat: int
    card: int
    target: int
    guess: int


class Missed(Event, frozen=True):
    """A Guard has guessed wrong."""

    target: int
    guess: int


class Looked(Event, frozen=True):
    """A Priest has shown `seat` the card of `target`."""

    seat: int
    target: int
    card: int


class Compared(Event, frozen=True):
    """A Baron has made two seats compare their cards. After a tie the loser is NOBODY."""

    seat: int
    target: int
    loser: int
    rivals_card: int
    """This is the other seat's card, if the viewer is one of the two."""


class Swapped(Event, frozen=True):
    """A King has swapped two seats' cards. `received` is what the viewer got, if it took part."""

    seat: int
    target: int
    received: int


class Discarded(Event, frozen=True):
    """A card is laid open without being played."""

    seat: int
    card: int
    out: bool


class Returned(Event, frozen=True):
    """A Chancellor's cards go under the pile, the first to be drawn first."""

    seat: int
    cards: tuple[int, ...]


class RoundEnded(Event, frozen=True):
    """The round is over. `tokens` are those gained, by seat."""

    shown: tuple[int, ...]
    """This is the card that each seat showed, if the round ended in a showdown."""
    winners: tuple[int, ...]
    tokens: tuple[int, ...]


def events(before: View | None, after: View) -> list[Event]:
    """Return the events of the move between two views of one row. `before` is None at the deal."""
    seen: list[Event]
    if before is None:
        face_up = tuple(after.face_up[0, : after.face_up_count[0]].tolist())
        pile, totals = int(after.pile_size[0]) + 1, tuple(after.totals[0].tolist())
        seen = [Dealt(int(after.hand[0, 0]), face_up, pile, totals)]
    elif count := int(before.to_return[0]):
        seen = [_returned(before, after, count)]
    else:
        seen = _card_played(before, after)

    seat = int(after.turn[0])
    if seat == NOBODY:
        showdown = after.alive[0].sum() > 1
        shown = tuple(int(card) if showdown else NO_CARD for card in after.known[0])
        winners = tuple(after.winners[0].nonzero()[0].tolist())
        seen.append(RoundEnded(shown, winners, tuple(after.score[0].tolist())))
    elif not after.to_return[0]:
        seen += [TurnBegan(seat), Drew(seat, int(after.hand[0, 1]))]
    return seen


def _returned(before: View, after: View, count: int) -> Returned:
    seat = int(before.turn[0])
    if seat != after.seat[0]:
        return Returned(seat, (NO_CARD,) * count)
    # The first may be drawn at once, so it is found as the card that is nowhere else.
    rest = after.bottom[0, before.pile_end[0] + 1 : after.pile_end[0]].tolist()
    first = before.hand[0, : count + 1].sum() - after.hand[0, 0] - sum(rest)
    return Returned(seat, (int(first), *rest))


def _card_played(before: View, after: View) -> list[Event]:
    me, seat, slot = int(after.seat[0]), int(before.turn[0]), before.history_count[0]
    move = MOVES[after.history[0, slot]]
    target = (seat + move.offset) % after.players if move.offset >= 0 else NOBODY
    out = int(after.knocked_out[0, slot])
    laid = slice(before.face_up_count[0] + 1, after.face_up_count[0])
    discards = dict(
        zip(after.face_up_seat[0, laid].tolist(), after.face_up[0, laid].tolist(), strict=True)
    )
    known = after.known[0].tolist()
    involved = me in (seat, target)

    seen: list[Event] = [Played(seat, move.card, target, move.guess)]
    if target != NOBODY:
        if move.card == cards.GUARD and out == NOBODY:
            seen.append(Missed(target, move.guess))
        elif move.card == cards.PRIEST:
            seen.append(Looked(seat, target, known[target] if me == seat else NO_CARD))
        elif move.card == cards.BARON:
            rival = seat + target - me
            card = discards.get(rival, known[rival]) if involved else NO_CARD
            seen.append(Compared(seat, target, out, card))
        elif move.card == cards.KING:
            seen.append(Swapped(seat, target, known[me] if involved else NO_CARD))
    seen += [Discarded(owner, card, owner == out) for owner, card in discards.items()]
    if move.card == cards.PRINCE and out == NOBODY:
        card = known[me] if me == target else NO_CARD
        seen.append(Drew(target, card, bool(after.aside_taken[0])))
    elif move.card == cards.CHANCELLOR:
        seen += [Drew(seat, card) for card in after.hand[0, 1 : 1 + after.to_return[0]].tolist()]
    return seen
