"""This module deduces why one Love Letter move is better than another.

Each function gets the pair of moves. It returns a lesson only if the position has the facts for
it, and the review measured the gain that those facts promise. A gain that comes only from how the
network happens to play has no such facts, and so no lesson.
"""

from cardtable.engine.batch import NOBODY
from cardtable.engine.lesson import Lesson
from cardtable.engine.verdict import MoveValue
from cardtable.games.loveletter.coach import arguments, ideas, phrases, rival_facts
from cardtable.games.loveletter.coach.arguments import Facts
from cardtable.games.loveletter.coach.pair import LoveLetterPair
from cardtable.games.loveletter.coach.table_facts import (
    AllProtected,
    Danger,
    DuelTells,
    Effect,
    Exposed,
    LastDraw,
    PileLeft,
    Rank,
    Rule,
)
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import BARON, GUARD, KING, NO_CARD, PRINCE, PRINCESS
from cardtable.games.loveletter.rules.view import View
from cardtable.language import N_


def _keep_the_princess(p: LoveLetterPair) -> Lesson | None:
    at, poor = p.at, p.poor
    if not p.backfires or (poor.kept if poor.on_itself else poor.card) != PRINCESS:
        return None
    facts: Facts = [Rule.find(at, PRINCESS), Rank.find(at, PRINCESS)]
    if poor.on_itself:
        facts = [Effect.find(at, poor), Rule.find(at, PRINCESS)]
    text = N_("That keeps you in the round, while your move gave it up on the spot.")
    return p.lesson(ideas.KEEP_THE_PRINCESS, facts, text)


def _use_what_you_know(p: LoveLetterPair) -> Lesson | None:
    at, better = p.at, p.better
    if not p.hits or not arguments.is_sure_hit(at, better):
        return None
    facts = arguments.narrowed(at, better.rival) or arguments.against(at, better.rival, better.kept)
    if len(facts) < 3 and (better.card != GUARD or len(facts) < 2):
        facts.append(Effect.find(at, better))
    text = N_("That is sure to put {name} out, and your move was not.")
    return p.lesson(ideas.USE_WHAT_YOU_KNOW, facts, text)


def _duel_with_a_high_card(p: LoveLetterPair) -> Lesson | None:
    at, poor, better = p.at, p.poor, p.better
    if poor.card != BARON or poor.rival == NOBODY or not p.backfires:
        return None
    if better.card == BARON:
        facts = arguments.is_higher(at, poor.rival, better.rival, poor.kept)
        text = N_("Against {name} your card has the better chances in a duel.")
        return p.lesson(ideas.DUEL_WITH_A_HIGH_CARD, facts, text)
    odds = arguments.against(at, poor.rival, poor.kept)
    text = N_("A lost duel puts you out at once, and this one was not worth the risk.")
    if at.above(poor.rival, poor.kept) == 1:
        text = N_("The duel was sure to put you out.")
    elif at.above(poor.rival, poor.kept) < 1 / 3:
        # The count favours the duel, so only what the rival chose to keep can speak against it.
        reading = arguments.reading_for(at, poor.rival, max(at.candidates(poor.rival)))
        if not reading or p.facts("out")[0] < 1 / 3:
            return None
        odds = [odds[-1], reading]
    return p.lesson(ideas.DUEL_WITH_A_HIGH_CARD, [Effect.find(at, poor), *odds], text)


def _are_guesses(p: LoveLetterPair) -> bool:
    return p.poor.guess != NO_CARD != p.better.guess


