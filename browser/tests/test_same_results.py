"""The site's Python gives the same results as the native one.

There NumPy's default integer has 32 bits, which is too few for a mask of Jass cards. The versions
of Python, NumPy and onnxruntime differ too, and asserts and docstrings are left out.
"""

import pickle
from base64 import b64decode, b64encode
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from browser.tests import probes
from browser.tests.hosting import DIST, Host, new_context
from cardtable.coach.puzzles import bank
from cardtable.engine.record import parse_record
from cardtable.engine.verdict import MoveValue
from cardtable.games import GAMES, make_game
from cardtable.players.roster import LEVELS
from tests.coach import test_differenzler_lessons, test_lessons, test_love_letter_lessons
from tests.games.test_partial_records import seen_by
from tests.support import TABLES, random_match

HOUSE_RULES = [
    ("jass", "schieber", 4, {"target": 120, "trick_first": True}),
    ("jass", "chibre", 4, {"length": 1, "kit_undertrumps": True, "multipliers": {"obenabe": 3}}),
    ("jass", "schieber", 4, {"target": 100_000, "melds": False, "match_bonus": False}),
    ("differenzler", "open", 4, {"length": 1}),
    ("loveletter", "2019", 6, {"target": 1}),
]
ROUNDING = 1e-5
"""Features may differ by this much, as float32 does between two builds of NumPy."""
NETWORK_ROUNDING = 1e-3
"""This is for the networks' logits, and for values in points that are made of their outputs."""

# Networks are fetched by a synchronous request for bytes, which only a Web Worker may make.
WORKER = """
const ready = import(PYTHON).then((module) => module.loadPython()).then((pyodide) => {
  pyodide.FS.writeFile("/app/probes.py", PROBES);
  return pyodide.runPython(`
    from base64 import b64decode, b64encode
    import probes
    lambda request: b64encode(probes.pickled_answers(b64decode(request))).decode()`);
});
onmessage = ({ data }) => ready.then((ask) => ({ answer: ask(data) }))
  .catch((error) => ({ error: String(error) })).then(postMessage.bind(self));
"""
START = """([worker, python, probes]) => {
  const given = `const PYTHON = ${JSON.stringify(python)}, PROBES = ${JSON.stringify(probes)};`;
  const source = new Blob([given, worker], { type: "text/javascript" });
  window.worker = new Worker(URL.createObjectURL(source), { type: "module" });
}"""
ASK = """(request) => new Promise((resolve) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => resolve({ error: `The worker has failed: ${message}` });
  setTimeout(resolve, 300_000, { error: "No answer." }); // Playwright would wait for ever.
  worker.postMessage(request);
})"""


@pytest.fixture(scope="module")
def in_the_site(browser):
    """Return a function that does in the built site what `probes.answers` does."""

    def answers(name, questions):
        reply = tab.evaluate(ASK, b64encode(pickle.dumps((name, questions))).decode())
        assert "error" not in reply, reply["error"]
        return pickle.loads(b64decode(reply["answer"]))

    with Host().serving() as host, new_context(browser) as context:
        (tab := context.new_page()).goto(f"{host.url}manifest.json")  # It doesn't start the app.
        python = host.url + next(DIST.glob("*/python.js")).relative_to(DIST).as_posix()
        tab.evaluate(START, [WORKER, python, Path(probes.__file__).read_text("utf-8")])
        yield answers


def differences(native, site, tolerance=ROUNDING, path=""):
    """Yield a line for each place where two nested values differ."""
    if isinstance(native, dict) and isinstance(site, dict) and native.keys() == site.keys():
        for key in native:
            yield from differences(native[key], site[key], tolerance, f"{path}[{key!r}]")
    elif isinstance(native, list) and isinstance(site, list) and len(native) == len(site):
        for index, pair in enumerate(zip(native, site, strict=True)):
            yield from differences(*pair, tolerance, f"{path}[{index}]")
    elif isinstance(native, np.ndarray | float) and np.shape(native) == np.shape(site):
        allowed = tolerance if np.asarray(native).dtype.kind == "f" else 0
        if (apart := ~np.isclose(native, site, rtol=0, atol=allowed)).any():
            first = [np.asarray(each)[apart][0] for each in (native, site)]
            yield f"{path}: {apart.sum()} numbers differ, first {first[0]} and {first[1]}"
    elif isinstance(native, np.ndarray) or native != site:
        yield f"{path}: {native!r:.300} natively, but {site!r:.300}"


@pytest.fixture
def same(in_the_site):
    """Return a function that requires the same answers of a probe on both sides, and gives them."""

    def compare(probe, questions, tolerance=ROUNDING):
        native = probes.answers(probe.__name__, questions := list(questions))
        found = list(differences(native, in_the_site(probe.__name__, questions), tolerance))
        assert questions
        assert not found, "\n".join([f"{len(found)} differences", *found[:10]])
        return native

    return compare


@cache
def hands():
    """Return a hand that is played at random for every rule set, and for some house rules."""
    games = [make_game(*table) for table in TABLES + HOUSE_RULES]
    listed = {(game.name, game.rule_set) for game in games}
    assert listed == {(name, rules) for name in GAMES for rules in GAMES[name].game.rule_sets}
    return [random_match(game, seed=seed) for seed, game in enumerate(games)]


