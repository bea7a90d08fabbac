"""This module runs a match on this machine, for one person with computers in the other seats.

It implements `Table`, which a screen polls for updates. Each move is stored before it is shown. A
ply is a position in a hand, counted by the moves made before it.
"""

import logging
from concurrent.futures import Future
from dataclasses import replace
from datetime import date

from cardtable.engine.errors import BotError, IllegalMoveError, SetupError
from cardtable.engine.game import SeatView
from cardtable.engine.record import Record
from cardtable.engine.telling import EarlierHands, Update
from cardtable.games import player_for
from cardtable.language import _
from cardtable.players.bots import is_trusted
from cardtable.storage.rows import StoredHand
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store, WriteConflictError
from cardtable.tables.computers import Computers
from cardtable.tables.match import COMPUTER_NAMES, Match


def local_names(players: int, seat: int = 0) -> list[str]:
    """Return the names by seat. The person's own is empty, since screens say "you"."""
    names = ["", *COMPUTER_NAMES[: players - 1]]
    return [names[(other - seat) % players] for other in range(players)]


class LocalTable:
    """Runs a match against computers. Without a store, it plays a trial that is not saved."""

    def __init__(self, setup: Setup, match: Match, store: Store | None, seat: int = 0) -> None:
        self.setup, self.store, self.seat = setup, store, seat
        self.game = match.game
        self.names = local_names(self.game.players, seat)
        mine = self.game.sides[seat]
        self.levels: list[str | None] = [
            setup.partner or setup.level if side == mine else setup.level
            for side in self.game.sides
        ]
        self.levels[seat] = None
        for level in filter(None, self.levels):
            if not is_trusted(level):
                raise SetupError(f"the bot {level} runs only once you have agreed to that")
            # A bad network file fails now, before anything is stored.
            player_for(level, setup.make_game())
        self.notices: list[str] = []
        self.failure: BotError | None = None
        """This is the bot's error that has stopped the table for good, if any."""
        self.assisted = False
        self.day: date | None = None
        self.hand_id: int | None = None
        self._computers = Computers()
        self._pending_move: Future[int] | None = None
        self.match_id: int | None = None
        self._saved: Record | None = None
        self._choices: tuple[Match | None, list[int]] = None, []
        self._reset_to(match, past=match.ply > 0)

    @classmethod
    def new(
        cls, setup: Setup, store: Store, deal: Record | None = None, day: date | None = None
    ) -> "LocalTable":
        """Begin and store a match. A `deal` is its first hand, and a `day` makes it a daily one."""
        game = setup.make_game()
        match = Match.at(game, deal) if deal else Match.new(game, setup.seed)
        table = cls(setup.changed(game=game.name, rules=game.rule_set), match, store)
        table.day = day
        table._save(match)
        return table

    @classmethod
    def resume(cls, hand: StoredHand, store: Store) -> "LocalTable":
        """Go on with a stored match from its latest hand."""
        setup = hand.match.setup
        table = cls(setup, Match.at(setup.make_game(), hand.record, hand.number), store)
        table._adopt(hand)
        return table

    def _adopt(self, hand: StoredHand) -> None:
        self.match_id, self._saved, self.hand_id = hand.match.id, hand.record, hand.id
        self.assisted, self.day = hand.assisted, hand.match.day

    def _reset_to(self, match: Match, past: bool) -> None:
        """Make that the table's match, and queue its hand's updates from the deal on."""
        self.match, self._pending_move = match, None
        self._unread = match.updates(self.seat, past=past)

    def _save(self, match: Match) -> bool:
        """Store the match, and return whether that worked.

        If another window has played on in it, nothing is stored, and the table goes to where that
        window is.
        """
        if self.store is None:
            return True
        if self.match_id is None:
            self.match_id = self.store.add_match(self.setup, self.seat, self.names, day=self.day)
        try:
            snapshot = match.progress(self.seat, self.assisted)
            self.hand_id = self.store.save_hand(self.match_id, snapshot, self._saved)
        except WriteConflictError as error:
            if (latest := self.store.latest_hand_of(self.match_id)) is None:
                self.match_id = self._saved = None  # it was damaged, and has been set aside
                return self._save(match)
            self._adopt(latest)
            self._reset_to(Match.at(self.game, latest.record, latest.number), past=True)
            self.notices.append(f"{error} {_('This is where it stands now.')}")
            return False
        self._saved = match.record
        return True

    def _play(self, move: int) -> None:
        if self._save(match := self.match.after(move)):
            self.match = match
            self._unread += match.updates(self.seat, match.ply)

    def poll(self) -> list[Update[SeatView]]:
        if not (self.match.hand_over or self.failure) and (level := self.levels[self.match.turn]):
            if self._pending_move is None:
                view = self.match.view(self.match.turn)
                self._pending_move = self._computers.ask(level, self.setup, view)
            if self._pending_move.done():
                decision, self._pending_move = self._pending_move, None
                try:
                    self._play(decision.result())
                except BotError as error:
                    self.failure = error
                    logging.error("%s", error.at(self.match.record.to_json()))
        updates, self._unread = self._unread, []
        return [each if each.ply else self._with_earlier_hands(each) for each in updates]

    def _with_earlier_hands(self, deal: Update[SeatView]) -> Update[SeatView]:
        records = self.store.records_before(self.match_id, deal.number) if self.store else []
        names = [self.names] * len(records)
        return replace(deal, earlier=EarlierHands(self.game, self.seat, records, names))

    def submit(self, move: int) -> None:
        if not self.match.hand_over and self.match.turn != self.seat:
            raise IllegalMoveError(_("It is not your turn."))
        self._play(move)

    def go_on(self) -> None:
        if not self.match.hand_over:
            return
        if self.match.winners:
            if self.setup.seed is not None:
                self.setup = self.setup.changed(seed=self.setup.seed + 1)
            match, self.match_id = Match.new(self.game, self.setup.seed), None
        else:
            match = self.match.next_hand(self.setup.seed)
        self.assisted, self._saved, self.hand_id = False, None, None
        if self._save(match):
            self._reset_to(match, past=False)

    def mark_assisted(self) -> None:
        """Note for good that the person had help in this hand."""
        self.assisted = True
        self._save(self.match)

    @property
    def choices(self) -> list[int]:
        """Return the plies at which the person had a choice, and to which they can go back."""
        if self._choices[0] is not self.match:
            self._choices = self.match, self.match.choices(self.seat)
        return self._choices[1]

    def take_back(self) -> None:
        """Go back to the person's last choice in this hand, which then counts as assisted."""
        if choices := self.choices:
            self._reset_to(self.match.rewound(choices[-1]), past=True)
            self.mark_assisted()

    def close(self) -> None:
        self._computers.close()
        self._pending_move = None
