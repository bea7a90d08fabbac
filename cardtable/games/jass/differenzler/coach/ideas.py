"""These are the ideas that Differenzler's coach teaches. `lessons` decides which one applies."""

from cardtable.engine.idea import Idea
from cardtable.language import N_

IDEAS = (
    DONT_OVERBID := Idea("dont-overbid", N_("Predict what you can be sure of")),
    COUNT_YOUR_TRUMPS := Idea("count-your-trumps", N_("Count the tricks you can’t avoid")),
    DUCK_IN_TIME := Idea("duck-in-time", N_("Duck in time")),
    TAKE_POINTS_IN_TIME := Idea("take-points-in-time", N_("Take your points in time")),
    SHED_HIGH_CARDS := Idea("shed-high-cards", N_("Shed your dangerous cards")),
    KEEP_WHAT_YOU_NEED := Idea("keep-what-you-need", N_("Keep the cards that you need")),
    TAKE_A_CHEAP_TRICK := Idea("take-a-cheap-trick", N_("Spend a winner on a cheap trick")),
)
