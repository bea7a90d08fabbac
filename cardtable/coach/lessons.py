"""From a verdict to a lesson: the idea behind the better move, and what bears it out."""

from dataclasses import dataclass

from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.idea import Idea, nowhere
from cardtable.engine.verdict import CLEARLY, MoveValue, Verdict
from cardtable.engine.viewer import Viewer
from cardtable.games import review_model_of
from cardtable.language import N_, LazyText


@dataclass(frozen=True)
class Lesson:
    """At most three sentences, which use only what the seat knew."""

    idea: Idea | None
    sentences: list[LazyText]

    def spans(self, viewer: Viewer) -> list[tuple[str, bool]]:
        """Its text in parts, each with whether it is bold. A name can't make anything bold."""
        spans = []
        for sentence in self.sentences:
            for index, part in enumerate(f"{viewer.say(sentence.text)} ".split("*")):
                spans.append((viewer.filled(part, sentence.words), index % 2 == 1))
        return spans

    def text(self, viewer: Viewer) -> str:
        """Without the bold."""
        return "".join(part for part, _bold in self.spans(viewer)).strip()


def lesson(game: AnyGame, view: SeatView, poor: MoveValue, better: MoveValue) -> Lesson | None:
    """Why one move is better than another. Without a sure idea it has only a plain reason."""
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
    """For the move played, if it clearly fell short."""
    chosen = verdict.chosen
    return lesson(game, view, chosen, verdict.best) if chosen.faulty else None


def case_for(game: AnyGame, view: SeatView, verdict: Verdict, move: MoveValue) -> Lesson | None:
    """Why this move, told against the best of the clearly worse ones that has an idea."""
    worse = [
        each
        for each in verdict.options
        if each.loss - move.loss > max(CLEARLY * each.loss_error, 0.5)
    ]
    plain = None
    for each in worse:
        if (found := lesson(game, view, each, move)) and found.idea:
            return found
        plain = plain or found
    return plain
