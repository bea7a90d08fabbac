"""The review's second stage: the styles that it infers, and the losses that it measures in them."""

import msgspec
import numpy as np
import pytest

from cardtable.coach import confirmation, rating
from cardtable.coach.evaluation import first_stage, second_stage
from cardtable.engine.verdict import Verdict
from cardtable.games import make_game, make_player, review_model_of
from cardtable.games.loveletter.rules.cards import KING, PRINCE
from cardtable.intervals import margin
from cardtable.players.base import decide
from cardtable.search.styles import Style, StylePosterior
from cardtable.tables.match import Match
from tests.support import love_letter, random_match, rng

LETTER = make_game("loveletter")


def posterior(game, view, proposals=12, **changes):
    model = review_model_of(game).style_model(game)
    vars(model).update(changes, proposals=proposals)
    return StylePosterior(model, view, rng())


@pytest.mark.parametrize(
    ("table", "seeds", "every"),
    [
        (("loveletter", "classic", 2), 2, 2),
        (("loveletter", "2019", 3), 4, 1),
        (("jass", "schieber"), 1, 7),
        (("coiffeur", "ten"), 1, 7),
        (("differenzler", "secret"), 1, 7),
        (("differenzler", "open"), 1, 7),
    ],
)
def test_every_history_leads_to_the_seats_own_view(table, seeds, every, monkeypatch):
    monkeypatch.setattr("cardtable.search.styles._MOST_ROUNDS", 1)
    game = make_game(*table)
    for seed in range(seeds):
        whole = random_match(game, seed=seed)
        for ply in range(0, min(whole.ply, 16), every):
            match = whole.rewound(ply)
            view = match.view(match.turn)
            deals = posterior(game, view).sample(6).deals
            for name, array in vars(game.view(deals, deals.turn)).items():
                assert (array == getattr(view, name)).all(), (seed, ply, name)


def test_beliefs_follow_the_styles():
    """Whoever never lays the Countess down freely must have kept the King or a Prince."""
    match = love_letter("countess baron", "prince guard", "countess")
    view = match.view(1)

    def forced_share(reluctance):
        countess = np.arange(view.legal.shape[1]) == match.game.read_move("countess", 0)
        policies = [lambda seen: np.where(seen.legal, -reluctance * countess, -np.inf)]
        found = posterior(match.game, view, 400, policies=policies, styles=[Style((1,), 0)])
        return np.isin(found.sample(400).deals.held[:, 0], (KING, PRINCE)).mean()

    assert forced_share(30.0) == 1
    assert forced_share(-30.0) < 0.5


@pytest.mark.parametrize(("level", "styles"), [("hard", [0, 1]), ("medium", [2, 3])])
def test_a_seat_is_taken_for_the_kind_of_player_that_it_is(level, styles):
    player, shares = make_player(level, LETTER), []
    for seed in range(4):
        match = Match.new(LETTER, seed)
        while not match.hand_over:
            view = match.view(match.turn)
            match = match.after(decide(player, view, seed))
        shares.append(posterior(LETTER, view, 300).shares[:, styles].sum(1))
    assert np.mean(shares) > 0.6


def test_each_seat_plays_on_in_its_own_style():
    match = love_letter("priest priest handmaid", "handmaid baron", rules="classic")
    view, order = match.view(0), np.arange(match.game.move_count, dtype=float)
    policies = [lambda seen, by=by: np.where(seen.legal, by * order, -np.inf) for by in (-99, 99)]
    styles = [Style((1, 0), 0), Style((0, 1), 0)]
    found = posterior(match.game, view, policies=policies, styles=styles)
    sample, move = found.sample(40), match.game.read_move("handmaid", 0)
    after = match.game.step(sample.deals, np.full(40, move))
    options = [row.nonzero()[0] for row in match.game.legal(after)]
    expected = [each[-style] for each, style in zip(options, sample.styles[:, 1], strict=True)]
    assert set(sample.styles[:, 1]) == {0, 1}
    assert found.roll_out(sample, [move]).history[:, 1].tolist() == expected
    assert (found.sample(9, style=1).styles == 1).all()


