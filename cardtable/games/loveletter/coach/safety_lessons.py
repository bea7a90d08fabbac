"""This module has Love Letter's rules on how to stay in the round.

`lessons` says what a rule is, and in which order they are tried.
"""

from cardtable.engine.batch import NOBODY
from cardtable.engine.lesson import Lesson
from cardtable.games.loveletter.coach import arguments, ideas, phrases
from cardtable.games.loveletter.coach.arguments import Facts
from cardtable.games.loveletter.coach.pair import LoveLetterPair
from cardtable.games.loveletter.coach.table_facts import (
    Danger,
    DuelTells,
    Effect,
    Exposed,
    LastDraw,
    PileLeft,
    PrincessBinds,
    Rank,
    Rule,
)
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import BARON, GUARD, KING, NO_CARD, PRINCE, PRINCESS
from cardtable.language import N_, LazyText


def keep_the_princess(p: LoveLetterPair) -> Lesson | None:
    """Explain that the poor move discarded the Princess."""
    at, poor = p.at, p.poor
    if not p.backfires or (poor.kept if poor.on_itself else poor.card) != PRINCESS:
        return None
    facts: Facts = [Rule.find(at, PRINCESS), Rank.find(at, PRINCESS)]
    if poor.on_itself:
        facts = [Effect.find(at, poor), Rule.find(at, PRINCESS)]
    text = N_("That keeps you in the round, while the other move gives it up on the spot.")
    return p.lesson(ideas.KEEP_THE_PRINCESS, facts, text)


def end_the_round(p: LoveLetterPair) -> Lesson | None:
    """Explain that a Prince's draw leaves the rivals no further turn."""
    at, poor = p.at, p.poor
    if p.better.card != PRINCE or poor.card == PRINCE or not (p.survives or p.backfires):
        return None
    swaps = poor.card == KING and poor.rival != NOBODY
    threat = arguments.danger(at, poor.final, swaps or bool(at.knowers))
    text = N_(
        "Then no rival moves again. The other move leaves one more turn in which to put you out."
    )
    facts: Facts = [Effect.find(at, poor) if swaps else None, threat, LastDraw.find(at)]
    return p.lesson(ideas.END_THE_ROUND, facts, text) if threat and facts[-1] else None


def shed_a_known_card(p: LoveLetterPair) -> Lesson | None:
    """Explain that the poor move kept a card that a rival knows."""
    at, poor, better, known = p.at, p.poor, p.better, p.at.hand[0]
    if not p.survives or not at.knowers or poor.final != known or better.final == known:
        return None
    if better.card == KING and better.rival in at.knowers:
        return None
    threat = arguments.danger(at, known, is_known=True)
    if poor.card == cards.HANDMAID or not threat:
        return None
    armed = [seat for seat in at.knowers if at.known[seat] == threat.attacker]
    knower, *others = armed or at.knowers
    facts: Facts = [Exposed.find(at, knower), threat]
    text = N_("The other move keeps {left}, which {knower} can name with any Guard.")
    if threat.attacker != GUARD:
        text = N_("The other move keeps {left}, and {knower} knows just how to attack that card.")
    if armed:
        facts[1] = arguments.narrowed(at, knower)[-1]
        if threat.attacker == GUARD:
            text = N_("The other move keeps {left}, and {knower} already has the Guard to name it.")
    if better.card != known or better.card == cards.HANDMAID:
        facts.append(Effect.find(at, better))
    elif others:
        facts.insert(1, Exposed.find(at, others[0]))
    gain = N_("Then what was seen is of no use any more.")
    if better.final == GUARD and threat.attacker == GUARD and not at.is_late:
        gain = N_("Then you hold a Guard, which no guess can hit.")
    words = {"knower": phrases.name(knower), "left": phrases.card(known)}
    return p.lesson(ideas.SHED_A_KNOWN_CARD, facts, gain, LazyText(text, **words))


