"""`cardtable review`."""

from typing import Annotated, Any

import typer

from cardtable.analysis.review import Review
from cardtable.analysis.words import why
from cardtable.analysis.workers import Workers
from cardtable.cli.arguments import File, Json, Seed
from cardtable.cli.records import answer, one_by_one
from cardtable.engine.record import Record
from cardtable.games import game_of


def _in_words(reply: dict[str, Any]) -> str:
    lines = [f"{len(reply['decisions'])} decisions"]
    for each in reply["decisions"]:
        line = f"  move {each['index'] + 1:2}  {each['played']:22} {each['grade']}"
        if each["grade"] != "good":
            line += f": {each['best']} was better by {each['loss']:.1f} ± {each['error']:.1f}."
        lines.append(f"{line} {each['why'] or ''}".rstrip())
    return "\n".join(lines)


def review(
    file: File,
    seat: Annotated[int, typer.Option(min=0, max=5, help="The seat to judge.")],
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Judge a seat's unforced moves by what it knew at the time."""

    def judged(record: Record) -> dict[str, Any]:
        game, hand = game_of(record), Review(record, seat, seed)
        hand.start(workers)
        hand.collect(wait=True)
        names = game.move_names(seat)
        decisions = [
            {
                "index": ply,
                "played": names[verdict.chosen.move],
                "best": names[verdict.best.move],
                "loss": verdict.chosen.loss,
                "error": verdict.chosen.loss_error,
                "grade": verdict.chosen.grade,
                "why": (said := why(game, hand.decisions[ply][0], verdict.chosen, verdict.best))
                and str(said),
                "options": [
                    {"move": names[each.move], "value": each.value, "error": each.error}
                    for each in verdict.options
                ],
            }
            for ply, verdict in hand.verdicts.items()
        ]
        return {"decisions": decisions}

    with Workers(2) as workers:
        answer(file, as_json, one_by_one(judged), _in_words, batch=1)
