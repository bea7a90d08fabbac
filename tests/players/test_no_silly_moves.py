"""From `medium` up, a sure win is taken, and no move is made that exact reasoning rules out."""

from functools import cache

import numpy as np
import pytest

from cardtable.coach.evaluation import evaluate_decision
from cardtable.coach.lessons import lesson_of
from cardtable.engine.batch import pick
from cardtable.games import make_game, make_player
from cardtable.games.jass.deals import shuffled_hands
from cardtable.games.jass.partnership import forced_wins
from cardtable.games.jass.schieber.computer.determinization import sample_deals
from cardtable.games.jass.schieber.rules.state import start
from cardtable.games.loveletter.computer import determinization as love_letter_deals
from cardtable.games.loveletter.computer.dominated_moves import undominated
from cardtable.games.loveletter.rules.cards import CARD, GUARD, GUESS, NO_CARD, OFFSET
from tests.players.test_players import move_of, positions
from tests.support import jass, love_letter, random_states, rng

LEVELS = ["medium", "hard", "master"]
STOECK = jass(["DK DQ D9 D6 C10 C7 CJ S8 HA"], rules="schieber", totals=[2485, 2470])
TURNING = {"multipliers": {"slalom": 3, "guschti": 2}}


@pytest.mark.parametrize("level", LEVELS)
def test_stoeck_is_called_when_it_wins(level):
    assert move_of(level, STOECK) == "diamonds"


def test_the_review_counts_the_match():
    game, view = STOECK.game, STOECK.view(0)
    verdict = evaluate_decision(game, view, game.read_move("push", 0), 1)
    assert (game.move_names(0)[verdict.best.move], verdict.best.error) == ("diamonds", 0)
    assert verdict.chosen.grade == "blunder"
    assert verdict.best.facts["won"] == 1
    assert lesson_of(game, view, verdict).idea.name == "count-to-the-target"


@pytest.mark.parametrize(
    ("hands", "moves", "first", "totals", "wins"),
    [
        (["HJ S6 S8 S10 C6 C8 C10 D6 HK"], "", 0, [2480, 0], "hearts undenufe"),
        (["SA S6", "SK", "S7", "S10"], "obenabe SK S7 S10", 1, [2425, 2499], "SA"),
        (["HJ H9 HK H6"], "hearts", 0, [2466, 2499], "HJ H9"),
        (["HJ H9 HK H6"], "hearts", 0, [2465, 2499], ""),
        (["HJ H9 H7 H6"], "hearts", 0, [2466, 2499], ""),
    ],
)
def test_sure_tricks(hands, moves, first, totals, wins):
    match = jass(hands, moves, "schieber", first, totals=totals, options={"melds": False})
    found = {
        match.game.move_names(0)[m] for m in forced_wins.forced_wins(match.view(0))[0].nonzero()[0]
    }
    assert found == set(wins.split())


@pytest.mark.parametrize("options", [{}, TURNING, {"trick_first": True}, {"melds": False}], ids=str)
def test_a_sure_win_is_never_lost_however_the_others_play(options):
    game, generator = make_game("jass", "schieber", None, options), rng()
    totals = 2500 - generator.integers(1, [150, 400], (300, 2))
    dealt = start(
        [game.rules], shuffled_hands(300, generator), generator.integers(4, size=300), totals
    )
    states = type(dealt).joined(random_states(game, 300, state=dealt)[:12])
    states = states.take(~states.finished)
    view = game.view(states, states.turn)
    rows = generator.permutation(np.flatnonzero(forced_wins.forced_wins(view).any(1)))[:120]
    assert len(rows) == 120
    state = type(dealt).joined([sample_deals(view.take([row]), 20, generator) for row in rows])
    seat = state.turn
    while not state.finished.all():
        mine, legal = forced_wins.undominated(game.view(state, seat)), game.legal(state)
        state = game.step(
            state, pick(np.where((state.turn == seat)[:, None], mine, legal), generator)
        )
    assert ((state.totals + state.score)[np.arange(len(seat)), seat & 1] >= 2500).all()


@cache
def love_letter_choices(players):
    view = positions(game := make_game("loveletter", "classic", players), 1500)
    return game, view.take(view.legal.sum(1) > 1)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("level", LEVELS[:2])
def test_no_dead_card_is_named_and_no_sure_hit_passed_up(level, players):
    game, view = love_letter_choices(players)
    rows, move = np.arange(len(view)), make_player(level, game).choose(view, rng())
    guessing = (CARD[move] == GUARD) & (GUESS[move] != NO_CARD) & (view.left[:, 2:].sum(1) > 2)
    assert guessing.sum() > 500
    assert (view.left[rows, GUESS[move]] > 0)[guessing].all()

    known = view.known[rows[:, None], (view.seat[:, None] + OFFSET[:-1]) % players]
    could_hit = (view.legal & (GUESS[:-1] != NO_CARD) & (known == GUESS[:-1])).any(1)
    could_hit &= view.pile_size > 0
    assert could_hit.sum() > 50
    for row in np.flatnonzero(could_hit)[:50]:
        state = love_letter_deals.sample_deals(view.take([row]), 8, rng())
        after = game.step(state, move[[row] * 8])
        assert (after.alive.sum(1) < state.alive.sum(1)).all()
        assert after.alive[:, view.seat[row]].all()


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("hands", "pile", "moves", "sane"),
    [
        # It has seen the King, and its Handmaid would lose a duel.
        ("priest king", "handmaid countess baron", "priest 1, countess", {"handmaid"}),
        # Lost either way, since the rival is protected.
        ("priest handmaid", "princess guard prince", "priest 1, handmaid", {"prince 0"}),
    ],
)
def test_a_sane_move_is_made(level, hands, pile, moves, sane):
    assert move_of(level, love_letter(hands, pile, moves)) in sane


def test_a_bluff_stays():
    match = love_letter("guard priest", "princess")
    assert undominated(match.view(0))[0, match.game.read_move("guard 1 princess", 0)]


@pytest.mark.parametrize("players", [2, 4])
def test_on_the_last_move_nothing_better_is_ruled_out(players):
    game, view = love_letter_choices(players)
    view = view.take(view.pile_size == 0)
    assert len(view) > 60
    for row in range(60):
        one = view.take([row])
        moves, deals = one.legal[0].nonzero()[0], love_letter_deals.sample_deals(one, 24, rng())
        ends = game.step(deals.take(np.tile(np.arange(24), len(moves))), moves.repeat(24))
        wins = ends.winners[:, one.seat[0]].reshape(-1, 24).sum(1)
        assert wins[undominated(one)[0, moves]].max() == wins.max()


def test_a_move_is_always_left():
    view = positions(make_game("loveletter", "2019", 5), 1500)
    left = undominated(view)
    assert left.any(1).all()
    assert not (left & ~view.legal).any()


def test_nobody_bluffs_a_rival_who_knows_the_card():
    for move, bluffs in (("priest 1", False), ("countess", True)):
        match = love_letter(f"{move.split()[0]} princess", "baron guard", move)
        assert undominated(match.view(1))[0, match.game.read_move("guard 0 princess", 1)] == bluffs
