"""The course that teaches Coiffeur to someone who knows Schieber, the usual Jass.

Each chapter has a text, and the coach's idea whose positions the learner then practises.
"""

from cardtable.engine.idea import Chapter
from cardtable.games.jass.coiffeur.coach import ideas
from cardtable.language import N_

COURSE = (
    Chapter(
        ideas.fit_the_row.idea,
        N_(
            "The cards are played as in Schieber, but each team must play every row of the slate "
            "once. Only the team that chooses writes: its card points times the row’s factor. "
            "Choose the row in which your hand takes the most."
        ),
    ),
    Chapter(
        ideas.wait_for_a_hand.idea,
        N_(
            "A row that you use is gone for the whole match, and the high ones decide it. If no "
            "open row suits your hand, pass and let the next player choose. Only if all four pass "
            "must the first one choose after all."
        ),
    ),
)
