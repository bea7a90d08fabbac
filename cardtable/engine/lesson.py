"""This module has the types of a lesson: a short deduction that ends in the better move.

A lesson's steps are facts that the player could have noticed. A game defines a class for each kind
of fact, and makes an instance only from a seat's view and only where that view bears it out. The
step's sentence comes from the instance, so it can't be said unless it is true.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Self

from cardtable.engine.idea import Idea
from cardtable.engine.viewer import Viewer
from cardtable.language import LazyText

Span = tuple[str, bool]
"""A span is a piece of translated text, and whether it is set in bold."""


@dataclass(frozen=True)
class CardGroup:
    """Holds cards that are shown side by side as evidence, such as a trick, a meld or a count."""

    cards: Sequence[int]
    """These are the game's own numbers for cards."""
    label: LazyText | None = None
    """This is a word or two beneath the group, such as "played" or "out"."""
    seats: Sequence[int] = ()
    """If this is given, it says who played each card, and their portraits replace the label."""
    ringed: Collection[int] = ()
    """These are the places in `cards` of those that tell. If there are any, the rest are dimmed."""


@dataclass(frozen=True)
class Step:
    """Holds what is shown of one fact: its sentence, and the evidence for it."""

    text: LazyText
    """This gives the clue, and then between asterisks what follows from it."""
    moves: Sequence[int] = ()
    """These are the plies of the earlier moves that are its evidence, as indices into a record."""
    evidence: Sequence[CardGroup] = ()
    """This has at most three groups, with at most nine cards in all."""
    seat: int | None = None
    """This is the seat that the step tells something about, if there is one."""
    tag: LazyText | None = None
    """This sums the step up in a few words beside that seat, such as "No trumps"."""


class Fact:
    """A fact is one thing that a seat can work out from its view. Make one with `find`."""

    @classmethod
    def find(cls, *fields: Any) -> Self | None:
        """Return the fact with these fields if the seat's view bears it out, or else None."""
        fact = cls(*fields)
        return fact if fact.is_known() else None

    def is_known(self) -> bool:
        """Tell whether the seat's view bears the fact out."""
        raise NotImplementedError

    @property
    def certain(self) -> bool:
        """Tell whether it must be true. Otherwise it is likely, which means more than half."""
        return True

    def holds(self, state: Any) -> bool:
        """Tell whether it is true of the real cards, given as the decision's state of one row.

        Only tests call this. Nothing that is shown may depend on it.
        """
        raise NotImplementedError

    def step(self) -> Step:
        """Return the fact's sentence and evidence."""
        raise NotImplementedError


def capitalised(phrase: Callable[[Viewer], str]) -> Callable[[Viewer], str]:
    """Return the phrase as the start of a sentence. A player's name stays as it is written."""

    def start(viewer: Viewer) -> str:
        text = phrase(viewer)
        is_name = text.startswith(tuple(name + after for name in viewer.names for after in " ’"))
        return text if is_name else text[:1].upper() + text[1:]

    return start


def spans(viewer: Viewer, text: LazyText) -> list[Span]:
    """Translate a sentence, and split it at the asterisks that mark its bold parts.

    They are read before names are filled in, so a name can't make anything bold.
    """
    parts = viewer.say(text.text).split("*")
    return [(viewer.filled(part, text.words), index % 2 == 1) for index, part in enumerate(parts)]


@dataclass(frozen=True)
class Lesson:
    """Holds two or three facts and their conclusion. It uses only what the seat knew."""

    idea: Idea | None
    facts: Sequence[Fact]
    advice: LazyText
    """This is the conclusion in one short sentence, such as "So: lead the Ace of Acorns."."""
    reason: LazyText
    """This says in one or two sentences what that move achieves, and what the other gives away."""

    @property
    def steps(self) -> list[Step]:
        """Return the facts' steps, in the order of the deduction."""
        return [fact.step() for fact in self.facts]

    def spans(self, viewer: Viewer) -> list[Span]:
        """Return the steps and the conclusion as one paragraph."""
        sentences = [*(step.text for step in self.steps), self.advice, self.reason]
        return [span for each in sentences for span in (*spans(viewer, each), (" ", False))][:-1]

    def text(self, viewer: Viewer) -> str:
        """Return that paragraph without any bold."""
        return "".join(part for part, _bold in self.spans(viewer))
