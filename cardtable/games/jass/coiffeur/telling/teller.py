"""This module has Coiffeur's teller, through which the window and the pages present the game.

A teller turns events into the steps of an animation, and words what stands at the table. `p` is a
picture: the table as the viewer has been shown it so far. The base classes document the methods.
"""

from collections.abc import Callable, Iterable
from typing import ClassVar

from cardtable.engine.game import Event
from cardtable.engine.telling import Page, Tip, Turn
from cardtable.games.jass.calls import KINDS
from cardtable.games.jass.cards import MATCH_BONUS
from cardtable.games.jass.coiffeur.game import Coiffeur
from cardtable.games.jass.coiffeur.rules import events
from cardtable.games.jass.coiffeur.rules.moves import CALLED, PASS, ROW
from cardtable.games.jass.coiffeur.rules.state import OPEN, View
from cardtable.games.jass.coiffeur.telling import manual, story
from cardtable.games.jass.coiffeur.telling.choice import TO_PASS, RowChoice
from cardtable.games.jass.coiffeur.telling.story import Picture
from cardtable.games.jass.telling.story import called_by
from cardtable.games.jass.telling.teller import TOTAL, Contract, Result, TeamTeller
from cardtable.games.jass.telling.words import call_name, teams
from cardtable.language import N_


class CoiffeurTeller(TeamTeller[Coiffeur, View, Picture]):
    """Presents Coiffeur. `slate` words the score sheet, and `choice` the choice of a row."""

    tagline = N_("Every contract, each played once")
    rule_sets: ClassVar = {
        "eight": (N_("Eight rows"), N_("The four suits, Obenabe, Undenufe and two jokers.")),
        "ten": (N_("Ten rows"), N_("With Slalom and Guschti as well.")),
    }
    deciding = N_("Choosing…")
    own_beats, calls = staticmethod(story.beats), CALLED

    def summary(self) -> str:
        return self.viewer.counted("{count} hand", "{count} hands", 2 * len(self.game.rows))

    def turn(self, view: View, play: Callable[[int], object]) -> Turn[View]:
        return (RowChoice if view.legal[0, ROW >= 0].any() else Turn)(self, view, play)

    def pages(self) -> dict[str, Page]:
        return manual.pages(self.game, self.viewer)

    def tips(self, picture: Picture, view: View | None) -> Iterable[Tip]:
        return manual.tips(picture, view, self.viewer)

    def first_picture(self, deal: events.Dealt, view: View) -> Picture:
        turn, number = int(view.turn[0]), int((view.sheet != OPEN).sum()) + 1
        return Picture(first=deal.first, hand=deal.hand, turn=turn, sheet=deal.sheet, number=number)

    def progress(self, p: Picture) -> tuple[int, int]:
        return p.number, 2 * len(self.game.rows)

    def choice_name(self, row: int, call: int) -> str:
        """Name a call with its row's factor, such as "Roses ×2" or "Joker Roses ×7"."""
        joker = "" if self.game.rows[row] in KINDS else f"{self.viewer.say('Joker')} "
        return f"{joker}{call_name(self.viewer, call)} ×{row + 1}"

    def _who(self, p: Picture) -> str:
        if p.playing:
            return called_by(p, p.caller, self.viewer)
        return self.viewer.says(p.turn, "You choose", "{name} chooses")

    def contract(self, p: Picture) -> Contract:
        return self.contract_panel(p, p.row + 1, self._who(p))

    def role(self, p: Picture, seat: int) -> str:
        passed = seat in p.passed and not p.playing and seat != self.viewer.me
        return self.viewer.say("Passed") if passed else super().role(p, seat)

    def remark(self, p: Picture) -> tuple[int, str] | None:
        match p.news:
            case events.Passed(seat):
                return seat, self.viewer.say("I pass")
            case events.Chose(seat, row, call):
                return seat, f"{self.choice_name(row, call)}!"
        return None

    def log_line(self, p: Picture, event: Event) -> tuple[int, str] | None:
        match event:
            case events.Passed(seat):
                return seat, self.viewer.says(seat, "You passed", "{name} passed")
            case events.Chose(seat, row, call):
                choice = self.choice_name(row, call)
                return seat, self.viewer.say("{label}: {value}", label=self._who(p), value=choice)
        return None

    def opening_name(self, move: int) -> str:
        if move == PASS:
            return self.viewer.say(TO_PASS)
        return self.choice_name(ROW[move], CALLED[move])

    def heading(self, picture: Picture) -> str:
        team = picture.caller % 2
        ours = team == self.viewer.me % 2
        text = N_("Your side writes {points}") if ours else N_("The other side writes {points}")
        points = picture.sheet[team][picture.row]
        return self.special_heading(picture) or self.viewer.say(text, points=points)

    def result(self, p: Picture) -> Result:
        viewer, sides, chose = self.viewer, teams(self.viewer), p.caller % 2
        gained = [p.sheet[team][p.row] * (team == chose) for team in sides]
        points = [p.card_points(team, team + 2) for team in sides]
        sources = [(viewer.say("Card points, with 5 for the last trick"), points)]
        if p.tricks(chose) == 9:
            bonus = [MATCH_BONUS * (team == chose) for team in sides]
            sources.append((viewer.say("All nine tricks"), bonus))
        if any(unwritten := [-own * (e != chose) for e, own in zip(sides, points, strict=True)]):
            sources.append((viewer.say("Only the side that chose writes"), unwritten))
        totals = [p.total(team) for team in sides]
        early = p.winners and p.rows_left(0) + p.rows_left(1)
        before = [total - own for total, own in zip(totals, gained, strict=True)]
        return Result(
            sources,
            (viewer.say("This hand, ×{multiplier}", multiplier=p.row + 1), gained),
            (viewer.say("Before"), before),
            (viewer.say(TOTAL), totals),
            viewer.say("The rows that are left can’t change the winner.") if early else "",
        )