def test_repeated_deals_narrow_no_error():
    values = rng().normal(size=30)
    repeated = confirmation.clustered_margin(values.repeat(5), np.arange(30).repeat(5))
    assert repeated == pytest.approx(margin(values))


@pytest.fixture(scope="module")
def missed_guess():
    match = love_letter("priest king", "baron countess guard", "priest 1, countess")
    game, view = match.game, match.view(0)
    return game, view, first_stage(game, view, game.read_move("guard 1 princess", 0), 1)


def test_the_second_figure_is_graded_and_the_first_is_rated(missed_guess):
    game, view, first = missed_guess
    slight = [msgspec.structs.replace(each, loss=min(each.loss, 3)) for each in first.options]
    verdict = second_stage(game, view, msgspec.structs.replace(first, options=slight), 1)
    assert (verdict.chosen.grade, verdict.best.move) == ("blunder", first.best.move)
    assert (rating.rated_loss(game, [verdict]), verdict.judge) == (3, first.judge)
    losses = [each.loss for each in verdict.options]
    assert losses == sorted(losses)
    assert [each.value + each.loss for each in verdict.options] == pytest.approx(
        [100] * len(losses)
    )


def test_errors_are_as_wide_as_the_scatter_between_seeds_though_histories_repeat(monkeypatch):
    match = love_letter("priest king", "baron guard", "priest 1")
    game, view = match.game, match.view(1)
    first = first_stage(game, view, None, 1)
    first = msgspec.structs.replace(first, options=[first.best, first.options[-1]])
    monkeypatch.setattr(confirmation._style_model(game), "proposals", 30)
    monkeypatch.setattr(confirmation._style_model(game), "budget", 2000)
    monkeypatch.setattr("cardtable.search.styles._MOST_ROUNDS", 1)
    monkeypatch.setattr(confirmation._Confirmation, "loses_to_every_style", lambda *_: True)
    best = [second_stage(game, view, first, seed).best for seed in range(30)]
    scatter = 1.96 * np.std([each.value for each in best])
    assert np.mean([each.error for each in best]) == pytest.approx(scatter, rel=0.3)


def test_a_move_that_one_plausible_style_favours_is_no_mistake(missed_guess, monkeypatch):
    run = confirmation._Confirmation.run

    def favoured(self, moves, share, style=None):
        results = run(self, moves, share / 5, style)
        return [each._replace(lead=-each.lead) if style == 3 else each for each in results]

    monkeypatch.setattr(confirmation._Confirmation, "run", favoured)
    chosen = second_stage(*missed_guess, 1).chosen
    assert (chosen.grade, chosen.caveat, chosen.loss > 12) == ("inaccuracy", "styles", True)


@pytest.mark.parametrize(("spread", "sound"), [(1, True), (100, False)])
def test_only_a_close_measurement_clears_a_faulted_move(missed_guess, monkeypatch, spread, sound):
    lead = np.resize([-spread, spread], 50)
    even = confirmation._Results(lead, lead, np.arange(50))
    monkeypatch.setattr(confirmation._Confirmation, "run", lambda _, m, *a: [even] * (len(m) + 1))
    chosen = second_stage(*missed_guess, 1).chosen
    assert (chosen.loss, chosen.faulty, chosen.sound) == (0, False, sound)


def test_a_sound_move_and_a_stored_verdict_are_rated_by_their_only_loss(missed_guess):
    game, view, first = missed_guess
    sound = msgspec.structs.replace(first, played=first.best.move)
    assert second_stage(game, view, sound, 1) == sound
    stored = msgspec.to_builtins(first)
    del stored["first_loss"]
    assert msgspec.convert(stored, Verdict).rated_loss == first.chosen.loss > 0
