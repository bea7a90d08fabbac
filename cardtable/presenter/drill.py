"""A drill as the person answers it: what they have picked, and whether that is right."""

from cardtable.engine.telling import Drill
from cardtable.engine.viewer import Viewer
from cardtable.language import N_


class DrillPresenter:
    """Takes the answer to one drill. Once it is `checked`, a client shows the right answers."""

    def __init__(self, drill: Drill, viewer: Viewer) -> None:
        self.drill, self._viewer = drill, viewer
        self.picked: set[int] = set()
        self.checked = False

    @property
    def right(self) -> bool:
        """Whether exactly the right answers are picked."""
        return self.picked == {at for at, answer in enumerate(self.drill.answers) if answer.right}

    @property
    def note(self) -> str:
        """How to answer or, once the answer is checked, the verdict and the solution."""
        say = self._viewer.say
        if self.checked:
            return f"{say(N_('Right.') if self.right else N_('Not quite.'))} {self.drill.solution}"
        return say(N_("Pick all that apply, if any.") if self.drill.several else N_("Pick one."))

    @property
    def button(self) -> str:
        """The label of the button that checks the answer or plays on, or "" while there is none."""
        if self.checked or self.drill.several:
            return self._viewer.say(N_("Play on") if self.checked else N_("Check"))
        return ""

    def pick(self, index: int) -> None:
        """Pick an answer, or let go of it. If only one can be right, this checks it at once."""
        if not self.checked:
            self.picked ^= {index}
            self.checked = not self.drill.several

    def check(self) -> None:
        """Take what is picked as the person's answer."""
        self.checked = True
