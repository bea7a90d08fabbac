"""This module has the commands `cardtable check` and `cardtable advise`.

Both read a file of records, each a deal with its moves, and print one answer for each. `cardtable
review` shares that loop, `print_answers`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

import typer

from cardtable.analysis import advice
from cardtable.analysis import check as checking
from cardtable.analysis.check import Answer
from cardtable.cli.arguments import File, Json, Seed, label, open_file
from cardtable.cli.output import Meter, complain, say, say_json
from cardtable.engine.errors import CardtableError
from cardtable.engine.record import Record
from cardtable.games import check_player, game_of, is_slow
from cardtable.players.roster import DEFAULT_LEVEL
from cardtable.storage.record_files import read_records

Answerer = Callable[[Sequence[Record | CardtableError]], Sequence[Answer]]
"""It gets a batch of records, with an error in place of each unreadable one, and answers each."""


def _note(record: Record | CardtableError) -> dict[str, str]:
    """Return the `note` field for a record under unusual rules, and no field for any other."""
    note = isinstance(record, Record) and record.options and game_of(record).note
    return {"note": note} if note else {}


def print_answers(
    file: str,
    as_json: bool,
    answerer: Answerer,
    in_words: Callable[[dict[str, Any]], str],
    batch: int,
) -> None:
    """Print an answer for each record in the file, `batch` at a time, and exit.

    The status is 1 if a record was refused or the file held none. `in_words` turns an answer into
    text, for output that is not JSON.
    """
    count = refused = 0
    with open_file(file) as stream, Meter() as meter:
        for entries in read_records(stream):
            for start in range(0, len(entries), batch):
                some = entries[start : start + batch]
                replies: list[dict[str, Any]] = [
                    {"ok": False, "error": str(entry.refusal(label(file), answer))}
                    if isinstance(answer, CardtableError)
                    else {"ok": True} | answer | _note(entry.record)
                    for entry, answer in zip(some, answerer([e.record for e in some]), strict=True)
                ]
                if as_json:
                    say_json(*replies)
                else:
                    for (line, _), reply in zip(some, replies, strict=True):
                        say(f"line {line}: {in_words(reply)}" if reply["ok"] else reply["error"])
                        if "note" in reply:
                            say(f"  Note: {reply['note']}.")
                count += len(replies)
                refused += sum(not reply["ok"] for reply in replies)
                meter.show("records", count)
    if not count:
        complain(f"{label(file)} holds no record")
    elif count > 1 and not as_json:
        say(f"{count} records, {refused} refused")
    raise typer.Exit(1 if refused or not count else 0)


def _check_in_words(answer: dict[str, Any]) -> str:
    words = "finished" if answer["finished"] else f"unfinished after {len(answer['legal'])} moves"
    words += f", score {' : '.join(map(str, answer['score']))}"
    if winners := answer["match_winners"]:
        words += f", match won by seat {' and '.join(map(str, winners))}"
    return words


def check(file: File, as_json: Json = False) -> None:
    """Replay records under the rules."""
    print_answers(file, as_json, checking.check, _check_in_words, batch=1000)


def advise(
    file: File,
    player: Annotated[
        str, typer.Option(help="A level, a yardstick, an .onnx file or a bot.")
    ] = DEFAULT_LEVEL,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Print the move that a player makes for the seat on turn."""
    check_player(player)
    moves = partial(advice.advise, name=player, seed=seed)
    batch = 1 if is_slow(player) else 1000
    print_answers(file, as_json, moves, lambda reply: str(reply["move"]), batch)
