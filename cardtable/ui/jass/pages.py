"""The rules, for the rule set in play."""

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
from cardtable.games.jass.game import Jass
from cardtable.games.jass.melds import four_points, run_points
from cardtable.language import _
from cardtable.storage.settings import Settings
from cardtable.ui.board import Cards, Page, Passage
from cardtable.ui.jass.faces import Card
from cardtable.ui.jass.words import contract_name, plurals, rank_name


def _game(game: Jass, deck: str) -> Page:
    offered = ", ".join(
        f"{contract_name(contract, deck)} ×{multiplier}"
        for contract, multiplier in enumerate(game.rules.multipliers)
        if multiplier
    )
    aim = _(
        "Two play against two, with partners facing each other. Everyone gets nine cards, and "
        "play goes anticlockwise. The sides win points by taking tricks, and the first to reach "
        "{target} wins the match."
    )
    calling = _(
        "The forehand calls the contract, or pushes the choice to the partner, who must then "
        "call. The forehand leads either way, and the role moves on with each hand. The "
        "contract’s multiplier applies to all points of the hand: {contracts}."
    )
    scoring = _(
        "Each side counts the cards in its tricks. The last trick adds 5, which makes 157 in "
        "all. Taking all nine tricks adds another 100."
    )
    going_out = _(
        "The match ends as soon as a side reaches the target, even in mid-hand. After each "
        "trick Stöck is counted first, then melds, then the trick."
    )
    return [
        Passage(_("The aim"), aim.format(target=game.target)),
        Passage(_("The call"), calling.format(contracts=offered)),
        Passage(_("Points"), scoring),
        Passage(_("Going out"), going_out),
    ]


def _ranking(title: str, suit: int, contract: int, deck: str) -> Cards:
    cards = [card_of(suit, rank) for rank in ORDERS[order_of(suit, contract)]]
    return Cards(title, [(Card(card, deck), str(points(card, contract))) for card in cards])


def _cards(game: Jass, deck: str) -> Page:
    rows = [
        _ranking(_("Trumps, from Puur and Nell down, with their points"), HEARTS, HEARTS, deck),
        _ranking(_("The other suits"), SPADES, HEARTS, deck),
    ]
    for contract, title in (
        (OBENABE, _("Obenabe: no trump, and the highest card wins")),
        (UNDENUFE, _("Undenufe: no trump, and the lowest card wins")),
    ):
        if game.rules.multipliers[contract]:
            rows.append(_ranking(title, contract - 2, contract, deck))
    return rows


def _tricks(game: Jass) -> Page:
    taking = _(
        "Everyone plays one card, and whoever takes the trick leads the next. The highest trump "
        "takes it or, if there is none, the highest card of the suit led."
    )
    following = _(
        "Follow the suit led if you can, but you may always trump instead. Without the suit, "
        "play any card. If trump is led you must play a trump, unless your only one is the Puur."
    )
    if game.rules.multipliers[UNDENUFE]:
        taking += " " + _("In Undenufe it is the lowest.")
    under = _(
        "Once a side suit has been trumped, you may not play a lower trump, unless you hold "
        "nothing but trumps."
    )
    if game.rules.must_overtrump:
        under += " " + _("Even then you must overtrump if you can.")
    advice = _(
        "If your side called, lead trumps until the other side has none. Give points to tricks "
        "that your partner is sure to take. Discard from the suit that you don’t want led."
    )
    if any(game.rules.multipliers[OBENABE:]):
        advice += " " + _("Without trump, lead your Bocks: cards that nothing left can beat.")
    return [
        Passage(_("Taking a trick"), taking),
        Passage(_("Following"), following),
        Passage(_("Undertrumping"), under),
        Passage(_("Good habits"), advice),
    ]


def _melds(game: Jass, deck: str) -> Page:
    rules, page = game.rules, list[Passage | Cards]()
    if rules.melds:
        lengths = range(3, 10 if rules.schieber_melds else 6)
        runs = ", ".join(f"{length}: {run_points(length)}" for length in lengths)
        text = _(
            "Cards of one suit in natural order count by their number ({runs}). Four {jacks} count "
            "200, four nines {nines}, and four aces, kings, {queens} or {tens} 100."
        ).format(runs=runs, nines=four_points(NINE, rules.schieber_melds), **plurals(deck))
        if rules.schieber_melds:
            text += " " + _("Four sixes, sevens or eights count 100 too.")
            ties = _("Of equal melds the longer wins, then the better rank, then trump.")
        else:
            ties = _("Of equal melds a four beats a run, then the higher wins, then trump.")
        best = _(
            "With the first card, everyone announces their best meld. After the first trick the "
            "side with the best single meld shows and scores all of its melds."
        )
        page += [Passage(_("Melds"), text), Passage(_("Which melds count"), f"{best} {ties}")]
    if rules.stoeck:
        text = _(
            "The King and {queen} of trumps in one hand count 20, whatever the melds. They are "
            "scored when both have been played, or at once if that wins the match."
        ).format(queen=rank_name(QUEEN, deck))
        pair = [(Card(card_of(HEARTS, rank), deck), "") for rank in (6, 7)]
        page += [Passage(_("Stöck"), text), Cards("", pair)]
    return page


def pages(game: Jass, settings: Settings) -> dict[str, Page]:
    every = {
        _("The game"): _game(game, settings.deck),
        _("Cards"): _cards(game, settings.deck),
        _("Tricks"): _tricks(game),
        _("Melds"): _melds(game, settings.deck),
    }
    return {title: page for title, page in every.items() if page}
