"""This module has Love Letter's rules on when to attack, with which card, and whom.

`lessons` says what a rule is, and in which order they are tried.
"""

from cardtable.engine.batch import NOBODY
from cardtable.engine.lesson import Lesson
from cardtable.games.loveletter.coach import arguments, ideas, phrases, readings
from cardtable.games.loveletter.coach.pair import LoveLetterPair
from cardtable.games.loveletter.coach.table_facts import Effect, Exposed, PileLeft
from cardtable.games.loveletter.rules.cards import BARON, GUARD, KING, NO_CARD, PRINCE, PRINCESS
from cardtable.language import N_, LazyText


def use_what_you_know(p: LoveLetterPair) -> Lesson | None:
    """Explain that the better move is sure to put a rival out."""
    at, better = p.at, p.better
    if not p.hits or not arguments.is_sure_hit(at, better) or arguments.is_sure_hit(at, p.poor):
        return None
    facts = arguments.narrowed(at, better.rival) or arguments.against(at, better.rival, better.kept)
    if len(facts) < 3 and (better.card != GUARD or len(facts) < 2):
        facts.append(Effect.find(at, better))
    text = N_("That is sure to put {name} out.")
    if len(at.rivals) == 1:
        text = N_("That is sure to put {name} out, and wins the round.")
    return p.lesson(ideas.USE_WHAT_YOU_KNOW, facts, text, p.poor_odds or p.no_threat)


def _without_a_duel(p: LoveLetterPair) -> LazyText:
    """Return what the better move achieves in place of a duel."""
    at, better = p.at, p.better
    if better.card == GUARD and at.hitting(better):
        odds = {"count": at.hitting(better), "total": len(at.candidates(better.rival))}
        return LazyText("A guess risks nothing, and hits {count} of {total} cards.", **odds)
    if better.card == KING and better.rival == p.poor.rival and at.above(better.rival, KING) > 0.5:
        return LazyText("The King takes that rival’s card instead of duelling with it.")
    if better.final == BARON and not at.is_last_turn:
        return LazyText("This way you stay in, and the Baron can wait for a higher card.")
    return LazyText("This move can’t put you out.")


def duel_with_a_high_card(p: LoveLetterPair) -> Lesson | None:
    """Explain that the duel was too likely to be lost."""
    at, poor, better = p.at, p.poor, p.better
    if poor.card != BARON or poor.rival == NOBODY or not p.backfires:
        return None
    if better.card == BARON:
        facts = arguments.is_higher(at, poor.rival, better.rival, poor.kept)
        text = N_("{other} is the likelier to beat {kept}, so the duel with {name} is the safer.")
        return p.lesson(ideas.DUEL_WITH_A_HIGH_CARD, facts, text)
    odds, risk = arguments.against(at, poor.rival, poor.kept), at.above(poor.rival, poor.kept)
    sign = arguments.sign_above(at, poor.rival, poor.kept)
    text = N_("The duel is likely to put you out.")
    if risk == 1:
        text = N_("The duel is sure to put you out.")
    elif risk <= 0.5 and sign and p.facts("out")[0] >= max(risk + 0.1, 0.25):
        text, odds = N_("The duel is riskier than the count says."), [odds[-1], sign]
    elif risk < 1 / 3:
        return None
    elif risk <= 0.5:
        text = N_("A lost duel puts you out at once, and this one is not worth the risk.")
    elif sign and sign.strength == readings.FORCED:
        odds = [odds[-1], sign]
    facts = [Effect.find(at, poor), *odds]
    return p.lesson(ideas.DUEL_WITH_A_HIGH_CARD, facts, text, _without_a_duel(p))


def aim_at_the_threat(p: LoveLetterPair) -> Lesson | None:
    """Explain that the same card does more against the rival who is the greater danger."""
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
    is_aimed_high = better.card == PRINCE or (better.guess > better.kept and at.hitting(better))
    if not p.ends_higher or not is_aimed_high or not at.is_late or p.survives:
        return None
    if not (facts := arguments.is_higher(at, better.rival, poor.rival, better.kept)):
        return None
    text = N_("{name} is the likelier one to beat you at the end, so that is the card to go for.")
    return p.lesson(ideas.AIM_AT_THE_THREAT, [PileLeft.find(at), *facts], text)


