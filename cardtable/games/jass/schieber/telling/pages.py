"""The rules, for the rule set in play."""

from cardtable.engine.telling import Cards, Page, Passage
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.cards import (
    HEARTS,
    NINE,
    OBENABE,
    ORDERS,
    QUEEN,
    SPADES,
    UNDENUFE,
    card_of,
    order_of,
    points,
)
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules.melds import four_points, run_points
from cardtable.games.jass.words import contract_name, plurals, rank_name


def _game(game: Schieber, viewer: Viewer) -> Page:
    offered = ", ".join(
        f"{contract_name(viewer, contract)} ×{multiplier}"
        for contract, multiplier in enumerate(game.rules.multipliers)
        if multiplier
    )
    aim = viewer.say(
        "Two play against two, with partners facing each other. Everyone gets nine cards, and "
        "play goes anticlockwise. The sides win points by taking tricks, and the first to reach "
        "{target} wins the match."
    )
    calling = viewer.say(
        "The forehand calls the contract, or pushes the choice to the partner, who must then "
        "call. The forehand leads either way, and the role moves on with each hand. The "
        "contract’s multiplier applies to all points of the hand: {contracts}."
    )
    scoring = viewer.say(
        "Each side counts the cards in its tricks. The last trick adds 5, which makes 157 in "
        "all. Taking all nine tricks adds another 100."
    )
    going_out = viewer.say(
        "The match ends as soon as a side reaches the target, even in mid-hand. After each "
        "trick Stöck is counted first, then melds, then the trick."
    )
    return [
        Passage(viewer.say("The aim"), aim.format(target=game.target)),
        Passage(viewer.say("The call"), calling.format(contracts=offered)),
        Passage(viewer.say("Points"), scoring),
        Passage(viewer.say("Going out"), going_out),
    ]


def _ranking(title: str, suit: int, contract: int) -> Cards:
    cards = [card_of(suit, rank) for rank in ORDERS[order_of(suit, contract)]]
    return Cards(title, [(card, str(points(card, contract))) for card in cards])


def _cards(game: Schieber, viewer: Viewer) -> Page:
    rows = [
        _ranking(viewer.say("Trumps, from Puur and Nell down, with their points"), HEARTS, HEARTS),
        _ranking(viewer.say("The other suits"), SPADES, HEARTS),
    ]
    for contract, title in (
        (OBENABE, viewer.say("Obenabe: no trump, and the highest card wins")),
        (UNDENUFE, viewer.say("Undenufe: no trump, and the lowest card wins")),
    ):
        if game.rules.multipliers[contract]:
            rows.append(_ranking(title, contract - 2, contract))
    return rows


def _tricks(game: Schieber, viewer: Viewer) -> Page:
    taking = viewer.say(
        "Everyone plays one card, and whoever takes the trick leads the next. The highest trump "
        "takes it or, if there is none, the highest card of the suit led."
    )
    following = viewer.say(
        "Follow the suit led if you can, but you may always trump instead. Without the suit, "
        "play any card. If trump is led you must play a trump, unless your only one is the Puur."
    )
    if game.rules.multipliers[UNDENUFE]:
        taking += " " + viewer.say("In Undenufe it is the lowest.")
    under = viewer.say(
        "Once a side suit has been trumped, you may not play a lower trump, unless you hold "
        "nothing but trumps."
    )
    if game.rules.must_overtrump:
        under += " " + viewer.say("Even then you must overtrump if you can.")
    advice = viewer.say(
        "If your side called, lead trumps until the other side has none. Give points to tricks "
        "that your partner is sure to take. Discard from the suit that you don’t want led."
    )
    if any(game.rules.multipliers[OBENABE:]):
        advice += " " + viewer.say(
            "Without trump, lead your Bocks: cards that nothing left can beat."
        )
    return [
        Passage(viewer.say("Taking a trick"), taking),
        Passage(viewer.say("Following"), following),
        Passage(viewer.say("Undertrumping"), under),
        Passage(viewer.say("Good habits"), advice),
    ]


def _melds(game: Schieber, viewer: Viewer) -> Page:
    rules, page = game.rules, list[Passage | Cards]()
    if rules.melds:
        lengths = range(3, 10 if rules.schieber_melds else 6)
        runs = ", ".join(f"{length}: {run_points(length)}" for length in lengths)
        text = viewer.say(
            "Cards of one suit in natural order count by their number ({runs}). Four {jacks} count "
            "200, four nines {nines}, and four aces, kings, {queens} or {tens} 100.",
            runs=runs,
            nines=four_points(NINE, rules.schieber_melds),
            **plurals(viewer),
        )
        if rules.schieber_melds:
            text += " " + viewer.say("Four sixes, sevens or eights count 100 too.")
            ties = viewer.say("Of equal melds the longer wins, then the better rank, then trump.")
        else:
            ties = viewer.say(
                "Of equal melds a four beats a run, then the higher wins, then trump."
            )
        best = viewer.say(
            "With the first card, everyone announces their best meld. After the first trick the "
            "side with the best single meld shows and scores all of its melds."
        )
        page += [
            Passage(viewer.say("Melds"), text),
            Passage(viewer.say("Which melds count"), f"{best} {ties}"),
        ]
    if rules.stoeck:
        text = viewer.say(
            "The King and {queen} of trumps in one hand count 20, whatever the melds. They are "
            "scored when both have been played, or at once if that wins the match.",
            queen=rank_name(viewer, QUEEN),
        )
        pair = [(card_of(HEARTS, rank), "") for rank in (6, 7)]
        page += [Passage(viewer.say("Stöck"), text), Cards("", pair)]
    return page


def pages(game: Schieber, viewer: Viewer) -> dict[str, Page]:
    """By title. A table without melds and Stöck has no page for them."""
    every = {
        viewer.say("The game"): _game(game, viewer),
        viewer.say("Cards"): _cards(game, viewer),
        viewer.say("Tricks"): _tricks(game, viewer),
        viewer.say("Melds"): _melds(game, viewer),
    }
    return {title: page for title, page in every.items() if page}
