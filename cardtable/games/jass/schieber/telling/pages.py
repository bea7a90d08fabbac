"""This module writes Schieber's rules pages, for the rule set and the house rules in play."""

from cardtable.engine.telling import Cards, Page, Passage
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.cards import HEARTS, NINE, NO_CONTRACT, QUEEN, card_of
from cardtable.games.jass.partnership.melds import four_points, run_points
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.telling import pages as shared
from cardtable.games.jass.telling.words import card_name, contract_name, plurals, rank_name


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
    forehand = viewer.say(
        "The forehand is the player who is asked first: in the first hand, whoever holds the "
        "{card}.",
        card=card_name(viewer, game.rules.opening_card, NO_CONTRACT),
    )
    scoring = viewer.say(
        "Each side counts the cards in its tricks. The last trick adds 5, which makes 157 in all."
    )
    if game.rules.match_bonus:
        scoring += " " + viewer.say("Taking all nine tricks adds another 100.")
    going_out = viewer.say("The match ends as soon as a side reaches the target, even in mid-hand.")
    if game.rules.trick_first:
        going_out += " " + viewer.say("Stöck is counted first, then the trick, then melds.")
    else:
        going_out += " " + viewer.say("Stöck is counted first, then melds, then the trick.")
    going_out += " " + viewer.say(
        "The first side to half the target has the Berg, and one that loses with less is Schneider."
    )
    if game.length:
        aim = viewer.say(
            "Two play against two, with partners facing each other. Everyone gets nine cards, and "
            "play goes anticlockwise. The sides win points by taking tricks, and the higher total "
            "after {count} hands wins the match."
        )
        going_out = viewer.say("Every hand is played to its end, and a draw is shared.")
    return [
        Passage(viewer.say("The aim"), aim.format(target=game.target, count=game.length)),
        Passage(viewer.say("The call"), f"{forehand} {calling.format(contracts=offered)}"),
        Passage(viewer.say("Points"), scoring),
        Passage(viewer.say("Going out"), going_out),
    ]


def _melds(game: Schieber, viewer: Viewer) -> Page:
    rules, page = game.rules, list[Passage | Cards]()
    if rules.melds:
        lengths = range(3, 10 if rules.schieber_melds else 6)
        runs = ", ".join(
            viewer.say("{label}: {value}", label=length, value=run_points(length))
            for length in lengths
        )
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
    """Return the rules pages by title. What the table is played without has no page."""
    kinds = [kind for kind, times in enumerate(game.rules.multipliers) if times]
    every = {
        viewer.say("The game"): _game(game, viewer),
        viewer.say("Cards"): shared.rankings(viewer, kinds),
        viewer.say("Tricks"): shared.tricks(viewer, kinds, game.rules.must_overtrump),
        viewer.say("Slalom, Guschti"): shared.direction_page(viewer, kinds, guschti_after=4),
        viewer.say("Melds"): _melds(game, viewer),
        viewer.say("Conventions"): shared.conventions(viewer),
    }
    return {title: page for title, page in every.items() if page}
