"""Whole matches and hand-made verdicts, for the tests of the report."""

from functools import cache

import msgspec

from cardtable.coach.evaluation import judge_name
from cardtable.coach.hand import PastHand
from cardtable.coach.match_review import MatchHand
from cardtable.coach.review import Review
from cardtable.coach.review_queue import Coach
from cardtable.engine.verdict import MoveValue, Verdict, graded
from cardtable.games import make_game, review_model_of
from cardtable.storage.reviews import VerdictRow
from cardtable.storage.settings import Setup
from cardtable.tables.local import local_names
from cardtable.tables.match import Match
from tests.support import play_on

SHORT = {
    "jass": make_game("jass", "schieber", options={"target": 700}),
    "coiffeur": make_game("coiffeur", "eight"),
    "differenzler": make_game("differenzler", "open", options={"length": 4}),
    "loveletter": make_game("loveletter", "classic", 4, {"target": 2}),
}


@cache
def whole_match(game, seed=1):
    """Return each hand at its end, of a match that is played at random."""
    hands = [play_on(Match.new(game, seed), seed=seed)]
    while not hands[-1].winners:
        hands.append(play_on(hands[-1].next_hand(seed), seed=seed))
    return hands


def made_up(review, losses=None, gap=0.0):
    """Return verdicts in which the move played has these losses by ply, and none elsewhere.

    Where it has none, all other moves lose the `gap`.
    """
    game, verdicts = review.game, {}
    for ply, (view, played) in review.decisions.items():
        own, legal = (losses or {}).get(ply, 0.0), view.legal[0].nonzero()[0].tolist()
        lost = dict.fromkeys(legal, 0.0 if own else gap) | {played: own}
        options = [MoveValue(m, 60 - lost[m], 1, lost[m], 0.1, "good", 99, {}) for m in legal]
        options.sort(key=lambda each: (each.loss, each.move != played))
        options = graded(options, review_model_of(game).thresholds)
        whereabouts = [[0.1] * (10 if game.wins_are_shares else 36)] * game.players
        verdicts[ply] = Verdict(options, played, whereabouts, judge_name(game))
    return verdicts


def reviewed(match, losses=None, gap=0.0, seat=0):
    """Return the hand for a report, with a complete review."""
    names = local_names(match.game.players, seat)
    coach = Coach(None, PastHand(match.record, seat, names, Setup.of(match.game), match.number))
    coach.review.verdicts = made_up(coach.review, losses, gap)
    return MatchHand(coach.hand, None, coach)


def store_match(store, hands, assisted=()):
    """Store the hands with reviews in which each one's last decision is a blunder."""
    game = hands[0].game
    stored = store.add_match(Setup.of(game), 0, local_names(game.players))
    for match in hands:
        hand = store.save_hand(stored, match.progress(0, match.number in assisted), None)
        review = Review(match.record, 0)
        losses = dict.fromkeys([*review.decisions][-1:], 36.0 + match.number)
        for ply, verdict in made_up(review, losses, gap=20.0).items():
            text = msgspec.json.encode(verdict).decode()
            store.reviews.save(hand, VerdictRow(ply, text, verdict.chosen.loss, ply in losses))
    return stored
