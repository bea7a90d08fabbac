"""This module reviews a whole match, and splits its final lead into luck, decisions and the rest.

The lead is the person's side's total less that of the rival, or the reverse where the lowest score
wins. Among several rivals, the one counts who did best in the end.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cardtable.coach import rating
from cardtable.coach.baseline import Baseline
from cardtable.coach.hand import PastHand
from cardtable.coach.review_queue import Coach, ReviewQueue
from cardtable.engine import referee
from cardtable.engine.batch import Array
from cardtable.engine.verdict import MoveValue
from cardtable.games import GAMES, game_of, review_model_of
from cardtable.players.roster import DEFAULT_LEVEL, LEVELS
from cardtable.storage.rows import StoredHand
from cardtable.tables.match import Match

_QUEUED_AT_ONCE = 2
"""Two keep the worker busy, and leave other tables' hands their turn."""
_TURNING_POINTS = 3


def has_report(hands: Sequence[StoredHand]) -> bool:
    """Tell whether these hands end their match, in a game with a review. A daily deal has none."""
    if not hands or (match := hands[-1].match).day or not GAMES[match.setup.game].review_model:
        return False
    # The match may be stored as over while its last hand has been set aside as damaged.
    return bool(Match.at(match.setup.make_game(), hands[-1].record).winners)


@dataclass(eq=False)
class MatchHand:
    """Holds a finished hand of the match, and its review once that has been asked for."""

    hand: PastHand
    own_plies: Collection[int] | None = None
    """These moves are known to be the person's own, made without help. None stands for all."""
    coach: Coach | None = None

    @classmethod
    def stored(cls, hand: StoredHand) -> "MatchHand":
        """Return a stored hand. If it had any help, none of its moves counts as the person's."""
        return cls(PastHand.stored(hand), () if hand.assisted else None)

    @property
    def number(self) -> int:
        """Return the hand's number in its match."""
        return self.hand.number or 1

    @property
    def is_own(self) -> bool:
        """Tell whether the person made every decision unaided. The hand must have its `coach`."""
        assert self.coach
        return self.own_plies is None or self.coach.review.decisions.keys() <= {*self.own_plies}


class Accuracy(NamedTuple):
    """Holds what the person and each level lose in a hand, as the rating counts it."""

    own: float
    levels: dict[str, float]


class Split(NamedTuple):
    """Holds the three parts of the final lead, which add up to it."""

    cards: float
    decisions: float
    rest: float


class KeyMove(NamedTuple):
    """Holds a decision in which the move `worse` loses much against the move `better`."""

    hand: MatchHand
    ply: int
    worse: MoveValue
    better: MoveValue
    weight: float
    """This is the loss as the slate would count it, with its multiplier."""