def one_of_each_game():
    return list({match.game.name: match for match in hands()[: len(TABLES)]}.values())


def a_few_hands():
    """Return each game's hand, one with melds and one of two players. Each loads its networks."""
    return [*one_of_each_game(), hands()[2], hands()[4]]


def decisions(match):
    return sorted(ply for seat in range(match.game.players) for ply in match.choices(seat))


def test_rulings(same):
    same(probes.rulings, [(match.record,) for match in hands()])


def test_features(same):
    same(probes.features, [(match.record,) for match in hands()])


def test_the_networks_outputs(same):
    same(probes.networks, [(match.record,) for match in one_of_each_game()], NETWORK_ROUNDING)


def test_sampled_deals_and_the_values_of_their_rollouts(same):
    early = [(match.rewound(decisions(match)[:7][-1]).record,) for match in a_few_hands()]
    same(probes.search, early, NETWORK_ROUNDING)


def test_what_a_round_is_worth_to_each_of_six_players(same):
    gained = np.vstack([np.eye(6, dtype=int), 2 * np.eye(6, dtype=int), np.zeros(6, int)])
    same(probes.equities, [([[3, 2, 1, 3, 2, 3]] * len(gained), gained.tolist())])


@pytest.mark.parametrize("level", LEVELS)
def test_seeded_moves(same, level):
    if level == "master":
        asked = [(match, decisions(match)[-3:][:1]) for match in one_of_each_game()]
    else:
        asked = [(match, decisions(match)[::2]) for match in a_few_hands()]
    same(probes.moves, [(match.record, level, plies) for match, plies in asked])


def test_random_playouts(same):
    matches = [match for match in hands() if GAMES[match.game.name].roster.searchers][::3]
    same(probes.moves, [(each.record, "montecarlo-2", decisions(each)[::8]) for each in matches])


@pytest.mark.parametrize("game", GAMES)
def test_a_mistake_gets_the_same_verdict(in_the_site, game):
    """One rounding that turns a sampled deal may change all later ones, hence the margins."""
    puzzle = max(bank.bundled(game), key=lambda each: len(each.moves))
    question = [(puzzle.record, played := puzzle.verdict.options[-1].move)]
    (native,), (site,) = probes.answers("verdict", question), in_the_site("verdict", question)
    assert native["first_loss"], "the second stage must have run"
    assert site["judge"] == native["judge"]
    assert site["options"][0]["move"] == native["options"][0]["move"]
    ours, theirs = ({o["move"]: o for o in each["options"]}[played] for each in (native, site))
    assert theirs["grade"] == ours["grade"]
    for figure, margin in (("value", "error"), ("loss", "loss_error")):
        assert abs(theirs[figure] - ours[figure]) <= theirs[margin] + ours[margin]


def made_up_pairs():
    """Yield the record and the pair of moves with which the coach's tests show each idea."""
    for tests in (test_lessons, test_differenzler_lessons, test_love_letter_lessons):
        for _idea, match, *names, facts in tests.CASES:
            pair = [
                MoveValue(move, 10 * side, 1, 10 - 10 * side, 1, "mistake", 100, tests.EVEN | own)
                for side, move in enumerate(match.game.read_move(n, match.turn) for n in names)
                for own in [{name: values[side] for name, values in facts.items()}]
            ]
            yield match.record, [pair]


def real_pairs(puzzle):
    best, *others = puzzle.verdict.options
    return puzzle.record, [(each, best) for each in others[-4:]]


def test_the_lessons_of_every_idea(same):
    puzzles = [puzzle for game in GAMES for puzzle in bank.bundled(game)]
    one_of_each = {(puzzle.game, puzzle.idea): puzzle for puzzle in puzzles}
    told = same(probes.lesson, [*made_up_pairs(), *map(real_pairs, one_of_each.values())])
    taught = {each[0]["name"] for lessons in told for each in lessons if each and each[0]}
    assert taught == {idea.name for game in GAMES.values() for idea in game.review_model.ideas}


def test_beats_tips_and_drills(same):
    questions = [(match.record, at % match.game.players) for at, match in enumerate(hands())]
    told = same(probes.telling, questions)
    drills = [each["drill"] for updates, *_end in told for each in updates if each.get("drill")]
    assert {drill[0] for drill in drills} == {"trumps", "points"}


def test_the_answers_to_every_step_of_the_courses(same):
    chapters = [(game, *each) for game in GAMES for each in enumerate(GAMES[game].course)]
    steps = [(game, at, i) for game, at, chapter in chapters for i in range(len(chapter.steps))]
    same(probes.course_step, steps)


def partly_known(matches):
    return [
        (parse_record(seen_by(match, at % 4, ply=30)), at % 4)
        for at, match in enumerate(matches)
        if GAMES[match.game.name].entry
    ]


def test_partly_known_records(same):
    same(probes.partly_known, partly_known(hands()[::2]))


def test_the_codes_of_deals_and_analyses(same):
    same(probes.shared_codes, [(match.record, 1) for match in hands()] + partly_known(hands()[::4]))


def test_daily_deals(same):
    rule_sets = [(game, rules) for game in GAMES for rules in GAMES[game].game.rule_sets]
    same(probes.daily_deal, [(*each, day) for each, day in product(rule_sets, (0, 1, 5000))])
