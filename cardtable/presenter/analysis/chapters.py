"""This module lists an analysis's lines of play, a chapter at a time: a trick, or a turn.

The main line is listed whole. A side line follows the chapter in which it leaves the main one, and
has only its first chapter unless it is the line that is shown.
"""

from itertools import groupby
from typing import NamedTuple

from cardtable.coach.analyses.positions import Position, walk
from cardtable.coach.analyses.tree import shared
from cardtable.engine.telling import YOUR_TURN, Highlight
from cardtable.presenter.analysis.situation import Situation


class Mark(NamedTuple):
    """Describes one move in the list. `ply` counts the line's moves before it."""

    ply: int
    move: int
    text: str
    """This says who made the move, and names it."""
    wins: bool
    is_next: bool
    """This is true if the board shows the position just before it."""


class Chapter(NamedTuple):
    """Describes a trick or a turn of one line."""

    line: int
    ply: int
    """The board goes here when the chapter as a whole is chosen."""
    title: str
    note: str
    welcome: bool
    """This is false if the note is bad news for the person."""
    marks: list[Mark]
    has_cards: bool
    """This is true if its moves are cards, which are shown as pictures and not as texts."""
    is_shown: bool
    awaits: bool
    """This is true if the board waits here for the line's next move."""


def _highlight(s: Situation, end: Position) -> Highlight | None:
    found = (s.teller.highlight(beat.picture) for beat in end.beats(s.seat))
    return next(filter(None, found), None) if s.entry else None


def _of_line(s: Situation, line: int) -> list[tuple[int, Chapter]]:
    """Return the chapters that the list has of one line, each with its number."""
    assert s.deal
    analysis, viewer, is_shown = s.analysis, s.viewer, line == s.analysis.line
    moves, fork = analysis.lines[line], analysis.closest(line)[1]
    start = shared(moves, analysis.lines[0]) if line and is_shown else fork
    is_whole = is_shown or not line
    positions = walk(s.deal, moves if is_whole else moves[: fork + s.game.players]).positions
    made = len(positions) - 1
    awaits = is_shown and s.ply == made and positions[-1].turn >= 0
    chapters: list[tuple[int, Chapter]] = []
    chapter_at = lambda ply: s.chapter_of(positions[ply])
    for (number, title), group in groupby(range(made + awaits), chapter_at):
        if (plies := list(group))[-1] < start:
            continue
        waits_here, marks = plies[-1] == made, []
        highlight = None if waits_here else _highlight(s, positions[plies[-1] + 1])
        for ply in (ply for ply in plies if ply < made):
            at, move = positions[ply], moves[ply]
            text = f"{viewer.name(at.turn)}: {s.move_name(at, move)}"
            wins = highlight is not None and highlight.raised == move
            marks.append(Mark(ply, move, text, wins, is_shown and ply == s.ply))
        note = highlight.note if highlight else ""
        if waits_here:
            turn = positions[-1].turn
            note = viewer.say(YOUR_TURN) if turn == s.seat else viewer.name(turn)
        chapter = Chapter(
            line=line,
            ply=made if waits_here else max(plies[0], start + bool(line)),
            title=viewer.say("Side line") if line and not chapters else title,
            note=note,
            welcome=highlight is None or highlight.welcome,
            marks=marks,
            has_cards=s.entry is not None and number > 0,
            is_shown=is_shown and min(s.ply, made + awaits - 1) in plies,
            awaits=waits_here,
        )
        chapters.append((number, chapter))
    if line and not chapters:  # it has become impossible before it leaves the others
        note = viewer.say("Not possible")
        stub = Chapter(line, made, viewer.say("Side line"), note, False, [], False, is_shown, False)
        chapters.append((s.chapter_of(positions[-1])[0], stub))
    return chapters if is_whole else chapters[:1]


def chapters(s: Situation) -> list[Chapter]:
    """Return the list from top to bottom. It is empty while there is no deal."""
    if not s.deal:
        return []
    placed = [(number, 0, chapter) for number, chapter in _of_line(s, 0)]
    for line in range(1, len(s.analysis.lines)):
        own = _of_line(s, line)
        placed += [(own[0][0], line, chapter) for _number, chapter in own]
    return [chapter for *_place, chapter in sorted(placed, key=lambda each: each[:2])]
