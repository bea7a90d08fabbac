"""The referee checks every deal and move that comes from outside against a game's rules.

A game's own `step` trusts its moves, for speed. A state is a batch with one row for each hand, a
record is a deal with its moves as text, and a ply is the number of moves made so far.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from cardtable.engine.batch import Array, Batch
from cardtable.engine.errors import CardtableError, IllegalMoveError, RecordError
from cardtable.engine.game import AnyGame, PartialPosition, StateT, TableGame
from cardtable.engine.record import Record
from cardtable.language import _


def _opening(game: AnyGame, record: Record) -> tuple[list[int], int, list[int]]:
    """Check the record's deal, and return one row of each argument of `game.start`."""
    if not 0 <= record.first < game.players:
        raise RecordError(f"'first' must be a seat from 0 to {game.players - 1}")
    return game.check_deal(record), record.first, game.match_rule.standing(record)


def start(game: TableGame[StateT, Any], record: Record) -> StateT:
    """Return the state of one row before the record's first move."""
    return game.start(*(np.array([part]) for part in _opening(game, record)))


def _refuse(game: AnyGame, state: Batch, row: int, move: int) -> IllegalMoveError:
    """Return the error that says why this move is illegal in that row."""
    if state.finished[row]:
        return IllegalMoveError(_("The hand is over."))
    if not 0 <= move < game.move_count:
        return IllegalMoveError(_("There is no such move."))
    alone = state.take([row])
    return IllegalMoveError(str(game.refusal(game.view(alone, alone.turn), int(move))))


def make_move(
    game: TableGame[StateT, Any], state: StateT, move: int, legal: Array | None = None
) -> StateT:
    """Return the next state of one row, or raise an error that names the broken rule.

    A caller that has the row's `legal` moves already may pass them.
    """
    legal = game.legal(state)[0] if legal is None else legal
    if not (0 <= move < game.move_count and legal[move]):
        raise _refuse(game, state, 0, move)
    return game.step(state, np.array([move]))


def _at_move(error: CardtableError, index: int, text: str) -> CardtableError:
    return type(error)(f"move {index + 1}, {text[:40]!r}: {error}")


def positions(game: TableGame[StateT, Any], record: Record) -> list[StateT]:
    """Replay a record, and return its states of one row: before the first move and after each."""
    states = [start(game, record)]
    for index, text in enumerate(record.moves):
        try:
            move = game.read_move(text, max(int(states[-1].turn[0]), 0))
            states.append(make_move(game, states[-1], move))
        except CardtableError as error:
            raise _at_move(error, index, text) from None
    return states


def partial_positions(game: AnyGame, record: Record) -> list[PartialPosition]:
    """Replay a partly known record, and return its positions: before the first move and after each.

    The error for a record that fits no deal names the first move that makes it so.
    """
    found = [game.partial_start(record)]
    for index, text in enumerate(record.moves):
        try:
            move = game.read_move(text, max(int(found[-1].state.turn[0]), 0))
            if found[-1].state.finished[0]:
                raise _refuse(game, found[-1].state, 0, move)
            if refused := found[-1].refusals([move]):
                raise IllegalMoveError(str(refused[move]))
        except CardtableError as error:
            raise _at_move(error, index, text) from None
        found.append(found[-1].after(move))
    return found


def possible_moves(game: AnyGame, position: PartialPosition) -> list[int]:
    """Return the moves that the seat on turn can make in some deal that fits the position."""
    refused = position.refusals(range(game.move_count))
    return [move for move in range(game.move_count) if move not in refused]


def require_known(game: AnyGame, record: Record, seat: int) -> None:
    """Raise a RecordError if the record doesn't tell the seat's own cards, and so not its view."""
    if seat in game.unknown_seats(record):
        raise RecordError(f"the cards of seat {seat} are unknown; list all nine in 'hands'")


def choices(game: AnyGame, states: Sequence[Batch], seat: int) -> list[int]:
    """Return the plies at which the seat chose among several moves, given a hand's `positions`."""
    return [
        ply
        for ply, state in enumerate(states[:-1])
        if state.turn[0] == seat and game.legal(state).sum() > 1
    ]


def replay(
    game: TableGame[StateT, Any],
    records: Sequence[Record],
    watch: Callable[[Array, Batch, Array], None] | None = None,
) -> tuple[list[tuple[Array, StateT]], dict[int, CardtableError]]:
    """Replay many records at once.

    Return the last states, in groups with their records' indices, and the refusals by index. Before
    each round of moves, `watch` gets the indices, their state and its legal moves.
    """
    refused: dict[int, CardtableError] = {}
    openings = {}
    for index, record in enumerate(records):
        try:
            openings[index] = _opening(game, record)
        except CardtableError as error:
            refused[index] = error
    if not openings:
        return [], refused

    indices = np.array(list(openings))
    state = game.start(*map(np.array, zip(*openings.values(), strict=True)))
    lengths = np.array([len(record.moves) for record in records])
    ends = []
    for ply in range(lengths.max() + 1):
        if (done := lengths[indices] == ply).any():
            ends.append((indices[done], state.take(done)))
            indices, state = indices[~done], state.take(~done)
        if not len(indices):
            break
        legal = game.legal(state)
        if watch:
            watch(indices, state, legal)
        moves = np.full(len(indices), -1)
        seats = state.turn.tolist()
        for row, index in enumerate(indices.tolist()):
            text = records[index].moves[ply]
            try:
                move = game.read_move(text, max(seats[row], 0))
                if not legal[row, move]:
                    raise _refuse(game, state, row, move)
                moves[row] = move
            except CardtableError as error:
                refused[index] = _at_move(error, ply, text)
        if not (kept := moves >= 0).all():
            indices, state, moves = indices[kept], state.take(kept), moves[kept]
        state = game.step(state, moves)
    return ends, refused


def match_winners(game: AnyGame, state: Batch) -> Array:
    """Flag the seats that have won the match, as [row, seat]."""
    return game.match_rule.winners(state)[:, list(game.sides)]
