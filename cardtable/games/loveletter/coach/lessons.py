"""This module deduces why one Love Letter move is better than another, by trying rules in order.

A rule gets the pair of moves. It returns a lesson only if the position has the facts for it, and
the review measured the gain that those facts promise. A gain that comes only from how the network
happens to play has no such facts, and so no lesson.
"""

from cardtable.engine.lesson import Lesson
from cardtable.engine.verdict import MoveValue
from cardtable.games.loveletter.coach import attack_lessons as attacks
from cardtable.games.loveletter.coach import guess_lessons as guesses
from cardtable.games.loveletter.coach import keeping_lessons as keeping
from cardtable.games.loveletter.coach import safety_lessons as safety
from cardtable.games.loveletter.coach.pair import LoveLetterPair
from cardtable.games.loveletter.rules.view import View

# What is certain comes first, then what fits few positions, and last what is true of many.
_RULES = (
    safety.keep_the_princess,
    attacks.use_what_you_know,
    attacks.duel_with_a_high_card,
    guesses.name_your_own_card,
    guesses.guess_what_is_possible,
    guesses.read_the_countess,
    guesses.count_the_cards,
    guesses.guess_what_beats_you,
    guesses.read_their_play,
    guesses.guard_yourself,
    safety.end_the_round,
    safety.shed_a_known_card,
    safety.the_king_tells,
    safety.take_shelter,
    safety.a_duel_tells,
    safety.princess_too_early,
    attacks.aim_at_the_threat,
    attacks.dare_the_duel,
    attacks.prince_before_guard,
    attacks.attack,
    keeping.look_first,
    keeping.keep_the_high_card,
    keeping.trade_no_high_card,
    keeping.take_their_card,
    keeping.draw_a_new_card,
    keeping.use_the_chancellor,
    keeping.set_up_your_next_move,
    safety.hide_behind_a_guard,
)


def lesson(view: View, poor: MoveValue, better: MoveValue) -> Lesson | None:
    """Return the first rule's lesson on why one move is better, or None if no rule has one."""
    pair = LoveLetterPair(view, poor, better)
    return next(filter(None, (rule(pair) for rule in _RULES)), None)
