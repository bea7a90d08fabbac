"""The rules, for the edition in play."""

from cardtable.games.loveletter.cards import SPY
from cardtable.games.loveletter.game import LoveLetter
from cardtable.language import _
from cardtable.storage.settings import Settings
from cardtable.ui.board import Entry, Page, Passage
from cardtable.ui.loveletter.faces import portrait
from cardtable.ui.loveletter.words import card_name, effect


def pages(game: LoveLetter, settings: Settings) -> dict[str, Page]:
    edition = game.edition
    aim = _(
        "Get your letter to the Princess: be the last one left in a round, or hold the highest "
        "card at its end. The winner gains a token and starts the next round. Tokens needed to "
        "win the match: {target}."
    )
    dealing = _(
        "Of the {count} cards, one is set aside face down, and with two players three more lie "
        "face up. Everyone gets one card, and play goes clockwise. On your turn draw a second, "
        "play one of the two, and do what it says. Played cards stay face up for all to count."
    )
    ending = _(
        "A round ends when one player is left, or after the turn that empties the pile: then "
        "everyone shows their card, and the highest wins."
    )
    if edition.discards_break_ties:
        ending += " " + _("In a tie the higher sum of discards wins.")
    else:
        ending += " " + _("In a tie all of the highest win.")
    if edition.copies[SPY]:
        ending += " " + _("If just one survivor played or discarded a Spy, they gain a token too.")
    targets = _(
        "If every rival is protected or out, Guard, Priest, Baron and King have no effect, and "
        "the Prince must target its own player. On an empty pile the Prince gives the card that "
        "was set aside. A Baron’s tie puts nobody out."
    )
    advice = _(
        "Count what has been played before you guess. Play the Baron only with a high card. If "
        "a rival knows your card, play it soon. A Countess on the table hints at a King or a "
        "Prince in hand, unless it is a bluff."
    )
    cards = [
        Entry(
            portrait(card),
            f"{edition.values[card]} · {card_name(card)} (×{edition.copies[card]})",
            effect(card),
        )
        for card in edition.cards
    ]
    return {
        _("The game"): [
            Passage(_("The aim"), aim.format(target=game.target)),
            Passage(_("A turn"), dealing.format(count=sum(edition.copies))),
            Passage(_("The end of a round"), ending),
        ],
        _("Cards"): cards,
        _("Fine points"): [Passage(_("Targets"), targets), Passage(_("Good habits"), advice)],
    }
