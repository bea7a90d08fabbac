"""The engine beside its peers, in one run on one core."""

import random
import time
from contextlib import redirect_stdout
from io import StringIO

import numpy as np
import pyspiel
import rlcard
from jass.agents.agent_random_schieber import AgentRandomSchieber
from jass.arena.arena import Arena
from jass.game.game_sim import GameSim
from jass.game.game_util import deal_random_hand
from jass.game.rule_schieber import RuleSchieber

from cardtable.engine.batch import pick
from cardtable.games import make_game
from cardtable.games.jass import playout
from cardtable.games.jass.imagine import deal_unseen
from cardtable.games.jass.tricks import legal_cards
from cardtable.players.base import decide
from cardtable.players.roster import LEVELS, make_player
from tests.support import random_match

JASS, LOVE_LETTER = make_game("jass", "schieber"), make_game("loveletter")
RNG = np.random.default_rng(0)


def rate(work, seconds=2.0):
    """`work` returns how much it did."""
    work()
    start, done = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        done += work()
    return done / spent


def our_hands(count=16384):
    state, rows = JASS.deal(count, RNG), np.arange(count)
    while (state.contract < 0).any():
        state = JASS.step(state, pick(JASS.legal(state), RNG))
    while not state.finished.all():
        cards = legal_cards(state.hands[rows, state.turn], state.situation, state.must_overtrump)
        state = JASS.step(state, playout.random_cards(cards, RNG))
    return count


def our_playouts(count=16384, view=random_match(JASS, 0).after(37)):  # noqa: B008
    view = view.view(view.turn)
    opening = playout.random_cards(view.hand.repeat(count), RNG)
    playout.play_out(
        view, deal_unseen(view, count, RNG), view.situation.repeat(count), opening, RNG
    )
    return count


def our_decisions(game, count=4096):
    state, done = game.deal(count, RNG), 0
    while len(state):
        view = game.view(state, state.turn)
        done += len(game.features(view))
        state = game.step(state, pick(view.legal, RNG))
        if state.finished.any():
            state = state.take(~state.finished)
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


def hearts_cards(game=pyspiel.load_game("hearts", {"pass_cards": False})):  # noqa: B008
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
    return 52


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


if __name__ == "__main__":
    hands, playouts = rate(our_hands), rate(our_playouts)
    kit, hearts, uno = rate(jass_kit_hand), rate(hearts_cards), rate(uno_decisions)
    print(f"hands a second: {hands:,.0f}; jass-kit {kit:,.0f} ({hands / kit:.0f}x)")
    print(f"  jass-kit's Arena {(arena := rate(jass_kit_arena)):,.0f} ({hands / arena:.0f}x)")
    print(f"cards a second: {36 * hands:,.0f}; Hearts {hearts:,.0f} ({36 * hands / hearts:.1f}x)")
    print(f"playouts a second: {playouts:,.0f} ({playouts / hands:.1f}x the hands)")
    for game in (JASS, LOVE_LETTER):
        ours = rate(lambda game=game: our_decisions(game))
        print(f"{game.title} decisions a second: {ours:,.0f}; UNO {uno:,.0f} ({ours / uno:.1f}x)")
        for level in LEVELS:
            print(f"  {level}: median and 95% of moves in ms: {move_times(game, level)}")
