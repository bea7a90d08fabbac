"""Mining and packing puzzles and daily deals, and what is bundled of them."""

from collections import Counter
from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from cardtable import api
from cardtable.cli.app import app
from cardtable.coach import daily
from cardtable.coach.lessons import lesson_of
from cardtable.coach.puzzles import bank, deals, mining, packing, work_file
from cardtable.coach.puzzles.candidates import candidates
from cardtable.engine.errors import SetupError, StorageError
from cardtable.engine.verdict import MoveValue, Verdict, graded
from cardtable.games import GAMES, game_of, make_game, player_for, review_model_of
from cardtable.games.codes import deal_code, read_code
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from tests.storage.test_formats import restored
from tests.support import love_letter, rng

# I have seen the King and drawn a Guard.
KNOWN = love_letter("priest king", "baron countess guard", "priest 1, countess")
THRESHOLDS = 6, 15, 35


def verdict_of(*losses, error=1):
    options = [MoveValue(m, 0, 0, loss, error, "good", 9, {}) for m, loss in enumerate(losses)]
    return Verdict(graded(options, THRESHOLDS), None, [])


@pytest.mark.parametrize(
    ("losses", "error", "clear"),
    [
        ((0, 20), 1, True),
        ((0, 1, 20, 40), 1, True),
        ((0, 0, 20), 1, False),  # a guess would mostly do
        ((0, 5, 20, 40), 1, False),  # an answer is nearly an inaccuracy
        ((0, 20, 40), 15, False),  # the loss may be small
    ],
)
def test_what_counts_as_a_clear_answer(losses, error, clear):
    assert mining.is_clear(verdict_of(*losses, error=error), THRESHOLDS, 6) == clear


@pytest.fixture(scope="module")
def reviews():
    """Run the real review on few deals, and keep each stage's verdict for the other tests."""
    kept = {}

    def keeping(stage):
        def run(*given):
            if (key := (stage.__name__, given[-1])) not in kept:
                kept[key] = stage(*given)
            return kept[key]

        return run

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("cardtable.coach.evaluation._MOST_DEALS", 200)
        patch.setattr("cardtable.coach.confirmation._MOST_DEALS", 200)
        for name in ("first_stage", "second_stage"):
            patch.setattr(mining, name, keeping(getattr(mining, name)))
        yield kept


def examined(is_wanted=lambda idea: True):
    return mining.examine(KNOWN.game, KNOWN.view(0), rng(), is_wanted)


@pytest.mark.parametrize("stage", ["first_stage", "second_stage"])
def test_both_stages_must_agree_under_both_seeds(reviews, monkeypatch, stage):
    idea, verdict, solved = examined()
    assert (idea, solved["hard"]) == ("use-what-you-know", 1)
    assert mining.answers(verdict) == {KNOWN.game.read_move("guard 1 king", 0)}
    assert verdict.chosen.faulty
    assert len(reviews) == 4
    best, second, *rest = reviews[stage, 1].options
    doubt = replace(reviews[stage, 1], options=[best, replace(best, move=second.move), *rest])
    monkeypatch.setitem(reviews, (stage, 1), doubt)
    assert examined() is None


def test_an_idea_that_is_not_wanted_gets_no_review(monkeypatch):
    monkeypatch.setattr(mining, "first_stage", None)
    assert examined(lambda idea: False) is None


def test_a_stopped_miner_goes_on_to_the_same_file(tmp_path, monkeypatch):
    def examine(game, view, generator, is_wanted):
        idea = generator.choice(["common", "rare", "rarer"], p=[0.8, 0.1, 0.1])
        return (str(idea), verdict_of(0, 20), {}) if is_wanted(idea) else None

    monkeypatch.setattr(mining, "examine", examine)
    monkeypatch.setattr(mining, "BATCH", 24)
    mine = lambda folder, count, seed=0: [
        *mining.mine("loveletter", tmp_path / folder, seed, count)
    ]
    assert mine("whole", 7) == [1, 2, 3, 4, 5, 6, 7]
    mine("parts", 2)
    whole, parts = (tmp_path / each / "loveletter.puzzles.0.jsonl" for each in ("whole", "parts"))
    parts.write_bytes(parts.read_bytes() + b'{"batch": 0, "pla')
    assert (mine("parts", 7), mine("parts", 7)) == ([3, 4, 5, 6, 7], [])
    assert parts.read_bytes() == whole.read_bytes()
    found = work_file.read(whole, mining.Found)
    assert len({(each.batch, each.hand) for each in found}) == 7
    assert Counter(each.idea for each in found)["common"] <= 4
    assert all(view.legal.sum() > 1 for view in packing.views_of([f.record for f in found]))


