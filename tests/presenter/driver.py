"""A presenter at a local table, with a clock that the test turns."""

from cardtable.games import teller_of
from cardtable.presenter.table import TablePresenter
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from tests.support import viewer


class Driver(TablePresenter):
    def __init__(self, match, store=None, online=False, **person):
        setup = Setup.of(match.game).changed(level="easy", seed=1)
        table = (
            LocalTable.new(setup, store, match.record) if store else LocalTable(setup, match, None)
        )
        teller = teller_of(match.game, viewer())
        teller.viewer.names = table.names
        vars(teller.viewer.person).update(person)
        self.now, self.sounds = 1.0, []
        super().__init__(table, teller, self.now, online)

    def wait(self, seconds=0.0):
        self.now += seconds
        changes = self.advance(self.now)
        self.sounds += changes.sounds
        return changes

    def until(self, condition, step=3.0):
        for _ in range(2000):
            if condition():
                return self
            self.wait(step)
        raise AssertionError("still waiting")

    def to_my_turn(self):
        """Advance to the person's turn, or to the result."""
        return self.until(lambda: self.turn or self.result)

    def play(self, name):
        self.turn.play(self.table.game.read_move(name, 0))

    def play_hand(self):
        while self.to_my_turn().turn:
            self.turn.play(int(self.view.legal.argmax()))
        return self
