"""Setting a prediction."""

from cardtable.engine.telling import Turn, within
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.differenzler.rules.moves import ALL_POINTS, PREDICT
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.language import N_

HOW_MANY = N_("How many points?")


class Dial:
    """It starts at 0, so that it suggests nothing."""

    def __init__(self, turn: Turn[View], viewer: Viewer) -> None:
        self.turn, self.viewer, self.points, self._typing = turn, viewer, 0, False

    @property
    def hint(self) -> int | None:
        """In points, once the person has asked for it."""
        return None if self.turn.hint is None else self.turn.hint - PREDICT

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
        self.turn.play(PREDICT + self.points)

    def words(self) -> tuple[str, str, str]:
        """Who hears it, the scale's end, and the button."""
        viewer, secret = self.viewer, self.turn.view.secret[0]
        return (
            viewer.say(
                N_("Secret until the hand is over.") if secret else N_("Everyone will hear it.")
            ),
            viewer.say("of {count}", count=ALL_POINTS),
            viewer.counted("Predict {count} point", "Predict {count} points", self.points),
        )
