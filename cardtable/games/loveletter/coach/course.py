"""These are the chapters of the Love Letter course, for someone who has never played.

Each has a short text, and the coach's idea that its practice positions teach.
"""

from cardtable.engine.idea import Chapter
from cardtable.games.loveletter.coach import ideas
from cardtable.language import N_

COURSE = (
    Chapter(
        ideas.KEEP_THE_HIGH_CARD,
        N_(
            "You hold one card. On your turn you draw a second, play one of the two and do what "
            "it says. When the pile is empty, the highest card still in a hand wins the round."
        ),
    ),
    Chapter(
        ideas.USE_WHAT_YOU_KNOW,
        N_(
            "You also win when all rivals are out. The Guard puts a rival out if you name their "
            "card, and the Priest shows you one. Remember what you have seen until that rival "
            "plays such a card."
        ),
    ),
    Chapter(
        ideas.COUNT_THE_CARDS,
        N_(
            "The deck is small, and every card played stays face up. Before you guess, count "
            "which cards you haven’t seen, and name one of which many are left."
        ),
    ),
    Chapter(
        ideas.DUEL_WITH_A_HIGH_CARD,
        N_(
            "The Baron compares the card that you keep with a rival’s, and the lower one is out. "
            "With a low card that is you, so play the other card and keep the Baron."
        ),
    ),
    Chapter(
        ideas.SHED_A_KNOWN_CARD,
        N_(
            "A rival who has seen your card can name it with a Guard. Play that card at your next "
            "turn and keep the new one, or take shelter behind the Handmaid."
        ),
    ),
)
