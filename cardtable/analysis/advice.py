"""A player's moves for many records at once."""

from collections import defaultdict
from collections.abc import Sequence

from cardtable.engine import referee
from cardtable.engine.errors import BotError, CardtableError, RecordError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record
from cardtable.games import game_of, player_for
from cardtable.players.base import decide_all

NOBODY_ON_TURN = "the hand is over, so nobody is on turn"


def advise(
    records: Sequence[Record | CardtableError], name: str, seed: int | None
) -> list[str | CardtableError]:
    """For each, the move for the seat on turn or why there is none. A bot's failure is raised."""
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
        moves = decide_all(player_for(name, game), game.view(state, state.turn), seed)
    except BotError as error:
        raise error.at(records[indices[error.row]].to_json()) from None
    except CardtableError as error:
        return [error if index in indices else each for index, each in enumerate(answers)]
    for index, seat, move in zip(indices, state.turn.tolist(), moves, strict=True):
        answers[index] = game.move_names(seat)[move]
    return answers
