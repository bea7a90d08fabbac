"""This module writes Love Letter's rules pages, for the edition in play."""

from cardtable.engine.telling import Entry, Page, Passage
from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.cards import SPY
from cardtable.games.loveletter.telling.words import card_name, effect, portrait


def pages(game: LoveLetter, viewer: Viewer) -> dict[str, Page]:
    """Return the rules pages by title."""
    edition = game.edition
    aim = viewer.say(
        "Get your letter to the Princess: be the last one left in a round, or hold the highest "
        "card at its end. The winner gains a token and starts the next round. Tokens needed to "
        "win the match: {target}."
    )
    dealing = viewer.say(
        "Of the {count} cards, one is set aside face down, and with two players three more lie "
        "face up. Everyone gets one card, and play goes clockwise. On your turn draw a second, "
        "play one of the two, and do what it says. Played cards stay face up for all to count."
    )
    ending = viewer.say(
        "A round ends when one player is left, or after the turn that empties the pile: then "
        "everyone shows their card, and the highest wins."
    )
    if edition.discards_break_ties:
        ending += " " + viewer.say("In a tie the higher sum of discards wins.")
    else:
        ending += " " + viewer.say("In a tie all of the highest win.")
    if edition.copies[SPY]:
        ending += " " + viewer.say(
            "If just one survivor played or discarded a Spy, they gain a token too."
        )
    targets = viewer.say(
        "If every rival is protected or out, Guard, Priest, Baron and King have no effect, and "
        "the Prince must target its own player. On an empty pile the Prince gives the card that "
        "was set aside. A Baron’s tie puts nobody out."
    )
    advice = viewer.say(
        "Count what has been played before you guess. Play the Baron only with a high card. If "
        "a rival knows your card, play it soon. A Countess on the table hints at a King or a "
        "Prince in hand, unless it is a bluff."
    )
    cards = [
        Entry(
            portrait(card),
            f"{edition.values[card]} · {card_name(viewer, card)} (×{edition.copies[card]})",
            effect(viewer, card),
        )
        for card in edition.cards
    ]
    return {
        viewer.say("The game"): [
            Passage(viewer.say("The aim"), aim.format(target=game.target)),
            Passage(viewer.say("A turn"), dealing.format(count=sum(edition.copies))),
            Passage(viewer.say("The end of a round"), ending),
        ],
        viewer.say("Cards"): cards,
        viewer.say("Fine points"): [
            Passage(viewer.say("Targets"), targets),
            Passage(viewer.say("Good habits"), advice),
        ],
    }
