"""This module has the command `cardtable review`, which grades one seat's moves in each record.

`coach.review` evaluates the moves in worker processes; here they are printed as text or JSON.
"""

from typing import Annotated, Any

import typer

from cardtable.analysis.check import Answer
from cardtable.cli.arguments import File, Json, Seed
from cardtable.cli.records import print_answers
from cardtable.coach.lessons import lesson_of
from cardtable.coach.review import Review
from cardtable.coach.wording import why
from cardtable.engine.errors import CardtableError
from cardtable.engine.record import Record
from cardtable.engine.viewer import Viewer
from cardtable.workers import Workers


def _in_words(reply: dict[str, Any]) -> str:
    lines = [f"{len(reply['decisions'])} decisions"]
    for each in reply["decisions"]:
        line = f"  move {each['index'] + 1:2}  {each['played']:22} {each['grade']}"
        if each["grade"] != "good":
            line += f": {each['best']} was better by {each['loss']:.1f} ± {each['error']:.1f}."
        lines.append(f"{line} {each['lesson'] or ''}".rstrip())
    return "\n".join(lines)


def _decision(hand: Review, seat: int, ply: int) -> dict[str, Any]:
    """Return the JSON fields for the seat's move at that ply, which is its index in the record."""
    verdict, names = hand.verdicts[ply], hand.game.move_names(seat)
    reason = why(hand.game, hand.decisions[ply][0], verdict.chosen, verdict.best)
    taught = lesson_of(hand.game, hand.decisions[ply][0], verdict)
    seats = [f"seat {each}" for each in range(hand.game.players)]
    return {
        "index": ply,
        "played": names[verdict.chosen.move],
        "best": names[verdict.best.move],
        "loss": verdict.chosen.loss,
        "error": verdict.chosen.loss_error,
        "grade": verdict.chosen.grade,
        "why": reason and str(reason),
        "idea": taught and taught.idea and taught.idea.name,
        "lesson": taught and taught.text(Viewer(names=seats, me=seat)),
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
            hand.start(workers)
            hand.collect(wait=True)
            return {"decisions": [_decision(hand, seat, ply) for ply in hand.verdicts]}
        except CardtableError as error:
            return error

    with Workers(2) as workers:
        print_answers(file, as_json, lambda records: [*map(reviewed, records)], _in_words, batch=1)
