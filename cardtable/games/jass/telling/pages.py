"""The rules pages that the Jass games share."""

from collections.abc import Collection

from cardtable.engine.telling import Cards, Page, Passage
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.calls import GUSCHTI, SLALOM
from cardtable.games.jass.cards import (
    HEARTS,
    OBENABE,
    ORDERS,
    SPADES,
    UNDENUFE,
    card_of,
    order_of,
    points,
)
from cardtable.games.jass.telling.words import contract_name


def _ranking(title: str, suit: int, contract: int) -> Cards:
    ranked = [card_of(suit, rank) for rank in ORDERS[order_of(suit, contract)]]
    return Cards(title, [(card, str(points(card, contract))) for card in ranked])


def cards(viewer: Viewer, kinds: Collection[int]) -> Page:
    """The ranks and points under these kinds of call."""
    rows = [
        _ranking(viewer.say("Trumps, from Puur and Nell down, with their points"), HEARTS, HEARTS),
        _ranking(viewer.say("The other suits"), SPADES, HEARTS),
    ]
    for contract, title in (
        (OBENABE, viewer.say("Obenabe: no trump, and the highest card wins")),
        (UNDENUFE, viewer.say("Undenufe: no trump, and the lowest card wins")),
    ):
        if contract in kinds or max(kinds) >= SLALOM:
            rows.append(_ranking(title, contract - 2, contract))
    return rows


def tricks(viewer: Viewer, kinds: Collection[int], must_overtrump: bool = False) -> list[Passage]:
    """Taking, following, undertrumping and good habits, in this order."""
    taking = viewer.say(
        "Everyone plays one card, and whoever takes the trick leads the next. The highest trump "
        "takes it or, if there is none, the highest card of the suit led."
    )
    following = viewer.say(
        "Follow the suit led if you can, but you may always trump instead. Without the suit, "
        "play any card. If trump is led you must play a trump, unless your only one is the Puur."
    )
    if max(kinds) >= UNDENUFE:
        taking += " " + viewer.say("In Undenufe it is the lowest.")
    under = viewer.say(
        "Once a side suit has been trumped, you may not play a lower trump, unless you hold "
        "nothing but trumps."
    )
    if must_overtrump:
        under += " " + viewer.say("Even then you must overtrump if you can.")
    advice = viewer.say(
        "If your side called, lead trumps until the other side has none. Give points to tricks "
        "that your partner is sure to take. Discard from the suit that you don’t want led."
    )
    if max(kinds) >= OBENABE:
        advice += " " + viewer.say(
            "Without trump, lead your Bocks: cards that nothing left can beat."
        )
    return [
        Passage(viewer.say("Taking a trick"), taking),
        Passage(viewer.say("Following"), following),
        Passage(viewer.say("Undertrumping"), under),
        Passage(viewer.say("Good habits"), advice),
    ]


def turning(kind: int, viewer: Viewer, guschti_after: int) -> str:
    """How Slalom or Guschti is played."""
    if kind == SLALOM:
        return viewer.say(
            "There is no trump, and the tricks take turns: in one the highest card wins, and in "
            "the next the lowest. The cards count as in the first trick."
        )
    return viewer.say(
        "There is no trump. The direction turns once, after {count} tricks, between the highest "
        "card winning and the lowest. The cards count as in the first trick.",
        count=guschti_after,
    )


def turnings(viewer: Viewer, kinds: Collection[int], guschti_after: int) -> Page:
    """Empty for a table without Slalom and Guschti."""
    page = [
        Passage(contract_name(viewer, kind), turning(kind, viewer, guschti_after))
        for kind in (SLALOM, GUSCHTI)
        if kind in kinds
    ]
    lead = viewer.say("Whoever calls it names the first trick’s direction, and leads.")
    return page and [*page, Passage(viewer.say("The call"), lead)]
