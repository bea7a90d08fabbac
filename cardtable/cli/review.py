"""This module has the command `cardtable review`, which grades one seat's moves in each record.

`coach.review` evaluates the moves in worker processes; here they are printed as text or JSON.
"""

from typing import Annotated, Any

import typer

from cardtable.analysis.check import Answer
from cardtable.cli.arguments import File, Json, Seed
from cardtable.cli.records import print_answers
from cardtable.coach.lessons import first_tellings, lesson_of, neutral_viewer, plain
from cardtable.coach.review import Review
from cardtable.engine import referee
from cardtable.engine.errors import CardtableError
from cardtable.engine.lesson import Lesson
from cardtable.engine.record import Record
from cardtable.engine.viewer import Viewer
from cardtable.workers import Workers


def _in_words(reply: dict[str, Any]) -> str:
    count = len(reply["decisions"])
    lines = [f"{count} decision{'s' * (count != 1)}"]
    for each in reply["decisions"]:
        grade = next((word for word in ("unclear", "dubious") if each[word]), each["grade"])
        line = f"  move {each['index'] + 1:2}  {each['played']:22} {grade}"
        if grade == "dubious":
            line += f": it gives away a chance that {each['best']} keeps."
        elif grade != "good":
            line += f": {each['best']} was better by {each['loss']:.1f} ± {each['error']:.1f}."
        lines.append(f"{line} {each['lesson'] or ''}".rstrip())
    return "\n".join(lines)


def _decisions(hand: Review, seat: int, as_json: bool) -> list[dict[str, Any]]:
    """Return each decision's fields. In plain text, a repeated lesson points to the first."""
    viewer = neutral_viewer(hand.game, seat)
    lessons = {
        ply: found
        for ply, verdict in hand.verdicts.items()
        if (found := lesson_of(hand.game, hand.decisions[ply][0], verdict))
    }
    decisions = {ply: _decision(hand, viewer, ply, lessons.get(ply)) for ply in hand.verdicts}
    for ply, first in first_tellings(lessons, viewer).items():
        if first != ply and not as_json:
            decisions[ply]["lesson"] = f"The lesson is that of move {first + 1}."
    return list(decisions.values())


def _decision(hand: Review, viewer: Viewer, ply: int, taught: Lesson | None) -> dict[str, Any]:
    """Return the JSON fields for the move at that ply, which is its index in the record."""
    verdict, names = hand.verdicts[ply], hand.game.move_names(viewer.me)
    return {
        "index": ply,
        "played": names[verdict.chosen.move],
        "best": names[verdict.best.move],
        "loss": verdict.chosen.loss,
        "error": verdict.chosen.loss_error,
        "grade": verdict.chosen.grade,
        "unclear": verdict.chosen.unclear,
        "dubious": verdict.chosen.dubious,
        "why": taught and plain(viewer, taught.reason),
        "idea": taught and taught.idea and taught.idea.name,
        "lesson": taught and taught.text(viewer),
        "steps": [
            {"text": plain(viewer, step.text), "moves": [*map(int, step.moves)]}
            for step in (taught.steps if taught else ())
        ],
        "options": [
            {"move": names[each.move], "value": each.value, "error": each.error}
            for each in verdict.options
        ],
    }


def review(
    file: File,
    seat: Annotated[int, typer.Option(min=0, max=5, help="The seat to judge.")],
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Judge a seat's unforced moves by what it knew at the time."""

    def reviewed(record: Record | CardtableError) -> Answer:
        if isinstance(record, CardtableError):
            return record
        try:
            hand = Review(record, seat, seed)
            referee.require_known(hand.game, record, seat)
            hand.start(workers)
            hand.collect(wait=True)
            return {"decisions": _decisions(hand, seat, as_json)}
        except CardtableError as error:
            return error

    with Workers(2) as workers:
        print_answers(file, as_json, lambda records: [*map(reviewed, records)], _in_words, batch=1)
