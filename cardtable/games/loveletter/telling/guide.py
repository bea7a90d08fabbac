"""This module picks the tips for a person's first round of Love Letter, each when it matters."""

from collections.abc import Iterator

from cardtable.engine.telling import Tip
from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.cards import GUARD, PRINCESS
from cardtable.games.loveletter.telling.story import Picture
from cardtable.language import N_


def tips(game: LoveLetter, p: Picture, my_turn: bool, viewer: Viewer) -> Iterator[Tip]:
    """Yield the tips that fit `p`, the table as the person has been shown it."""
    welcome = viewer.say(
        "Everyone holds one secret card. Win a round by putting all rivals out, or by holding the "
        "highest card when the pile is empty."
    )
    goal = viewer.counted(
        "A round earns a token, and {count} token wins the match.",
        "A round earns a token, and {count} tokens win the match.",
        game.target,
    )
    yield Tip(N_("Welcome to Love Letter"), f"{welcome} {goal}")
    cards = [held.card for held in p.hands[viewer.me]]
    if my_turn:
        text = viewer.say(
            "You have drawn a second card. Play one for its effect, and keep the other. It is "
            "usually wise to keep the higher."
        )
        yield Tip(N_("Your turn"), text, "hint")
    if my_turn and GUARD in cards:
        text = viewer.say(
            "The Guard puts a rival out if you name their card. Name one that you have "
            "not seen yet: the more copies are left, the better the chance."
        )
        yield Tip(N_("Guessing"), text)
    if PRINCESS in cards:
        text = viewer.say(
            "She wins any showdown, but if you play or discard her you are out. Keep her."
        )
        yield Tip(N_("You hold the Princess"), text)
    if p.protected - {viewer.me}:
        text = viewer.say("Whoever plays the Handmaid is safe until their next turn.")
        yield Tip(N_("Protected"), text)
    if viewer.me in p.out:
        text = viewer.say("Only for this round. Watch how it ends, or skip to the end.")
        yield Tip(N_("You are out"), text, "rules")
