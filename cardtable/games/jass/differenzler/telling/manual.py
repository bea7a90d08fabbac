"""This module writes Differenzler's rules pages, and the tips for a person's first hand.

In Differenzler each seat predicts its card points. In the `secret` rule set trump is drawn by lot
and predictions are hidden; in the open one the dealer shows trump, and an exact hit earns a bonus.
`viewer.say` translates a sentence.
"""

from collections.abc import Iterator

from cardtable.engine.telling import Page, Passage, Tip
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.cards import SUITS
from cardtable.games.jass.differenzler.game import Differenzler
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.games.jass.differenzler.telling.dial import HOW_MANY
from cardtable.games.jass.differenzler.telling.story import Picture
from cardtable.games.jass.telling import guide
from cardtable.games.jass.telling import pages as shared
from cardtable.language import N_


def _first_guess(viewer: Viewer) -> str:
    return viewer.say(
        "A common first guess is twice the points of your trumps, plus 11 for each ace in "
        "another suit."
    )


def _steering(viewer: Viewer) -> str:
    return viewer.say(
        "Take tricks while you are short of your prediction. Once you are there, lead low, and "
        "throw valuable cards on the others’ tricks."
    )


def pages(game: Differenzler, viewer: Viewer) -> dict[str, Page]:
    """Return the rules pages by title."""
    aim = viewer.say(
        "Four play, each alone. Everyone predicts how many of the 157 card points they will take, "
        "and scores the difference. The lowest total after {count} hands wins, and a tie is "
        "shared.",
        count=game.length,
    )
    if game.secret:
        predicting = viewer.say(
            "Trump is drawn by lot. From the forehand on, everyone predicts in secret, and the "
            "predictions are shown when the hand is over. The forehand leads."
        )
    else:
        predicting = viewer.say(
            "The dealer shows a card, whose suit is trump. From the forehand on, everyone predicts "
            "aloud, and the forehand leads. An exact hit scores −10, unless the prediction was 0."
        )
    scoring = viewer.say("The last trick adds 5. There are no melds, no Stöck and no bonus.")
    under = viewer.say(
        "If you can follow a side suit that has been trumped, you may not play a lower trump. If "
        "you can’t, you may play any card."
    )
    suits = range(len(SUITS))  # The first four contracts are the trump suits.
    taking, following, undertrumping, _habits = shared.tricks(viewer, suits)
    return {
        viewer.say("The game"): [
            Passage(viewer.say("The aim"), aim),
            Passage(viewer.say("Predictions"), predicting),
            Passage(viewer.say("Points"), scoring),
            Passage(viewer.say("Good habits"), f"{_first_guess(viewer)} {_steering(viewer)}"),
        ],
        viewer.say("Cards"): shared.rankings(viewer, suits),
        viewer.say("Tricks"): [taking, following, undertrumping._replace(text=under)],
    }


def tips(p: Picture, view: View | None, viewer: Viewer) -> Iterator[Tip]:
    """Yield the tips that fit `p`, the table as shown. `view` is given on the person's turn.

    `p.call` is the trump suit, and `p.playing` tells whether the predictions are over.
    """
    welcome = viewer.say(
        "Everyone plays alone. Predict how many points your tricks will hold, and then take just "
        "that many. The difference counts against you."
    )
    yield Tip(N_("Welcome to Differenzler"), welcome)
    yield Tip(N_("Trump"), guide.ranking(p.call, viewer).text)
    if view and not p.playing:
        yield Tip(HOW_MANY, _first_guess(viewer), "hint")
    elif view:
        yield Tip(N_("Hitting the mark"), _steering(viewer))
        if p.trick:
            yield guide.following(p, viewer)
    if p.taken:
        yield guide.points(viewer)
