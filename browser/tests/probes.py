"""Questions to cardtable that test_same_results.py asks natively, and again in the site's Python.

This file is sent there as source, so it imports only what the site has, and holds no assert.
"""

import dataclasses
import hashlib
import pickle
import warnings
from collections.abc import Mapping
from datetime import timedelta
from enum import Enum

import msgspec
import numpy as np

from cardtable.coach import course, daily, lessons
from cardtable.coach.analyses.code import analysis_code, read_analysis
from cardtable.coach.analyses.positions import walk
from cardtable.coach.analyses.tree import Analysis
from cardtable.coach.evaluation import evaluate_decision, search_model_of
from cardtable.engine import referee
from cardtable.engine.batch import Batch
from cardtable.engine.course import LEARNER
from cardtable.engine.errors import CardtableError
from cardtable.engine.viewer import Person, Viewer
from cardtable.games import GAMES, codes, game_of, player_for, teller_of
from cardtable.games.jass.differenzler.computer.truncated_search import TruncatedSearchModel
from cardtable.games.loveletter.computer.match_equity import round_equity
from cardtable.language import LazyText
from cardtable.players.base import decide
from cardtable.storage.settings import Setup
from cardtable.tables.match import Match

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")


def _viewer(game, seat):
    return Viewer(Person(), NAMES[: game.players], seat)


def _match(record):
    return Match.at(game_of(record), record)


def _decisions(match):
    """Return the views of the seats on turn, as one batch."""
    states = type(match.states[0]).joined(match.states[:-1])
    return match.game.view(states, states.turn)


