"""Plays with the real jass-kit library: its bots at our table, ours at its, and its logs."""

import json
import logging
import subprocess
import threading

import numpy as np
import pytest
import requests
from jass.agents.agent_by_network import AgentByNetwork
from jass.agents.agent_random_schieber import AgentRandomSchieber
from jass.arena.arena import Arena
from jass.game.const import card_ids
from jass.game.game_sim import GameSim
from jass.game.rule_schieber import RuleSchieber
from jass.service.player_service_app import PlayerServiceApp
from werkzeug.serving import make_server

from cardtable import api
from cardtable.cli.bot import reply
from cardtable.engine.errors import BotError, SetupError
from cardtable.games import kit_protocol, make_game, make_player
from cardtable.games.jass.schieber.kit_bot import KitBot
from tests.storage.reading import read
from tests.support import COMMAND, jass, random_match, replies, rng, run

NUMBERS = {name: number for number, name in kit_protocol.TRUMPS.items()}


class Fixed(AgentRandomSchieber):
    card = None

    def action_play_card(self, obs):
        return card_ids[self.card]


@pytest.fixture
def service():
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    app = PlayerServiceApp("service")
    app.add_player("random", AgentRandomSchieber())
    app.add_player("fixed", Fixed())
    server = make_server("127.0.0.1", 0, app)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


def simulated(record):
    """Yield jass-kit's own game before each of the record's moves."""
    sim, hands = GameSim(RuleSchieber()), np.zeros((4, 36), np.int32)
    for seat, hand in enumerate(record.hands):
        hands[-seat, [card_ids[card] for card in hand]] = 1
    sim.init_from_cards(hands, (1 - record.first) % 4)
    for move in record.moves:
        yield sim
        sim.action_trump(NUMBERS[move]) if move in NUMBERS else sim.action_play_card(card_ids[move])


def test_our_observations_are_theirs_and_lead_back_to_our_views():
    for seed in range(12):
        match = random_match(kit_protocol.GAME, seed=seed)
        for ply, sim in enumerate(simulated(match.record)):
            view = match.view(int(match.states[ply].turn[0]), ply)
            ours, theirs = kit_protocol.observation(view, 0), sim.get_observation().to_json()
            for each in (ours, theirs):
                each["player"] = [sorted(seat["hand"]) for seat in each["player"]]
            assert {key: ours[key] for key in theirs} == theirs
            back = kit_protocol.view_of(sim.get_observation().to_json())
            for name in ("seat", "hand", "legal", "plays", "players", "card_points", "pushed"):
                assert (getattr(back, name) == getattr(view, name)).all()
            assert not (view.possible & ~back.possible).any()


def test_their_bot_plays_in_our_arena_under_its_own_rules(service, tmp_path):
    file, bot = tmp_path / "hands.jsonl", f"{service}/random"
    result = run("arena", "jass", "easy", bot, "--deals", 5, "--json", "--records", file)
    (summary,) = replies(result)
    assert (summary["hands"], [*summary["undertrumps"]]) == (10, [bot])
    assert {sum(hand.score) for hand in api.read(file)} == {157}


def undertrumping():
    """Return a match where seat 3 holds the nine of trumps, and the jack has trumped the trick."""
    hands = ["H6", "SJ", "S6 S7 S8 S10 SQ SK SA C7 C8", "S9 H7 HK C6"]
    match = jass(hands, "spades H6 SJ", kit_protocol.RULES, options=kit_protocol.OPTIONS)
    return match.after(match.game.read_move("C7", 2))


def test_an_undertrump_is_counted_and_any_other_fault_stops_play(service):
    bot, view = KitBot(f"{service}/fixed", kit_protocol.GAME), undertrumping().view(3)
    Fixed.card = "S9"
    assert (bot.choose(view, rng()).tolist(), bot.replaced_moves) == (
        [kit_protocol.GAME.read_move("H7", 3)],
        1,
    )
    for Fixed.card, told in (("C6", "must follow suit"), ("nothing", "status 500")):
        with pytest.raises(BotError, match=f"{service}/fixed .*{told}"):
            bot.choose(view, rng())


