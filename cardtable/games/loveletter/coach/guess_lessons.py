"""This module has Love Letter's rules on why one guess of a Guard is better than another.

`lessons` says what a rule is, and in which order they are tried.
"""

from cardtable.engine.batch import NOBODY
from cardtable.engine.lesson import Lesson
from cardtable.games.loveletter.coach import arguments, count_facts, ideas, phrases, readings
from cardtable.games.loveletter.coach.arguments import Facts
from cardtable.games.loveletter.coach.pair import LoveLetterPair
from cardtable.games.loveletter.coach.table_facts import Danger, Effect, PileLeft
from cardtable.games.loveletter.rules.cards import BARON, GUARD, NO_CARD, PRINCE, PRINCESS
from cardtable.language import N_, LazyText


def _are_guesses(p: LoveLetterPair) -> bool:
    return p.poor.guess != NO_CARD != p.better.guess


def _counts(p: LoveLetterPair) -> dict[str, int]:
    """Return the words for the odds of both moves."""
    at, poor, better = p.at, p.poor, p.better
    totals = {"total": len(at.candidates(better.rival)), "all": len(at.candidates(poor.rival))}
    return {"count": at.hitting(better), "less": at.hitting(poor), **totals}


def _lead(p: LoveLetterPair) -> float:
    """Return by how much the better move's chance to hit is higher, by counting alone."""
    return p.at.chance(p.better.rival, p.better.fatal) - p.at.chance(p.poor.rival, p.poor.fatal)


def guess_what_is_possible(p: LoveLetterPair) -> Lesson | None:
    """Explain that the card that was named could not be in that hand."""
    at, poor, better = p.at, p.poor, p.better
    if not _are_guesses(p) or not at.hitting(better) or at.hitting(poor):
        return None
    if not p.hits and not (p.gain("hit") >= 0.04 and poor.guess != poor.kept):
        return None
    never = arguments.ruled_out(at, poor.rival, poor.guess)
    *clues, odds = arguments.odds_of(at, better.rival, better.guess)
    told = {ply for fact in never if fact for ply in fact.step().moves}
    clues = [fact for fact in clues if fact and not told & {*fact.step().moves}]
    sign = arguments.sign_for(at, better.rival, better.guess)
    is_strong = sign and sign.strength >= readings.STRONG
    facts: Facts = [clues[0], odds] if clues and not is_strong else [odds, sign]
    text = N_("That guess can hit, and the other can’t.")
    return p.lesson(ideas.COUNT_THE_CARDS, [*never, *facts], text)


def count_the_cards(p: LoveLetterPair) -> Lesson | None:
    """Explain that more of the possible cards are the one that the better guess names."""
    at, poor, better = p.at, p.poor, p.better
    if not _are_guesses(p) or not p.hits or not at.hitting(poor) or _lead(p) < 0.04:
        return None
    if arguments.belies_the_count(at, better.rival, better.guess):
        return None
    *clues, odds = arguments.odds_of(at, better.rival, better.guess)
    sign = arguments.sign_for(at, better.rival, better.guess)
    doubt = arguments.doubt_about(at, poor.rival, poor.guess)
    few = arguments.narrowed(at, better.rival)
    if poor.rival == better.rival:
        facts: Facts = [count_facts.Single.find(at, poor.rival, poor.guess), odds, sign or doubt]
    elif len(few) > 1:
        facts = few
    else:
        other = count_facts.GuessOdds.find(at, poor.rival, poor.guess)
        facts = [*clues, odds, other] if clues else [odds, sign, other]
    text = N_(
        "By the count, that guess hits {count} of {total} cards, and the other {less} of {all}."
    )
    return p.lesson(ideas.COUNT_THE_CARDS, facts, text, None, **_counts(p))


def guess_what_beats_you(p: LoveLetterPair) -> Lesson | None:
    """Explain that near the showdown only a hit on a higher card than one's own gains much."""
    at, poor, better = p.at, p.poor, p.better
    if not _are_guesses(p) or not poor.guess < better.kept < better.guess or not at.hitting(better):
        return None
    is_only = {card for card in at.candidates(better.rival) if card > better.kept} == {better.guess}
    is_near = at.pile <= (2 if is_only else 1) * (len(at.rivals) + 1)
    if not is_near or not (p.ends_higher or (is_only and p.hits)):
        return None
    if at.pile > len(at.rivals) + 1 and better.kept < PRINCE:
        return None
    odds = arguments.against(at, better.rival, better.kept)
    sign = arguments.sign_for(at, better.rival, better.guess)
    facts: Facts = [PileLeft.find(at), *([odds[-1], sign] if sign else odds)]
    text = N_("You beat {card} anyway, so spend the guess on a card that would beat you.")
    return p.lesson(ideas.GUESS_WHAT_BEATS_YOU, facts, text, card=phrases.card(poor.guess))


