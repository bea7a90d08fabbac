"""The replay screen steps through a hand, and shows its review if one is wanted.

A hand is a list of moments, each with what every seat sees then. Playing shows them all, but
stepping halts only at the stops. A ply is a move's index in the record.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from cardtable.art.theme import PAPER
from cardtable.coach.analyses.tree import Analysis
from cardtable.coach.hand import PastHand
from cardtable.coach.wording import cost_of
from cardtable.engine.telling import PACE
from cardtable.games import game_of, review_model_of
from cardtable.language import _
from cardtable.presenter.analysis.presenter import TITLE as ANALYSE
from cardtable.presenter.replay import moments
from cardtable.presenter.why import question
from cardtable.tables.match import Match
from cardtable.ui.app import App, Scene
from cardtable.ui.board import BAR, ReplayContext
from cardtable.ui.kit import Box, Frame
from cardtable.ui.kit.widgets import button, choice, icon_button, label
from cardtable.ui.screens.study import timeline, verdicts
from cardtable.ui.screens.study.analysis.scene import AnalysisScene
from cardtable.ui.screens.study.commentary import WIDTH, Commentary
from cardtable.ui.screens.study.why import WhyDialog
from cardtable.ui.screens.table.bar import draw_bar
from cardtable.ui.screens.table.result import DialogButton


class ReplayScene(Scene):
    """Shows the moment with the index `at`, above a timeline and beside the commentary."""

    def __init__(self, app: App, hand: PastHand, reviewing: bool = False) -> None:
        super().__init__(app)
        self.game = game_of(hand.record)
        self.match = Match.at(self.game, hand.record)
        self.moments = moments(self.match)
        self.stops = [index for index, each in enumerate(self.moments) if each.is_stop]
        self.stop_of = {self.moments[index].ply: stop for stop, index in enumerate(self.stops)}
        """This gives, for each ply, the stop at which that move is about to be made."""
        self.at, self.all_hands = self.stops[0], True
        self._next_at: float | None = None
        self._take_seat(hand)
        if reviewing:
            self.coach.start()
            self.go(self.stop_of[min(self.coach.review.decisions, default=0)])

    def _take_seat(self, hand: PastHand) -> None:
        self.hand, self.coach = hand, self.app.reviews.coach(hand)
        self.board = self.app.board(self.game, hand.names, hand.seat)
        self.teller = self.board.teller
        self.commentary = Commentary(self.app, self.board, self.coach)

    def change_seat(self, seat: int) -> None:
        """View a hand from a file from another seat, whose review starts from nothing."""
        self.app.reviews.release(self.coach)
        self._take_seat(replace(self.hand, seat=seat))

    @property
    def stop(self) -> int:
        """Return the index in `stops` of the one shown, or of the last one passed while playing."""
        return sum(index <= self.at for index in self.stops) - 1

    def go(self, stop: int) -> None:
        """Pause at that stop, or the nearest there is. Cards glide only over a single step."""
        stop = min(max(stop, 0), len(self.stops) - 1)
        if abs(stop - self.stop) > 1:
            self.board.sprites.jump()
        self.at, self._next_at = self.stops[stop], None

    def scroll(self, steps: int) -> None:
        self.go(self.stop + steps)

    def play_or_pause(self) -> None:
        """Start or stop playing. At the end, play from the deal again."""
        if self._next_at is not None:
            self.go(self.stop)
            return
        if self.at == self.stops[-1]:
            self.go(0)
        self._next_at = self.app.now

    def show_all(self, wanted: bool) -> None:
        """Lay every seat's cards open, or show only what this seat saw."""
        self.all_hands = wanted
        self.board.sprites.jump()

    def _faults(self) -> list[int]:
        return [self.stop_of[ply] for ply in self.coach.faults]

    def next_mistake(self) -> None:
        """Go to the next mistake or inaccuracy, or from the last to the first. One must exist."""
        faults = self._faults()
        self.go(next((stop for stop in faults if stop > self.stop), faults[0]))

    def analyse(self) -> None:
        """Open the analysis board at the position that is shown."""
        hand, ply = self.hand, self.moments[self.at].ply
        self.go(self.stop)
        self.app.open(AnalysisScene(self.app, Analysis.of(hand.record, hand.seat, ply), hand.names))

    def tick(self) -> None:
        self.app.dirty |= self.coach.collect()
        if self._next_at is not None and self.app.now >= self._next_at:
            self.at, self.app.dirty = self.at + 1, True
            beat = self.moments[self.at].beats[self.hand.seat]
            pause = max(beat.pause, 0.6 * self.moments[self.at].settled)
            self.app.play(beat.sound)
            self._next_at = self.app.now + pause * PACE[self.app.settings.speed]
            if self.at == self.stops[-1]:
                self._next_at = None

    def _picture(self, index: int) -> Any:
        return self.moments[index].beats[self.hand.seat].picture

    def draw(self, ui: Frame) -> None:
        ui.theme, moment, review = self.board.theme, self.moments[self.at], self.coach.review
        height = 212 if self.coach.begun else 124
        dock = Box(0, ui.area.bottom - height, ui.area.w - WIDTH, height)
        area, picture = Box(0, BAR, dock.w, dock.y - BAR), self._picture(self.at)
        verdict = review.verdicts.get(moment.ply) if moment.settled else None
        view = review.decisions[moment.ply][0] if verdict else None
        everyone = [beat.picture for beat in moment.beats] if self.all_hands else None
        marks = verdicts.marks(verdict) if verdict else {}
        context = ReplayContext(self.hand.record, everyone, view, marks)
        self.board.draw_replay(ui, area, picture, context)

        switch = Box(area.right - 276, area.y + 12, 260, 38)
        ways = {True: _("All hands"), False: _("As I saw it")}
        choice(ui, "all hands", switch, ways, self.all_hands, self.show_all)
        self._offer_why(ui, switch.move(0, 46), moment.ply - 1)
        self._draw_dock(ui, dock)
        title = _("Review") if self.coach.begun else _("Replay")
        caption = f"{self.teller.rules_name} · {self.teller.caption(picture, self.hand.number)}"
        draw_bar(ui, self, self.game, title, caption.rstrip(" ·"))
        place = Box(ui.area.right - 364, 8, 168, BAR - 16)
        button(ui, "analyse", place, _(ANALYSE), self.analyse, "eye", shortcut=pygame.K_e)
        panel = Box(dock.right, BAR, WIDTH + 1, ui.area.h - BAR + 1)
        self.commentary.draw(ui, panel, moment, verdict)
        ui.controls.prefer("play")
        ui.controls.shortcuts |= {
            pygame.K_LEFT: partial(self.scroll, -1),
            pygame.K_RIGHT: partial(self.scroll, 1),
            pygame.K_HOME: partial(self.go, 0),
            pygame.K_END: partial(self.go, len(self.stops)),
            pygame.K_SPACE: self.play_or_pause,
            pygame.K_a: partial(self.show_all, not self.all_hands),
        }

    def _offer_why(self, ui: Frame, box: Box, ply: int) -> None:
        """Draw the button that asks why, if another seat had a choice at that ply."""
        if text := question(self.match, self.teller.viewer, ply):
            ask = lambda: self.app.open(WhyDialog(self.app, self.hand, self.match, ply))
            button(ui, "why", box, text, ask)

    def _draw_dock(self, ui: Frame, box: Box) -> None:
        ui.fill(box.inflate(0, 1), ui.theme.panel)
        x, y = box.centerx, box.y + 30
        for offset, icon, action in (
            (-96, "first", partial(self.go, 0)),
            (-48, "back", partial(self.scroll, -1)),
            (48, "next", partial(self.scroll, 1)),
            (96, "last", partial(self.go, len(self.stops))),
        ):
            icon_button(ui, icon, (x + offset, y), "", action, ui.theme.raised, ("step", icon))
        icon = "play" if self._next_at is None else "pause"
        icon_button(ui, icon, (x, y), "", self.play_or_pause, PAPER, "play")
        if self._faults():
            place = Box(box.right - 244, y - 18, 220, 36)
            text = _("Next mistake")
            button(ui, "mistake", place, text, self.next_mistake, "arrow", shortcut=pygame.K_n)
        if self.hand.number is None:
            seats = {seat: str(seat) for seat in range(self.game.players)}
            width = label(ui, _("Seat"), (24, y), 60)
            place = Box(36 + width, y - 18, 38 * len(seats), 36)
            choice(ui, "seat", place, seats, self.hand.seat, self.change_seat)
        elif self.coach.begun:
            label(ui, self.teller.measure_name(self.match.view(self.hand.seat)), (24, y), x - 150)

        plots, line = self._plots(), Box(64, box.bottom - 56, box.w - 96, 16)
        chapters = [self.teller.chapter(self._picture(index)) for index in self.stops]
        outcome = None
        if self.match.hand_over:
            end = self.match.view(self.hand.seat), self.match.states[-1]
            outcome = float(review_model_of(self.game).result(*end)[0])
        graph = Box(line.x, box.y + 62, line.w, 82)
        timeline.draw_graph(ui, graph, plots, outcome, len(self.stops), self.stop, self.game)
        grades = {plot.stop: plot.grade for plot in plots}
        timeline.draw_timeline(ui, line, chapters, self.stop, grades, self.go)

    def _plots(self) -> list[timeline.Plot]:
        review, model = self.coach.review, review_model_of(self.game)
        plots = []
        for ply, verdict in review.verdicts.items():
            best, chosen = verdict.best, verdict.chosen
            grade = chosen.grade if chosen.faulty or chosen.sound else None
            cost = cost_of(self.teller, chosen)
            apart = model.unit(review.decisions[ply][0]) != model.unit(self.match.states[-1])
            figures = best.value, chosen.value, cost.figure
            plots.append(timeline.Plot(self.stop_of[ply], *figures, grade, apart))
        return plots

    def closed(self) -> None:
        self.app.reviews.release(self.coach)


def replay_offers(app: App, hand: PastHand) -> list[DialogButton]:
    """Return the result dialog's buttons that replay the hand and review it."""
    return [
        DialogButton("replay", _("Replay"), lambda: app.open(ReplayScene(app, hand))),
        DialogButton(
            "review", _("Review"), lambda: app.open(ReplayScene(app, hand, reviewing=True))
        ),
    ]
