"""On this screen, a past hand is played again from any move. Nothing of it is stored."""

from collections.abc import Sequence

from cardtable.coach.hand import PastHand
from cardtable.engine.record import Record
from cardtable.games import game_of
from cardtable.language import _
from cardtable.tables.local import LocalTable
from cardtable.tables.match import Match
from cardtable.ui.app import App
from cardtable.ui.screens.common.consent import with_consent
from cardtable.ui.screens.table.local import LocalScene
from cardtable.ui.screens.table.result import DialogButton


def trial_table(hand: PastHand, ply: int) -> LocalTable:
    """Return a table at the hand after `ply` moves, with computers in the other seats."""
    match = Match.at(game_of(hand.record), hand.record, hand.number or 0).rewound(ply)
    table = LocalTable(hand.setup, match, None, hand.seat)
    table.names = list(hand.names)
    return table


def try_again(
    app: App, hand: PastHand, ply: int, stand_in: str | None = None, back: str = ""
) -> None:
    """Open the hand after `ply` moves, once the person has agreed to any bot in it."""
    with_consent(app, hand.setup, lambda: app.open(TrialScene(app, hand, ply, stand_in, back)))


class TrialScene(LocalScene):
    """Plays on from `ply`, and sets the result beside the real one."""

    def __init__(
        self, app: App, hand: PastHand, ply: int, stand_in: str | None = None, back: str = ""
    ) -> None:
        """A `stand_in` takes the person's seat. `back` names the way out, unless to a replay."""
        table = trial_table(hand, ply)
        table.levels[hand.seat] = stand_in
        super().__init__(app, table)
        self.hand, self.ply, self.stand_in, self.back = hand, ply, stand_in, back
        self.presenter.watching = stand_in is not None

    def caption(self) -> list[str]:
        what = _("Master plays your seat") if self.stand_in else _("Trying again")
        return [what, *super().caption()[:2], _("this does not count")]

    def note(self) -> str:
        real = self.game.score(Match.at(self.game, self.hand.record).states[-1])[0].tolist()
        return _("As played: {score}").format(score=self.teller.standing(real))

    def again(self) -> None:
        """Start over from the same ply."""
        self.close()
        self.app.open(TrialScene(self.app, self.hand, self.ply, self.stand_in, self.back))

    def offers(self, record: Record) -> Sequence[DialogButton]:
        back = DialogButton("done", self.back or _("Back to the replay"), self.close)
        return (
            [back] if self.stand_in else [DialogButton("again", _("Try again"), self.again), back]
        )
