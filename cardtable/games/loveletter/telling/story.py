"""This module turns a Love Letter round's events into beats, which a client shows one by one.

A beat is one step of the animation: a picture of the table, a pause in seconds and a sound. A card
that the viewer can't see is NO_CARD.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cardtable.engine.batch import NOBODY
from cardtable.engine.game import Event
from cardtable.engine.record import Record, tidy
from cardtable.engine.telling import Beat, Update
from cardtable.games.loveletter.rules import events
from cardtable.games.loveletter.rules.cards import HANDMAID, NAMES, NO_CARD
from cardtable.games.loveletter.rules.view import View


class Held(NamedTuple):
    """Stands for a card in a hand or among the discards."""

    key: int
    """This stays the same wherever the card goes, so that a client can let it glide there."""
    card: int
    forced: bool = False
    """This is set if the card was discarded, and not played."""


@dataclass
class Picture:
    """Holds the table as the viewer has been shown it so far."""

    hands: list[tuple[Held, ...]]
    discards: list[tuple[Held, ...]]
    face_up: tuple[int, ...]
    pile: int
    tokens: tuple[int, ...]
    view: View
    """This is the viewer's view after the last move whose beats have all been shown."""
    known: dict[int, int] = field(default_factory=dict)
    """These are the rivals' cards that the viewer knows, by seat."""
    glimpse: dict[int, int] = field(default_factory=dict)
    """These are the cards that are being shown to the viewer just now, by seat."""
    aside: bool = True
    aside_card: int = NO_CARD
    """This is the card that was set aside, once the round is over."""
    turn: int = NOBODY
    turns: int = 0
    target: int = NOBODY
    on_stage: Held | None = None
    """This is the played card whose effect is being shown."""
    returning: tuple[Held, ...] = ()
    out: frozenset[int] = frozenset()
    protected: frozenset[int] = frozenset()
    ended: events.RoundEnded | None = None
    log: tuple[Event, ...] = ()

    def copy(self) -> "Picture":
        """Return a copy for the next beat, without what was only shown in passing."""
        hands, discards, known = list(self.hands), list(self.discards), dict(self.known)
        return replace(self, hands=hands, discards=discards, known=known, glimpse={}, returning=())

    def take(self, seat: int, card: int) -> Held:
        """Remove a card from a seat's hand, and return it.

        From a hidden hand it takes the card drawn last, unless the other is known to be that card.
        """
        hand = self.hands[seat]
        index = next((i for i, held in enumerate(hand) if held.card == card), len(hand) - 1)
        if card != NO_CARD and self.known.get(seat) == card:
            index = 0
            del self.known[seat]
        self.hands[seat] = hand[:index] + hand[index + 1 :]
        return Held(hand[index].key, card)


def _beats(p: Picture, event: Event, me: int) -> Iterator[Beat[Picture]]:
    """Apply an event to the picture, in place, and yield its beat."""
    p.log += (event,)
    match event:
        case events.TurnBegan(seat):
            p.turn, p.turns, p.protected = seat, p.turns + 1, p.protected - {seat}
            p.on_stage, p.target = None, NOBODY
            yield Beat(p)
        case events.Drew(seat, card, from_aside):
            p.pile, p.aside = p.pile - (not from_aside), p.aside and not from_aside
            p.hands[seat] += (Held(len(p.hands) + len(p.log), card),)
            if p.on_stage:
                p.known.pop(seat, None)
            yield Beat(p, 0.35 if seat == me else 0.75, "card")
        case events.Played(seat, card, target):
            p.on_stage, p.target = p.take(seat, card), target
            p.discards[seat] += (p.on_stage,)
            p.protected |= {seat} if card == HANDMAID else set()
            yield Beat(p, 0.7 if seat == me else 1.5, "card")
        case events.Looked(seat, target, card):
            p.glimpse = {target: card} if card != NO_CARD else {}
            yield Beat(p, 1.8 if me in (seat, target) else 0.2)
        case events.Compared(seat, target, _, card):
            p.glimpse = {seat + target - me: card} if card != NO_CARD else {}
            yield Beat(p, 1.8 if p.glimpse else 0.6)
        case events.Swapped(seat, target, received):
            for owner, (held,) in ((seat, p.hands[target]), (target, p.hands[seat])):
                p.hands[owner] = (Held(held.key, received if owner == me else NO_CARD),)
                p.known.pop(owner, None)
            yield Beat(p, 1.2, "gather")
        case events.Discarded(seat, card, out):
            p.discards[seat] += (p.take(seat, card)._replace(forced=True),)
            p.out |= {seat} if out else set()
            p.known.pop(seat, None)
            yield Beat(p, 1.6 if out else 1.0, "out" if out else "card")
        case events.Returned(seat, cards):
            p.returning = tuple(p.take(seat, card)._replace(card=NO_CARD) for card in cards)
            p.pile += len(cards)
            yield Beat(p, 0.7, "gather")
        case events.Missed():
            yield Beat(p, 0.9)
        case events.RoundEnded(shown, _, gained):
            p.ended, p.turn, p.on_stage, p.target = event, NOBODY, None, NOBODY
            p.tokens = tuple(had + won for had, won in zip(p.tokens, gained, strict=True))
            p.glimpse = {seat: card for seat, card in enumerate(shown) if card != NO_CARD}
            p.protected = frozenset()
            yield Beat(p, 1.6 if p.glimpse else 0.8, "chime")


def set_aside(record: Record) -> int:
    """Return the card that lay face down beside the pile."""
    assert record.deck
    return NAMES.index(tidy(record.deck[0]))


def tell(picture: Picture | None, update: Update[View], me: int) -> list[Beat[Picture]]:
    """Return the beats of a deal or a move, as the seat `me` sees it after the latest picture."""
    view, told = update.view, update.events
    beats: list[Beat[Picture]] = []
    if isinstance(dealt := told[0], events.Dealt):
        seats = range(len(dealt.totals))
        hands: list[tuple[Held, ...]] = [(Held(seat, NO_CARD),) for seat in seats]
        hands[me] = (Held(me, dealt.card),)
        picture = Picture(hands, [() for _ in seats], dealt.face_up, dealt.pile, dealt.totals, view)
        beats, told = [Beat(picture, 0.8, "deal")], told[1:]
    assert picture is not None
    for event in told:
        if isinstance(event, events.TurnBegan | events.RoundEnded) and update.ply:
            beats[-1] = replace(beats[-1], replay_stop=True)
        beats += _beats((beats[-1].picture if beats else picture).copy(), event, me)
    known = {seat: card for seat, card in enumerate(view.known[0].tolist()) if card != NO_CARD}
    known.pop(me, None)
    # What the move taught shows as soon as its effect has been seen.
    stops = [index for index, beat in enumerate(beats) if beat.replay_stop]
    for beat in beats[max(stops, default=-1) :]:
        beat.picture.known = known
    beats[-1].picture.view = view
    if update.record:
        beats[-1].picture.aside_card = set_aside(update.record)
    return beats