def _count_the_cards(p: LoveLetterPair) -> Lesson | None:
    at, poor, better = p.at, p.poor, p.better
    if not _are_guesses(p) or not p.hits:
        return None
    if at.chance(better.rival, better.guess) < at.chance(poor.rival, poor.guess) + 0.04:
        return None
    facts = arguments.odds_of(at, better.rival, better.guess)
    if never := arguments.ruled_out(at, poor.rival, poor.guess):
        told = {ply for fact in never if fact for ply in fact.step().moves}
        clues = [fact for fact in facts[:-1] if fact and not told & {*fact.step().moves}]
        reading = arguments.reading_for(at, better.rival, better.guess)
        facts = [*never, *clues[:1], facts[-1], None if clues else reading]
        text = N_("That guess can hit, and yours could not.")
        return p.lesson(ideas.COUNT_THE_CARDS, facts, text)
    few = arguments.narrowed(at, better.rival)
    if len(few) > 1 and poor.rival != better.rival:
        facts = few
    elif poor.rival == better.rival:
        reading = arguments.reading_for(at, better.rival, better.guess)
        facts = [rival_facts.Single.find(at, poor.rival, poor.guess), facts[-1], reading]
    else:
        facts.append(rival_facts.GuessOdds.find(at, poor.rival, poor.guess))
    theirs, other = at.candidates(better.rival), at.candidates(poor.rival)
    text = N_("By the count, that guess hits {count} of {total} cards, and yours {less} of {all}.")
    counts = {"count": theirs.count(better.guess), "less": other.count(poor.guess)}
    return p.lesson(ideas.COUNT_THE_CARDS, facts, text, total=len(theirs), all=len(other), **counts)


def _guess_what_beats_you(p: LoveLetterPair) -> Lesson | None:
    at, poor, better = p.at, p.poor, p.better
    if not _are_guesses(p):
        return None
    is_only = {card for card in at.candidates(better.rival) if card > better.kept} == {better.guess}
    turns_ahead = 2 if is_only else 1
    if not (p.ends_higher or (is_only and p.hits)) or at.pile > turns_ahead * (len(at.rivals) + 1):
        return None
    if not poor.guess < better.kept < better.guess or not at.chance(better.rival, better.guess):
        return None
    facts = [PileLeft.find(at), *arguments.against(at, better.rival, better.kept)]
    text = N_("You beat {card} anyway, so spend the guess on a card that would beat you.")
    return p.lesson(ideas.GUESS_WHAT_BEATS_YOU, facts, text, card=phrases.card(poor.guess))


def _read_their_play(p: LoveLetterPair) -> Lesson | None:
    at, poor, better = p.at, p.poor, p.better
    if not p.hits or poor.card != better.card or better.rival == NOBODY:
        return None
    if better.card not in (GUARD, PRINCE) or poor.on_itself:
        return None
    wanted, named = (PRINCESS if each.card == PRINCE else each.guess for each in (better, poor))
    reading = arguments.reading_for(at, better.rival, wanted)
    unlikely: rival_facts.RivalFact | None = rival_facts.Unchosen.find(at, poor.rival)
    if named == cards.HANDMAID != wanted and not unlikely:
        unlikely = rival_facts.NoHandmaid.find(at, poor.rival)
    odds = rival_facts.GuessOdds.find(at, better.rival, wanted)
    # That a rival would have kept the Princess or a Baron is a weak reading, as it fits most turns.
    other = arguments.reading_for(at, poor.rival, named)
    is_strong = isinstance(reading, rival_facts.PlayedCountess | rival_facts.GaveUpHigh)
    is_stronger = is_strong and isinstance(other, rival_facts.PrincessStays)
    is_as_likely = at.chance(better.rival, wanted) >= at.chance(poor.rival, named)
    if reading and (is_strong or is_as_likely) and (not other or is_stronger):
        text = N_("That makes {card} likelier for {name} than the count alone says.")
        fresh = unlikely if poor.rival != better.rival and wanted > cards.HANDMAID else None
        clue = next(iter(rival_facts.clues(at, better.rival)), None)
        facts: Facts = [clue, odds, reading, fresh]
        return p.lesson(ideas.READ_THEIR_PLAY, facts, text, card=phrases.subject(wanted))
    if isinstance(unlikely, rival_facts.NoHandmaid) and is_as_likely:
        text = N_("The count is no worse for this guess, and the play speaks against yours.")
        return p.lesson(ideas.READ_THEIR_PLAY, [unlikely, odds], text)
    return None


def _guard_yourself(p: LoveLetterPair) -> Lesson | None:
    at, better = p.at, p.better
    is_safer = p.survives or (p.ends_higher and better.kept == PRINCESS)
    if not _are_guesses(p) or not is_safer or better.guess in (p.poor.guess, better.kept):
        return None
    is_low = better.guess == BARON and 2 * at.beaten_by(better.kept) < len(at.out)
    if not is_low and (better.guess, better.kept) != (PRINCE, PRINCESS):
        return None
    threat = Danger.find(at, better.guess, better.kept)
    odds = rival_facts.GuessOdds.find(at, better.rival, better.guess)
    text = N_("A hit then removes the very card that could put you out.")
    return p.lesson(ideas.GUARD_YOURSELF, [threat, odds], text)