def test_a_batch_offers_each_call_as_an_answer_only_once():
    game = make_game("jass", "schieber")
    views = [each.view for each in candidates(game, 384, rng()) if len(each.record.moves) < 2]
    answers = [player_for("hard", game).choose(view, rng())[0] for view in views]
    assert len(set(answers)) == len(answers) > 2


def test_packing_works_the_idea_out_again_and_writes_records(reviews, tmp_path):
    _idea, verdict, solved = examined()
    found = mining.Found(0, 0, 0, "an-old-name", KNOWN.record, verdict, solved)
    no_lesson = replace(found, verdict=replace(verdict, played=verdict.best.move))
    no_lesson = replace(no_lesson, record=replace(KNOWN.record, totals=[1, 0]))
    for seed, entry in enumerate([found, found, no_lesson]):
        work_file.append(tmp_path / f"loveletter.puzzles.{seed}.jsonl", entry)
    result = CliRunner().invoke(app, ["pack", str(tmp_path), "--out", str(tmp_path / "out")])
    assert result.stdout == "loveletter: 1 puzzles on 1 ideas\n"
    (puzzle,) = bank.read(path := bank.path_of("loveletter", tmp_path / "out"))
    assert (puzzle.idea, puzzle.accept) == ("use-what-you-know", ["guard 1 king"])
    assert (puzzle.record, puzzle.verdict) == (KNOWN.record, verdict)
    assert next(api.read(path)).record["moves"] == KNOWN.record.moves
    assert packing.pack("loveletter", tmp_path / "no work", tmp_path / "out") == [puzzle]
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(StorageError, match="damaged"):
        bank.read(path)


def test_bad_folders_and_work_files_are_refused_and_kept(tmp_path):
    run = lambda *arguments: CliRunner().invoke(app, [*map(str, arguments)]).exception
    assert isinstance(run("pack", tmp_path, "--out", tmp_path), SetupError)
    assert isinstance(run("mine", "chess", tmp_path), SetupError)
    (path := tmp_path / "jass.puzzles.0.jsonl").write_text("my notes\n")
    assert isinstance(run("mine", "jass", tmp_path), StorageError)
    assert isinstance(run("mine", "jass", path), StorageError)
    assert path.read_text() == "my notes\n"


def test_the_cap_keeps_as_many_as_it_can():
    puzzles = [
        SimpleNamespace(idea=idea) for idea in "a" * 50 + "b" * 9 + "cdefghij" * 4 + "kkkkkkkk"
    ]
    counts = Counter(each.idea for each in packing.capped(puzzles, 0.1))
    assert (counts["a"], counts["b"], counts["c"], counts.total()) == (4, 4, 4, 44)
    assert mining.largest_share("jass") == 0.1


def test_difficulty_rises_with_the_levels_that_fail_and_with_a_hidden_clue():
    solved = dict.fromkeys(mining.LEVELS, 1.0)
    assert packing.difficulty(solved, 0.5, 0) == 900
    assert packing.difficulty(solved | {"easy": 0, "medium": 0.5}, 0.25, 1) == 2150
    step, fact = (lambda *moves: SimpleNamespace(moves=moves)), SimpleNamespace(certain=True)
    in_sight = SimpleNamespace(steps=[step(), step(23)], facts=[fact])
    long_ago = SimpleNamespace(steps=[step(2, 20), step(4)], facts=[SimpleNamespace(certain=False)])
    assert packing.hiddenness(in_sight, 24, 4) < 0.02
    assert packing.hiddenness(long_ago, 24, 4) == 1


