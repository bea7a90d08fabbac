"""What `master` and `montecarlo` play for, mostly in endings where they know every card."""

from dataclasses import replace

import numpy as np
import pytest

from cardtable.games import make_game, make_player
from cardtable.games.loveletter.rules.cards import KING, PRINCE
from cardtable.players.search import SearchPlayer, SearchSettings
from tests.support import jass, love_letter, random_states, rng, search_model


def with_uniform_policy(game):
    """Return a `master` whose network rates all moves alike, and so can't hide a wrong search."""
    master = make_player("master", game)
    master.model.network.logits = lambda view: np.where(view.legal, 0.0, -np.inf)
    return master


def dealt(game, count, totals):
    state = game.deal(count, rng())
    return replace(state, totals=state.totals + totals).freeze()


def last_choices(game, totals, played=31):
    states = random_states(game, 0, state=dealt(game, 3000, totals))
    if game.name == "jass":
        states = [each.take(each.played_count == played) for each in states]
    else:
        states = [each.take(each.pile_size == 0) for each in states]
    state = type(states[0]).joined(states)
    state = state.take(~state.finished)
    view = game.view(state, state.turn)
    held = view.hand_sizes if game.name == "jass" else 1
    return state.take((np.bitwise_count(view.possible) <= held).all(1))


def outcomes(game, state, value):
    """Return the end's value to the mover as [row, move], with NaN for an illegal move."""
    rows, moves = game.legal(state).nonzero()
    ends = random_states(game, 0, state=game.step(state.take(rows), moves))[-1]
    table = np.full((len(state), game.move_count), np.nan)
    table[rows, moves] = value(ends, np.arange(len(rows)), state.turn[rows])
    return table


def assert_finds_the_best(game, state, table, gap=1, player=None):
    """Check the player from every seat, wherever the moves differ by `gap` or more."""
    best = np.nanmax(table, 1)
    matters = best - np.nanmin(table, 1) >= gap
    by_seat = [np.flatnonzero(matters & (state.turn == seat))[:6] for seat in range(game.players)]
    assert all(len(rows) for rows in by_seat)
    state = state.take(rows := np.concatenate(by_seat))
    moves = (player or with_uniform_policy(game)).choose(game.view(state, state.turn), rng())
    assert table[rows, moves].tolist() == best[rows].tolist()


JASS = make_game("jass", "schieber-simple")


def lead(ends, rows, seats):
    return JASS.payoff(ends)[rows, seats]


def match_won(ends, rows, seats):
    """Return 1 if the match is won, -1 if it is lost, and 0 if it goes on."""
    reached = 1 * (ends.totals + ends.score >= JASS.target)
    return reached[rows, seats % 2] - reached[rows, 1 - seats % 2]


@pytest.mark.parametrize("totals", [(0, 0), (750, 750)], ids=["early", "late"])
def test_jass_takes_the_most_points(totals):
    state = last_choices(JASS, totals)
    assert_finds_the_best(JASS, state, outcomes(JASS, state, lead), gap=20)


def test_monte_carlo_takes_the_most_points():
    state, player = last_choices(JASS, (0, 0)), make_player("montecarlo-1", JASS)
    assert_finds_the_best(JASS, state, outcomes(JASS, state, lead), player=player)


def test_jass_wins_the_match_when_it_can():
    state = last_choices(JASS, (0, 0))
    state = replace(state, totals=JASS.target - 5 - state.score).freeze()
    assert_finds_the_best(JASS, state, outcomes(JASS, state, match_won))


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("missing", [4, 1], ids=["early", "late"])
def test_love_letter_wins_the_round_when_it_can(players, missing):
    game = make_game("loveletter", "classic", players)
    state = last_choices(game, game.target - missing)
    won = outcomes(game, state, lambda ends, rows, seats: ends.winners[rows, seats])
    assert_finds_the_best(game, state, won)


def utilities(game, seat, totals, scores):
    """Return each score's utility to the seat. Totals and scores are by side, its own first."""
    scores = np.roll(scores, game.sides[seat], 1)
    state = dealt(game, 1, np.roll(totals, game.sides[seat]))
    over = replace(state.take([0] * len(scores)), score=scores, turn=np.full(len(scores), -1))
    model, view = search_model(game), game.view(state, np.array([seat]))
    return model.utility(view, model.evaluate_leaves(over))


@pytest.mark.parametrize("seat", range(4))
def test_in_jass_the_lead_counts_until_the_match_is_at_stake(seat):
    scores = [(100, 57), (20, 0), (10, 147)]
    assert utilities(JASS, seat, (0, 0), scores).tolist() == [43, 20, -137]
    matches_lost_open_won = utilities(JASS, seat, (900, 960), [(95, 45), (20, 10), (100, 35)])
    assert np.all(np.diff(matches_lost_open_won) > 0)
    narrow_win, rout = utilities(JASS, seat, (990, 700), [(10, 147), (257, 0)])
    assert narrow_win == rout > 0


