"""The rules of a Coiffeur hand: which moves are legal, what a move does, and what a seat sees.

Each seat in turn passes or chooses an open row of its team's score sheet, which settles the
contract. If all pass, the first must choose. After nine tricks only the chooser's team scores: its
card points, with a bonus for all nine, times the row's factor.

All runs on batches: `rows` are hands of the batch, while `s.row` is the sheet's. `s` is a writable
copy of the state, and a hand of cards is a 36-bit mask.
"""

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.games.jass import tricks
from cardtable.games.jass.calls import OPENING
from cardtable.games.jass.cards import LAST_TRICK_BONUS, MATCH_BONUS, unpack
from cardtable.games.jass.coiffeur.rules.moves import CALLED, CHOICES, MOVE_NAMES, PASS, ROW, TURNED
from cardtable.games.jass.coiffeur.rules.state import OPEN, Public, State, View
from cardtable.games.jass.state import clear_trick, lay_card, seat_arrays

_MUST_OVERTRUMP = np.array(False)


def legal_moves(table: Public, hand: Array) -> Array:
    """Return the legal moves as [row, move], if the seat on turn holds `hand`."""
    choosing = table.contract < 0
    cards = tricks.legal_cards(hand, table.situation, _MUST_OVERTRUMP)
    legal = np.zeros((len(table), len(MOVE_NAMES)), bool)
    legal[:, :PASS] = unpack(np.where(choosing | table.finished, 0, cards))
    if choosing.any():
        column = table.sheet[np.arange(len(table)), table.turn & 1]
        offered = CHOICES[table.sheet.shape[2]]
        legal[:, offered] = (column[:, ROW[offered]] == OPEN) & choosing[:, None]
        legal[:, PASS] = choosing & (table.passes < table.asked)
    return legal


def step(state: State, moves: Array) -> State:
    """Return the state after one move in each row.

    It trusts them, and leaves finished rows alone.
    """
    s, live = state.draft(), ~state.finished
    if len(rows := np.flatnonzero(live & (moves == PASS))):
        s.passes[rows] += 1
        s.turn[rows] = (s.turn[rows] + 4 // s.asked[rows]) & 3
    if len(rows := np.flatnonzero(live & (moves > PASS))):
        call = CALLED[moves[rows]]
        s.chooser[rows], s.row[rows] = s.turn[rows], ROW[moves[rows]]
        s.contract[rows], s.turned[rows] = OPENING[call], TURNED[call]
        s.situation[rows] = tricks.empty_trick(OPENING[call])
    if len(rows := np.flatnonzero(live & (moves < PASS))):
        ruled_out = tricks.ruled_out(s.situation[rows], moves[rows], _MUST_OVERTRUMP)
        _finish_trick(s, rows[lay_card(s, s.hands, rows, moves[rows], ruled_out)])
    return s.freeze()


def _finish_trick(s: State, rows: Array) -> None:
    """Give a complete trick to its winner, and after the last one write the score on the sheet."""
    team, last = s.taker[rows] & 1, s.played_count[rows] == 36
    s.tricks[rows, team] += 1
    s.card_points[rows, team] += s.pot[rows] + LAST_TRICK_BONUS * last.astype(np.int16)
    clear_trick(s, rows)
    s.turn[over := rows[last]] = NOBODY
    team, row = s.chooser[over] & 1, s.row[over]
    points = s.card_points[over, team] + MATCH_BONUS * (s.tricks[over, team] == 9)
    s.score[over, team] = s.sheet[over, team, row] = points * (row + 1)


def seat_view(state: State, seats: Array) -> View:
    """Return the view of the given seat in each row, without the other seats' cards."""
    hand = state.hands[np.arange(len(state)), seats]
    own = seat_arrays(state, seats, hand, legal_moves(state, hand))
    return View(**state.part(Public), **own).freeze()
