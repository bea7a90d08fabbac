"""This module has Schieber's teller, through which the window and the pages present the game.

A teller turns events into the steps of an animation, and words what stands at the table. `p` is a
picture: the table as the viewer has been shown it so far. The base classes document the methods.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from cardtable.engine.game import Event
from cardtable.engine.telling import Page, Rule, Tip
from cardtable.games.jass.cards import STOECK_POINTS
from cardtable.games.jass.events import Played
from cardtable.games.jass.partnership.moves import CALLED, PUSH
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.computer.match_equity import match_at_stake
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules import events
from cardtable.games.jass.schieber.telling import guide, house, pages, result, story, table
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.telling.story import called_by
from cardtable.games.jass.telling.teller import Contract, Result, TeamTeller
from cardtable.games.jass.telling.words import call_name, teams
from cardtable.language import N_


class SchieberTeller(TeamTeller[Schieber, View, Picture]):
    """Presents Schieber and its French-Swiss form Chibre. `table` words the calls and melds."""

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
    defaults_by_language: ClassVar = {"de": "schieber"}
    own_beats, calls = staticmethod(story.beats), CALLED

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

    def tips(self, picture: Picture, view: View | None) -> Iterable[Tip]:
        return guide.tips(self.game, picture, view, self.viewer)

    def without_aids(self, picture: Picture, hide_all: bool = False) -> Picture:
        picture = super().without_aids(picture, hide_all)
        return replace(picture, scored=()) if picture.points_hidden else picture

    def first_picture(self, deal: events.Dealt, view: View) -> Picture:
        first, left = deal.first, int(view.hands_left[0])
        return Picture(first=first, hand=deal.hand, turn=first, before=deal.totals, hands_left=left)

    def progress(self, p: Picture) -> tuple[int, int] | None:
        length = self.game.length
        return (length - p.hands_left + 1, length) if length else None

    def contract(self, p: Picture) -> Contract:
        return self.contract_panel(p, p.multiplier, table.who_called(p, self.viewer))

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

    def log_line(self, p: Picture, event: Event) -> tuple[int, str] | None:
        viewer = self.viewer
        match event:
            case events.Pushed(seat):
                return seat, table.pushed_by(p, viewer)
            case events.Called(seat, call):
                who = called_by(p, seat, viewer)
                return seat, viewer.say(
                    "{label}: {value}", label=who, value=call_name(viewer, call)
                )
            case events.StoeckShown(seat):
                shown = f"{viewer.say('Stöck!')} (+{STOECK_POINTS})"
                return seat, viewer.say("{label}: {value}", label=viewer.name(seat), value=shown)
        return None

    def opening_name(self, move: int) -> str:
        viewer = self.viewer
        return viewer.say(table.TO_PUSH) if move == PUSH else call_name(viewer, CALLED[move])

    def heading(self, picture: Picture) -> str:
        us, them = (picture.points(team) for team in teams(self.viewer))
        usual = N_("Your side takes the hand") if us > them else N_("The other side takes the hand")
        text = N_("An even hand") if us == them else usual
        return self.special_heading(picture) or self.viewer.say(text)

    def result(self, p: Picture) -> Result:
        return result.result(p, self.viewer, self.game)
