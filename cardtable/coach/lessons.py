"""This module turns a review's verdict into a lesson, which says why one move beats another.

Each game lists ideas, such as "Draw trumps first". A lesson takes the first idea that fits the two
moves and that the rollouts bear out, and gives one sentence on the position and one on the
evidence.
"""

from dataclasses import dataclass

from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.idea import Idea, nowhere
from cardtable.engine.verdict import CLEARLY, MoveValue, Verdict
from cardtable.engine.viewer import Viewer
from cardtable.games import review_model_of
from cardtable.language import N_, LazyText


@dataclass(frozen=True)
class Lesson:
    """Holds an idea, if one fits, and up to three sentences that use only what the seat knew."""

    idea: Idea | None
    sentences: list[LazyText]

    def spans(self, viewer: Viewer) -> list[tuple[str, bool]]:
        """Return the text in parts, each with whether it is bold.

        Asterisks mark the bold parts. They are read before names are filled in, so a name can't
        make anything bold.
        """
        spans = []
        for sentence in self.sentences:
            for index, part in enumerate(f"{viewer.say(sentence.text)} ".split("*")):
                spans.append((viewer.filled(part, sentence.words), index % 2 == 1))
        return spans

    def text(self, viewer: Viewer) -> str:
        """Return the text without any bold."""
        return "".join(part for part, _bold in self.spans(viewer)).strip()


def lesson(game: AnyGame, view: SeatView, poor: MoveValue, better: MoveValue) -> Lesson | None:
    """Return why one move is better than another, or None if nothing is sure.

    Without a sure idea the lesson has only a plain reason. If the better move breaks another idea's
    rule of thumb, the lesson begins by calling it an exception.
    """
    review_model = review_model_of(game)
    pair, found = review_model.pair(view, poor, better), None
    for idea in review_model.ideas:
        position = idea.fits(pair)
        if position and (cause := next(filter(None, (each(pair) for each in idea.causes)), None)):
            found = Lesson(idea, [position, cause])
            break
    if not found:
        if (reason := review_model.reason(view, poor, better)) is None:
            return None
        found = Lesson(None, [reason])
    swapped = review_model.pair(view, better, poor)
    rules = (
        e for e in review_model.ideas if e is not found.idea and e.rule_of_thumb is not nowhere
    )
    if broken := next((e for e in rules if e.fits(swapped) and e.rule_of_thumb(swapped)), None):
        title = lambda viewer: viewer.say(broken.title)
        found.sentences.insert(0, LazyText(N_("An exception to “{rule}”:"), rule=title))
    return found


def lesson_of(game: AnyGame, view: SeatView, verdict: Verdict) -> Lesson | None:
    """Return the lesson on the move played, or None unless it clearly fell short."""
    chosen = verdict.chosen
    return lesson(game, view, chosen, verdict.best) if chosen.faulty else None


def case_for(game: AnyGame, view: SeatView, verdict: Verdict, move: MoveValue) -> Lesson | None:
    """Return a lesson in favour of this move, against the best clearly worse one with an idea.

    If no such move has an idea, the first plain reason is given.
    """
    plain = None
    for each in verdict.options:
        if each.loss - move.loss <= max(CLEARLY * each.loss_error, 0.5):
            continue
        if (found := lesson(game, view, each, move)) and found.idea:
            return found
        plain = plain or found
    return plain
