"""Change the cards that a seat can't see, and nothing that it gets may change."""

import msgspec
import pytest

from cardtable.engine.errors import CardtableError
from cardtable.games import make_player
from cardtable.players.base import decide
from cardtable.tables.match import Match
from tests.support import every_table, random_match, rng, some_tables


def _swap_jass(match, seat, generator):
    """Two rivals swap cards that have been neither played nor shown."""
    hands = [list(hand) for hand in match.record.hands]
    a, b = generator.choice([other for other in range(4) if other != seat], 2, replace=False)
    i, j = generator.integers(9, size=2)
    hands[a][i], hands[b][j] = hands[b][j], hands[a][i]
    moves = list(match.record.moves)
    if match.record.rules == "secret":
        # The others' predictions are hidden as their cards are.
        for ply in range(min(match.ply, 4)):
            if match.states[ply].turn[0] != seat:
                moves[ply] = f"predict {generator.integers(158)}"
    return msgspec.structs.replace(match.record, hands=hands, moves=moves)


def _swap_love_letter(match, seat, generator):
    deck = list(match.record.deck)
    i, j = generator.choice(len(deck), 2, replace=False)
    deck[i], deck[j] = deck[j], deck[i]
    return msgspec.structs.replace(match.record, deck=deck)


def _witnessed(match, seat):
    """What a person in that seat would have seen, read off the full states and not off views."""
    seen = []
    for ply, state in enumerate(match.states):
        if match.game.name != "loveletter":
            announced = vars(state).get("announced", [[]])[0]
            seen.append([state.hands[0, seat], *announced, *state.shown[0], *state.score[0]])
            continue
        seen.append([state.held[0, seat], *state.face_up[0], *state.alive[0]])
        if state.turn[0] == seat:
            seen.append(list(state.drawn[0]))
        if state.finished[0] and state.alive.sum() > 1:
            seen.append(list(state.held[0]))
        if ply:
            card, *rest = match.record.moves[ply - 1].split()
            if rest and card in ("priest", "baron", "king"):
                pair = [int(match.states[ply - 1].turn[0]), int(rest[0])]
                if seat == pair[0] or (seat == pair[1] and card != "priest"):
                    seen.append(list(state.held[0, pair]))
    return seen


def indistinguishable_matches(game, count):
    """Pairs of matches that differ, but not in anything that the seat witnessed."""
    swap, longest = (_swap_love_letter, 9) if game.name == "loveletter" else (_swap_jass, 30)
    generator = rng(1)
    while count:
        plies = int(generator.integers(longest))
        match = random_match(game, plies, int(generator.integers(2**30)))
        if match.hand_over:
            continue
        seat = match.turn if count % 2 else int(generator.integers(game.players))
        for _ in range(8):
            try:
                other = Match.at(game, swap(match, seat, generator))
            except CardtableError:
                continue
            if other.record != match.record and _witnessed(other, seat) == _witnessed(match, seat):
                count -= 1
                yield match, other, seat
                break


@every_table
def test_views_and_events_stay_the_same(game):
    for match, other, seat in indistinguishable_matches(game, 12):
        assert match.states[0].to_bytes() != other.states[0].to_bytes()
        for mine, theirs in zip(match.updates(seat), other.updates(seat), strict=True):
            assert mine.view.to_bytes() == theirs.view.to_bytes()
            assert mine.events == theirs.events


@some_tables
@pytest.mark.parametrize("name", ["random", "easy", "medium", "hard", "master", "yardstick"])
def test_the_seeded_move_stays_the_same(game, name):
    yardstick = {"loveletter": "counter", "coiffeur": "greedy"}.get(game.name, "montecarlo-3")
    player = make_player(yardstick if name == "yardstick" else name, game)
    match, other, seat = next(indistinguishable_matches(game, 1))
    assert decide(player, match.view(seat), 7) == decide(player, other.view(seat), 7)
