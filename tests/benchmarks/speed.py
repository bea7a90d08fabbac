"""The engine, in batches and one hand at a time, beside peers that play one at a time."""

import os
import random
import time
from contextlib import redirect_stdout
from functools import partial
from io import StringIO

import numpy as np
import pyspiel
import rlcard
from jass.agents.agent_random_schieber import AgentRandomSchieber
from jass.arena.arena import Arena
from jass.game.game_sim import GameSim
from jass.game.game_util import deal_random_hand
from jass.game.rule_schieber import RuleSchieber

from cardtable import api
from cardtable.engine.batch import pick
from cardtable.games import make_game, make_player
from cardtable.games.jass.deals import deal_unseen
from cardtable.games.jass.schieber.computer.montecarlo import play_out
from cardtable.games.jass.search import random_cards
from cardtable.games.jass.tricks import legal_cards
from cardtable.players.base import decide
from cardtable.players.roster import LEVELS
from tests.support import random_match

JASS, LOVE_LETTER = make_game("jass", "schieber"), make_game("loveletter")
RNG, BATCH = np.random.default_rng(0), 4096
CALLED = random_match(JASS, 0).after(JASS.read_move("hearts", 0))
OPENING = CALLED.view(CALLED.turn)
HEARTS = pyspiel.load_game("hearts", {"pass_cards": False})


def rate(work, seconds=0.5):
    """`work` returns how much it did."""
    start, done = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        done += work()
    return done / spent


def rates(works, rounds=7):
    """They take turns, so that a change of the machine's load falls on all alike."""
    return np.median([[rate(work) for work in works] for _ in range(rounds)], 0)


def our_hands(count):
    state, rows = JASS.deal(count, RNG), np.arange(count)
    while (state.contract < 0).any():
        state = JASS.step(state, pick(JASS.legal(state), RNG))
    while not state.finished.all():
        cards = legal_cards(state.hands[rows, state.turn], state.situation, state.must_overtrump)
        state = JASS.step(state, random_cards(cards, RNG))
    return count


def our_rollouts(count, dealing=True):
    hands = (
        deal_unseen(OPENING, count, RNG) if dealing else CALLED.states[-1].hands.repeat(count, 0)
    )
    card = random_cards(OPENING.hand.repeat(count), RNG)
    play_out(OPENING, hands, OPENING.call.repeat(count), card, RNG)
    return count


def our_rollout_cards(count):
    return 36 * our_rollouts(count, dealing=False)


def our_decisions(game, count):
    state, done = game.deal(count, RNG), 0
    while len(state):
        view = game.view(state, state.turn)
        done += len(game.features(view))
        state = game.step(state, pick(view.legal, RNG))
        if state.finished.any():
            state = state.take(~state.finished)
    return done


def api_hand(*names):
    hand = api.deal(*names)
    while hand.turn is not None:
        hand = hand.play(random.choice(hand.legal_moves))
    return 1


def api_decisions(tables):
    step, done = tables.reset(), 0
    while not step.done:
        playing = step.seats >= 0
        actions = np.zeros(len(playing), int)
        actions[playing] = pick(step.masks[playing], RNG)
        step, done = tables.step(actions), done + playing.sum()
    return done


def jass_kit_hand(rule=RuleSchieber()):  # noqa: B008
    game = GameSim(rule)
    game.init_from_cards(deal_random_hand(), 0)
    game.action_trump(random.randrange(6))
    while not game.is_done():
        game.action_play_card(
            random.choice(np.flatnonzero(rule.get_valid_cards_from_state(game.state)))
        )
    return 1


def jass_kit_arena(count=20):
    arena = Arena(count, print_every_x_games=10**9, check_move_validity=False)
    arena.set_players(*(AgentRandomSchieber() for _ in range(4)))
    with redirect_stdout(StringIO()):
        arena.play_all_games()
    return count


def hearts_rollout_cards(count=BATCH):
    state = HEARTS.new_initial_state()
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    # Python can't call the evaluator, but a search of one simulation is one call of it.
    evaluator = pyspiel.RandomRolloutEvaluator(count, seed=0)
    search = pyspiel.MCTSBot(
        HEARTS, evaluator, 2, max_simulations=1, max_memory_mb=9, solve=False, seed=0, verbose=False
    )
    return 52 * count * search.mcts_search(state).explore_count


def uno_decisions(env=rlcard.make("uno")):  # noqa: B008
    (state, _), done = env.reset(), 0
    while not env.is_over():
        state, _ = env.step(random.choice(list(state["legal_actions"])))
        done += 1
    return done


def move_times(game, level, hands=12):
    player, times = make_player(level, game), []
    for seed in range(hands):
        match = random_match(game, seed=seed)
        for ply in match.choices(0):
            start = time.perf_counter()
            decide(player, match.view(0, ply), 0)
            times.append(1000 * (time.perf_counter() - start))
    return np.percentile(times, [50, 95]).round(1)


ROWS = {
    "whole random Jass hands": (our_hands, jass_kit_hand, jass_kit_arena),
    "cards in rollouts of one deal": (our_rollout_cards, hearts_rollout_cards),
    "rollouts, each with a deal of its own": (our_rollouts,),
    "Jass decisions with features": (partial(our_decisions, JASS), uno_decisions),
    "Love Letter decisions with features": (partial(our_decisions, LOVE_LETTER), uno_decisions),
}

if __name__ == "__main__":
    for name, (ours, *peers) in ROWS.items():
        batched, single, *theirs = rates([partial(ours, BATCH), partial(ours, 1), *peers])
        print(f"{name} a second: {batched:,.0f} in batches of {BATCH}, {single:,.0f} one at a time")
        for peer, its in zip(peers, theirs, strict=True):
            print(f"  {peer.__name__}: {its:,.0f} ({batched / its:.3g}x, {single / its:.2g}x)")
    works = partial(api_hand, "jass", "schieber"), partial(api_hand, "loveletter"), jass_kit_hand
    print("api.Hand's Jass hands and Love Letter rounds, and GameSim's:", rates(works).round())
    for game in (JASS, LOVE_LETTER):
        tables = api.batch(game.name, game.rule_set, size=BATCH)
        public, own = rates([partial(api_decisions, tables), partial(our_decisions, game, BATCH)])
        print(f"{game.title} in api.batch: {public:,.0f} decisions, {public / own:.0%} of ours")
    for game in (JASS, LOVE_LETTER):
        for level in LEVELS:
            print(f"{game.title} {level}: median and 95% of moves in ms: {move_times(game, level)}")
    if hasattr(os, "getloadavg"):
        print(f"load: {os.getloadavg()[0]:.1f}")
