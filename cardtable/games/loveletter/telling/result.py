"""This module words the result sheet after a round of Love Letter, for the window and the pages.

It reads the round's last `Picture`, which is the table as the viewer has been shown it.
"""

from typing import NamedTuple

from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.rules.cards import NO_CARD
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.rules.events import Discarded
from cardtable.games.loveletter.telling import words
from cardtable.games.loveletter.telling.story import Picture
from cardtable.games.loveletter.telling.table import discard_sum
from cardtable.language import N_


class Line(NamedTuple):
    """Holds one seat's line on the result sheet. `gained` counts its new tokens."""

    seat: int
    card: int
    """This is the card that the seat showed or went out with, or else NO_CARD."""
    facts: str
    gained: int
    won: bool


def how_out(p: Picture, viewer: Viewer, seat: int) -> str:
    """Return the log's entry for the move that put a seat out, or an empty text if it is in."""
    for at, event in enumerate(p.log):
        if isinstance(event, Discarded) and event.seat == seat and event.out:
            return words.log(p.log[: at + 1], viewer, secrets=False)[-1][1]
    return ""


def result(p: Picture, viewer: Viewer, edition: Edition) -> tuple[list[str], list[Line]]:
    """Return the sheet's sentences, and a line for each seat from the viewer's on.

    The sentences say how the round was decided, and which card was set aside.
    """
    assert p.ended
    shown, lines = p.ended.shown, []
    by_discards = edition.discards_break_ties and shown.count(max(shown)) > 1
    if max(shown) == NO_CARD:
        how = viewer.say("Everyone else is out.")
    elif by_discards:
        how = viewer.say("The highest cards tie, so the sums of the discards decide.")
    else:
        how = viewer.say("The pile ran out, so the highest card wins.")
    for seat in map(viewer.seat_at, range(len(shown))):
        card = p.discards[seat][-1].card if seat in p.out else shown[seat]
        facts = viewer.say("Out") if seat in p.out else viewer.say("Still in")
        if shown[seat] != NO_CARD:
            facts = f"{edition.values[card]} · {words.card_name(viewer, card)}"
            if by_discards:
                facts += " · " + viewer.say("sum {total}", total=discard_sum(p, edition, seat))
        gained, won = p.ended.tokens[seat], seat in p.ended.winners
        if gained > won:
            facts += " · " + viewer.say("Spy’s token")
        lines.append(Line(seat, card, facts, gained, won))
    aside = N_("Set aside: {card}") if p.aside else N_("Set aside, and later drawn: {card}")
    return [how, viewer.say(aside, card=words.card_name(viewer, p.aside_card))], lines
