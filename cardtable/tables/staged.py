"""This module runs the table of a course's step, whose other seats follow the stage's script."""

from cardtable.engine.course import LEARNER, Stage
from cardtable.engine.game import SeatView
from cardtable.engine.telling import Update
from cardtable.games import game_of
from cardtable.tables.local import local_names
from cardtable.tables.match import Match


class StagedTable:
    """Implements `Table` for a staged position. Nothing of it is stored."""

    seat = LEARNER

    def __init__(self, stage: Stage) -> None:
        self.stage, self.game = stage, game_of(stage.record)
        self.names = local_names(self.game.players)
        self.notices: list[str] = []
        self.match = match = Match.at(self.game, stage.record)
        unwatched = match.ply - stage.watched
        self._unread = match.rewound(unwatched).updates(LEARNER, past=True)
        self._unread += match.updates(LEARNER, unwatched + 1)

    def poll(self) -> list[Update[SeatView]]:
        updates, self._unread = self._unread, []
        return updates

    def submit(self, move: int) -> None:
        match = self.match.after(move)
        while not match.hand_over:
            if (reply := self.stage.reply(match.view(match.turn))) is None:
                break
            match = match.after(reply)
        self._unread += match.updates(LEARNER, self.match.ply + 1)
        self.match = match

    def go_on(self) -> None:
        """Do nothing, since a step has no next hand."""

    def close(self) -> None:
        """Do nothing, since no computer runs."""
