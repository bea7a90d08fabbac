"""This module words the labels at a Love Letter table, for the window and the pages.

`p` is a picture: the table as the viewer has been shown it so far. With the memory aids (`AIDS`)
switched on, the labels also recall what the viewer has seen or could count.
"""

from typing import Literal

from cardtable.engine.telling import SWITCH, YOUR_TURN
from cardtable.engine.viewer import Preference, Viewer
from cardtable.games.loveletter.rules.cards import NO_CARD
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.telling import words
from cardtable.games.loveletter.telling.story import Picture
from cardtable.language import N_

AIDS = Preference("memory_aids", N_("Love Letter memory aids"), SWITCH, True, is_aid=True)
PILE, ASIDE, UNDER = N_("Draw pile"), N_("Set aside"), N_("You put under the pile")
THIS_ROUND, KNOWS_YOURS, YOU_KNOW = N_("This round"), N_("Knows yours"), N_("You know")
Status = Literal["winner", "out", "protected", "targeted", "turn"]


def status(p: Picture, viewer: Viewer, seat: int) -> tuple[Status, str] | None:
    """Return the kind and the text of a seat's most important status, or None if it has none."""
    cases: list[tuple[object, Status, str]] = [
        (p.ended and seat in p.ended.winners, "winner", N_("Winner")),
        (seat in p.out, "out", N_("Out")),
        (seat in p.protected, "protected", N_("Protected")),
        (seat == p.target, "targeted", N_("Targeted")),
        (seat == p.turn, "turn", YOUR_TURN if seat == viewer.me else N_("To play")),
    ]
    return next(((kind, viewer.say(text)) for holds, kind, text in cases if holds), None)


def discard_sum(p: Picture, edition: Edition, seat: int) -> int:
    """Return the sum of a seat's discards, which breaks a tie under the classic rules."""
    return sum(edition.values[held.card] for held in p.discards[seat])


def played(p: Picture, viewer: Viewer, edition: Edition, seat: int) -> str:
    """Return the title over a seat's discards."""
    if edition.discards_break_ties and p.discards[seat]:
        return viewer.say("Played · sum {total}", total=discard_sum(p, edition, seat))
    return viewer.say("Played")


def known_card(p: Picture, viewer: Viewer, seat: int) -> int:
    """Return a rival's card if it is being shown or the aids recall it, and otherwise NO_CARD."""
    return p.glimpse.get(seat, p.known.get(seat, NO_CARD) if viewer.prefers(AIDS) else NO_CARD)


def known_to(p: Picture, viewer: Viewer) -> str:
    """Say who knows the viewer's card, or return an empty text."""
    names = ", ".join(map(viewer.name, p.view.knows_mine[0].nonzero()[0].tolist()))
    still_held = [held.card for held in p.hands[viewer.me][:1]] == [p.view.hand[0, 0]]
    shown = names and still_held and viewer.prefers(AIDS) and not p.ended
    return viewer.say("Known to {names}", names=names) if shown else ""


def latest(p: Picture, viewer: Viewer) -> str:
    """Say what has happened last, for the middle of the table."""
    told = p.log[:-1] if p.turn >= 0 and not p.on_stage else p.log
    entries = words.log(told, viewer, viewer.prefers(AIDS) or bool(p.glimpse))
    return entries[-1][1] if entries else ""


def tracker(p: Picture, viewer: Viewer, edition: Edition) -> tuple[str, str, list[int]]:
    """Return the card list's title, its sum in words, and the number of copies of each card.

    With the memory aids it counts the unseen cards, and without them the whole deck.
    """
    aids = viewer.prefers(AIDS)
    unseen = p.view.unseen[0].tolist() if aids else list(edition.copies)
    count = viewer.say("{part} of {whole}", part=sum(unseen), whole=sum(edition.copies))
    return viewer.say("Unseen cards") if aids else viewer.say("The deck"), count, unseen


def under_pile(p: Picture) -> list[int]:
    """Return the cards that the viewer knows to lie at the bottom of the pile."""
    return [card for card in p.view.bottom[0].tolist() if card != NO_CARD]
