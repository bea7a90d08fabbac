"""This module gathers the facts that a player would cite for a claim about a rival's card.

Each function returns them in the order of the deduction, or an empty list if the claim has no
support. Lessons and intents share them.
"""

from cardtable.engine.lesson import Fact
from cardtable.games.loveletter.coach import count_facts, readings, rival_facts
from cardtable.games.loveletter.coach.position import Play, Position
from cardtable.games.loveletter.coach.table_facts import Danger
from cardtable.games.loveletter.rules import cards

Facts = list[Fact | None]


def some(*found: Fact | None) -> Facts:
    """Return the facts that were found."""
    return [fact for fact in found if fact]


def is_sure_hit(at: Position, play: Play) -> bool:
    """Tell whether the move must put a rival out."""
    if play.rival not in at.rivals:
        return False
    return at.hitting(play) == len(at.candidates(play.rival))


def narrowed(at: Position, seat: int) -> Facts:
    """Return the clues that leave a rival few cards, and those cards."""
    few = rival_facts.Narrowed.find(at, seat)
    return [*rival_facts.clues(at, seat)[:2], few] if few else []


def _telling_clues(at: Position, seat: int) -> Facts:
    """Return up to two clues, if together they rule out at least a fifth of the unseen cards."""
    are_telling = len(at.candidates(seat)) <= 0.8 * len(at.unseen)
    return [*rival_facts.clues(at, seat)[:2]] if are_telling else []


def odds_of(at: Position, seat: int, card: int) -> Facts:
    """Return how many of a rival's possible cards are this one, after up to two clues."""
    if len({*at.candidates(seat)}) == 1:
        return narrowed(at, seat)[-2:]
    return some(*_telling_clues(at, seat), count_facts.GuessOdds.find(at, seat, card))


def ruled_out(at: Position, seat: int, card: int) -> Facts:
    """Return the one fact that says why a rival can't hold the card."""
    if card in at.candidates(seat):
        return []
    duel = rival_facts.Duelled.find(at, seat)
    return some(
        rival_facts.Missed.find(at, seat, 1 << card),
        count_facts.Gone.find(at, seat, card),
        duel if duel and not duel.mask >> card & 1 else None,
        rival_facts.NoCountess.find(at, seat) if card == cards.COUNTESS else None,
        rival_facts.Seen.find(at, seat),
        rival_facts.Narrowed.find(at, seat),
    )[:1]


def sign_for(at: Position, seat: int, card: int) -> readings.Sign | None:
    """Return the strongest sign in a rival's last move that it holds this card, if there is one."""
    signs = (kind.find(at, seat) for kind in readings.SIGNS)
    return next((sign for sign in signs if sign and card in sign.suggested), None)


def doubt_about(at: Position, seat: int, card: int) -> Fact | None:
    """Return what in a rival's last move speaks against this card, if anything does."""
    return next(filter(None, (kind.find(at, seat, card) for kind in readings.DOUBTS)), None)


def sign_above(at: Position, seat: int, card: int) -> readings.Sign | None:
    """Return the strongest sign that a rival's card beats this one, if there is one."""
    signs = (sign_for(at, seat, each) for each in sorted({*at.candidates(seat)}) if each > card)
    return max(filter(None, signs), key=lambda sign: sign.strength, default=None)


def belies_the_count(at: Position, seat: int, card: int) -> bool:
    """Tell whether a rival has just played the Countess, which points to other cards than this."""
    countess = readings.PlayedCountess.find(at, seat)
    return bool(countess and card not in countess.suggested)


def against(at: Position, seat: int, card: int) -> Facts:
    """Return how one of the seat's cards compares with what a rival can hold."""
    if len({*at.candidates(seat)}) == 1:
        return narrowed(at, seat)[-2:]
    return some(*_telling_clues(at, seat)[:1], count_facts.DuelOdds.find(at, seat, card))


def duel_odds(at: Position, play: Play) -> Facts:
    """Return the one fact on how a Baron's duel stands, or nothing for another move."""
    is_duel = play.card == cards.BARON and play.rival in at.rivals
    return against(at, play.rival, play.kept)[-1:] if is_duel else []


def beats(at: Position, seat: int, card: int) -> Facts:
    """Return why a rival's card likely beats this one."""
    kept_high = readings.KeptHigh.find(at, seat, card)
    if at.above(seat, card) > 0.5 and (_telling_clues(at, seat) or not kept_high):
        return against(at, seat, card)
    sign = sign_above(at, seat, card)
    if not kept_high and isinstance(sign, readings.PlayedCountess):
        return [sign]
    return some(kept_high)


def is_higher(at: Position, high: int, low: int, card: int) -> Facts:
    """Return why one rival is likelier than another to beat this card."""
    signs = [sign_above(at, seat, card) for seat in (high, low)]
    more, less = (sign.strength if sign else 0 for sign in signs)
    if less == readings.FORCED and at.above(high, card) < 1:
        return []
    if more >= readings.STRONG > less and at.above(high, card) < at.above(low, card) + 0.15:
        plain = readings.Unchosen.find(at, low) or against(at, low, card)[-1]
        return [signs[0], plain]
    if at.above(high, card) >= at.above(low, card) + 0.15:
        first, second = against(at, high, card), against(at, low, card)
        return [*first, second[-1]] if len(first) > 1 else [*first, *second]
    if not (fresh := readings.Unchosen.find(at, low)):
        many, few = readings.Picked.find(at, high, False), readings.Picked.find(at, low, True)
        is_more = many and few and len(many.trail.turns) > len(few.trail.turns)
        return [many, few] if is_more and at.above(high, card) >= at.above(low, card) > 0 else []
    princess = readings.PrincessStays.find(at, high) if card < cards.PRINCESS else None
    reading = readings.KeptHigh.find(at, high, card) or princess
    return [reading, fresh] if reading else []


def danger(at: Position, card: int, is_known: bool) -> Danger | None:
    """Return the greatest danger to a card that the seat keeps, which a rival may know."""
    guard, baron, prince = (
        Danger.find(at, attacker, card) for attacker in (cards.GUARD, cards.BARON, cards.PRINCE)
    )
    if is_known:
        return guard or prince or baron
    # A blind guess hits about one time in five, and a Prince finds the Princess more often.
    risks = ((guard, 0.2), (baron, 0.6 * (1 - at.beaten_by(card) / len(at.out))), (prince, 0.4))
    found = [(at.out.count(fact.attacker) * risk, fact) for fact, risk in risks if fact]
    return max(found, key=lambda each: each[0])[1] if found else None