def _end_the_round(p: LoveLetterPair) -> Lesson | None:
    at, poor = p.at, p.poor
    if p.better.card != PRINCE or poor.card == PRINCE or not p.survives:
        return None
    swaps = poor.card == KING and poor.rival != NOBODY
    threat = arguments.danger(at, poor.final, swaps or bool(at.knowers))
    text = N_("Then no rival moves again. Your move left one more turn in which to put you out.")
    facts: Facts = [Effect.find(at, poor) if swaps else None, threat, LastDraw.find(at)]
    return p.lesson(ideas.END_THE_ROUND, facts, text) if threat and facts[-1] else None


def _shed_a_known_card(p: LoveLetterPair) -> Lesson | None:
    at, poor, better, known = p.at, p.poor, p.better, p.at.hand[0]
    if not p.survives or not at.knowers or poor.final != known or better.final == known:
        return None
    if better.card == KING and better.rival in at.knowers:
        return None
    threat = arguments.danger(at, known, is_known=True)
    if poor.card == cards.HANDMAID or not threat:
        return None
    text = N_("Then what {knower} saw is of no use any more. Your move kept {card} in hand.")
    facts: Facts = [Exposed.find(at, at.knowers[0]), threat]
    if better.card != known:
        facts.append(Effect.find(at, better))
    elif len(at.knowers) > 1:
        facts.insert(1, Exposed.find(at, at.knowers[1]))
    if len(at.knowers) > 1:
        text = N_("Then what your rivals saw is of no use any more. Your move kept {card} in hand.")
    words = {"knower": phrases.name(at.knowers[0]), "card": phrases.card(known)}
    return p.lesson(ideas.SHED_A_KNOWN_CARD, facts, text, **words)


def _take_shelter(p: LoveLetterPair) -> Lesson | None:
    at, poor = p.at, p.poor
    if p.better.card != cards.HANDMAID or not p.survives:
        return None
    is_known = bool(at.knowers) and poor.final == at.hand[0]
    exposed = Exposed.find(at, at.knowers[0]) if is_known else None
    facts: Facts = [exposed, arguments.danger(at, poor.final, is_known), Effect.find(at, p.better)]
    text = N_("Nobody can then put you out before your next turn. Your move left you open.")
    return p.lesson(ideas.TAKE_SHELTER, facts, text)


def _hide_behind_a_guard(p: LoveLetterPair) -> Lesson | None:
    at, poor = p.at, p.poor
    if p.better.final != GUARD or p.better.kept != GUARD or not p.survives:
        return None
    if poor.final in (GUARD, NO_CARD) or poor.card == cards.HANDMAID:
        return None
    facts: Facts = [Danger.find(at, GUARD, poor.final), Rule.find(at, GUARD)]
    text = N_("With the Guard in hand no guess can hit you. Your move left you with {card}.")
    return p.lesson(ideas.HIDE_BEHIND_A_GUARD, facts, text, card=phrases.card(poor.final))


def _the_king_tells(p: LoveLetterPair) -> Lesson | None:
    at, poor = p.at, p.poor
    if poor.card != KING or poor.rival == NOBODY or p.better.card == KING or not p.survives:
        return None
    text = N_("After the swap, a rival knows your card and needs only the means to use that.")
    facts: Facts = [Effect.find(at, poor), arguments.danger(at, poor.final, is_known=True)]
    if all(facts):
        facts += arguments.duel_odds(at, p.better)
    if poor.kept == GUARD:
        text = N_("The swap gives a rival both the knowledge of your card and a Guard to name it.")
    return p.lesson(ideas.THE_KING_TELLS, facts, text)


def _a_duel_tells(p: LoveLetterPair) -> Lesson | None:
    at, poor = p.at, p.poor
    if poor.card != BARON or poor.rival == NOBODY or p.better.card == BARON or not p.survives:
        return None
    facts: Facts = [DuelTells.find(at), Danger.find(at, GUARD, poor.kept)]
    text = N_("Even a won duel makes your card easier to guess. This move gives less away.")
    if poor.kept < PRINCE or not all(facts):
        return None
    return p.lesson(ideas.A_DUEL_TELLS, [*arguments.duel_odds(at, poor), *facts], text)