class MatchReview:
    """Holds the figures of a match's report. Call `tick` until it is no longer `pending`."""

    def __init__(self, hands: Sequence[MatchHand], reviews: ReviewQueue) -> None:
        """Take the known hands in the order of play. The last must have ended the match."""
        self.hands, self.reviews = hands, reviews
        records, seat = [each.hand.record for each in hands], hands[-1].hand.seat
        self.game = game = game_of(records[-1])
        self.side, self._sign = game.sides[seat], -1 if game.lowest_wins else 1
        groups, _refused = referee.replay(game, records)
        order = np.concatenate([indices for indices, _state in groups]).argsort()
        ends = type(groups[0][1]).joined([state for _indices, state in groups]).take(order)
        self.scores: Array = game.score(ends).astype(int)
        """This is what each hand added to the totals, as [hand, side]."""
        self.totals: Array = game.match_rule.totals(ends).astype(int)
        """These are the totals after each hand, as [hand, side]."""
        self.winners: list[int] = referee.match_winners(game, ends)[-1].nonzero()[0].tolist()
        self._others = [side for side in range(self.totals.shape[1]) if side != self.side]
        self.rival = max(self._others, key=lambda side: self._sign * self.totals[-1, side])
        self.lead = int(self.lead_of(self.totals[-1]))
        self.digits = int(game.wins_are_shares)
        """Parts of the lead have so many decimals, since a whole token is a lot."""
        self.baseline = Baseline({each.number: each.hand.record for each in hands})
        self.waiting = list(hands)
        """These hands are still to be reviewed."""
        self.counted: dict[MatchHand, Accuracy] = {}
        """These hands were the person's own, had a decision, and are reviewed to their end."""
        self.left_out = hands[-1].number - len(hands)
        """This counts the hands that are unknown, had help or a stand-in, or lack a review."""
        self._asked: set[MatchHand] = set()

    def lead_of(self, scores: Array) -> Array:
        """Return the lead over the final `rival` in scores whose last axis is the side."""
        return self._sign * (scores[..., self.side] - scores[..., self.rival])

    @property
    def leads(self) -> dict[int, int]:
        """Return the lead over whoever was the best rival then, after each hand by its number."""
        first, signed = self.hands[0].number, self._sign * self.totals
        signed = np.vstack([signed[0] - self._sign * self.scores[0], signed])
        leads = signed[:, self.side] - signed[:, self._others].max(1)
        numbers = [first - 1, *(each.number for each in self.hands)]
        return dict(zip(numbers, leads.tolist(), strict=True))

    @property
    def pending(self) -> bool:
        """Tell whether a review or the baseline is still to come."""
        return bool(self.waiting) or self.baseline.pending

    def tick(self, may_queue: bool = True) -> None:
        """Do a little of the work without waiting: at most one hand is loaded in a call."""
        self.baseline.tick()
        queue = self.reviews.queue
        for each in self.waiting[:_QUEUED_AT_ONCE]:
            if not each.coach:
                each.coach = self.reviews.coach(each.hand)
                return
            if each.coach in queue and each.is_own:
                self._asked.add(each)
            elif each.coach.review.complete or each in self._asked or not each.is_own:
                self._count(each, each.coach)
            elif may_queue:
                self._asked.add(each)
                queue.append(each.coach)

    def _count(self, hand: MatchHand, coach: Coach) -> None:
        self.waiting.remove(hand)
        if not coach.review.decisions:
            return
        verdicts = coach.review.verdicts.values()
        judges, scales = {each.judge for each in verdicts}, rating.calibration()
        levels = scales.get(self.game.name, {}).get(judges.pop()) if len(judges) == 1 else None
        if levels and hand.is_own and coach.review.complete:
            self.counted[hand] = Accuracy(rating.rated_loss(self.game, verdicts), levels)
        else:
            self.left_out += 1

    def close(self) -> None:
        """Stop the baseline. The reviews that are queued run on, and are kept."""
        self.baseline.stop()

    def _units(self, coach: Coach) -> dict[int, float]:
        """Return for each decision how much lead one point of its loss stands for."""
        model, players = review_model_of(self.game), self.game.players
        # A lost round is a token less, and goes to the rival once in `players - 1` times.
        scale = players / (players - 1) / 100 if self.game.wins_are_shares else 1
        return {ply: scale * model.unit(view) for ply, (view, _) in coach.review.decisions.items()}

    def decisions_in(self, hand: MatchHand) -> float:
        """Return `hard`'s usual loss less the person's in a `counted` hand, as lead."""
        assert hand.coach
        units, verdicts = self._units(hand.coach), hand.coach.review.verdicts
        # The last decision is a card, and so has the hand's multiplier.
        usual = self.counted[hand].levels[DEFAULT_LEVEL] * units[max(units)]
        # What `hard` usually loses is a figure of the first stage, so the person's must be too.
        return usual - sum(verdicts[ply].rated_loss * unit for ply, unit in units.items())

    @property
    def cards(self) -> float | None:
        """Return the lead that `hard` gets from these deals, or None while that is unknown."""
        scores = self.baseline.scores
        return None if scores is None else round(float(self.lead_of(scores).sum()), self.digits)

    @property
    def split(self) -> Split | None:
        """Return the parts of the final lead, or None until all are known."""
        if self.waiting or (cards := self.cards) is None:
            return None
        decisions = round(sum(map(self.decisions_in, self.counted)), self.digits)
        return Split(cards, decisions, round(self.lead - cards - decisions, self.digits))

    @property
    def accuracy(self) -> Accuracy | None:
        """Return the means over the `counted` hands, or None if there are none or some wait."""
        if self.waiting or not (hands := self.counted.values()):
            return None
        levels = {name: sum(each.levels[name] for each in hands) / len(hands) for name in LEVELS}
        return Accuracy(sum(each.own for each in hands) / len(hands), levels)

    def levels_beaten(self) -> set[str]:
        """Return the levels that lie below the whole band of the `counted` hands' rating."""
        if not (found := self.accuracy):
            return set()
        hands = [rating.scaled(each.own, each.levels) for each in self.counted.values()]
        value, error = rating.Rating.of(np.array(hands))
        lines = {name: rating.scaled(loss, found.levels) for name, loss in found.levels.items()}
        return {name for name, line in lines.items() if line < value - error}

    def turning_points(self) -> list[KeyMove]:
        """Return the faults that cost most on the slate, in the order of play."""
        found = []
        for hand in self.counted:
            assert hand.coach
            units = self._units(hand.coach)
            for ply in hand.coach.faults:
                verdict = hand.coach.review.verdicts[ply]
                weight = verdict.chosen.loss * units[ply]
                found.append(KeyMove(hand, ply, verdict.chosen, verdict.best, weight))
        costliest = sorted(found, key=lambda each: -each.weight)[:_TURNING_POINTS]
        return sorted(costliest, key=lambda each: (each.hand.number, each.ply))

    def good_move(self) -> KeyMove | None:
        """Return the best move played that lay furthest ahead of the next, if one clearly did."""
        found = []
        for hand in self.counted:
            assert hand.coach
            units = self._units(hand.coach)
            for ply, verdict in hand.coach.review.verdicts.items():
                worse = next((each for each in verdict.options if each.loss), None)
                if verdict.chosen.loss or not verdict.chosen.sound or not worse or not worse.faulty:
                    continue
                # It is no feat to avoid a move that gives the round up.
                if not self.game.wins_are_shares or worse.value >= 1:
                    found.append(KeyMove(hand, ply, worse, verdict.chosen, worse.loss * units[ply]))
        return max(found, key=lambda each: each.weight, default=None)
