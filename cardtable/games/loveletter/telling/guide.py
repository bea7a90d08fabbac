"""What a first-time player is told, at the moment that it matters."""

from collections.abc import Iterator

from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.cards import GUARD, PRINCESS
from cardtable.games.loveletter.telling.story import Picture


def tips(game: LoveLetter, p: Picture, my_turn: bool, viewer: Viewer) -> Iterator[tuple[str, str]]:
    """The titles and texts that fit the picture."""
    welcome = viewer.say(
        "Everyone holds one secret card. Win a round by putting all rivals out, or by holding the "
        "highest card when the pile is empty. A round earns a token, and {target} win the match."
    )
    yield viewer.say("Welcome to Love Letter"), welcome.format(target=game.target)
    cards = [held.card for held in p.hands[viewer.me]]
    if my_turn:
        yield (
            viewer.say("Your turn"),
            viewer.say(
                "You have drawn a second card. Play one for its effect, and keep the other. It is "
                "usually wise to keep the higher. H gives a hint."
            ),
        )
    if my_turn and GUARD in cards:
        yield (
            viewer.say("Guessing"),
            viewer.say(
                "The Guard puts a rival out if you name their card. The list at the side counts "
                "the cards that you have not seen: the more copies, the better the chance."
            ),
        )
    if PRINCESS in cards:
        yield (
            viewer.say("You hold the Princess"),
            viewer.say(
                "She wins any showdown, but if you play or discard her you are out. Keep her."
            ),
        )
    if p.protected - {viewer.me}:
        yield (
            viewer.say("Protected"),
            viewer.say("Whoever plays the Handmaid is safe until their next turn."),
        )
    if viewer.me in p.out:
        yield (
            viewer.say("You are out"),
            viewer.say(
                "Only for this round. Watch how it ends, or skip to the end. The book at the top "
                "has all the rules."
            ),
        )