def _is_other_attack(p: LoveLetterPair) -> bool:
    """Tell whether the better move hits more often, with another card or not on its own player."""
    is_other = p.poor.card != p.better.card or p.poor.on_itself
    return p.hits and p.better.rival != NOBODY and is_other


def dare_the_duel(p: LoveLetterPair) -> Lesson | None:
    """Explain that a duel wins more often than it loses, and than the poor move hits."""
    at, poor, better, rival = p.at, p.poor, p.better, p.better.rival
    if not _is_other_attack(p) or better.card != BARON:
        return None
    if at.below(rival, better.kept) <= at.above(rival, better.kept):
        return None
    facts = [Effect.find(at, better), *arguments.against(at, rival, better.kept)]
    text = N_("The count is on your side, and a won duel puts {name} out.")
    if len(at.rivals) == 1:
        text = N_("The count is on your side, and a won duel wins the round.")
    sign = arguments.sign_above(at, rival, better.kept)
    if isinstance(sign, readings.PlayedCountess):
        facts = [facts[0], facts[-1], sign]
        text = N_("The duel is riskier than the count says, but a win puts {name} out.")
    contrast = p.poor_odds or p.no_threat
    if poor.final == BARON and not p.poor_odds:
        card = phrases.card(better.kept)
        contrast = LazyText(
            "The other move gives {card} up, and leaves you only the Baron.", card=card
        )
    elif poor.card == KING and poor.rival != NOBODY:
        contrast = LazyText("The swap gives a rival the Baron, and that rival knows your card.")
    return p.lesson(ideas.ATTACK, facts, text, contrast)


def attack(p: LoveLetterPair) -> Lesson | None:
    """Explain that a Guard or a Prince has a better chance to hit than the poor move."""
    at, poor, better, rival = p.at, p.poor, p.better, p.better.rival
    if not _is_other_attack(p) or better.fatal == NO_CARD or p.facts("hit")[1] < 0.15:
        return None
    sign, chance = arguments.sign_for(at, rival, better.fatal), at.chance(rival, better.fatal)
    is_strong = sign and sign.strength >= readings.STRONG
    if chance < (0.05 if is_strong else 0.08 if sign else 0.125):
        return None
    tried = at.hitting(poor) / len(at.candidates(poor.rival)) if poor.rival != NOBODY else 0
    doubt = arguments.doubt_about(at, poor.rival, poor.guess) if poor.guess != NO_CARD else None
    if chance <= tried and not (is_strong or (sign and (doubt or chance == tried))):
        return None
    facts = arguments.some(*arguments.odds_of(at, rival, better.fatal), sign, doubt)
    if len(facts) < 2:
        facts.append(Effect.find(at, better))
    text = N_("That is a real chance to put {name} out, and a miss can’t put you out.")
    if better.card == PRINCE:
        text = N_("If it is the Princess, {name} is out, and any other card goes too.")
        if better.kept == GUARD and not at.is_last_turn:
            text = N_("If it is the Princess, {name} is out, and if not you still have the Guard.")
    return p.lesson(ideas.ATTACK, facts, text, p.poor_odds or p.no_threat)


def prince_before_guard(p: LoveLetterPair) -> Lesson | None:
    """Explain that a Prince does all that a guess at the Princess does, and saves the Guard."""
    at, poor, better = p.at, p.poor, p.better
    if (poor.guess, better.card) != (PRINCESS, PRINCE) or poor.rival != better.rival:
        return None
    if not at.hitting(better) or not (p.hits_next or p.survives):
        return None
    facts = [*arguments.odds_of(at, better.rival, PRINCESS), Effect.find(at, better)]
    text = N_(
        "The Prince hits the Princess just as the guess does. After a miss you still have "
        "the Guard, which no guess can hit."
    )
    return p.lesson(ideas.SET_UP_YOUR_NEXT_MOVE, facts, text)
