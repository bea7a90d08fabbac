"""Love Letter in the words of the table."""

from cardtable.engine.batch import NOBODY
from cardtable.engine.game import Event
from cardtable.games.loveletter import events
from cardtable.games.loveletter.cards import AIMED_AT_RIVALS, HANDMAID, MOVES, NO_CARD
from cardtable.language import N_, _
from cardtable.ui.company import Company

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


def card_name(card: int) -> str:
    return _(_CARDS[card][0])


def the(card: int) -> str:
    return _(_CARDS[card][1])


def effect(card: int) -> str:
    return _(_CARDS[card][2])


def move_name(number: int, company: Company) -> str:
    move = MOVES[number]
    if move.returned:
        return _("Return {cards}").format(cards=", ".join(map(card_name, move.returned)))
    name = card_name(move.card)
    if move.offset == 0:
        return _("{card} on yourself").format(card=name)
    if move.offset > 0:
        target = company.names[(company.me + move.offset) % len(company.names)]
        name = _("{card} on {target}").format(card=name, target=target)
    return name if move.guess == NO_CARD else f"{name}: {card_name(move.guess)}?"


def _played(event: events.Played, company: Company) -> str:
    seat, target = event.seat, event.target
    if target == NOBODY:
        mine, other = _("You play {card}."), _("{name} plays {card}.")
    elif target == seat:
        mine, other = _("You play {card} on yourself."), _("{name} plays {card} on their own hand.")
    else:
        mine, other = _("You play {card} on {target}."), _("{name} plays {card} on {target}.")
        other = _("{name} plays {card} on you.") if target == company.me else other
    text = company.says(seat, mine, other, card=the(event.card), target=company.names[target])
    if event.guess != NO_CARD:
        return f"{text} {_('The guess: {card}.').format(card=card_name(event.guess))}"
    if event.card == HANDMAID:
        return f"{text} {_('Safe until the next turn.')}"
    if target == NOBODY and event.card in AIMED_AT_RIVALS:
        return f"{text} {_('Nobody can be targeted.')}"
    return text


def sentence(event: Event, company: Company, secrets: bool) -> tuple[int, str] | None:
    """Whom it is about, and what is said. Without `secrets` it leaves out what only I saw."""
    says, me = company.says, company.me
    match event:
        case events.Played(seat):
            return seat, _played(event, company)
        case events.Missed(target):
            return target, _("Wrong guess.")
        case events.Looked(seat, target, card) if card != NO_CARD and secrets:
            return seat, says(target, "", _("{name} holds {card}."), card=the(card))
        case events.Looked(seat, target) if target == me:
            return seat, says(seat, "", _("{name} sees your card."))
        case events.Compared(seat, target, loser, card):
            text = _("A tie: nobody is out.") if loser == NOBODY else ""
            if card != NO_CARD and secrets and loser in (me, NOBODY):
                held = says(seat + target - me, "", _("{name} holds {card}."), card=the(card))
                text = f"{held} {text}".strip()
            return (seat, text) if text else None
        case events.Swapped(seat, _target, received) if received != NO_CARD:
            return me, _("You receive {card}.").format(card=the(received))
        case events.Discarded(seat, card, True):
            mine, other = (
                _("You discard {card} and are out."),
                _("{name} discards {card} and is out."),
            )
            return seat, says(seat, mine, other, card=the(card))
        case events.Discarded(seat, card):
            return seat, says(
                seat, _("You discard {card}."), _("{name} discards {card}."), card=the(card)
            )
        case events.Drew(seat, card) if card != NO_CARD:
            return seat, _("You draw {card}.").format(card=the(card))
        case events.Returned(seat, cards) if seat == me and secrets:
            put = ", ".join(map(card_name, cards))
            return seat, _("You put under the pile: {cards}.").format(cards=put)
        case events.Returned(seat):
            mine, other = (
                _("You put the rest under the pile."),
                _("{name} puts the rest under the pile."),
            )
            return seat, says(seat, mine, other)
        case events.RoundEnded(_shown, winners):
            return winners[0], f"{who_won(winners, company)}."
    return None


def who_won(winners: tuple[int, ...], company: Company) -> str:
    if len(winners) > 1:
        return _("The round is shared")
    return company.says(winners[0], _("You win the round"), _("{name} wins the round"))


def log(told: tuple[Event, ...], company: Company, secrets: bool) -> list[tuple[int, str]]:
    """One entry for each card played with all that came of it, and for my latest draw."""
    entries: list[tuple[int, str]] = []
    for index, event in enumerate(told):
        if (said := sentence(event, company, secrets)) is None:
            continue
        turns_draw = isinstance(told[index - 1], events.TurnBegan)
        if turns_draw and index < len(told) - 1:
            continue
        if turns_draw or isinstance(event, events.Played | events.RoundEnded):
            entries.append(said)
        else:
            entries[-1] = entries[-1][0], f"{entries[-1][1]} {said[1]}"
    return entries
