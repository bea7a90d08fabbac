"""Every command that takes a player, with every kind of player in every game."""

import json

import pytest

from cardtable import api
from cardtable.engine.errors import ModelError
from cardtable.games import GAMES, kit_protocol, make_game, make_player
from cardtable.players.base import decide
from tests.players.own_network import linear
from tests.support import bundled_path, legal, random_match

CHIBRE_ONLY = "jassformer-96"
FILES = "ours.onnx", "theirs.onnx", "bot.py:play"
PLAYERS = [
    (name, player)
    for name, package in GAMES.items()
    for player in (
        *package.roster.named,
        *(f"{each}-1" for each in package.roster.searchers),
        *FILES,
    )
]
seeds = pytest.mark.parametrize("seed", [[], ["--seed", 1]], ids=["unseeded", "seeded"])


def prepare(folder, name):
    tables = api.batch(name, size=1)
    shape = tables.observation_size, tables.action_count
    linear(folder / "theirs.onnx", *shape, range(shape[1]))
    (folder / "ours.onnx").write_bytes(bundled_path(make_game(name)).read_bytes())
    (folder / "bot.py").write_text(
        "import random\nplay = lambda view: random.choice(view['legal'])"
    )


def assert_it_plays(cardtable, game, player, seed):
    matches = [random_match(game, plies, seed=3) for plies in (0, 1, 5)]
    lines = [each.record.to_json() for each in matches]

    def advised(lines):
        text = cardtable(
            "advise", "given.jsonl", "--player", player, "--json", *seed, text="\n".join(lines)
        )
        return [json.loads(line)["move"] for line in text.splitlines()]

    moves = advised(lines)
    assert all(move in legal(match) for move, match in zip(moves, matches, strict=True))
    if seed:
        assert advised(lines[::-1]) == moves[::-1]
    text = cardtable("arena", game.name, player, "random", "--deals", 1, "--json", *seed)
    assert json.loads(text)["hands"] == len(set(game.sides))
    cardtable("play", game.name, "--level", player, *seed, *["--partner", player] * game.in_teams)


@seeds
@pytest.mark.parametrize(("name", "player"), PLAYERS)
def test_advise_arena_and_play(cardtable, tmp_path, monkeypatch, name, player, seed):
    prepare(tmp_path, name)
    monkeypatch.setattr(GAMES[name].game, "whole_matches", False)  # A match would take a minute.
    assert_it_plays(cardtable, make_game(name), player, seed)


@seeds
@pytest.mark.parametrize(
    "player", [p for name, p in PLAYERS if name == "jass" and p != CHIBRE_ONLY]
)
def test_bot(cardtable, while_serving, tmp_path, player, seed):
    prepare(tmp_path, "jass")
    match, moves = random_match(kit_protocol.GAME, 0), []
    view = match.view(match.turn)
    while_serving.append(
        lambda url: moves.append(decide(make_player(url, kit_protocol.GAME), view, None))
    )
    cardtable("bot", "--player", player, "--port", 0, *seed)
    assert view.legal[0, moves].tolist() == [True]


@seeds
def test_a_bots_address(cardtable, while_serving, seed):
    while_serving.append(lambda url: assert_it_plays(cardtable, kit_protocol.GAME, url, seed))
    cardtable("bot", "--player", "easy", "--port", 0, *seed)


@seeds
@pytest.mark.parametrize("name", GAMES)
def test_review(cardtable, name, seed):
    match = random_match(make_game(name), 6, seed=3)
    seat = match.states[5].turn[0]
    text = cardtable(
        "review", "given.jsonl", "--seat", seat, "--json", *seed, text=match.record.to_json()
    )
    assert json.loads(text)["decisions"][0]["played"] in match.record.moves


def test_a_network_for_chibre_refuses_jass_kits_rules(cardtable):
    with pytest.raises(ModelError, match="made for chibre or chibre-simple, not schieber-simple"):
        cardtable("bot", "--player", CHIBRE_ONLY, "--port", 0)