@pytest.mark.parametrize("name", GAMES)
def test_every_bundled_puzzle_stops_at_a_decision_with_its_idea_and_lesson(name):
    puzzles = bank.bundled(name)
    assert len(puzzles) >= {"jass": 1500, "loveletter": 400}.get(name, 150)
    assert len({each.id for each in puzzles}) == len(puzzles)
    for puzzle, view in zip(puzzles, packing.views_of(puzzles), strict=True):
        game, verdict = game_of(puzzle), puzzle.verdict
        thresholds = review_model_of(game).thresholds
        assert sorted(each.move for each in verdict.options) == [*view.legal[0].nonzero()[0]]
        assert {game.read_move(m, int(view.seat[0])) for m in puzzle.accept} == mining.answers(
            verdict
        )
        assert mining.is_clear(verdict, thresholds, thresholds[0])
        lesson = lesson_of(game, view, verdict)
        assert lesson and lesson.idea.name == puzzle.idea, "the lessons have changed: pack again"
    largest = max(Counter(each.idea for each in puzzles).values())
    assert largest <= max(mining.largest_share(name) * len(puzzles), 1)


def test_careless_play_loses_the_mined_deals_and_lists_only_grow(tmp_path, monkeypatch):
    monkeypatch.setattr(deals, "BATCH", 32)
    (size,) = deals.mine("differenzler", tmp_path, 0, 1)
    assert [*deals.mine("differenzler", tmp_path, 0, size)] == []
    old = "GF7H2-XBAV6-3KE8C-2YFG3"
    (tmp_path / "differenzler.secret.deals.txt").write_text(old)
    for _ in range(2):
        assert deals.pack("differenzler", tmp_path, tmp_path) == {"secret": size + 1}
    first, *codes = deals.listed("differenzler", "secret", tmp_path)
    game, records = make_game("differenzler"), [*map(read_code, codes)]
    hard, easy = (deals.results(game, records, level, 1, rng()) for level in ("hard", "easy"))
    assert first == old
    assert size < 24
    assert (hard > easy).all()


@pytest.mark.parametrize("name", GAMES)
def test_a_days_deal_comes_from_the_list_and_the_person_begins(name):
    for deck, games in deals.decks(name).items():
        codes = deals.listed(name, deck, bank.FOLDER)
        assert len(set(codes)) == len(codes) > 1
        assert {read_code(code).first for code in codes} == {0}
        for days, code in ((1, codes[1]), (len(codes), codes[0]), (-1, codes[-1])):
            for game in games:
                record = daily.deal(Setup.of(game), daily.FIRST_DAY + timedelta(days))
                listed = read_code(code)
                assert (record.rules, record.first) == (game.rule_set, 0)
                assert (record.hands, record.deck) == (listed.hands, listed.deck)


def test_days_that_a_release_played_keep_their_deals_and_streaks(tmp_path):
    store, today = Store(restored("daily-9cb314a", tmp_path)), date(2026, 12, 20)
    for name, back, code in (
        ("jass", 2, "091GJ-HXTRS-HH333-1XDT0"),
        ("jass", 1, "B62GS-8ZG2S-9K7TJ-P2RX0"),
        ("jass", 0, "HN2G0-98Z55-YS4DX-609Z0"),
        ("coiffeur", 1, "47YGJ-H1FN9-E5D56-CWQ50"),
        ("differenzler", 1, "PJ4HR-2EHXA-SS0DW-QJM50"),
        ("loveletter", 1, "2ZJG8-TW4F2-GGDP8-00000"),
    ):
        table = daily.table(store, Setup(name), today - timedelta(back))
        assert (deal_code(table.game, table.match.record), table.match.hand_over) == (
            code,
            back > 0,
        )
    assert [len(daily.streak(store.days_played(name), today)) for name in GAMES] == [2, 1, 1, 1]
    assert (store.match_count(), store.notices) == (6, [])
