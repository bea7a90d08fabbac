"""This module carries the later cards of an entered hand over to a line that corrects a move."""

from collections import defaultdict
from collections.abc import Sequence

from cardtable.coach.analyses.positions import walk
from cardtable.coach.analyses.tree import Line
from cardtable.presenter.analysis.situation import Situation

_Turns = dict[tuple[int, bool], list[int]]
"""These are moves in their order, by the seat that made them and by whether they are calls."""


def _turns(s: Situation, moves: Sequence[int]) -> _Turns:
    assert s.deal
    turns: _Turns = defaultdict(list)
    for move, position in zip(moves, walk(s.deal, moves).positions[:-1], strict=False):
        turns[position.turn, s.is_opening(position)].append(move)
    return turns


def continued(s: Situation) -> Line:
    """Return the side line that is shown, followed by the main line's later moves.

    Each seat keeps its own cards in their order, since another seat may now take the trick. If it
    has now played a card that it played later before, the two change places. From a card that no
    longer fits, the rest is kept as it was, so that the board can name that card.
    """
    assert s.deal
    main, line = s.analysis.lines[0], [*s.analysis.moves]
    before, now = _turns(s, main), _turns(s, line)
    later: _Turns = {}
    for turn, moves in before.items():
        made, rest = now[turn], moves[len(now[turn]) :]
        displaced = [move for move in moves[: len(made)] if move not in made]
        later[turn] = [displaced.pop(0) if move in made and displaced else move for move in rest]
    while not (reached := walk(s.deal, line)).refusal:
        end = reached.positions[-1]
        if end.turn < 0 or not (moves := later.get((end.turn, s.is_opening(end)), [])):
            return tuple(line)
        line.append(moves.pop(0))
    if len(line) > len(s.analysis.moves):
        waiting = [move for moves in later.values() for move in moves]
        line += sorted(waiting, key=main.index)
    return tuple(line)
