"""What a release offers to other programs, as JSON. Run it with that release's own code:

PYTHONPATH=RELEASE python tests/release/offers.py | gzip > tests/fixtures/offers-COMMIT.json.gz
"""

import inspect
import json

import typer

from cardtable import api
from cardtable.analysis.check import check
from cardtable.cli.app import app
from cardtable.games import make_game
from cardtable.games.codes import deal_code
from cardtable.online import messages
from cardtable.tables.match import Match

YARDSTICKS = {"jass": ["random", "conventional", "montecarlo-2"], "loveletter": ["counter"]}
TABLES = [
    *(("jass", rules, 4) for rules in ("chibre", "chibre-simple", "schieber", "schieber-simple")),
    *(("loveletter", "classic", players) for players in (2, 4)),
    *(("loveletter", "2019", players) for players in (3, 6)),
]


def table(name, rules, players):
    """A seeded hand among the yardsticks, whose moves published figures depend on."""
    game, names = make_game(name, rules, players), YARDSTICKS[name]
    hand, match = api.deal(name, rules, players=players, seed=7), Match.new(game, 7)
    while hand.turn is not None:
        move = hand.advise(names[match.ply % len(names)], seed=7)
        hand, match = hand.play(move), match.after(game.read_move(move, hand.turn))
    return {
        "record": hand.record,
        "check": check([match.record])[0],
        "code": deal_code(game, match.record, 1),
        "move numbers": {name: move for move, name in enumerate(game.move_names(1)) if name},
        "views": {
            f"ply {ply}": messages.view_fields(match.view(ply % players, ply))
            for ply in range(match.ply + 1)
        },
    }


def arguments(function):
    parameters = inspect.signature(function).parameters.values()
    return {
        each.name: [each.kind.name, repr(each.default), each.kind < each.KEYWORD_ONLY and place]
        for place, each in enumerate(parameters)
    }


def offers():
    functions = api.deal, api.from_record, api.read, api.Hand.play, api.Hand.advise
    kinds = messages.Message.__subclasses__()
    return {
        "api": dict.fromkeys([*api.__all__, *(n for n in dir(api.Hand) if n[0] != "_")], True),
        "arguments": {function.__name__: arguments(function) for function in functions},
        "commands": {
            name: {flag: repr(each.default) for each in command.params for flag in each.opts}
            for name, command in typer.main.get_command(app).commands.items()
        },
        "messages": {kind.__name__: dict.fromkeys(kind.__struct_fields__, True) for kind in kinds},
        "tables": {" ".join(map(str, each)): table(*each) for each in TABLES},
    }


if __name__ == "__main__":
    print(json.dumps(offers()))
