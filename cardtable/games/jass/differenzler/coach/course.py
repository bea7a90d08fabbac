"""The course that teaches Differenzler, the Jass without teams, to someone who knows trick play.

Each chapter has a text, and the coach's idea whose positions the learner then practises.
"""

from cardtable.engine.idea import Chapter
from cardtable.games.jass.differenzler.coach import ideas
from cardtable.language import N_

COURSE = (
    Chapter(
        ideas.COUNT_YOUR_TRUMPS,
        N_(
            "Everyone plays alone, and predicts how many of the 157 points they will take. The "
            "difference counts against you, whether you take too many or too few. As a start, "
            "count your trumps’ points twice, and 11 for each other Ace."
        ),
    ),
    Chapter(
        ideas.DUCK_IN_TIME,
        N_(
            "Keep comparing your points with your prediction. Take what you need early, while you "
            "can still steer. Once you have enough, play under the cards on the table."
        ),
    ),
)