def plain(value, viewer):
    """Return a value as lists, dicts and simple values, with its sentences said by the viewer.

    A NumPy integer keeps the name of its type. One of the platform's own width thus shows as a
    difference, before a shift by it goes wrong. A batch becomes the hash that seeds are made of.
    """
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, np.integer):
        return f"{value.dtype} {value}"
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, int | float | str | np.ndarray):
        return value
    if isinstance(value, LazyText):
        return viewer.say(value)
    if isinstance(value, Batch):
        return hashlib.sha256(value.to_bytes()).hexdigest()
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    elif dataclasses.is_dataclass(value):
        value = {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {plain(key, viewer): plain(each, viewer) for key, each in value.items()}
    if callable(value):
        return value(viewer)
    return [plain(each, viewer) for each in (sorted(value) if isinstance(value, set) else value)]


def _refusal(game, state, move):
    try:
        referee.make_move(game, state, move)
    except CardtableError as error:
        return str(error)
    return None


def rulings(record):
    """Replay a hand alone and in a batch, and try a few other moves at each turn."""
    game, end = (match := _match(record)).game, match.states[-1]
    ((_indices, ends),), _refused = referee.replay(game, [record, record])
    found = {
        "legal": [game.legal(state) for state in match.states],
        "views": [match.view(ply % game.players, ply) for ply in range(match.ply + 1)],
        "refusals": [
            _refusal(game, state, move)
            for ply, state in enumerate(match.states)
            for move in np.arange(ply % 9, game.move_count, 9)[:5]
            if not game.legal(state)[0, move]
        ],
        "scores": [game.score(end), game.score(ends), game.payoff(end), game.outcome(end)],
        "winners": match.winners,
        "next hand": None if match.winners else match.next_hand(seed=2**40).record,
    }
    return plain(found, None)


def features(record):
    """Encode every position of a hand in each way that the game has."""
    game, views = (match := _match(record)).game, _decisions(match)
    found = {version: encode(views) for version, encode in game.encoders.items()}
    return found | {"observation": game.observation(views)}


def networks(record):
    """Run the network of `hard` and the one for rollouts on every position of a hand."""
    model, views = search_model_of(game_of(record)), _decisions(_match(record))
    both = [model.network]
    if record.game in ("jass", "coiffeur"):
        both.append(model.small_policy)
    return {type(n).__name__ + n.path.name: [n.logits(views), *n.run(views)] for n in both}


def search(record):
    """Roll out some moves on a few sampled deals, and value the leaves as `master` does."""
    match, rng = _match(record), np.random.default_rng(0)
    game, view = match.game, match.view(match.turn)
    models, moves = [search_model_of(game)], np.flatnonzero(view.legal[0])[:3]
    if game.name == "differenzler":  # Its `master` stops sooner than its review.
        models.append(TruncatedSearchModel(game))
    found = []
    for model in models:
        deals = model.sample_deals(view, 4, rng)
        leaves = model.roll_out(view, deals, moves, rng)
        found += [plain(deals, None), model.utility(view, leaves), model.convention_prior(view)]
    return found


def equities(missing, gained):
    """Value the ends of rounds of Love Letter."""
    return round_equity(np.array(missing, np.int16), np.array(gained, np.int8))


def moves(record, level, plies):
    """Return the seeded moves of a level at these plies."""
    match = _match(record)
    views = [match.view(int(match.states[ply].turn[0]), ply) for ply in plies]
    return [decide(player_for(level, match.game), view, seed=2**40) for view in views]


def verdict(record, played):
    """Review one move."""
    match = _match(record)
    found = evaluate_decision(match.game, match.view(match.turn), played, seed=0)
    return msgspec.to_builtins(found)


def lesson(record, pairs):
    """Tell the lesson of each pair of a poor and a better move, and what the better one is for."""
    match = _match(record)
    game, view, viewer = match.game, match.view(match.turn), _viewer(match.game, match.turn)
    found = [lessons.lesson(game, view, *pair) for pair in pairs]
    found += [lessons.intent(game, view, each) for each in {o.move: o for _, o in pairs}.values()]
    return [each and plain([each.idea, each.text(viewer), each.steps], viewer) for each in found]


def telling(record, seat):
    """Tell a hand to one seat: its beats, the guide's tips, the drills and the shortcuts."""
    match, picture, found = _match(record), None, []
    teller = teller_of(match.game, viewer := _viewer(match.game, seat))
    for update in match.updates(seat):
        picture = (beats := teller.beats(picture, update))[-1].picture
        told = [[b.pause, b.sound, teller.caption(b.picture, 1)] for b in beats]
        found.append({"events": update.events, "beats": told, "shown": teller.highlight(picture)})
        if (view := update.view).legal.any():
            found[-1] |= {"picture": picture, "drill": teller.drill(picture, view)}
            found[-1] |= {"tips": teller.tips(picture, view), "sure": teller.sure_move(view)}
    return plain([found, picture, teller.log(picture), teller.heading(picture)], viewer)


def course_step(game, chapter, index):
    """Set up a step of a course, and judge every answer to it."""
    step = GAMES[game].course[chapter].steps[index]
    match = _match(step.stage.record)
    view = match.view(LEARNER)
    answers = step.quiz(view) if step.quiz else course.judge(step, match)
    return plain([match.record, step.stage.words(view), answers], _viewer(match.game, LEARNER))


def partly_known(record, seat):
    """Enter a hand on the analysis board, as a seat that knows only its own cards."""
    game, analysis = game_of(record), Analysis.of(record, seat, len(record.moves))
    entry = GAMES[game.name].entry(teller_of(game, viewer := _viewer(game, seat)))
    positions, refusal = walk(entry.deal(analysis.draft), analysis.moves)
    found = [game.check_deal(record), refusal]
    for position in positions[2:-1:4]:
        view, picture = position.view(seat), position.picture(seat)
        found += [view, entry.diagram({}, picture, view), position.partial.refusals(range(36))]
    return plain(found, viewer)


def shared_codes(record, seat):
    """Write the codes of a hand's analysis and of its deal, and read them back."""
    analysis = analysis_code(Analysis.of(record, seat, len(record.moves) // 2))
    deal = codes.deal_code(game_of(record), record, seat)
    return plain([analysis, read_analysis(analysis), deal, codes.read_code(deal)], None)


def daily_deal(game, rules, day):
    """Deal the cards of the day with that number."""
    day = daily.FIRST_DAY + timedelta(day)
    return plain(daily.deal(daily.setup_for(Setup(game=game, rules=rules), day), day), None)


def answers(name, questions):
    """Return what a probe gives for each tuple of arguments. A warning is an error."""
    with warnings.catch_warnings(action="error"):
        return [globals()[name](*arguments) for arguments in questions]


def pickled_answers(request):
    """Do as `answers` does, from pickled arguments to a pickled result."""
    return pickle.dumps(answers(*pickle.loads(request)))
