"""Setting a prediction."""

from cardtable.engine.telling import Turn, within
from cardtable.games.jass.differenzler.rules.moves import ALL_POINTS, PREDICT
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.language import N_

HOW_MANY = N_("How many points?")


class Dial(Turn[View]):
    """A turn on which a prediction is set. It starts at 0, so that it suggests nothing."""

    points, _typing = 0, False

    def set(self, points: int) -> None:
        """Stops at the ends."""
        self.points, self._typing = within(points, range(ALL_POINTS + 1)), False

    def add(self, points: int) -> None:
        """Or takes away."""
        self.set(self.points + points)

    def type(self, digit: int) -> None:
        """Digits follow each other for as long as they make a prediction."""
        longer = 10 * self.points + digit
        self.points, self._typing = longer if self._typing and longer <= ALL_POINTS else digit, True

    def erase(self) -> None:
        """The last digit."""
        self.points, self._typing = self.points // 10, True

    def predict(self) -> None:
        """Makes the move."""
        self.play(PREDICT + self.points)

    def words(self) -> tuple[str, str, str]:
        """Who hears it, the scale's end, and the button."""
        viewer, secret = self.viewer, self.view.secret[0]
        audience = N_("Secret until the hand is over.") if secret else N_("Everyone will hear it.")
        button = viewer.counted("Predict {count} point", "Predict {count} points", self.points)
        return viewer.say(audience), viewer.say("of {count}", count=ALL_POINTS), button
