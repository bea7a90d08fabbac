"""This module writes the parts of the rules pages that the Jass games share.

`kinds` are the kinds of call that a table allows. They are numbered in this order: the four trump
suits, Obenabe (highest wins), Undenufe (lowest wins), and Slalom and Guschti, which change between
those two directions.
"""

from collections.abc import Collection

from cardtable.engine.telling import Cards, Page, Passage
from cardtable.engine.viewer import Viewer
from cardtable.games.jass import cards
from cardtable.games.jass.calls import GUSCHTI, SLALOM
from cardtable.games.jass.cards import HEARTS, OBENABE, SPADES, UNDENUFE
from cardtable.games.jass.telling.words import contract_name


def _ranking(title: str, suit: int, contract: int) -> Cards:
    ranked = [cards.card_of(suit, rank) for rank in cards.ORDERS[cards.order_of(suit, contract)]]
    return Cards(title, [(card, str(cards.points(card, contract))) for card in ranked])


def rankings(viewer: Viewer, kinds: Collection[int]) -> Page:
    """Return the page that shows the cards' order and points under these kinds of call."""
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
    """Return the passages on taking, following, undertrumping and good habits, in this order."""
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


def direction_rule(kind: int, viewer: Viewer, guschti_after: int) -> str:
    """Explain how the direction changes in Slalom or in Guschti."""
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


def direction_page(viewer: Viewer, kinds: Collection[int], guschti_after: int) -> Page:
    """Return the page on Slalom and Guschti, which is empty if the table has neither."""
    page = [
        Passage(contract_name(viewer, kind), direction_rule(kind, viewer, guschti_after))
        for kind in (SLALOM, GUSCHTI)
        if kind in kinds
    ]
    lead = viewer.say("Whoever calls it names the first trick’s direction, and leads.")
    return page and [*page, Passage(viewer.say("The call"), lead)]


def conventions(viewer: Viewer) -> Page:
    """Return the page on how the computers of a Jass in two teams play, and expect others to."""
    trumps = viewer.say(
        "The computers play by these conventions and expect you to, but leave them for a clear "
        "gain. The calling side opens with trumps, and the caller’s partner with the best one in "
        "hand. It stops once both opponents have none. The other side seldom leads trumps."
    )
    leads = viewer.say(
        "Winners are cashed from the top, a suit at a time. Without a winner, return the suit that "
        "your partner led, or start your own long suit with a cheap card."
    )
    discards = viewer.say(
        "Your first discard names a suit that you don’t want led, and your partner avoids it. Keep "
        "your winners, and the small cards that guard a high one."
    )
    smearing = viewer.say(
        "Put points in a trick that your partner has safely, and don’t trump it. Trump an "
        "opponent’s trick from about ten points, or to keep them from taking all nine. Give a lost "
        "trick your cheapest card."
    )
    return [
        Passage(viewer.say("Drawing trumps"), trumps),
        Passage(viewer.say("Other leads"), leads),
        Passage(viewer.say("Discards"), discards),
        Passage(viewer.say("Smearing and cutting"), smearing),
    ]
