"""`cardtable review`."""

from typing import Annotated, Any

import typer

from cardtable.cli.arguments import File, Json, Seed
from cardtable.cli.records import answer, one_by_one
from cardtable.coach.lessons import lesson_of
from cardtable.coach.review import Review
from cardtable.coach.wording import why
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

    def judged(record: Record) -> dict[str, Any]:
        hand = Review(record, seat, seed)
        hand.start(workers)
        hand.collect(wait=True)
        return {"decisions": [_decision(hand, seat, ply) for ply in hand.verdicts]}

    with Workers(2) as workers:
        answer(file, as_json, one_by_one(judged), _in_words, batch=1)
