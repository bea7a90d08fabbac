"""What a first-time player is told, at the moment that it matters."""

from collections.abc import Iterator

from cardtable.games.loveletter.cards import GUARD, PRINCESS
from cardtable.games.loveletter.game import LoveLetter
from cardtable.language import _
from cardtable.ui.loveletter.story import Picture


def tips(game: LoveLetter, p: Picture, my_turn: bool, me: int) -> Iterator[tuple[str, str]]:
    welcome = _(
        "Everyone holds one secret card. Win a round by putting all rivals out, or by holding the "
        "highest card when the pile is empty. A round earns a token, and {target} win the match."
    )
    yield _("Welcome to Love Letter"), welcome.format(target=game.target)
    cards = [held.card for held in p.hands[me]]
    if my_turn:
        yield (
            _("Your turn"),
            _(
                "You have drawn a second card. Play one for its effect, and keep the other. It is "
                "usually wise to keep the higher. H gives a hint."
            ),
        )
    if my_turn and GUARD in cards:
        yield (
            _("Guessing"),
            _(
                "The Guard puts a rival out if you name their card. The list at the side counts "
                "the cards that you have not seen: the more copies, the better the chance."
            ),
        )
    if PRINCESS in cards:
        yield (
            _("You hold the Princess"),
            _("She wins any showdown, but if you play or discard her you are out. Keep her."),
        )
    if p.protected - {me}:
        yield _("Protected"), _("Whoever plays the Handmaid is safe until their next turn.")
    if me in p.out:
        yield (
            _("You are out"),
            _(
                "Only for this round. Watch how it ends, or skip to the end. The book at the top "
                "has all the rules."
            ),
        )
