"""How like a person a level plays: python -m tests.benchmarks.people [PLAYER] [HANDS]

Needs CARDTABLE_CORPUS. It leaves out the first 2,500 hands, which the human prior was fitted to.
A player that searches is asked only about each convention's first 120 cases.
"""

import os
import sys
from pathlib import Path

import numpy as np

from cardtable.engine import referee
from cardtable.games import game_of, is_slow, make_player
from cardtable.games.jass.partnership.position_facts import CountedFacts
from cardtable.intervals import margin
from cardtable.storage.record_files import read_records


def human_records():
    with (Path(os.environ["CARDTABLE_CORPUS"]) / "schieber-human.jsonl.gz").open("rb") as file:
        return [entry.record for entries in read_records(file) for entry in entries]


def choices(game, records):
    """Every unforced decision, and the person's move in it."""
    views, moves = [], []

    def watch(indices, state, legal):
        plies = state.played_count + state.pushed + (state.contract >= 0)
        texts = [records[i].moves[ply] for i, ply in zip(indices, plies, strict=True)]
        views.append(game.view(state, state.turn).take(choice := legal.sum(1) > 1))
        moves.append(np.array([game.read_move(text, 0) for text in texts])[choice])

    referee.replay(game, records, watch)
    return type(views[0]).joined(views), np.concatenate(moves)


def conventions(r):
    """Return for each convention, by name, where it applies and the cards that keep it."""
    side_winner, no_trump_lead = r.winner & ~r.trump, r.leading & r.no_trump
    top_trump = r.winner & r.trump
    sure = r.last & r.partner_taking
    rivals_trick = r.last & ~r.partner_taking
    can_follow = (r.follows & r.mine).any(1, keepdims=True)
    lost = rivals_trick & ~(r.beats & r.mine).any(1, keepdims=True)
    return {
        "opens with trump after its own call": (r.opening & r.caller, r.trump),
        "opens with trump after its partner's call": (r.opening & ~r.caller, r.trump),
        "opens its partner's no-trump with a sure winner": (
            r.opening & r.no_trump & ~r.caller,
            r.winner,
        ),
        "opens its own no-trump with one": (r.opening & r.no_trump & r.caller, r.winner),
        "goes on with them while its side has every trick": (
            no_trump_lead & r.every_trick_ours,
            r.winner,
        ),
        "as caller draws a second round with the top trump": (
            r.leading
            & r.caller
            & (r.trick == 1)
            & r.rivals_may_trump
            & top_trump.any(1, keepdims=True),
            r.trump,
        ),
        "in last seat doesn't trump its partner": (sure, ~r.trump | r.follows),
        "discards no sure winner on its partner's lead": (
            (r.place == 2) & ~can_follow,
            ~side_winner,
        ),
        "opens its partner's trump with its highest": (
            r.opening & ~r.caller & (r.own_trumps > 1),
            r.trump & r.highest,
        ),
        "as caller opens with the Puur or Nell, holding the Puur": (
            r.opening & r.caller & top_trump.any(1, keepdims=True),
            top_trump,
        ),
        "leads no trump as a rival of the caller": (r.leading & ~r.our_call, ~r.trump),
        "stops drawing when the rivals are out of trumps": (
            r.leading & ~r.rivals_may_trump & (r.losers > 0),
            ~r.trump,
        ),
        "cashes a suit's winners from the top": (
            no_trump_lead & (r.winners > 1).any(1, keepdims=True),
            ~r.winner | r.highest,
        ),
        "returns its partner's suit in no-trump, lacking a winner": (
            no_trump_lead & ~r.winner.any(1, keepdims=True),
            r.partner_led,
        ),
        "in last seat takes a rival's trick in suit": (
            rivals_trick & ~r.trump.any(1, keepdims=True),
            r.beats,
        ),
        "in last seat trumps a rival's trick of 10 or more": (
            rivals_trick & ~can_follow & (r.pot >= 10),
            r.trump & r.beats,
        ),
        "in last seat gives its partner a ten that wins nothing": (
            sure,
            (r.points == 10) & ~r.trump & ~r.winner,
        ),
        "gives no ten or ace to a lost trick": (lost, r.points < 10),
        "in third seat plays its sure winner on a rival's card": (
            (r.place == 2) & ~r.partner_taking,
            side_winner & r.follows & r.beats,
        ),
    }


def main(name="hard", hands=2500, most=120):
    records = human_records()[2500:][: int(hands)]
    view, theirs = choices(game := game_of(records[0]), records)
    player, rng = make_player(name, game), np.random.default_rng(1001)
    legal, playing, cases = view.legal[:, :36], view.contract >= 0, {}
    for convention, (applies, keeps) in conventions(CountedFacts(view)).items():
        choice = applies[:, 0] & playing & (legal & keeps).any(1) & (legal & ~keeps).any(1)
        cases[convention] = np.flatnonzero(choice)[: int(most) if is_slow(name) else None], keeps
    asked = np.arange(len(view))
    if is_slow(name):
        asked = np.unique(np.concatenate([rows for rows, _ in cases.values()]))
    ours = np.zeros(len(view), int)
    for rows in np.array_split(asked, len(asked) // 2000 + 1):
        ours[rows] = player.choose(view.take(rows), rng)
    if not is_slow(name):
        same = ours == theirs
        print(f"the person's move: {same.mean():.1%} ± {margin(same):.1%} of {len(same)}")
    for convention, (rows, keeps) in cases.items():
        shares = [keeps[rows, moves[rows]].mean() for moves in (theirs, ours)]
        print(f"| {convention} | {len(rows)} | {shares[0]:.0%} | {shares[1]:.0%} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