def _aim_at_the_threat(p: LoveLetterPair) -> Lesson | None:
    at, poor, better = p.at, p.poor, p.better
    if poor.card != better.card or NOBODY in (poor.rival, better.rival):
        return None
    if poor.rival == better.rival or better.card not in (GUARD, BARON, PRINCE):
        return None
    is_exposed = better.rival in at.knowers and poor.rival not in at.knowers
    if p.survives and is_exposed and better.final == at.hand[0] and better.card != PRINCE:
        threat = arguments.danger(at, better.final, is_known=True)
        text = N_("If this puts {name} out, that knowledge can’t be used against you.")
        return p.lesson(ideas.AIM_AT_THE_THREAT, [Exposed.find(at, better.rival), threat], text)
    if p.survives and is_exposed and better.card == PRINCE and at.known[better.rival] == GUARD:
        facts = [Exposed.find(at, better.rival), *arguments.narrowed(at, better.rival)[-2:]]
        text = N_("The Prince takes away the Guard with which {name} could name your card.")
        return p.lesson(ideas.AIM_AT_THE_THREAT, facts, text)
    is_aimed_high = better.card == PRINCE or better.guess > better.kept
    if not p.ends_higher or not is_aimed_high:
        return None
    if better.card == GUARD and not at.chance(better.rival, better.guess):
        return None
    facts = arguments.is_higher(at, better.rival, poor.rival, better.kept)
    text = N_("{name} is the likelier one to beat you at the end, so that is the card to go for.")
    return p.lesson(ideas.AIM_AT_THE_THREAT, facts, text)


def _attack(p: LoveLetterPair) -> Lesson | None:
    at, better, rival = p.at, p.better, p.better.rival
    if not p.hits or rival == NOBODY or (p.poor.card == better.card and not p.poor.on_itself):
        return None
    if better.card == BARON and at.below(rival, better.kept) > at.above(rival, better.kept):
        facts = [Effect.find(at, better), *arguments.against(at, rival, better.kept)]
        text = N_("The count is on your side, and a won duel puts {name} out.")
        return p.lesson(ideas.ATTACK, facts, text)
    wanted = PRINCESS if better.card == PRINCE else better.guess
    reading = arguments.reading_for(at, rival, wanted)
    is_read = reading and not isinstance(reading, rival_facts.PrincessStays)
    if at.chance(rival, wanted) < (0.05 if is_read else 0.125) or p.facts("hit")[1] < 0.15:
        return None
    facts = arguments.some(*arguments.odds_of(at, rival, wanted), reading)
    if len(facts) < 2 or better.card == PRINCE:
        facts.append(Effect.find(at, better))
    text = N_("That is a real chance to put {name} out, and a miss can’t put you out.")
    return p.lesson(ideas.ATTACK, facts, text)


def _keep_the_high_card(p: LoveLetterPair) -> Lesson | None:
    at, poor, high = p.at, p.poor, p.better.final
    if high != p.better.kept or high <= poor.final or not (p.wins_showdown or p.survives):
        return None
    if at.knows_the_bottom:
        # A rank counts every card that is out, and no rival holds those under the pile.
        return None
    if poor.final == NO_CARD:
        if not p.ends_higher or 2 * at.beaten_by(high) <= len(at.out):
            return None
        if poor.card == cards.CHANCELLOR:
            return None
        facts: Facts = [PileLeft.find(at), Rank.find(at, high), Effect.find(at, poor)]
        text = N_("That keeps {kept}. Your move traded for a card that you could not know.")
        return p.lesson(ideas.KEEP_THE_HIGH_CARD, facts, text)
    if not (rank := Rank.find(at, high, poor.final)):
        return None
    baron = Danger.find(at, BARON, poor.final) if p.survives else None
    if not baron and not p.wins_showdown:
        return None
    text = N_("You then hold {kept}, while your move left you with {card}.")
    facts = [PileLeft.find(at) if p.wins_showdown else None, rank, baron]
    return p.lesson(ideas.KEEP_THE_HIGH_CARD, facts, text, card=phrases.card(poor.final))


