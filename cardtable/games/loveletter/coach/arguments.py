"""This module gathers the facts that a player would cite for a claim about a rival's card.

Each function returns them in the order of the deduction, or an empty list if the claim has no
support. Lessons and intents share them.
"""

from cardtable.engine.lesson import Fact
from cardtable.games.loveletter.coach import rival_facts as facts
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
    if play.card == cards.BARON:
        return at.below(play.rival, play.kept) == 1
    fatal = cards.PRINCESS if play.card == cards.PRINCE else play.guess
    return at.chance(play.rival, fatal) == 1


def narrowed(at: Position, seat: int) -> Facts:
    """Return the clues that leave a rival few cards, and those cards."""
    few = facts.Narrowed.find(at, seat)
    return [*facts.clues(at, seat)[:2], few] if few else []


def _telling_clues(at: Position, seat: int) -> Facts:
    """Return up to two clues, if together they rule out at least a fifth of the unseen cards."""
    are_telling = len(at.candidates(seat)) <= 0.8 * len(at.unseen)
    return [*facts.clues(at, seat)[:2]] if are_telling else []


def odds_of(at: Position, seat: int, card: int) -> Facts:
    """Return how many of a rival's possible cards are this one, after up to two clues."""
    if len({*at.candidates(seat)}) == 1:
        return narrowed(at, seat)[-2:]
    return some(*_telling_clues(at, seat), facts.GuessOdds.find(at, seat, card))


def ruled_out(at: Position, seat: int, card: int) -> Facts:
    """Return the one fact that says why a rival can't hold the card."""
    if card in at.candidates(seat):
        return []
    duel = facts.Duelled.find(at, seat)
    return some(
        facts.Missed.find(at, seat, 1 << card),
        facts.Gone.find(at, seat, card),
        duel if duel and not duel.mask >> card & 1 else None,
        facts.NoCountess.find(at, seat) if card == cards.COUNTESS else None,
        facts.Seen.find(at, seat),
        facts.Narrowed.find(at, seat),
    )[:1]


def reading_for(at: Position, seat: int, card: int) -> Fact | None:
    """Return what in a rival's last move makes this card likelier than its count, if anything."""
    if card not in at.candidates(seat):
        return None
    if countess := facts.PlayedCountess.find(at, seat):
        return countess if card in countess.royals else None
    if (gave_up := facts.GaveUpHigh.find(at, seat)) and card in gave_up.higher:
        return gave_up
    if card == cards.PRINCESS:
        return facts.PrincessStays.find(at, seat)
    return facts.BaronWaits.find(at, seat) if card == cards.BARON else None


def against(at: Position, seat: int, card: int) -> Facts:
    """Return how one of the seat's cards compares with what a rival can hold."""
    if len({*at.candidates(seat)}) == 1:
        return narrowed(at, seat)[-2:]
    return some(*_telling_clues(at, seat)[:1], facts.DuelOdds.find(at, seat, card))


def duel_odds(at: Position, play: Play) -> Facts:
    """Return the one fact on how a Baron's duel stands, or nothing for another move."""
    is_duel = play.card == cards.BARON and play.rival in at.rivals
    return against(at, play.rival, play.kept)[-1:] if is_duel else []


def beats(at: Position, seat: int, card: int) -> Facts:
    """Return why a rival's card likely beats this one."""
    kept_high = facts.KeptHigh.find(at, seat, card)
    if at.above(seat, card) > 0.5 and (_telling_clues(at, seat) or not kept_high):
        return against(at, seat, card)
    return some(kept_high)


def is_higher(at: Position, high: int, low: int, card: int) -> Facts:
    """Return why one rival is likelier than another to beat this card."""
    if at.above(high, card) >= at.above(low, card) + 0.15:
        first, second = against(at, high, card), against(at, low, card)
        return [*first, second[-1]] if len(first) > 1 else [*first, *second]
    if not (fresh := facts.Unchosen.find(at, low)):
        many, few = facts.Picked.find(at, high, False), facts.Picked.find(at, low, True)
        is_more = many and few and len(many.trail.turns) > len(few.trail.turns)
        return [many, few] if is_more and at.above(high, card) >= at.above(low, card) > 0 else []
    princess = facts.PrincessStays.find(at, high) if card < cards.PRINCESS else None
    reading = facts.KeptHigh.find(at, high, card) or princess
    return [reading, fresh] if reading else []


def danger(at: Position, card: int, is_known: bool) -> Danger | None:
    """Return the greatest danger to a card that the seat keeps, which a rival may know."""
    guard, baron, prince = (
        Danger.find(at, attacker, card) for attacker in (cards.GUARD, cards.BARON, cards.PRINCE)
    )
    is_low = 2 * at.beaten_by(card) < len(at.out)
    if is_known:
        return guard or prince or baron
    return (baron if is_low else prince) or guard or baron
