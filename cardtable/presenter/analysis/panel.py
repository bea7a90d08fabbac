"""This module words the panel beside the analysis board: the moves, their values and their reasons.

The values come from a `Ranking`, which is made from the view of the seat on turn. A seat whose
cards are unknown has none, and its calls are listed only so that one can be entered.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.coach import wording
from cardtable.coach.analyses.tasks import Ranking
from cardtable.engine.entry import Sheet
from cardtable.engine.telling import YOUR_TURN
from cardtable.engine.verdict import MoveValue, Verdict
from cardtable.presenter.analysis.reasons import Reasons
from cardtable.presenter.analysis.situation import Situation
from cardtable.presenter.lesson import Deduction

_HEADROOM = 1.08
"""The longest bar leaves this much of its track free."""


class Row(NamedTuple):
    """Describes one move. Until it has been valued, it has nothing but its name."""

    move: int
    name: str
    is_played: bool
    """This is true if the line goes on with this move."""
    is_best: bool = False
    """This is true for the best move, and for any that is equally good. `tag` says which."""
    tag: str = ""
    value: str = ""
    error: str = ""
    bar: tuple[float, float] | None = None
    """The bar runs from the first to the second share of its track. The first stands for 0."""
    reason: str = ""
    """This says in a few words what the move means, or what it loses."""


class Panel(NamedTuple):
    """Holds the panel from top to bottom. Its moves are those of `seat`, after `ply` moves."""

    label: str
    title: str
    text: str = ""
    deduction: Deduction | None = None
    """This is the coach's whole lesson, of which `text` has the conclusion."""
    measure: str = ""
    rows: Sequence[Row] = ()
    footnote: str = ""
    confirm: str = ""
    """In the opening a row is selected first, and a button with this label then makes its move."""
    selected: int | None = None
    """The title, the text and the button are about this move."""
    seat: int = 0
    ply: int = 0
    brief: str = ""
    """This names the best moves, for a screen on which the panel is out of sight."""
    sheet: Sheet | None = None


def _next_move(s: Situation, ply: int) -> int | None:
    return s.analysis.moves[ply] if ply < len(s.walk.positions) - 1 else None


def _listed(s: Situation, moves: Sequence[int], played: int | None, ranked: bool) -> list[int]:
    kept = {*(s.entry.listed(moves, ranked) if s.entry else moves), played}
    return [move for move in moves if move in kept]


def _unranked(s: Situation, ply: int, selected: int | None) -> Panel:
    """Return the panel of a position whose moves have no values, or none yet."""
    viewer, position, played = s.viewer, s.walk.positions[ply], _next_move(s, ply)
    label, turn = s.chapter_of(position)[1], position.turn
    if position.has_view:
        label += f" · {viewer.say(YOUR_TURN) if turn == s.seat else viewer.name(turn)}"
    moves = _listed(s, position.possible, played, ranked=False)
    rows = [Row(move, s.move_name(position, move), move == played) for move in moves]
    title = s.entry.question(turn) if s.entry and not position.has_view else viewer.say("Thinking…")
    selected = selected if selected in moves else None
    return Panel(label, title, rows=rows, selected=selected, seat=turn, ply=ply)


def _valued(reasons: Reasons, options: Sequence[MoveValue], played: int | None) -> list[Row]:
    """Return the moves' rows, with the best first."""
    s, leader = reasons.s, options[0]
    low, high = (_HEADROOM * end(0, *(each.value for each in options)) for end in (min, max))
    low, high = (0, 100) if s.game.wins_are_shares else (low, high if high > low else 1)
    tag = s.viewer.say("As good") if len(reasons.equals) > 1 else s.viewer.say("Best")
    rows = []
    for option in sorted(options, key=lambda each: each not in reasons.sure_wins):
        wins, is_best = option in reasons.sure_wins, option in reasons.equals
        row = Row(
            move=option.move,
            name=reasons.name(option),
            is_played=option.move == played,
            is_best=is_best,
            tag=tag * is_best,
            value=s.viewer.say("Win") if wins else wording.value_of(option, leader, s.game),
            error="" if wins else f"± {option.error:.0f}",
            bar=(-low / (high - low), 1 if wins else (option.value - low) / (high - low)),
            reason=reasons.in_short(option),
        )
        rows.append(row)
    return rows


def _subject(
    reasons: Reasons, options: Sequence[MoveValue], played: int | None, selected: int | None
) -> MoveValue:
    """Return the move to talk about: the selected one, or else the best.

    The one played comes between them, if it is faulty or as good as the best.
    """
    chosen = [each for each in options if each.move == selected]
    made = [each for each in options if each.move == played]
    telling = [each for each in made if each.faulty or each in reasons.equals]
    return (*chosen, *telling, reasons.best)[0]


def _ranked(
    s: Situation, ply: int, ranking: Ranking, verdict: Verdict, selected: int | None
) -> Panel:
    viewer, position, played = s.viewer, s.walk.positions[ply], _next_move(s, ply)
    moves = _listed(s, [each.move for each in verdict.options], played, ranked=True)
    options, best = [*map(verdict.option, moves)], verdict.best
    reasons = Reasons(s, position, ranking, options)
    subject = _subject(reasons, options, played, selected)
    text, steps = reasons.explanation(subject)
    source = (
        viewer.say("From {count} deals that fit the cards you have entered.", count=best.deals)
        if s.is_entered
        else viewer.says(
            position.turn,
            "From {count} deals that fit what you knew.",
            "From {count} deals that fit what {name} knew.",
            count=best.deals,
        )
    )
    confirm = viewer.say("Play on: {move}", move=reasons.name(subject))
    return _unranked(s, ply, selected)._replace(
        title=reasons.title,
        text=text,
        deduction=steps,
        measure=s.teller.measure_name(ranking.view),
        rows=_valued(reasons, options, played),
        footnote=source if ranking.done else f"{source} {viewer.say('Thinking…')}",
        confirm=confirm if reasons.opening and ply == s.ply else "",
        selected=subject.move,
        brief=reasons.brief,
    )


def panel(s: Situation, ranking: Ranking | None, selected: int | None) -> Panel:
    """Return the panel. `ranking` is that of the situation's `valued_ply`, if it has one."""
    viewer, position, ply = s.viewer, s.position, s.valued_ply
    if position is None:
        label = viewer.say("Your cards")
        if s.entry and len(s.hands[s.seat]) == s.entry.hand_size:
            return Panel(label, viewer.say("Not possible"), s.missing)
        return Panel(label, s.missing, viewer.say("Pick the cards you were dealt, or type them."))
    if position.turn < 0:
        sheet = s.entry.sheet(s.picture) if s.entry else None
        return Panel(viewer.say("The hand is over."), s.teller.heading(s.picture), sheet=sheet)
    if ply is None and s.is_opening(position):
        return _unranked(s, s.ply, selected)
    if ply is None or ranking is None:
        text = viewer.say("Enter the cards as they fell. Your own get their values here.")
        return Panel(s.chapter_of(position)[1], viewer.say("How did it go?"), text)
    if ranking.verdict:
        return _ranked(s, ply, ranking, ranking.verdict, selected)
    bare = _unranked(s, ply, selected)
    return bare._replace(title=viewer.say("The review was stopped.")) if ranking.failed else bare
