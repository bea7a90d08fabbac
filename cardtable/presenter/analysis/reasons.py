"""This module words why the moves of a ranking are as good as they are.

A lesson is the coach's deduction on why one move beats another, and an intent says what one move
means. In the *opening*, which is all before the first card, the best call is compared with its
*rival*: the call that a person would most likely consider instead.
"""

import re
from dataclasses import replace

from cardtable.coach import wording
from cardtable.coach.analyses.positions import Position
from cardtable.coach.analyses.tasks import Ranking
from cardtable.coach.lessons import neutral_viewer, plain
from cardtable.engine.batch import NOBODY
from cardtable.engine.lesson import Lesson
from cardtable.engine.verdict import MoveValue
from cardtable.language import N_, LazyText
from cardtable.presenter.analysis.situation import Situation
from cardtable.presenter.lesson import Deduction, deduction

_MOST_NAMED = 3


class Reasons:
    """Explains the `listed` moves of a position to the person, whichever seat is on turn."""

    def __init__(
        self, s: Situation, position: Position, ranking: Ranking, listed: list[MoveValue]
    ) -> None:
        self.s, self.position, self.ranking = s, position, ranking
        self.opening = s.entry if s.is_opening(position) else None
        self._wins = {
            each.move: win
            for each in listed
            if self.opening and (win := self.opening.win_at_once(ranking.view, each.move))
        }
        sure = [move for move, win in self._wins.items() if win.is_sure]
        self.sure_wins = [each for each in listed if each.move in sure]
        self.equals = self.sure_wins or [each for each in listed if each.as_good]
        """These are the best move, and then those that are equally good."""
        self.best = self.equals[0]

    def name(self, option: MoveValue) -> str:
        """Return a move's name."""
        return self.s.move_name(self.position, option.move)

    def _say(self, text: LazyText) -> str:
        return plain(self.s.viewer, text)

    @property
    def brief(self) -> str:
        """Name the best move, or all that are equally good."""
        if len(self.equals) == 1:
            return self.s.viewer.say("Best: {move}", move=self.name(self.best))
        names = ", ".join(map(self.name, self.equals[:_MOST_NAMED]))
        names += ", …" * (len(self.equals) > _MOST_NAMED)
        return self.s.viewer.say("Equally good: {moves}", moves=names)

    @property
    def title(self) -> str:
        """Return the panel's heading. It names no idea, since that may change with more deals."""
        viewer, count = self.s.viewer, len(self.equals)
        if self.opening and count == 2:
            one, other = map(self.name, self.equals)
            return viewer.say("{one} or {other}", one=one, other=other)
        if self.opening and count == 1:
            return self.opening.advice(self.best.move)
        return viewer.say("{count} equally good moves", count=count) if count > 1 else self.brief

    def in_short(self, option: MoveValue) -> str:
        """Return the few words beside a move. What a worse card is meant for would flatter it."""
        if option in self.sure_wins:
            return self._say(self._wins[option.move].advice)
        if not self.opening and option not in self.equals:
            teller = self.s.teller
            return wording.doubt(teller.viewer, option) or wording.cost(teller, option)
        intent = self.ranking.intent(option)
        return (self.opening and self.opening.reason(option, intent)) or self._say(intent.advice)

    def _addresses_the_mover(self, *texts: LazyText) -> bool:
        """Tell whether a text calls another seat "you", which here means the person alone."""
        if self.position.turn == self.s.seat:
            return False
        onlooker = neutral_viewer(self.s.game, NOBODY)
        return any(re.search(r"\b[Yy]ou(r|rs|rself)?\b", plain(onlooker, each)) for each in texts)

    def _told(self, lesson: Lesson | None) -> Lesson | None:
        """Return as much of a lesson as the person can be told, with the best move's intent."""
        if not lesson or self._addresses_the_mover(*(step.text for step in lesson.steps)):
            return None
        if self._addresses_the_mover(lesson.advice, lesson.reason):
            meant = self.ranking.intent(self.best)
            return replace(lesson, advice=meant.advice, reason=meant.reason)
        return lesson

    def _translated(self, lesson: Lesson) -> Deduction:
        return deduction(lesson, self.s.teller, self.position.pictures(self.s.seat))

    def _hint(self) -> Deduction | None:
        """Return the steps that speak for the best move, if the person can be told them."""
        hint = self.ranking.hint()
        if not (lesson := self._told(hint.lesson)):
            return None
        told = self._translated(lesson)
        if not hint.alternative:
            return told
        compared = wording.comparison(self.s.viewer, hint.alternative, self.name(hint.alternative))
        return told._replace(reason=f"{compared} {told.reason}")

    def _of_a_call(self, subject: MoveValue) -> Deduction:
        """Compare the best call with the subject or, if that is the best, with its rival."""
        ranking, best, entry = self.ranking, self.best, self.opening
        assert entry and ranking.verdict
        meant = ranking.intent(best)
        if self.sure_wins:
            sure = self._wins[best.move]
            return self._translated(replace(meant, advice=sure.advice, reason=sure.reason))
        rival = entry.rival(ranking.view, ranking.verdict, meant) if subject is best else subject
        lesson = self._told(ranking.lesson(rival, best)) if rival else None
        told = self._translated(lesson or meant)
        advice, sentences = told.advice, [told.reason]
        if win := self._wins.get(best.move):
            sentences.append(self._say(win.advice))
        if rival and not rival.as_good:
            cost = wording.cost_of(self.s.teller, rival)._asdict()
            text = N_("{move} would cost {figure} {unit} {basis}.")
            sentences.append(self.s.viewer.say(text, move=self.name(rival), **cost))
        if len(self.equals) > 1:
            advice = self.brief
        return told._replace(advice=advice, reason=" ".join(sentences))

    def explanation(self, subject: MoveValue) -> tuple[str, Deduction]:
        """Return a short text on a move, and the coach's steps.

        The steps for a worse move lead to the best one.
        """
        ranking, teller, name = self.ranking, self.s.teller, self.name(subject)
        if self.opening:
            told = self._of_a_call(subject)
            return told.reason, told
        if subject in self.equals:
            meant = ranking.intent(subject)
            hint = self._hint() if len(self.equals) == 1 else None
            text = f"{self._say(meant.advice)} {self._say(meant.reason)}"
            return text, hint or self._translated(meant)
        found = ranking.lesson(subject, self.best) if subject.faulty else None
        lesson = self._told(found)
        text = wording.own_cost(teller, subject)
        if found and lesson is found:
            # The reason speaks of the best move, so its advice must come first.
            text = f"{text} {self._say(found.advice)} {self._say(found.reason)}"
        elif not subject.faulty:
            text = wording.comment(teller, ranking.view, subject, self.best)
        told = self._translated(lesson or ranking.intent(self.best))
        return text if text.startswith(name) else f"{name} – {text}", told
