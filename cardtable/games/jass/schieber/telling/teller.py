"""Schieber as the shared screens and the drawing ask for it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import ClassVar

import numpy as np

from cardtable.engine import referee
from cardtable.engine.batch import NOBODY
from cardtable.engine.game import Event
from cardtable.engine.record import Record
from cardtable.engine.telling import Beat, Page, Rule, Update
from cardtable.games.jass.calls import KIND
from cardtable.games.jass.cards import STOECK_POINTS
from cardtable.games.jass.events import Played
from cardtable.games.jass.partnership.moves import CALLED, FIRST_CALL, PUSH
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.computer.match_equity import match_at_stake
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules import events
from cardtable.games.jass.schieber.telling import guide, house, pages, result, slate, story, table
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.telling.teller import Contract, Result, TeamTeller
from cardtable.games.jass.telling.words import call_name, card_name, sign, teams
from cardtable.language import N_


class SchieberTeller(TeamTeller[Schieber, View, Picture]):
    """The words for calling and melds are in `table`."""

    tagline = N_("The classic Jass, two against two")
    rule_sets: ClassVar = {
        "chibre": (
            N_("Chibre"),
            N_("As in French-speaking Switzerland: four suits, one counts double."),
        ),
        "chibre-simple": (N_("Simple Chibre"), N_("Four suits, and every one counts once.")),
        "schieber": (N_("Schieber"), N_("With Obenabe and Undenufe, and multipliers up to three.")),
        "schieber-simple": (N_("Simple Schieber"), N_("Six contracts, and every one counts once.")),
        "tournament": (
            N_("Tournament"),
            N_("Twelve hands, all counting once, with no melds or bonus."),
        ),
    }
    customs: ClassVar = {"de": "schieber"}
    _berg = NOBODY

    @property
    def menu_name(self) -> str:
        chibre = self.game.rule_set.startswith("chibre")
        return self.viewer.say(self.rule_sets["chibre" if chibre else "schieber"][0])

    @property
    def title(self) -> str:
        return self.rules_name

    def summary(self) -> str:
        if self.game.length:
            return self.viewer.counted("{count} hand", "{count} hands", self.game.length)
        return self.viewer.say("Play to {target}", target=self.game.target)

    def measure_name(self, view: View) -> str:
        at_stake = match_at_stake(view)[0]
        return self.viewer.say(N_("Worth for the match") if at_stake else self.measured)

    def house_rules(self) -> list[Rule]:
        return house.house_rules(self.game, self.viewer)

    def pages(self) -> dict[str, Page]:
        return pages.pages(self.game, self.viewer)

    def tips(self, picture: Picture, view: View | None) -> Iterable[tuple[str, str]]:
        return guide.tips(self.game, picture, view, self.viewer)

    def dealt(self, update: Update[View]) -> Picture:
        (deal,) = update.events
        assert isinstance(deal, events.Dealt)
        first, left = deal.first, int(update.view.hands_left[0])
        return Picture(first=first, hand=deal.hand, turn=first, before=deal.totals, hands_left=left)

    def own_beats(
        self, p: Picture, event: Event, turn: int, wait: float
    ) -> Iterator[Beat[Picture]]:
        return story.beats(p, event, turn, wait)

    def progress(self, p: Picture) -> tuple[int, int] | None:
        length = self.game.length
        return (length - p.hands_left + 1, length) if length else None

    def contract(self, p: Picture) -> Contract:
        return self.called(p, p.multiplier, table.who_called(p, self.viewer))

    def remark(self, p: Picture) -> tuple[int, str] | None:
        match p.news:
            case events.Pushed(seat):
                return seat, self.viewer.say("I push")
            case events.Called(seat, call):
                return seat, f"{call_name(self.viewer, call)}!"
            case Played(seat, announced=points) if points:
                return seat, self.viewer.say("Meld {points}", points=points)
            case events.StoeckShown(seat):
                return seat, self.viewer.say("Stöck!")
        return None

    def line(self, p: Picture, event: Event) -> tuple[int, str] | None:
        viewer = self.viewer
        match event:
            case events.Pushed(seat):
                return seat, viewer.says(seat, "You pushed", "{name} pushed")
            case events.Called(seat, call):
                who = viewer.says(seat, "You called", "{name} called")
                return seat, f"{who}: {call_name(viewer, call)}"
            case events.StoeckShown(seat):
                return seat, f"{viewer.name(seat)}: {viewer.say('Stöck!')} (+{STOECK_POINTS})"
        return None

    def move_name(self, move: int, picture: Picture) -> str:
        if move < FIRST_CALL:
            return card_name(self.viewer, move, picture.contract)
        return (
            self.viewer.say(table.TO_PUSH) if move == PUSH else call_name(self.viewer, CALLED[move])
        )

    def heading(self, picture: Picture) -> str:
        us, them = (picture.points(team) for team in teams(self.viewer))
        usual = N_("Your side takes the hand") if us > them else N_("The other side takes the hand")
        return self.verdict(picture) or self.viewer.say(N_("An even hand") if us == them else usual)

    def result(self, p: Picture) -> Result:
        return result.result(p, self.viewer, self.game)

    def recall(self, records: Sequence[Record]) -> None:
        super().recall(records)
        self._berg, half = NOBODY, self.game.target / 2
        for record, end in zip(records, self.earlier, strict=False):
            # Both may pass the mark in one hand, so its sums are gone through in their order.
            if end.totals.max() < half <= (end.totals + end.score).max():
                states = referee.positions(self.game, record)
                views = [self.game.view(state, np.zeros(1, int)) for state in states]
                told = (event for pair in pairwise(views) for event in events.events(*pair))
                sums = (event for event in told if isinstance(event, events.Scored))
                self._berg = slate.first_to(half, end.totals[0].tolist(), sums, end.multiplier[0])

    def halves(self, p: Picture) -> list[slate.Half]:
        """The viewer's team first."""
        now = slate.first_to(self.game.target / 2, p.before, p.scored, p.multiplier)
        berg = NOBODY if self.game.length else now if self._berg == NOBODY else self._berg
        marks, halves = {berg: slate.BERG, result.schneider(p, self.game): slate.SCHNEIDER}, []
        for team, name in teams(self.viewer).items():
            hands = [int(end.score[0, team]) for end in self.earlier]
            # A deal that is tried again comes with totals, but without the hands behind them.
            hands = [p.before[team] - sum(hands), *hands, (p.total(team) - p.before[team]) * p.over]
            mark = self.viewer.say(marks[team]) if team in marks else ""
            halves.append(slate.Half(name, p.total(team), slate.chalked(hands), mark))
        return halves

    def hands(self) -> list[slate.Listed]:
        """The match's earlier ones."""
        viewer = self.viewer
        return [
            slate.Listed(
                sign(viewer, KIND[end.call[0]]),
                f"{call_name(viewer, end.call[0])} ×{end.multiplier[0]}",
                viewer.name(int(end.caller[0])),
                end.score[0, list(teams(viewer))].tolist(),
            )
            for end in self.earlier
        ]