@pytest.mark.parametrize("seat", range(3))
def test_in_love_letter_the_rival_who_lags_is_the_lesser_evil(seat):
    mine, laggard, leader = utilities(
        make_game("loveletter", "classic", 3), seat, (3, 0, 4), np.eye(3, dtype=int)
    )
    assert mine > laggard > leader
    assert mine - leader == pytest.approx(100)


def sampled_deals(match):
    return search_model(match.game).sample_deals(match.view(match.turn), 500, rng())


def test_the_caller_is_sampled_with_the_jack_of_trumps():
    # People open with the Nell when the Puur is behind it.
    match = jass(["H9", "H6 H7 S6 S7 S8 C6 C7 D6 D7"], "hearts H9")
    holds_it = sampled_deals(match).hands >> match.game.read_move("HJ", 0) & 1
    assert holds_it[:, 0].mean() > 0.5


def test_after_a_countess_sampled_deals_favour_a_prince_or_the_king():
    match = love_letter("king guard guard guard", "countess priest", "countess")
    royal = [PRINCE, KING]
    by_counting = match.view(1).chances[0, 0, royal].sum()
    assert np.isin(sampled_deals(match).held[:, 0], royal).mean() > 1.5 * by_counting


@pytest.mark.parametrize(("rival", "counting_share"), [("counter", 1), ("hard", 0)])
def test_love_letters_master_rolls_out_in_the_style_that_its_rival_has_shown(rival, counting_share):
    game, random = make_game("loveletter", "classic", 2), rng()
    state, player = game.deal(80, random), make_player(rival, game)
    for _ in range(6):
        state = game.step(state, player.choose(game.view(state, state.turn), random))
        state = state.take(~state.finished)
    model, rivals_styles = make_player("master", game).model, []
    counting = np.array([style.weights[1] > 0 for style in model.style_model.styles])
    for row in range(10):
        view = game.view(state, state.turn).take([row])
        styles = model.for_decision(view, random).sample_deals(view, 50, random).styles
        assert not counting[styles[:, view.seat[0]]].any()
        rivals_styles.append(styles[:, 1 - view.seat[0]])
    assert counting[rivals_styles].mean() == pytest.approx(counting_share, abs=0.35)


def test_cards_amount_to_the_same_if_they_score_alike_and_nothing_lies_between():
    match = jass(["H6 H7 H9 H10", "H8"], "spades")
    equivalent_moves = search_model(match.game).equivalent_moves(match.view(0))
    six, seven, nine, ten = (
        equivalent_moves[JASS.read_move(f"H{rank}", 0)] for rank in (6, 7, 9, 10)
    )
    assert six == seven != nine != ten


class FixedSearchModel:
    """Stands in for a search model and its network, with fixed figures for three moves."""

    def __init__(self, logits, priors, results):
        self.network = self
        self._logits, self._priors, self.results = np.array([logits, priors, results], float)

    def logits(self, view):
        return self._logits[None]

    def for_decision(self, view, rng):
        return self

    def convention_prior(self, view):
        return self._priors

    def equivalent_moves(self, view):
        return np.arange(3)

    def is_last_move(self, view):
        return False

    def rollout_length(self, view):
        return 1

    def sample_deals(self, view, count, rng):
        return np.zeros(count)

    def roll_out(self, view, deals, moves, rng):
        return self.results[moves].repeat(len(deals))

    def utility(self, view, leaves):
        return leaves


@pytest.mark.parametrize(
    ("logits", "priors", "results", "move"),
    [
        ([0.0, -4, -9], [0, 0, 0], [0, 1.9, 0], 0),
        ([0.0, -4, -9], [0, 0, 0], [0, 2.1, 0], 1),
        ([0.0, -4, -9], [0, 0, 0], [0, 3.0, 5], 1),
        ([0.0, -4, -9], [0, -3, 0], [0, 4.9, 0], 0),
        ([0.0, -4, -9], [0, -3, 0], [0, 5.1, 0], 1),
        ([0.0, -4, -9], [0, 3, 0], [0, 1.9, 0], 0),
    ],
)
def test_a_gain_must_pay_for_the_lower_logit_and_a_broken_convention(logits, priors, results, move):
    settings = SearchSettings(budget=24, most_deals=8, z_thresholds=(-1, 0), prior_weight=0.5)
    player = SearchPlayer(FixedSearchModel(logits, priors, results), settings)
    assert player.choose(jass([]).view(0), rng()).tolist() == [move]
