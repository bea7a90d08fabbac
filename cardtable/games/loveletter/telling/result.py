"""How a round ended."""

from typing import NamedTuple

from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.rules.cards import NO_CARD
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.telling import words
from cardtable.games.loveletter.telling.story import Picture
from cardtable.games.loveletter.telling.table import discard_sum


class Line(NamedTuple):
    """A seat on the sheet after a round."""

    seat: int
    card: int
    """The one that it showed or went out with, if any."""
    facts: str
    gained: int
    won: bool


def result(p: Picture, viewer: Viewer, edition: Edition) -> tuple[list[str], list[Line]]:
    """How it was decided and what was set aside, and the seats from the viewer on."""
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
    return [how, viewer.say("Set aside: {card}", card=words.card_name(viewer, p.aside_card))], lines
