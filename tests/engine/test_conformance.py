"""What must hold of every game, under every rule set."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.engine import referee
from cardtable.engine.batch import pick
from cardtable.engine.errors import IllegalMoveError, RecordError
from cardtable.engine.match_rule import FirstTo
from cardtable.engine.record import parse_record
from cardtable.games import GAMES, make_game, teller_of
from cardtable.games.codes import deal_code, read_code
from cardtable.presenter.replay import moments
from cardtable.tables.match import Match
from tests.kuhn import Kuhn
from tests.support import TABLES, play_on, random_match, random_states, rng, viewer

pytestmark = pytest.mark.usefixtures("third_game")
EVERY_GAME = [*(make_game(*table) for table in TABLES), Kuhn()]
every_table = pytest.mark.parametrize(
    "game", EVERY_GAME, ids=lambda game: f"{game.name}-{game.rule_set}-{game.players}"
)
games = st.sampled_from(EVERY_GAME)
seeds = st.integers(0, 2**32)


@every_table
def test_a_row_has_moves_until_it_ends_and_then_stays_as_it_is(game):
    states = random_states(game, 200)
    for before, after in zip(
        states, [*states[1:], game.step(states[-1], np.zeros(200, int))], strict=True
    ):
        assert (game.legal(before).any(1) == ~before.finished).all()
        assert after.take(before.finished).to_bytes() == before.take(before.finished).to_bytes()
    score = game.score(states[-1])
    assert game.lowest_wins or (score >= 0).all()
    # A Coiffeur team may take no trick, and then nobody writes anything.
    assert score.any(1).mean() > 0.95 if game.name == "coiffeur" else score.any(1).all()


@every_table
def test_states_are_frozen_and_step_leaves_them_alone(game):
    state = game.deal(3, rng())
    before = state.to_bytes()
    after = game.step(state, game.legal(state).argmax(1))
    assert state.to_bytes() == before
    assert not any(array.flags.writeable for array in vars(after).values())


@every_table
def test_only_the_seat_on_turn_has_moves_and_features_are_finite(game):
    for state in random_states(game, 30)[:-1]:
        state = state.take(~state.finished)
        view = game.view(state, state.turn)
        assert (view.legal == game.legal(state)).all()
        assert not game.view(state, (state.turn + 1) % game.players).legal.any()
        for encode in game.encoders.values():
            features = encode(view)
            assert 0 < np.abs(features).max() < 160
            np.testing.assert_allclose(encode(view.take([0]))[0], features[0], atol=1e-5)


@every_table
def test_a_batch_plays_as_its_rows_do_alone(game):
    matches = [random_match(game, plies, seed) for seed, plies in enumerate((99, 0, 3, 99, 7))]
    ends, refused = referee.replay(game, [match.record for match in matches])
    assert not refused
    found = {i: state.take([row]) for indices, state in ends for row, i in enumerate(indices)}
    assert [found[i].to_bytes() for i in range(5)] == [m.states[-1].to_bytes() for m in matches]


@given(games, seeds, st.integers(0, 40))
def test_a_record_survives_json(game, seed, plies):
    match = random_match(game, plies, seed)
    again = Match.at(game, parse_record(json.loads(match.record.to_json())))
    assert again.states[-1].to_bytes() == match.states[-1].to_bytes()


@given(games, seeds, st.integers(0, 40))
def test_every_illegal_move_is_refused_with_a_reason(game, seed, plies):
    state = random_match(game, plies, seed).states[-1]
    before = state.to_bytes()
    for move in [-1, game.move_count, *(~game.legal(state)[0]).nonzero()[0]]:
        with pytest.raises(IllegalMoveError, match=r"\w+ \w+ \w+"):
            referee.make_move(game, state, move)
    assert state.to_bytes() == before


@every_table
def test_names_of_moves_read_back_however_they_are_typed(game):
    for seat in range(game.players):
        for move, name in enumerate(game.move_names(seat)):
            assert not name or game.read_move(f" {name.upper().replace(' ', '  ')} ", seat) == move


@given(games, seeds)
def test_all_seats_see_the_same_things_happen(game, seed):
    match = random_match(game, seed=seed)
    kinds = [
        [type(event) for update in match.updates(seat) for event in update.events]
        for seat in range(game.players)
    ]
    assert all(each == kinds[0] for each in kinds)


@every_table
def test_a_match_carries_its_totals_to_its_end(game):
    match, earlier = random_match(game), []
    while not match.winners:
        earlier.append(totals := match.progress(0).totals)
        match = play_on(match.next_hand(0), seed=match.number)
        assert match.record.totals == totals
    totals = match.progress(0).totals
    if isinstance(rule := game.match_rule, FirstTo):
        assert all(max(each) < rule.target for each in earlier)
        won = [total >= rule.target for total in totals]
    else:
        assert game.name == "coiffeur" or match.number == rule.length
        best = max if game.in_teams else min
        won = [total == best(totals) for total in totals]
    assert match.winners == [seat for seat, side in enumerate(game.sides) if won[side]]


@every_table
def test_every_seat_is_told_the_whole_hand(game):
    match = random_match(game)
    told = moments(match)
    assert [each.ply for each in told if each.settled] == list(range(match.ply + 1))
    for seat in range(game.players):
        teller, end = teller_of(game, viewer(me=seat)), told[-1].beats[seat].picture
        names = [teller.move_name(move, end) for move in match.view(seat, 0).legal[0].nonzero()[0]]
        texts = [teller.title, teller.summary(), teller.heading(end), teller.caption(end, 1)]
        texts += [teller.standing(match.progress(seat).totals), teller.chapter(end)[1]]
        texts += [teller.log(end)[-1][1], *teller.pages(), *names]
        assert all(text and "{" not in text for text in texts)


def test_every_rule_set_has_a_name_and_a_number_of_its_own():
    numbers = [number for each in GAMES.values() for number in each.code_numbers.values()]
    assert sorted(numbers) == sorted({*numbers} & {*range(32)})
    for each in GAMES.values():
        assert [*each.game.rule_sets] == [*each.code_numbers] == [*each.teller.rule_sets]


@given(games, seeds, st.integers(0, 5))
def test_a_code_gives_a_friend_my_cards(game, seed, seat):
    seat %= game.players
    mine = Match.new(game, seed)
    code = deal_code(game, mine.record, seat)
    theirs = Match.at(game, read_code(f" {code.lower().replace('0', 'o')}\n"))
    assert (theirs.record.rules, theirs.turn) == (game.rule_set, (mine.turn - seat) % game.players)
    for other in range(game.players):
        assert (theirs.view(other).hand == mine.view((seat + other) % game.players).hand).all()


@pytest.mark.parametrize("code", ["", "hello", "0" * 20, "Z" * 20, "Ü" * 20])
def test_a_wrong_code_is_refused(code):
    with pytest.raises(RecordError, match="not a deal's code"):
        read_code(code)


@every_table
def test_a_lone_hand_is_played_as_in_a_batch(game):
    generator = rng(5)
    state = game.deal(30, generator)
    alone = [state.take([row]) for row in range(len(state))]
    while not state.finished.all():
        legal = game.legal(state)
        assert (np.concatenate([game.legal(each) for each in alone]) == legal).all()
        state = game.step(state, moves := pick(legal, generator))
        alone = [game.step(each, moves[[row]]) for row, each in enumerate(alone)]
        assert type(state).joined(alone).to_bytes() == state.to_bytes()
        assert not any(array.flags.writeable for array in vars(alone[0]).values())
