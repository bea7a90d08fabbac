"""This module replays records under the rules, for `cardtable check` and `cardtable replay`.

A record is a deal with the moves made so far. Records under the same rules go as one batch.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from cardtable.engine import referee
from cardtable.engine.batch import Array, Batch
from cardtable.engine.errors import CardtableError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record
from cardtable.games import game_of

Answer = dict[str, Any] | CardtableError
"""This is what a command says of one record: the fields of its JSON reply, or why it is refused."""


def answer_by_game(
    records: Sequence[Record | CardtableError],
    answer: Callable[[AnyGame, list[Record]], Mapping[int, Answer]],
) -> list[Answer]:
    """Return an answer for each record, in order. An error in place of a record is its own answer.

    `answer` is called once for each game and set of rules. It gets all records of that kind, and
    returns their answers by their index in that list.
    """
    answers: dict[int, Answer] = {}
    groups: dict[AnyGame, dict[int, Record]] = defaultdict(dict)
    for index, record in enumerate(records):
        if isinstance(record, CardtableError):
            answers[index] = record
            continue
        try:
            groups[game_of(record)][index] = record
        except CardtableError as error:
            answers[index] = error
    for game, group in groups.items():
        found = answer(game, list(group.values()))
        answers |= {index: found[row] for row, index in enumerate(group)}
    return [answers[index] for index in range(len(records))]


def check(records: Sequence[Record | CardtableError]) -> list[Answer]:
    """Return for each record its legal moves at each turn and its result, or why it is refused."""
    return answer_by_game(records, _check)


def _possible_lists(game: AnyGame, record: Record, legal: list[list[str]]) -> list[list[str]]:
    """Return a partly known record's legal moves, with all that an unknown seat might have made."""
    unknown, lists = game.unknown_seats(record), []
    for position, moves in zip(referee.partial_positions(game, record), legal, strict=False):
        if (seat := int(position.state.turn[0])) in unknown:
            lists.append([game.move_names(seat)[m] for m in referee.possible_moves(game, position)])
        else:
            lists.append(moves)
    return lists


def _check(game: AnyGame, records: list[Record]) -> dict[int, Answer]:
    names = np.array([game.move_names(seat) for seat in range(game.players)], object)
    legal_lists: list[list[list[str]]] = [[] for _ in records]

    def note_legal(indices: Array, state: Batch, legal: Array) -> None:
        rows, moves = legal.nonzero()
        words, start = names[state.turn[rows], moves].tolist(), 0
        for index, end in zip(indices.tolist(), legal.sum(1).cumsum().tolist(), strict=True):
            legal_lists[index].append(words[start:end])
            start = end

    ends, refused = referee.replay(game, records, note_legal)
    for index, record in enumerate(records):
        if record.unknown_seats and index not in refused:
            legal_lists[index] = _possible_lists(game, record, legal_lists[index])
    answers: dict[int, Answer] = dict(refused)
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
            answers[index] = common | outcome
    return answers
