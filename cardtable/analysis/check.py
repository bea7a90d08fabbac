"""Replaying files of records under the rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from cardtable.engine import referee
from cardtable.engine.batch import Array, Batch
from cardtable.engine.errors import CardtableError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record
from cardtable.games import game_of

Answer = dict[str, Any] | CardtableError


def check(records: Sequence[Record | CardtableError]) -> list[Answer]:
    """For each record, in order: how it stands, or why it is refused."""
    verdicts: dict[int, Answer] = {}
    groups: dict[AnyGame, dict[int, Record]] = defaultdict(dict)
    for index, record in enumerate(records):
        if isinstance(record, CardtableError):
            verdicts[index] = record
            continue
        try:
            groups[game_of(record)][index] = record
        except CardtableError as error:
            verdicts[index] = error
    for game, group in groups.items():
        indices = list(group)
        verdicts |= {indices[row]: verdict for row, verdict in _check(game, list(group.values()))}
    return [verdicts[index] for index in range(len(records))]


def _check(game: AnyGame, records: list[Record]) -> Iterator[tuple[int, Answer]]:
    names = np.array([game.move_names(seat) for seat in range(game.players)], object)
    legal_lists: list[list[list[str]]] = [[] for _ in records]

    def note_legal(indices: Array, state: Batch, legal: Array) -> None:
        rows, moves = legal.nonzero()
        words, start = names[state.turn[rows], moves].tolist(), 0
        for index, end in zip(indices.tolist(), legal.sum(1).cumsum().tolist(), strict=True):
            legal_lists[index].append(words[start:end])
            start = end

    ends, refused = referee.replay(game, records, note_legal)
    yield from refused.items()
    for indices, state in ends:
        scores, winners = game.score(state).tolist(), referee.match_winners(game, state)
        finished = state.finished.tolist()
        for row, (index, outcome) in enumerate(zip(indices, game.outcome(state), strict=True)):
            common = {
                "finished": finished[row],
                "legal": legal_lists[index],
                "score": scores[row],
                "match_winners": winners[row].nonzero()[0].tolist(),
            }
            yield index, common | outcome
