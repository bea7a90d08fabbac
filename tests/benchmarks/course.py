"""Finds the course's positions, and writes assets/course.json: python -m tests.benchmarks.course

A position is taken if the case for its best move is the chapter's idea, and a second review with
another seed accepts the same answers.
"""

import sys
from functools import cache
from itertools import count

import msgspec
from msgspec.structs import replace

from cardtable.coach.course import POSITIONS, Position
from cardtable.coach.evaluation import evaluate_decision
from cardtable.coach.lessons import case_for
from cardtable.engine.verdict import MoveValue
from cardtable.games import GAMES, make_game, make_player, review_model_of
from cardtable.games.jass.differenzler.rules.moves import PREDICT
from cardtable.games.jass.partnership.coach.rollout_facts import home
from cardtable.players.base import decide
from cardtable.tables.match import Match
from tests.support import search_model

EACH = 2
TABLES = {
    "jass": ("chibre-simple", None, {"melds": False, "stoeck": False}),
    "loveletter": ("classic", 3),
    "coiffeur": ("eight",),
    "differenzler": ("secret",),
}


def beyond_doubt(game, verdict):
    """The answers lose next to nothing, and every other move loses clearly and much."""
    inaccuracy, mistake, _ = review_model_of(game).thresholds
    if game.name == "differenzler" and verdict.best.move >= PREDICT:
        return verdict.best.loss_error < inaccuracy  # predictions shade into each other
    if game.name == "coiffeur" and len(answers(verdict)) > 1:
        return False  # a row's figures are too noisy to tell a close second
    wrong = [each for each in verdict.options if not each.sound]
    return (
        max((each.loss for each in wrong), default=0) >= mistake
        and all(each.faulty and each.loss - each.loss_error >= 0.75 * inaccuracy for each in wrong)
        and all(each.loss <= 0.6 * inaccuracy for each in verdict.options if each.sound)
    )


def answers(verdict):
    return {each.move for each in verdict.options if each.sound}


def decisions(game):
    """Of `hard`, among `medium` players."""
    hard, medium = (make_player(name, game) for name in ("hard", "medium"))
    for seed in count(7000):
        match = Match.new(game, seed)
        while not match.hand_over:
            view = match.view(match.turn)
            if view.legal.sum() > 1:
                yield match, view
            match = match.after(decide(medium if match.turn % 2 else hard, view, seed))


def promising(game, view, wanted):
    """A cheap look, without rollouts: the network is sure, and an idea may fit."""
    logits = search_model_of(game).network.logits(view)[0]
    equivalent_moves = search_model_of(game).equivalent_moves(view)
    legal, best = view.legal[0].nonzero()[0], int(logits.argmax())
    gaps = [
        logits[best] - logits[move]
        for move in legal
        if equivalent_moves[move] != equivalent_moves[best]
    ]
    if not gaps or (min(gaps) < GAP[game.name] and len(legal) < 100):
        return False
    if game.name != "jass":
        return True
    # A lesson needs the rollouts to bear it out, so these pretend that they do in every way.
    guess = lambda move, side: MoveValue(
        int(move), 0, 0, 0, 0, "good", 0, {name: both[side] for name, both in HOPES.items()}
    )
    model = review_model_of(game)
    lessons = (model.lesson(view, guess(move, 0), guess(best, 1)) for move in legal if move != best)
    return any(each and each.idea in wanted for each in lessons)


GAP = {"jass": 9, "loveletter": 4, "coiffeur": 25, "differenzler": 2.5}
HOPES = dict.fromkeys(["trick", "partner", "drawn", *map(home, range(36))], (0, 1))
HOPES |= {"card_points": (60, 90), "trick_points": (0, 15), "trumped": (1, 0)}
HOPES |= dict.fromkeys(["match", "match_against", "won"], (0, 0))
"""By measured fact: its value after a poor move, and after the best."""
search_model_of = cache(search_model)


def find(name):
    game = make_game(name, *TABLES[name])
    found, deals = {chapter.idea: [] for chapter in GAMES[name].course}, set()
    for match, view in decisions(game):
        if not (wanted := [idea for idea, has in found.items() if len(has) < EACH]):
            return {idea.name: positions for idea, positions in found.items()}
        deal = match.record.with_moves([]).to_json()
        if deal in deals or not suits(game, view, wanted) or not promising(game, view, wanted):
            continue
        verdict = evaluate_decision(game, view, None, 0)
        taught = beyond_doubt(game, verdict) and case_for(game, view, verdict, verdict.best)
        if taught and taught.idea in wanted:
            again = evaluate_decision(game, view, None, 1)
            if beyond_doubt(game, again) and (
                len(again.options) > 100 or answers(again) == answers(verdict)
            ):
                found[taught.idea].append(Position(match.record, replace(verdict, whereabouts=[])))
                deals.add(deal)
                print(name, taught.idea.name, flush=True)
    raise AssertionError("the decisions never end")


def suits(game, view, wanted):
    """Coiffeur's chapters are about rows, and one of Differenzler's about the prediction."""
    if game.name == "coiffeur":
        return view.row[0] < 0
    if game.name == "differenzler":
        return any((idea.name == "count-your-trumps") == view.predicting[0] for idea in wanted)
    return True


if __name__ == "__main__":
    course = msgspec.json.decode(POSITIONS.read_bytes()) if POSITIONS.exists() else {}
    for name in sys.argv[1:] or TABLES:
        course[name] = find(name)
        POSITIONS.write_bytes(msgspec.json.encode(course) + b"\n")
