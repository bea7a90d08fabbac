"""What is said and written at the table."""

from cardtable.engine.viewer import Viewer
from cardtable.games.jass.cards import OBENABE, STOECK_POINTS, suit_mask, suit_of
from cardtable.games.jass.events import Played, TrickTaken
from cardtable.games.jass.schieber.rules import events
from cardtable.games.jass.schieber.rules.moves import CALLED, CALLS, FIRST_CALL, PUSH
from cardtable.games.jass.schieber.rules.view import View
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.words import card_name, contract_name
from cardtable.language import N_

CARD_POINTS, LAST_TRICK, STOECK = N_("Card points"), N_("Last trick"), N_("Stöck")
CHOOSE_TRUMP, NOT_CALLED, TO_PUSH = N_("Choose trump"), N_("Not called"), N_("Push")


def teams(viewer: Viewer) -> dict[int, str]:
    """The two teams' names, with the viewer's first."""
    return {viewer.me % 2: viewer.say("Us"), 1 - viewer.me % 2: viewer.say("Them")}


def trump_label(p: Picture, viewer: Viewer) -> str:
    """What stands above the contract's name."""
    return viewer.say("No trump") if p.contract >= OBENABE else viewer.say("Trump")


def contract(p: Picture, viewer: Viewer) -> str:
    """With its multiplier."""
    if p.contract < 0:
        return viewer.say(NOT_CALLED)
    return f"{contract_name(viewer, p.contract)} ×{p.multiplier}"


def who_called(p: Picture, viewer: Viewer) -> str:
    """Or who is to call."""
    pushed = viewer.says(p.first, "You pushed", "{name} pushed")
    if p.contract < 0:
        return pushed if p.pushed else viewer.says(p.first, "You choose", "{name} chooses")
    called = viewer.says(p.caller, "You called", "{name} called")
    return f"{pushed} · {called}" if p.pushed else called


def remark(p: Picture, viewer: Viewer) -> tuple[int, str] | None:
    """What a seat has just said aloud."""
    match p.news:
        case events.Pushed(seat):
            return seat, viewer.say("I push")
        case events.Called(seat, called):
            return seat, f"{contract_name(viewer, called)}!"
        case Played(seat, announced=points) if points:
            return seat, viewer.say("Meld {points}", points=points)
        case events.StoeckShown(seat):
            return seat, viewer.say("Stöck!")
    return None


def log(p: Picture, viewer: Viewer) -> list[tuple[int, str]]:
    """A line for each call, card, trick and Stöck."""
    lines = []
    for event in p.log:
        match event:
            case events.Pushed(seat):
                lines.append((seat, viewer.says(seat, "You pushed", "{name} pushed")))
            case events.Called(seat, called):
                who = viewer.says(seat, "You called", "{name} called")
                lines.append((seat, f"{who}: {contract_name(viewer, called)}"))
            case Played(seat, card):
                lines.append((seat, f"{viewer.name(seat)}: {card_name(viewer, card, p.contract)}"))
            case TrickTaken(seat, points):
                takes = viewer.says(seat, "You take the trick", "{name} takes the trick")
                lines.append((seat, f"{takes} (+{points})"))
            case events.StoeckShown(seat):
                lines.append(
                    (seat, f"{viewer.name(seat)}: {viewer.say('Stöck!')} (+{STOECK_POINTS})")
                )
    return lines


def doing(p: Picture, viewer: Viewer, seat: int) -> str:
    """The line under a seat's name."""
    if seat == viewer.me:
        return viewer.say("Our tricks: {count}", count=p.tricks(seat % 2))
    if p.turn == seat:
        return viewer.say("To play") if p.contract >= 0 else viewer.say("Choosing trump")
    if len(p.trick) > 1 and p.trick[-1].taker == seat:
        return (
            viewer.say("Takes the trick") if len(p.trick) == 4 else viewer.say("Winning the trick")
        )
    if p.trick and p.trick[0].seat == seat:
        return viewer.say("Led: {suit}", suit=contract_name(viewer, suit_of(p.trick[0].card)))
    return viewer.say("Your partner") if viewer.place(seat) == 2 else viewer.say("Opponent")


def meld(p: Picture, viewer: Viewer, seat: int) -> str:
    """What the seat has announced or, once the melds are shown, what it scores."""
    points = sum(m.points for m in p.melds[seat]) if p.melds else dict(p.announced).get(seat)
    return viewer.say("Meld {points}", points=points) if points else ""


def whose_melds(p: Picture, viewer: Viewer) -> str:
    """The title over the melds that are shown."""
    ours = any(p.melds[viewer.me % 2 :: 2])
    return viewer.say("Our melds count") if ours else viewer.say("Their melds count")


def choices(view: View, viewer: Viewer) -> str:
    """What the person on turn can do."""
    if count := int(view.legal[0, :FIRST_CALL].sum()):
        return viewer.counted("{count} card you can play", "{count} cards you can play", count)
    return viewer.say(CHOOSE_TRUMP)


def calls(view: View) -> list[int]:
    """The contracts on offer, as moves."""
    return [move for move in CALLS.tolist() if view.legal[0, move]]


def first_call(view: View) -> int:
    """Where the focus starts: on the longest suit."""
    return max(
        calls(view), key=lambda m: (int(view.hand[0]) & suit_mask(int(CALLED[m]))).bit_count()
    )


def call_advice(view: View, viewer: Viewer) -> str:
    """Whether the choice can be passed on."""
    if view.legal[0, PUSH]:
        return viewer.say("Or let your partner choose.")
    return viewer.say("Your partner pushed to you.")


def prompt(p: Picture, view: View, viewer: Viewer) -> str:
    """Stands where the person's card will lie."""
    if not p.trick:
        return viewer.say("Your lead")
    led = suit_of(p.trick[0].card)
    if not any(suit_of(card) == led for card in p.hand):
        return viewer.say("You can’t follow")
    if view.legal[0, [card for card in p.hand if led != suit_of(card) != p.contract]].any():
        return viewer.say("You may keep the Puur")
    if led == p.contract or p.contract >= OBENABE:
        return viewer.say("Follow: {suit}", suit=contract_name(viewer, led))
    return viewer.say("Follow {suit} or trump", suit=contract_name(viewer, led))


def chalked(total: int) -> tuple[int, int, int, int]:
    """The strokes of 100, 50 and 20, and the rest."""
    return total // 100, total % 100 // 50, total % 50 // 20, total % 50 % 20
