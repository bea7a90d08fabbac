"""How like a person `hard` plays. Needs CARDTABLE_CORPUS."""

import os
from collections import defaultdict
from pathlib import Path

import numpy as np

from cardtable.engine import referee
from cardtable.games import game_of, make_player
from cardtable.games.jass.cards import TRUMPS
from cardtable.storage.files import read_records


def human_records():
    with (Path(os.environ["CARDTABLE_CORPUS"]) / "schieber-human.jsonl.gz").open("rb") as file:
        return [entry.record for entries in read_records(file) for entry in entries]


def main():
    records, shares = human_records(), defaultdict(list)
    game = game_of(records[0])
    player = make_player("hard", game)

    def watch(indices, state, legal):
        view = game.view(state, state.turn)
        ours = player.choose(view, None)
        plies = state.played_count + state.pushed + (state.contract >= 0)
        theirs = [
            game.read_move(records[i].moves[p], 0) for i, p in zip(indices, plies, strict=True)
        ]
        theirs, choice, calling = np.array(theirs), legal.sum(1) > 1, state.contract < 0
        shares["the person's move"] += list((ours == theirs)[choice])
        shares["the person's card"] += list((ours == theirs)[choice & ~calling])
        shares["the person's call"] += list((ours == theirs)[calling])
        opening = (state.played_count == 0) & (view.hand & TRUMPS[state.contract] != 0)
        for role, rows in (("as declarer", ~state.pushed), ("after a push", state.pushed)):
            for who, moves in (("hard", ours), ("people", theirs)):
                shares[f"{who} opens trump {role}"] += list(
                    (moves // 9 == state.contract)[opening & rows]
                )

    referee.replay(game, records, watch)
    for name, values in shares.items():
        error = 1.96 * np.std(values) / len(values) ** 0.5
        print(f"{name}: {np.mean(values):.1%} ± {error:.1%} of {len(values)}")


if __name__ == "__main__":
    main()
