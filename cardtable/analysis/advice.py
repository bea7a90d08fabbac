"""This module asks a computer player for its next move in many records, for `cardtable advise`.

A record is a deal with the moves made so far. Records under the same rules go as one batch.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from cardtable.analysis.check import Answer, answer_by_game
from cardtable.engine import referee
from cardtable.engine.errors import BotError, CardtableError, RecordError
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.record import Record
from cardtable.games import player_for
from cardtable.players.base import decide, seeded_rng
from cardtable.players.bots import is_bot
from cardtable.players.network import NetworkPlayer

NOBODY_ON_TURN = "the hand is over, so nobody is on turn"


def advise(records: Sequence[Record | CardtableError], name: str, seed: int | None) -> list[Answer]:
    """Return for each record the `move` of the seat on turn, or the reason why there is none."""
    return answer_by_game(records, partial(_advise, name, seed))


def _advise(name: str, seed: int | None, game: AnyGame, records: list[Record]) -> dict[int, Answer]:
    ends, refused = referee.replay(game, records)
    answers: dict[int, Answer] = {
        index: refused.get(index, RecordError(NOBODY_ON_TURN)) for index in range(len(records))
    }
    unfinished = []
    for some, end in ends:
        is_asked = ~end.finished
        for row in is_asked.nonzero()[0]:
            try:
                referee.require_known(game, records[some[row]], int(end.turn[row]))
            except RecordError as error:
                answers[int(some[row])], is_asked[row] = error, False
        unfinished.append((some[is_asked], end.take(is_asked)))
    if not (indices := [int(index) for some, _end in unfinished for index in some]):
        return answers
    state = type(unfinished[0][1]).joined([end for _some, end in unfinished])
    try:
        moves = _decide_each(name, game, game.view(state, state.turn), seed)
    except CardtableError as error:
        return answers | dict.fromkeys(indices, error)
    for index, seat, move in zip(indices, state.turn.tolist(), moves, strict=True):
        if isinstance(move, BotError):
            answers[index] = move.at(records[index].to_json())
        else:
            answers[index] = {"move": game.move_names(seat)[move]}
    return answers


def _decide_each(
    name: str, game: AnyGame, view: SeatView, seed: int | None
) -> list[int | BotError]:
    """Return what `decide` gives for each row alone, so that no row depends on another."""
    player = player_for(name, game)
    if isinstance(player, NetworkPlayer) and player.network.samples and seed is not None:
        logits = player.network.logits(view)
        rngs = (seeded_rng(seed, view.take([row])) for row in range(len(view)))
        return [player.select(logits[[row]], rng)[0] for row, rng in enumerate(rngs)]
    # One batch is far quicker, but its rows would share a seed's numbers, or a bot's failure.
    if isinstance(player, NetworkPlayer) or (seed is None and not is_bot(name)):
        return list(player.choose(view, np.random.default_rng()))
    moves: list[int | BotError] = []
    for row in range(len(view)):
        try:
            moves.append(decide(player, view.take([row]), seed))
        except BotError as error:
            moves.append(error)
    return moves
