"""This module shows a game's course: its chapters at `course-GAME`, and each of its steps.

A step is at `course-GAME-CHAPTER-NUMBER`, and its whole hand has `-play` after that.
"""

import re
import time

from cardtable.engine.course import Chapter
from cardtable.games import GAMES
from cardtable.presenter import course as words
from cardtable.presenter.course import CoursePresenter
from cardtable.web import pages
from cardtable.web.app.app import App, Download, Fields, NoSuchPageError, Redirect, Screen
from cardtable.web.app.course_sessions import StepSession, WholeHandSession
from cardtable.web.app.local_session import TableScreen

_STEP = re.compile(r"(?P<chapter>.+)-(?P<number>[1-9])(?P<play>-play)?")


def step_address(game: str, chapter: Chapter, index: int) -> str:
    """Return the address of a chapter's step, which is counted from 0."""
    return f"course-{game}-{chapter.name}-{index + 1}"


class ChaptersScreen(Screen):
    """Lists the chapters, each of which leads to its first open step."""

    def __init__(self, app: App, course: CoursePresenter) -> None:
        self.app, self.course = app, course

    def page(self, query: Fields) -> str:
        app, course = self.app, self.course
        drawing = app.drawing(course.game)
        return app.render(
            "app/chapters",
            drawing,
            course=course,
            parts=words.parts(app.settings, course.game, drawing.viewer),
            address=lambda chapter: step_address(course.game, chapter, course.first_open(chapter)),
        )


class StepScreen(TableScreen):
    """Shows a step. Its whole hand leads back here with `played`, and then with `solved`."""

    def __init__(self, app: App, course: CoursePresenter) -> None:
        self.app, self.course = app, course
        address = step_address(course.game, course.chapter, course.index)
        self.session = StepSession(app, address, course.step)

    def _is_back_from_hand(self, query: Fields) -> bool:
        course = self.course
        is_back = course.step.step.whole_hand and ("played" in query or "solved" in query)
        return is_back and course.row.steps[course.index]

    def select_page(self, query: Fields) -> pages.Page:
        course, step = self.course, self.course.step
        if query.get("show") == "rules":
            return super().select_page(query)
        if self._is_back_from_hand(query):
            if "played" in query and (question := course.rules_question()):
                return pages.Page("app/rules_question", {"question": question})
            if not step.solved:
                step.finish()
        following = course.following
        variables = {
            "course": course,
            "step": step,
            "turn": step.turn,
            "course_words": words,
            "address": lambda index: step_address(course.game, course.chapter, index),
            "onward": step_address(course.game, *following)
            if following
            else f"course-{course.game}",
        }
        return pages.Page(f"{self.session.drawing.folders[-1]}/step", variables)

    def submit(self, query: Fields, form: Fields) -> Redirect | Download | None:
        if "rules" not in form:
            return super().submit(query, form)
        question = self.course.rules_question()
        if question and form["rules"] in question.answers:
            self.course.choose_setup(question.answers[form["rules"]])
        return Redirect(f"{self.session.code}?solved")


class WholeHandScreen(TableScreen):
    """Plays a step's deal to its end, which solves the step."""

    def __init__(self, app: App, course: CoursePresenter) -> None:
        self.app, self.step = app, course.step
        self.step_address = step_address(course.game, course.chapter, course.index)
        self._deal()

    def _deal(self) -> None:
        self.session = WholeHandSession(self.app, f"{self.step_address}-play", self.step)

    def select_page(self, query: Fields) -> pages.Page:
        page = super().select_page(query)
        if page.template not in ("table", "result"):
            return page
        usual = pages.TEMPLATES.select_template(self.session.drawing.template(page.template))
        variables = {"usual": usual, "way_out": self.step_address, "way_out_label": words.BACK}
        return pages.Page(f"app/practice_{page.template}", variables)

    def submit(self, query: Fields, form: Fields) -> Redirect | Download | None:
        if "again" in form and self.session.presenter.result:
            self.session.close()
            self._deal()
        return super().submit(query, form)


class CourseScreen(Screen):
    """Passes everything on to the screen of the chapters, a step or a whole hand."""

    def __init__(self, app: App, argument: str) -> None:
        super().__init__(app, argument)
        game, _dash, place = argument.partition("-")
        if game not in GAMES or not GAMES[game].course:
            raise NoSuchPageError
        change, now = app.profile.change, time.monotonic()
        self.course = CoursePresenter(game, app.person, app.settings, change, now)
        self.shown = self._open_step(place, now) if place else ChaptersScreen(app, self.course)

    def _open_step(self, place: str, now: float) -> Screen:
        course, parts = self.course, _STEP.fullmatch(place)
        chapter = parts and next((c for c in course.chapters if c.name == parts["chapter"]), None)
        if not (parts and chapter) or int(parts["number"]) > len(chapter.steps):
            raise NoSuchPageError
        course.open(chapter, now, int(parts["number"]) - 1)
        if parts["play"] and not course.step.step.whole_hand:
            raise NoSuchPageError
        return (WholeHandScreen if parts["play"] else StepScreen)(self.app, course)

    def page(self, query: Fields) -> str | Redirect:
        page = self.shown.page(query)
        self.due = self.shown.due
        return page

    def submit(self, query: Fields, form: Fields) -> Redirect | Download | None:
        return self.shown.submit(query, form)

    def advance(self) -> bool:
        changed = self.shown.advance()
        self.due = self.shown.due
        return changed

    def close(self) -> None:
        self.shown.close()
