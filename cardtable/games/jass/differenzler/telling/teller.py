"""This module has Differenzler's teller, through which the window and the pages present the game.

A teller turns events into the steps of an animation, and words what stands at the table. `p` is a
picture: the table as the viewer has been shown it so far. The base classes document the methods.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar

from cardtable.engine.game import Event
from cardtable.engine.match_rule import LENGTHS
from cardtable.engine.telling import Page, Rule, Tip, Turn, match_heading, within
from cardtable.games.jass.differenzler.game import Differenzler
from cardtable.games.jass.differenzler.rules import events
from cardtable.games.jass.differenzler.rules.moves import PREDICT
from cardtable.games.jass.differenzler.rules.state import View, dealer
from cardtable.games.jass.differenzler.telling import manual, sheet, story
from cardtable.games.jass.differenzler.telling.dial import Dial
from cardtable.games.jass.differenzler.telling.story import Picture
from cardtable.games.jass.telling.teller import Contract, JassTeller
from cardtable.games.jass.telling.words import contract_name, short_name, sign
from cardtable.language import N_


class DifferenzlerTeller(JassTeller[Differenzler, View, Picture]):
    """Presents Differenzler. `sheet` words the score sheet, and `dial` the predicting."""

    tagline = N_("Predict your points, all against all")
    rule_sets: ClassVar = {
        "secret": (
            N_("Secret"),
            N_("Trump by lot, and predictions hidden until the hand is over."),
        ),
        "open": (N_("Open"), N_("Everyone hears the predictions, and an exact hit scores −10.")),
    }
    opening, deciding = N_("Predictions"), N_("Thinking…")
    measured = N_("Expected difference, as a minus")
    own_beats = staticmethod(story.beats)

    def summary(self) -> str:
        return self.viewer.counted("{count} hand", "{count} hands", self.game.length)

    def house_rules(self) -> list[Rule]:
        def length(step: int) -> dict[str, Any]:
            return {"options": {"length": within(self.game.length + step, LENGTHS)}}

        return [Rule(self.viewer.say("Hands"), str(self.game.length), length)]

    def pages(self) -> dict[str, Page]:
        return manual.pages(self.game, self.viewer)

    def tips(self, picture: Picture, view: View | None) -> Iterable[Tip]:
        return manual.tips(picture, view, self.viewer)

    def turn(self, view: View, play: Callable[[int], object]) -> Turn[View]:
        return (Dial if view.legal[0, PREDICT] else Turn)(self, view, play)

    def sign(self, move: int) -> str:
        return "jass/pips/dial"

    def standing(self, totals: Sequence[int]) -> str:
        me = self.viewer.me
        rival = min(total for seat, total in enumerate(totals) if seat != me)
        mine, best = sheet.figure(totals[me]), sheet.figure(rival)
        return self.viewer.say("You {mine} · Best rival {rival}", mine=mine, rival=best)

    def first_picture(self, deal: events.Dealt, view: View) -> Picture:
        return Picture(
            first=deal.first,
            hand=deal.hand,
            turn=deal.first,
            call=deal.trump,
            shown=deal.shown,
            before=deal.totals,
            number=self.game.length - deal.hands_left + 1,
        )

    def progress(self, p: Picture) -> tuple[int, int]:
        return p.number, self.game.length

    def contract(self, p: Picture) -> Contract:
        viewer, source, figures = self.viewer, self.viewer.say("Drawn by lot"), []
        if p.shown is not None:
            card, seat = short_name(viewer, p.shown, p.contract), int(dealer(p.first))
            source = viewer.says(seat, "You showed: {card}", "{name} showed: {card}", card=card)
        if (mine := p.prediction(viewer.me)) is not None:
            names = map(viewer.say, sheet.LINES)
            values = [mine] if p.points_hidden else [mine, p.card_points(viewer.me)]
            figures = list(zip(names, values, strict=False))
        art, name = sign(viewer, p.call), contract_name(viewer, p.call)
        return Contract(viewer.say("Trump"), art, name, "", source, "", figures)

    def role(self, p: Picture, seat: int) -> str:
        points, taken = p.prediction(seat), p.card_points(seat)
        if points is None:
            return ""
        counting = p.playing and not p.points_hidden
        if points < 0:
            text = N_("Taken: {points}") if counting else N_("Has predicted")
            return self.viewer.say(text, points=taken)
        if not counting:
            return self.opening_name(PREDICT + points)
        return self.viewer.say("{part} of {whole}", part=taken, whole=points)

    def doing(self, p: Picture, seat: int) -> str:
        # In play, what each has taken matters more than who led.
        return self.role(p, seat) if p.playing else super().doing(p, seat)

    def remark(self, p: Picture) -> tuple[int, str] | None:
        if isinstance(p.news, events.Predicted) and not self.game.secret:
            return p.news.seat, f"{p.news.points}!"
        return None

    def log_line(self, p: Picture, event: Event) -> tuple[int, str] | None:
        if not isinstance(event, events.Predicted):
            return None
        viewer, seat, points = self.viewer, event.seat, p.prediction(event.seat) or 0
        if points < 0:
            return seat, viewer.say("{name} predicts in secret", name=viewer.names[seat])
        text = viewer.says(seat, "You predict {points}", "{name} predicts {points}", points=points)
        return seat, text

    def opening_name(self, move: int) -> str:
        return self.viewer.counted("{count} point", "{count} points", move - PREDICT)

    def heading(self, picture: Picture) -> str:
        viewer = self.viewer
        if picture.winners:
            return match_heading(viewer, picture.winners)
        miss = picture.card_points(viewer.me) - (picture.prediction(viewer.me) or 0)
        if miss > 0:
            return viewer.counted("{count} point too many", "{count} points too many", miss)
        if miss < 0:
            return viewer.counted("{count} point short", "{count} points short", -miss)
        return viewer.say("Spot on!")