def _trade_up(p: LoveLetterPair) -> Lesson | None:
    at, poor, better = p.at, p.poor, p.better
    if not p.ends_higher:
        return None
    if better.card == poor.card == KING and better.rival != NOBODY and better.kept < KING:
        middle = at.unseen[(len(at.unseen) - 1) // 2]
        facts = arguments.is_higher(at, better.rival, poor.rival, better.kept)
        facts = facts or arguments.is_higher(at, better.rival, poor.rival, middle)
        text = N_("The King takes a rival’s card, and {name} is the likelier to have a high one.")
        return p.lesson(ideas.TRADE_UP, facts, text)
    if better.card in (KING, PRINCE) and better.rival != NOBODY and poor.card != better.card:
        text = N_("The swap gets you that card for the showdown.")
        if better.card == PRINCE:
            text = N_("The Prince makes {name} throw that card away before the showdown.")
        facts = arguments.beats(at, better.rival, max(poor.final, better.kept))
        return p.lesson(ideas.TRADE_UP, [PileLeft.find(at), *facts], text)
    draws = better.final == NO_CARD and better.card != KING
    if not draws or poor.final == NO_CARD or at.knows_the_bottom:
        return None
    # The Chancellor keeps the best of several cards, so it improves on more of them.
    lower, higher = at.beaten_by(poor.final), sum(card > poor.final for card in at.out)
    if higher <= 1.5 * lower if better.on_itself else lower >= 0.7 * len(at.out):
        return None
    facts = [PileLeft.find(at), Rank.find(at, poor.final), Effect.find(at, better)]
    text = N_("Your move left you with {card}. A new card is the better hope for the showdown.")
    has_no_spy = not at.view.discarded[0, [at.seat, *at.rivals], cards.SPY].any()
    if better.on_itself and better.kept == cards.SPY and has_no_spy:
        text = N_(
            "Once discarded, the Spy can earn you a token, and a new card is the better hope for "
            "the showdown."
        )
    return p.lesson(ideas.TRADE_UP, facts, text, card=phrases.card(poor.final))


def _set_up_your_next_move(p: LoveLetterPair) -> Lesson | None:
    at, poor, better, kept = p.at, p.poor, p.better, p.better.final
    if not p.hits_next or kept not in (GUARD, BARON, PRINCE) or kept == poor.final:
        return None
    keeps = Effect.find(at, better, better.card != cards.PRIEST)
    wasted = AllProtected.find(at) if poor.card == kept else None
    known = [seat for seat in at.rivals if at.known[seat] > GUARD]
    known = [seat for seat in known if kept == GUARD or at.known[seat] == PRINCESS]
    if known and kept != BARON:
        text = N_("You keep {kept} for your next turn, to use what you know.")
        facts = [*arguments.narrowed(at, known[0])[-2:], wasted or keeps]
        return p.lesson(ideas.SET_UP_YOUR_NEXT_MOVE, facts, text)
    if poor.guess != NO_CARD and max(at.chance(poor.rival, poor.guess), p.facts("hit")[0]) <= 0.25:
        odds = rival_facts.GuessOdds.find(at, poor.rival, poor.guess)
        blind = odds or arguments.ruled_out(at, poor.rival, poor.guess)[0]
        text = N_("You keep {kept} for your next turn, when more cards lie face up to count.")
        if better.card == cards.PRIEST:
            text = N_("Look first, and the Guard can name what you saw at your next turn.")
        return p.lesson(ideas.SET_UP_YOUR_NEXT_MOVE, [blind, keeps], text)
    text = N_("You keep {kept} for a turn in which a rival can be targeted.")
    return p.lesson(ideas.SET_UP_YOUR_NEXT_MOVE, [wasted, keeps], text)


_DEDUCTIONS = (
    _keep_the_princess,
    _use_what_you_know,
    _duel_with_a_high_card,
    _count_the_cards,
    _guess_what_beats_you,
    _read_their_play,
    _guard_yourself,
    _end_the_round,
    _shed_a_known_card,
    _the_king_tells,
    _take_shelter,
    _a_duel_tells,
    _aim_at_the_threat,
    _attack,
    _keep_the_high_card,
    _trade_up,
    _set_up_your_next_move,
    _hide_behind_a_guard,
)


def lesson(view: View, poor: MoveValue, better: MoveValue) -> Lesson | None:
    """Return the first deduction that explains why one move is better, or None."""
    pair = LoveLetterPair(view, poor, better)
    return next(filter(None, (deduce(pair) for deduce in _DEDUCTIONS)), None)
