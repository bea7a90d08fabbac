"""This module keeps the number that a person sets in Differenzler to predict their card points."""

from cardtable.engine.telling import Turn, within
from cardtable.games.jass.differenzler.rules.moves import ALL_POINTS, PREDICT
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.language import N_

HOW_MANY = N_("How many points?")


class Dial(Turn[View]):
    """Holds a turn on which a prediction is set. It starts at 0, so that it suggests nothing."""

    points, _typing = 0, False

    def set(self, points: int) -> None:
        """Set the prediction, limited to the range from 0 to all the points of a hand."""
        self.points, self._typing = within(points, range(ALL_POINTS + 1)), False

    def add(self, points: int) -> None:
        """Raise the prediction by so many points, or lower it if they are negative."""
        self.set(self.points + points)

    def type(self, digit: int) -> None:
        """Append a digit to those just typed, or start anew if the number would get too large."""
        longer = 10 * self.points + digit
        self.points, self._typing = longer if self._typing and longer <= ALL_POINTS else digit, True

    def erase(self) -> None:
        """Remove the prediction's last digit."""
        self.points, self._typing = self.points // 10, True

    def predict(self) -> None:
        """Play the prediction that is set as the person's move."""
        self.play(PREDICT + self.points)

    def words(self) -> tuple[str, str, str]:
        """Return a note on who hears the prediction, the scale's end, and the button's label."""
        viewer, secret = self.viewer, self.view.secret[0]
        audience = N_("Secret until the hand is over.") if secret else N_("Everyone will hear it.")
        button = viewer.counted("Predict {count} point", "Predict {count} points", self.points)
        return viewer.say(audience), viewer.say("of {count}", count=ALL_POINTS), button