def test_a_bot_that_is_not_there_or_cannot_know_the_rules(service):
    with pytest.raises(SetupError, match="no bot at"):
        make_player(f"{service}/nobody", kit_protocol.GAME)
    with pytest.raises(SetupError, match="schieber-simple"):
        make_player(f"{service}/random", make_game("jass", "chibre"))
    with pytest.raises(SetupError, match="unknown player"):
        make_player(f"{service}/random", make_game("loveletter"))


def test_we_play_in_their_tournament(caplog):
    command = [*COMMAND, "bot", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url, arena = process.stdout.readline().split()[-1], Arena(12, print_every_x_games=99)
            assert requests.get(url).status_code == 200
            ours = [AgentByNetwork(url), AgentRandomSchieber()]
            arena.set_players(*ours, *ours)
            arena.play_all_games()
        finally:
            process.kill()
    assert "standin" not in caplog.text
    assert arena.points_team_0.sum() > arena.points_team_1.sum()


@pytest.mark.parametrize("player", ["hard", "master"])
def test_a_history_with_their_undertrump_gets_an_answer(player):
    *_, sim = simulated(
        undertrumping().record.with_moves([*undertrumping().record.moves, "S9", "C6"])
    )
    seen = sim.get_observation()
    status, answer = reply(
        make_player(player, kit_protocol.GAME), "play_card", json.dumps(seen.to_json()), 1
    )
    assert (status, RuleSchieber().get_valid_cards_from_obs(seen)[card_ids[answer["card"]]]) == (
        200,
        1,
    )


def test_the_older_dialect_and_bad_requests():
    easy, seen = (
        make_player("easy", kit_protocol.GAME),
        kit_protocol.observation(jass([], "push", kit_protocol.RULES).view(2), 0),
    )
    old = {key: seen[key] for key in ("dealer", "tss", "player")}
    assert reply(easy, "select_trump", json.dumps(old), 1)[1]["trump"] in range(6)
    for route, body in [
        ("action_play_card", seen),
        ("action_trump", seen | {"dealer": (seen["dealer"] + 1) % 4}),
        ("action_trump", seen | {"tricks": [{"cards": ["XX"]}]}),
        ("action_trump", []),
    ]:
        status, answer = reply(easy, route, json.dumps(body), 1)
        assert (status, [*answer]) == (400, ["error"])


def test_their_arenas_logs_are_read_and_only_an_undertrump_gets_a_note():
    sim, lines = GameSim(RuleSchieber()), []
    for seed in range(300):
        random = rng(seed)
        hands = 1 * (random.permutation(36) // 9 == np.arange(4)[:, None])
        sim.init_from_cards(hands, seed % 4)
        sim.action_trump(seed % 3)
        while not sim.is_done():
            valid = sim.rule.get_valid_cards_from_obs(sim.get_observation()).nonzero()[0]
            trumps = valid[valid // 9 == sim.state.trump]
            sim.action_play_card(random.choice(trumps if len(trumps) and seed % 2 else valid))
        lines.append(json.dumps({"game": sim.state.to_json()}))
    result = run("check", "-", "--json", text="\n".join(lines))
    noted = [line for line, each in zip(lines, replies(result), strict=True) if "note" in each]
    assert (result.returncode, 3 < len(noted) < 60) == (0, True)

    for entry in read("\n".join(noted)):
        hand = api.from_record(json.loads(entry.record.to_json()))
        with pytest.raises(api.IllegalMoveError, match="No undertrumping"):
            api.from_record(hand.record | {"options": {}})
        # Such a card must not be taken as proof that its player holds nothing but trumps.
        for state in hand._match.states:
            assert not (state.lacks & state.hands).any()
