"""This module words Love Letter's cards, moves and events in the viewer's language."""

from cardtable.engine.batch import NOBODY
from cardtable.engine.game import Event
from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.rules import events
from cardtable.games.loveletter.rules.cards import AIMED_AT_RIVALS, HANDMAID, MOVES, NAMES, NO_CARD
from cardtable.language import N_

# The name, the name as a sentence's object, and the effect.
_CARDS = (
    (N_("Spy"), N_("the Spy"), N_("The only survivor to have played one gains a token.")),
    (N_("Guard"), N_("the Guard"), N_("Name a rival’s card (not Guard) to put them out.")),
    (N_("Priest"), N_("the Priest"), N_("Look at a rival’s card.")),
    (N_("Baron"), N_("the Baron"), N_("Compare cards with a rival. The lower is out.")),
    (N_("Handmaid"), N_("the Handmaid"), N_("You are safe until your next turn.")),
    (N_("Prince"), N_("the Prince"), N_("Any player discards their card and draws.")),
    (
        N_("Chancellor"),
        N_("the Chancellor"),
        N_("Draw two, keep one, put the rest under the pile."),
    ),
    (N_("King"), N_("the King"), N_("Swap cards with a rival.")),
    (N_("Countess"), N_("the Countess"), N_("Held with King or Prince, she must be played.")),
    (N_("Princess"), N_("the Princess"), N_("Play or discard her, and you are out.")),
)


def card_name(viewer: Viewer, card: int) -> str:
    """Return a card's name, without an article."""
    return viewer.say(_CARDS[card][0])


def the(viewer: Viewer, card: int) -> str:
    """Return a card's name as the object of a sentence, such as "the Guard"."""
    return viewer.say(_CARDS[card][1])


def effect(viewer: Viewer, card: int) -> str:
    """Return a card's effect, as it is printed on the card."""
    return viewer.say(_CARDS[card][2])


def copies(viewer: Viewer, count: int) -> str:
    """Say how many copies the deck has of a card, as it is printed at the card's foot."""
    return viewer.counted("{count} copy", "{count} copies", count)


def portrait(card: int) -> str:
    """Return the name of the art for a card's portrait."""
    return f"loveletter/{NAMES[card]}"


def _listed(viewer: Viewer, cards: tuple[int, ...]) -> str:
    return ", ".join(card_name(viewer, card) for card in cards)


def _holds(viewer: Viewer, seat: int, card: int) -> str:
    return viewer.say("{name} holds {card}.", name=viewer.names[seat], card=the(viewer, card))


def move_name(number: int, viewer: Viewer) -> str:
    """Return the name of one of the viewer's moves, with its target and its guess."""
    move = MOVES[number]
    if move.returned:
        return viewer.say("Return {cards}", cards=_listed(viewer, move.returned))
    name = card_name(viewer, move.card)
    if move.offset == 0:
        own = viewer.names[viewer.me]
        return viewer.says(
            viewer.me, "{card} on yourself", "{card} on {target}", card=name, target=own
        )
    if move.offset > 0:
        target = viewer.names[viewer.seat_at(move.offset)]
        name = viewer.say("{card} on {target}", card=name, target=target)
    if move.guess == NO_CARD:
        return name
    return viewer.say("{move}: {card}?", move=name, card=card_name(viewer, move.guess))


def _played(event: events.Played, viewer: Viewer) -> str:
    seat, target = event.seat, event.target
    if target == NOBODY:
        mine, other = N_("You play {card}."), N_("{name} plays {card}.")
    elif target == seat:
        mine = N_("You play {card} on yourself.")
        other = N_("{name} plays {card} on their own hand.")
    else:
        mine, other = N_("You play {card} on {target}."), N_("{name} plays {card} on {target}.")
        other = N_("{name} plays {card} on you.") if target == viewer.me else other
    text = viewer.says(seat, mine, other, card=the(viewer, event.card), target=viewer.names[target])
    if event.guess != NO_CARD:
        return f"{text} {viewer.say('The guess: {card}.', card=card_name(viewer, event.guess))}"
    if event.card == HANDMAID:
        return f"{text} {viewer.say('Safe until the next turn.')}"
    if target == NOBODY and event.card in AIMED_AT_RIVALS:
        return f"{text} {viewer.say('Nobody can be targeted.')}"
    return text


def sentence(event: Event, viewer: Viewer, secrets: bool) -> tuple[int, str] | None:
    """Return the seat that an event is about and its sentence, or None if it needs none.

    Without `secrets`, the cards that the viewer saw in a rival's hand or put back are left out.
    """
    says, me = viewer.says, viewer.me
    match event:
        case events.Played(seat):
            return seat, _played(event, viewer)
        case events.Missed(target):
            return target, viewer.say("Wrong guess.")
        case events.Looked(seat, target, card) if card != NO_CARD and secrets:
            return seat, _holds(viewer, target, card)
        case events.Looked(seat, target) if target == me:
            return seat, viewer.say("{name} sees your card.", name=viewer.names[seat])
        case events.Compared(seat, target, loser, card):
            text = viewer.say("A tie: nobody is out.") if loser == NOBODY else ""
            if card != NO_CARD and secrets and loser in (me, NOBODY):
                held = _holds(viewer, seat + target - me, card)
                text = f"{held} {text}".strip()
            return (seat, text) if text else None
        case events.Swapped(seat, _target, received) if received != NO_CARD:
            return me, viewer.say("You receive {card}.", card=the(viewer, received))
        case events.Discarded(seat, card, True):
            mine = N_("You discard {card} and are out.")
            other = N_("{name} discards {card} and is out.")
            return seat, says(seat, mine, other, card=the(viewer, card))
        case events.Discarded(seat, card):
            mine, other = N_("You discard {card}."), N_("{name} discards {card}.")
            return seat, says(seat, mine, other, card=the(viewer, card))
        case events.Drew(seat, card) if card != NO_CARD:
            return seat, viewer.say("You draw {card}.", card=the(viewer, card))
        case events.Returned(seat, cards) if seat == me and secrets:
            put = _listed(viewer, cards)
            return seat, viewer.say("You put under the pile: {cards}.", cards=put)
        case events.Returned(seat):
            mine = N_("You put the rest under the pile.")
            other = N_("{name} puts the rest under the pile.")
            return seat, says(seat, mine, other)
        case events.RoundEnded(_shown, winners):
            return winners[0], f"{who_won(winners, viewer)}."
    return None


def who_won(winners: tuple[int, ...], viewer: Viewer) -> str:
    """Say who has won the round, without a full stop, so that it can be a heading."""
    if len(winners) > 1:
        return viewer.say("The round is shared")
    return viewer.says(winners[0], "You win the round", "{name} wins the round")


def log(told: tuple[Event, ...], viewer: Viewer, secrets: bool) -> list[tuple[int, str]]:
    """Return the round's log, as pairs of a seat and a text.

    Each played card has one entry with all that came of it. So do the round's end and the viewer's
    draw, if that is the latest event.
    """
    entries: list[tuple[int, str]] = []
    for index, event in enumerate(told):
        if (said := sentence(event, viewer, secrets)) is None:
            continue
        turns_draw = isinstance(told[index - 1], events.TurnBegan)
        if turns_draw and index < len(told) - 1:
            continue
        if turns_draw or isinstance(event, events.Played | events.RoundEnded):
            entries.append(said)
        else:
            entries[-1] = entries[-1][0], f"{entries[-1][1]} {said[1]}"
    return entries
