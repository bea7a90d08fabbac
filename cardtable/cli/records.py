"""The commands that read records."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer

from cardtable.analysis import advice
from cardtable.analysis import check as checking
from cardtable.analysis.check import Answer
from cardtable.cli.arguments import File, Json, Seed, label, open_file
from cardtable.cli.output import Meter, complain, say, say_json
from cardtable.engine.errors import CardtableError
from cardtable.engine.record import Record
from cardtable.games import check_player, game_of
from cardtable.players.roster import DEFAULT_LEVEL, is_slow
from cardtable.storage.record_files import read_records

Answerer = Callable[[Sequence[Record | CardtableError]], Sequence[Answer]]


def one_by_one(answerer: Callable[[Record], dict[str, Any]]) -> Answerer:
    """Makes a judge of batches from one of single records. An error becomes that verdict."""

    def verdict(record: Record | CardtableError) -> Answer:
        try:
            return record if isinstance(record, CardtableError) else answerer(record)
        except CardtableError as error:
            return error

    return lambda records: [verdict(record) for record in records]


def _note(record: Record | CardtableError) -> dict[str, str]:
    note = isinstance(record, Record) and record.options and game_of(record).note
    return {"note": note} if note else {}


def answer(
    file: str,
    as_json: bool,
    answerer: Answerer,
    in_words: Callable[[dict[str, Any]], str],
    batch: int,
) -> None:
    """Prints a verdict for each record, `batch` at a time, and exits with the agreed status."""
    count = refused = 0
    with open_file(file) as stream, Meter() as meter:
        for entries in read_records(stream):
            for start in range(0, len(entries), batch):
                some = entries[start : start + batch]
                replies: list[dict[str, Any]] = [
                    {"ok": False, "error": str(entry.refusal(label(file), verdict))}
                    if isinstance(verdict, CardtableError)
                    else {"ok": True} | verdict | _note(entry.record)
                    for entry, verdict in zip(some, answerer([e.record for e in some]), strict=True)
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


def _standing(verdict: dict[str, Any]) -> str:
    words = "finished" if verdict["finished"] else f"unfinished after {len(verdict['legal'])} moves"
    words += f", score {' : '.join(map(str, verdict['score']))}"
    if winners := verdict["match_winners"]:
        words += f", match won by seat {' and '.join(map(str, winners))}"
    return words


def check(file: File, as_json: Json = False) -> None:
    """Replay records under the rules."""
    answer(file, as_json, checking.check, _standing, batch=1000)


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

    def moves(records: Sequence[Record | CardtableError]) -> list[Answer]:
        answers = advice.advise(records, player, seed)
        return [{"move": each} if isinstance(each, str) else each for each in answers]

    batch = 1 if is_slow(player) else 1000
    answer(file, as_json, moves, lambda verdict: str(verdict["move"]), batch)
