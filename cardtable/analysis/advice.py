"""A player's moves for many records at once."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from cardtable.engine import referee
from cardtable.engine.errors import BotError, CardtableError, RecordError
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.record import Record
from cardtable.games import game_of, player_for
from cardtable.players.base import decide, generator
from cardtable.players.bots import is_bot
from cardtable.players.network import NetworkPlayer

NOBODY_ON_TURN = "the hand is over, so nobody is on turn"


def advise(
    records: Sequence[Record | CardtableError], name: str, seed: int | None
) -> list[str | CardtableError]:
    """Return for each record the move for the seat on turn, or the reason why there is none."""
    answers: dict[int, str | CardtableError] = {}
    tables: dict[AnyGame, dict[int, Record]] = defaultdict(dict)
    for index, record in enumerate(records):
        try:
            if isinstance(record, CardtableError):
                raise record
            tables[game_of(record)][index] = record
        except CardtableError as error:
            answers[index] = error
    for game, own in tables.items():
        answers |= zip(own, _advise(game, [*own.values()], name, seed), strict=True)
    return [answers[index] for index in range(len(records))]


def _advise(
    game: AnyGame, records: Sequence[Record], name: str, seed: int | None
) -> list[str | CardtableError]:
    ends, refused = referee.replay(game, records)
    answers: list[str | CardtableError] = [
        refused.get(index, RecordError(NOBODY_ON_TURN)) for index in range(len(records))
    ]
    open_ = [(indices[~end.finished], end.take(~end.finished)) for indices, end in ends]
    if not (indices := [int(index) for some, _end in open_ for index in some]):
        return answers
    state = type(open_[0][1]).joined([end for _some, end in open_])
    try:
        moves = _decide_each(name, game, game.view(state, state.turn), seed)
    except CardtableError as error:
        return [error if index in indices else each for index, each in enumerate(answers)]
    for index, seat, move in zip(indices, state.turn.tolist(), moves, strict=True):
        if isinstance(move, BotError):
            answers[index] = move.at(records[index].to_json())
        else:
            answers[index] = game.move_names(seat)[move]
    return answers


def _decide_each(
    name: str, game: AnyGame, view: SeatView, seed: int | None
) -> list[int | BotError]:
    """Return what `decide` gives for each row alone, so that no row depends on another."""
    player = player_for(name, game)
    if isinstance(player, NetworkPlayer) and player.network.samples and seed is not None:
        logits = player.network.logits(view)
        generators = (generator(seed, view.take([row])) for row in range(len(view)))
        return [player.select(logits[[row]], rng)[0] for row, rng in enumerate(generators)]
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
