"""This module has Love Letter's teller, through which the window and the pages present the game.

A teller turns events into beats, the steps of an animation, and words what stands at the table. A
picture is the table as the viewer has been shown it so far. `Teller` documents the methods.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar

from cardtable.engine import telling
from cardtable.engine.telling import Beat, Highlight, Page, Rule, Teller, Tip, Update
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.editions import TARGETS
from cardtable.games.loveletter.rules.events import Discarded, Played
from cardtable.games.loveletter.rules.view import View
from cardtable.games.loveletter.telling import guide, pages, story, table, words
from cardtable.games.loveletter.telling.choice import Choice
from cardtable.games.loveletter.telling.story import Picture
from cardtable.language import N_


class LoveLetterTeller(Teller[LoveLetter, View, Picture]):
    """Presents Love Letter. A client finds its other texts in `table`, `choice` and `result`."""

    tagline = N_("Bluff and deduction with a hand of one card")
    rule_sets: ClassVar = {
        "classic": (N_("Classic"), N_("The 16 cards of 2012, for two to four players.")),
        "2019": (
            N_("2019 edition"),
            N_("21 cards with Spy and Chancellor, for two to six players."),
        ),
    }
    preferences = (table.AIDS,)
    next_hand, measured = N_("Next round"), N_("Chance to win the round")

    def summary(self) -> str:
        return self.viewer.say("{count} players", count=self.game.players)

    def house_rules(self) -> list[Rule]:
        game, counts = self.game, self.game.edition.player_counts

        def players(step: int) -> dict[str, Any]:
            return {"players": telling.within(game.players + step, counts)}

        def target(step: int) -> dict[str, Any]:
            return {"options": {"target": telling.within(game.target + step, TARGETS)}}

        return [
            Rule(self.viewer.say("Players"), str(game.players), players),
            Rule(self.viewer.say("Tokens to win"), str(game.target), target),
        ]

    def pages(self) -> dict[str, Page]:
        return pages.pages(self.game, self.viewer)

    def standing(self, totals: Sequence[int]) -> str:
        me = self.viewer.me
        rival = max(tokens for seat, tokens in enumerate(totals) if seat != me)
        return self.viewer.say("You {mine} · Best rival {rival}", mine=totals[me], rival=rival)

    def beats(self, picture: Picture | None, update: Update[View]) -> list[Beat[Picture]]:
        return story.tell(picture, update, self.viewer.me)

    def caption(self, picture: Picture, number: int | None) -> str:
        viewer, target = self.viewer, self.game.target
        goal = viewer.counted("first to {count} token", "first to {count} tokens", target)
        return f"{viewer.say('round {number}', number=number)} · {goal}" if number else goal

    def chapter(self, picture: Picture) -> tuple[int, str]:
        return picture.turns, self.viewer.say("Turn {number}", number=picture.turns)

    def log(self, picture: Picture) -> list[tuple[int, str]]:
        return words.log(picture.log, self.viewer, secrets=True)

    def highlight(self, picture: Picture) -> Highlight | None:
        plays = [at for at, event in enumerate(picture.log) if isinstance(event, Played)]
        if not picture.on_stage or not plays:
            return None
        played, *after = picture.log[plays[-1] :]
        assert isinstance(played, Played)
        cards, note, viewer = [played.card], self.viewer.name(played.seat), self.viewer
        for event in after:
            if isinstance(event, Discarded) and event.seat in picture.out:
                note = viewer.says(event.seat, "You are out", "{name} is out")
                welcome = event.seat != viewer.me
                return Highlight(played.seat, [*cards, event.card], None, note, welcome)
        return Highlight(played.seat, cards, None, note, True)

    def move_name(self, move: int, picture: Picture) -> str:
        return words.move_name(move, self.viewer)

    def heading(self, picture: Picture) -> str:
        assert picture.ended
        if winners := [seat for seat, won in enumerate(picture.tokens) if won >= self.game.target]:
            return telling.match_heading(self.viewer, winners)
        return words.who_won(picture.ended.winners, self.viewer)

    def turn(self, view: View, play: Callable[[int], object]) -> Choice:
        return Choice(self, view, play)

    def tips(self, picture: Picture, view: View | None) -> Iterable[Tip]:
        return guide.tips(self.game, picture, view is not None, self.viewer)

    def shortcut(self, picture: Picture, view: View | None) -> str | None:
        out = self.viewer.me in picture.out and not picture.ended
        return self.viewer.say("Skip to the end") if out else None