def read_the_countess(p: LoveLetterPair) -> Lesson | None:
    """Explain a guess by the Countess that its rival played, which says more than the count."""
    has_played = p.better.rival != NOBODY and readings.PlayedCountess.find(p.at, p.better.rival)
    return read_their_play(p) if has_played else None


def read_their_play(p: LoveLetterPair) -> Lesson | None:
    """Explain that the rivals' choices speak for the better guess or against the poor one.

    A Prince on a rival counts as a guess at the Princess.
    """
    at, poor, better = p.at, p.poor, p.better
    if not p.hits or poor.card != better.card or NO_CARD in (poor.fatal, better.fatal):
        return None
    if not at.hitting(better) or arguments.belies_the_count(at, better.rival, better.fatal):
        return None
    sign = arguments.sign_for(at, better.rival, better.fatal)
    rival_sign = arguments.sign_for(at, poor.rival, poor.fatal)
    doubt = arguments.doubt_about(at, poor.rival, poor.fatal)
    if sign and poor.rival != better.rival:
        doubt = doubt or readings.Unchosen.find(at, poor.rival)
    more, less = (each.strength if each else 0 for each in (sign, rival_sign))
    picked, turns = None, at.trails[better.rival].turns
    if isinstance(sign, readings.PrincessStays) and len(turns) > 1:
        # She stays for good, so each further turn is another chance to have drawn her.
        picked = readings.Picked.find(at, better.rival, False)
    beats_the_count = more >= readings.STRONG or (sign and (doubt or picked))
    if more <= less and not (doubt and not less):
        return None
    if _lead(p) < -0.02 and not beats_the_count:
        return None
    if not sign and arguments.doubt_about(at, better.rival, better.fatal):
        return None
    facts = arguments.some(sign, doubt or picked)
    *clues, odds = arguments.odds_of(at, better.rival, better.fatal)
    facts = [*clues[: 2 - len(facts)], odds, *facts]
    if not sign:
        text = N_("The count is no worse for this guess, and the play speaks against the other.")
        return p.lesson(ideas.READ_THEIR_PLAY, facts, text)
    text = N_("The play makes {card} likelier for {name} than the count alone says.")
    contrast = p.poor_odds
    if poor.card == GUARD and at.hitting(poor) and not rival_sign:
        weighed = N_("The count is no better for the other guess, and nothing else speaks for it.")
        if isinstance(doubt, readings.Doubt):
            weighed = N_(
                "The count gives the other guess {less} of {all}, but the play is against it."
            )
        elif _lead(p) < 0:
            weighed = N_("This outweighs the count, which gives the other guess {less} of {all}.")
        contrast = LazyText(weighed, **_counts(p))
    card = phrases.subject(better.fatal)
    return p.lesson(ideas.READ_THEIR_PLAY, facts, text, contrast, card=card)


def name_your_own_card(p: LoveLetterPair) -> Lesson | None:
    """Explain that a guess at the card in one's own hand leads the rivals' Guards astray."""
    at, better = p.at, p.better
    if not _are_guesses(p) or not p.survives or at.knowers or not at.hitting(p.poor):
        return None
    threat = Danger.find(at, GUARD, better.kept)
    if not threat or not p.poor.guess != better.guess == better.kept:
        return None
    odds = count_facts.GuessOdds.find(at, better.rival, better.guess)
    text = N_("Few expect you to hold the card that you name, so their Guards may look elsewhere.")
    facts: Facts = [Effect.find(at, better, True), threat, odds]
    contrast = LazyText("That is worth more than a chance to hit of {less} in {all}.", **_counts(p))
    if _lead(p) >= 0:
        contrast = LazyText("By the count, that guess hits no less often than the other.")
    return p.lesson(ideas.NAME_YOUR_OWN_CARD, facts, text, contrast)


def guard_yourself(p: LoveLetterPair) -> Lesson | None:
    """Explain that the better guess names the card that threatens the one in hand."""
    at, better = p.at, p.better
    is_safer = p.survives or (p.ends_higher and better.kept == PRINCESS)
    if not _are_guesses(p) or not is_safer or better.guess in (p.poor.guess, better.kept):
        return None
    is_low = better.guess == BARON and 2 * at.beaten_by(better.kept) < len(at.out)
    if not is_low and (better.guess, better.kept) != (PRINCE, PRINCESS):
        return None
    threat = Danger.find(at, better.guess, better.kept)
    odds = count_facts.GuessOdds.find(at, better.rival, better.guess)
    sign = arguments.sign_for(at, better.rival, better.guess)
    text = N_("A hit removes a card that could put you out, while {card} alone can’t.")
    card = phrases.subject(p.poor.guess)
    facts: Facts = [threat, odds, sign]
    return p.lesson(ideas.GUARD_YOURSELF, facts, text, card=card) if threat and odds else None
