"""This module has the commands that open a window: `play`, `join`, `replay` and the menu.

They import the UI late, so that the other commands start quickly.
"""

from typing import Annotated

import typer
from msgspec.structs import replace

from cardtable.cli import arguments
from cardtable.cli.arguments import GameName, Options, Players, Rules, Seed
from cardtable.cli.output import complain
from cardtable.engine.errors import CardtableError
from cardtable.games import game_for, game_of, player_for
from cardtable.online.invitation import read_invitation
from cardtable.players.bots import absolute_name, trust
from cardtable.players.roster import DEFAULT_LEVEL
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store


def menu() -> None:
    """Open the menu, as `cardtable` does without a command."""
    from cardtable.ui import launch

    launch.menu(Store())


def play(
    game: GameName,
    rules: Rules = None,
    level: Annotated[
        str, typer.Option(help="easy, medium, hard, master or any player.")
    ] = DEFAULT_LEVEL,
    partner: Annotated[
        str | None, typer.Option(help="Your partner's level, in a game of teams.")
    ] = None,
    players: Players = None,
    seed: Seed = None,
    options: Options = None,
) -> None:
    """Go straight to a new match."""
    from cardtable.ui import launch

    level, partner = absolute_name(level), partner and absolute_name(partner)
    table = game_for([level, partner], game, rules, players, arguments.house_rules(options))
    setup = Setup.of(table).changed(level=level, partner=partner, seed=seed)
    for name in filter(None, (level, partner)):
        trust(name)
        player_for(name, table)
    launch.play(Store(), setup)


def join(
    invitation: Annotated[
        str, typer.Argument(metavar="INVITATION", help="Or a server's address, for a new table.")
    ],
) -> None:
    """Take a seat at an online table."""
    from cardtable.ui import launch

    wanted = read_invitation(invitation)
    launch.join(Store(), wanted)


def replay(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="Default: your last hand.")
    ] = None,
) -> None:
    """Replay a file of records, or the last hand."""
    from cardtable.analysis.check import check
    from cardtable.storage.record_files import read_records
    from cardtable.ui import launch
    from cardtable.ui.screens.study.file import FileHand

    store = Store()
    if file is None:
        if (hand := store.last_hand()) is None:
            for notice in store.notices:
                complain(str(notice))
            raise CardtableError("there is no finished hand to replay yet")
        launch.replay_stored(store, hand)
        return

    hands, refused, label = [], 0, arguments.label(file)
    with arguments.open_file(file) as stream:
        for entries in read_records(stream):
            for entry, answer in zip(entries, check([e.record for e in entries]), strict=True):
                if isinstance(answer, CardtableError):
                    complain(str(entry.refusal(label, answer)))
                    refused += 1
                elif not isinstance(entry.record, CardtableError):
                    record = replace(entry.record, game=game_of(entry.record).name)
                    if note := game_of(record).note:
                        complain(f"{label}, line {entry.line}: {note}")
                    hands.append(FileHand(entry.line, record.to_json(), answer["score"]))
    if not hands:
        raise CardtableError(f"{label} holds no record to replay")
    launch.replay_file(store, label, hands, refused)
    raise typer.Exit(1 if refused else 0)