def take_shelter(p: LoveLetterPair) -> Lesson | None:
    """Explain that the Handmaid's protection is worth more than the other card's effect."""
    at, poor, better = p.at, p.poor, p.better
    if better.card != cards.HANDMAID or not p.survives:
        return None
    is_known = bool(at.knowers) and poor.final == at.hand[0]
    exposed = Exposed.find(at, at.knowers[0]) if is_known else None
    threat = arguments.danger(at, poor.final, is_known or poor.card == KING)
    facts: Facts = [exposed, threat, Effect.find(at, better)]
    text = N_(
        "You are safe for a turn and still have {kept}, while the other move leaves you open."
    )
    is_higher = at.is_late and better.kept > poor.final != NO_CARD and not at.knows_the_bottom
    if is_higher and (rank := Rank.find(at, better.kept, poor.final)):
        text = N_(
            "The Handmaid protects you, and you keep {kept} for the showdown. The other move "
            "leaves you open, with {left}."
        )
        return p.lesson(ideas.TAKE_SHELTER, [exposed or threat, PileLeft.find(at), rank], text)
    return p.lesson(ideas.TAKE_SHELTER, facts, text, p.poor_odds)


def hide_behind_a_guard(p: LoveLetterPair) -> Lesson | None:
    """Explain that a Guard in hand is safe from guesses."""
    at, poor = p.at, p.poor
    if p.better.final != GUARD or p.better.kept != GUARD or not p.survives:
        return None
    if poor.final in (GUARD, NO_CARD) or poor.card == cards.HANDMAID:
        return None
    facts: Facts = [Danger.find(at, GUARD, poor.final), Rule.find(at, GUARD)]
    text = N_("No guess can hit you then, while {card} can be named.")
    if not at.is_last_turn:
        text = N_("Unlike {card}, the Guard can’t be named, and it can still guess next turn.")
    card = phrases.subject(poor.final)
    return p.lesson(ideas.HIDE_BEHIND_A_GUARD, facts, text, p.poor_odds, card=card)


def the_king_tells(p: LoveLetterPair) -> Lesson | None:
    """Explain that a swap shows a rival the card that one then holds."""
    at, poor, better = p.at, p.poor, p.better
    if poor.card != KING or poor.rival == NOBODY or better.card == KING or not p.survives:
        return None
    threat = arguments.danger(at, poor.final, is_known=True)
    text = N_("After the swap {other} knows your card, and needs only the means to use that.")
    if poor.kept == GUARD:
        text = N_(
            "After the swap {other} knows your card and has your Guard, which can put you out "
            "unless you got a Guard too."
        )
    elif not threat:
        return None
    elif threat.attacker == GUARD:
        text = N_("After the swap {other} knows your card, so a Guard there need not guess.")
    facts: Facts = [Effect.find(at, poor), None if poor.kept == GUARD else threat]
    if better.card == cards.HANDMAID:
        facts.append(Effect.find(at, better))
        gain = N_("That protects you, and keeps the King in your hand.")
    elif better.final == KING:
        facts += arguments.duel_odds(at, better) or [Rank.find(at, KING)]
        gain = N_("That keeps the King in your hand.")
    else:
        facts.append(Effect.find(at, better))
        gain = N_("That shows your card to nobody.")
    return p.lesson(
        ideas.THE_KING_TELLS, facts, gain, LazyText(text, other=phrases.name(poor.rival))
    )


def a_duel_tells(p: LoveLetterPair) -> Lesson | None:
    """Explain that the rivals who are left after a won duel can guess the winner's card."""
    at, poor = p.at, p.poor
    if poor.card != BARON or poor.rival == NOBODY or p.better.card == BARON or not p.survives:
        return None
    facts: Facts = [DuelTells.find(at), Danger.find(at, GUARD, poor.kept)]
    if poor.kept < PRINCE or not all(facts) or at.out.count(GUARD) < 2:
        return None
    text = N_(
        "A won duel puts {other} out, but the round goes on, and every Guard then aims at the high "
        "cards. This move gives less away."
    )
    return p.lesson(ideas.A_DUEL_TELLS, [*arguments.duel_odds(at, poor), *facts], text)


def princess_too_early(p: LoveLetterPair) -> Lesson | None:
    """Explain that a Chancellor should put the Princess back while the showdown is far off."""
    at, poor = p.at, p.poor
    if poor.card != NO_CARD or poor.kept != PRINCESS or p.better.kept == PRINCESS:
        return None
    binds = PrincessBinds.find(at)
    if not binds or not p.survives:
        return None
    threats = [Danger.find(at, attacker, PRINCESS) for attacker in (GUARD, PRINCE)]
    text = N_(
        "Until the showdown the Princess is a target, and you may not discard her. With {kept} you "
        "stay free to choose."
    )
    return p.lesson(ideas.PRINCESS_TOO_EARLY, [binds, *threats], text)
