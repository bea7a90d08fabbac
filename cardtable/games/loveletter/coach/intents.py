"""This module says what a Love Letter move means, from what its seat knew.

Any seat may read the answer, so the conclusions name no player.
"""

from cardtable.engine.batch import NOBODY
from cardtable.engine.lesson import Lesson
from cardtable.engine.verdict import MoveValue
from cardtable.games.loveletter.coach import arguments, phrases, rival_facts
from cardtable.games.loveletter.coach.arguments import Facts
from cardtable.games.loveletter.coach.position import Play, Position
from cardtable.games.loveletter.coach.table_facts import (
    AllProtected,
    Effect,
    Exposed,
    LastDraw,
    PileLeft,
    Rank,
    Rule,
)
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import NO_CARD, PRINCESS
from cardtable.games.loveletter.rules.view import View
from cardtable.language import N_, LazyText

Meaning = tuple[Facts, str, str]
"""A meaning has a move's facts, what it is in a player's words, and what it achieves."""


def _forced(at: Position, play: Play) -> Meaning | None:
    if play.card == cards.COUNTESS and (rule := Rule.find(at, cards.COUNTESS)):
        return [rule], N_("The only legal move."), N_("It leaves {kept} in hand.")
    if (play.kept if play.on_itself else play.card) == PRINCESS:
        return [Rule.find(at, PRINCESS)], N_("Giving the round up."), N_("Nothing is gained by it.")
    return None


def _sure_hit(at: Position, play: Play) -> Meaning | None:
    if not arguments.is_sure_hit(at, play):
        return None
    facts = arguments.narrowed(at, play.rival) or arguments.against(at, play.rival, play.kept)
    return facts, N_("A sure knock-out."), N_("This move can’t miss.")


def _shedding(at: Position, play: Play) -> Meaning | None:
    known = at.hand[0]
    if not at.knowers or not (threat := arguments.danger(at, known, is_known=True)):
        return None
    facts: Facts = [Exposed.find(at, at.knowers[0]), threat]
    if play.card == cards.HANDMAID:
        return facts, N_("Taking shelter."), N_("For one turn, nobody can attack that hand.")
    # A Guard or a Baron has an aim of its own, and a King only makes another card known.
    if play.final == known or (play.card in (cards.GUARD, cards.BARON, cards.KING)):
        return None
    return facts, N_("Getting rid of a known card."), N_("What was seen is then of no use.")


def _guess(at: Position, play: Play) -> Meaning:
    rival, guess = play.rival, play.guess
    if never := arguments.ruled_out(at, rival, guess):
        if guess == play.kept:
            return (
                never,
                N_("A bluff."),
                N_("Naming the card in hand suggests that it is elsewhere."),
            )
        return never, N_("A guess that can’t hit."), N_("It only leaves {kept} in hand.")
    facts = arguments.odds_of(at, rival, guess)
    if at.is_last_turn and guess > play.kept:
        text = N_("A lower card would lose the showdown anyway.")
        return [PileLeft.find(at), *facts], N_("A guess at a card that would win."), text
    open_seats = [seat for seat in at.rivals if not at.view.protected[0, seat]]
    best = max(at.chance(seat, card) for seat in open_seats for card in cards.GUESSES)
    reading = arguments.reading_for(at, rival, guess)
    if at.chance(rival, guess) == best:
        text = N_("By the count, no other guess hits more often.")
        return [*facts, reading], N_("A guess with the best odds."), text
    if reading:
        text = N_("The play makes this card likelier than the count alone says.")
        return [*facts, reading], N_("A guess from the way of playing."), text
    return (
        facts,
        N_("A guess against the count."),
        N_("By the count, another guess hits more often."),
    )


def _at_a_rival(at: Position, play: Play) -> Meaning:
    rival, effect = play.rival, Effect.find(at, play)
    if play.card == cards.GUARD:
        return _guess(at, play)
    if play.card == cards.PRIEST:
        if at.is_last_turn:
            return _without_a_rival(at, play)
        if len({*at.candidates(rival)}) == 1:
            text = N_("The look shows nothing new.")
            return arguments.narrowed(at, rival), N_("Just keeping the other card."), text
        text = N_("What it shows can guide the next move.")
        return [effect], N_("A look at a rival’s card."), text
    if play.card == cards.BARON:
        facts = [effect, *arguments.against(at, rival, play.kept)]
        if at.below(rival, play.kept) > at.above(rival, play.kept):
            text = N_("By the count, it wins more often than it loses.")
            return facts, N_("A duel with the odds."), text
        return facts, N_("A duel without the odds."), N_("The count gives it no edge.")
    if play.card == cards.KING:
        if play.kept == PRINCESS:
            facts = [Rule.find(at, PRINCESS), effect]
            return facts, N_("A swap."), N_("Afterwards both know each other’s card.")
        if high := arguments.beats(at, rival, play.kept):
            return high, N_("Trading up."), N_("The swap is meant to bring a higher card.")
        odds = arguments.against(at, rival, play.kept)
        return [effect, *odds], N_("A swap."), N_("Afterwards both know each other’s card.")
    high = arguments.beats(at, rival, max(play.kept, cards.HANDMAID))
    princess = rival_facts.PrincessStays.find(at, rival)
    text = N_("That card is thrown away, whatever it is.")
    return [*(high or [princess]), effect], N_("An attack on a rival’s card."), text


def _without_a_rival(at: Position, play: Play) -> Meaning:
    effect = Effect.find(at, play, play.card == cards.PRIEST)
    if play.on_itself and AllProtected.find(at):
        text = N_("The Prince must then be played on its own player.")
        return [AllProtected.find(at), effect], N_("Drawing a new card."), text
    if play.final == NO_CARD:
        last = LastDraw.find(at) if play.on_itself else None
        text = N_("It is a chance of a better card than {kept}.")
        return [Rank.find(at, play.kept), effect, last], N_("Drawing a new card."), text
    if play.card == cards.HANDMAID and at.pile:
        threat = arguments.danger(at, play.kept, is_known=False)
        text = N_("For one turn, nobody can attack that hand.")
        return [threat, effect], N_("Taking shelter."), text
    if play.card == cards.SPY and play.kept != PRINCESS:
        return [effect], N_("A bid for the Spy’s token."), N_("It leaves {kept} in hand.")
    if play.card == cards.COUNTESS and play.kept != PRINCESS and at.pile:
        royals = {cards.KING, cards.PRINCE} & {*at.out}
        if royals:
            text = N_("It looks as if the King or a Prince had forced it.")
            return [effect], N_("A bluff."), text
    idle = AllProtected.find(at) if play.card in cards.AIMED_AT_RIVALS else None
    if play.kept == max(at.hand) > min(at.hand):
        facts: Facts = [idle, PileLeft.find(at), Rank.find(at, play.kept)]
        return facts, N_("Keeping the high card."), N_("It leaves {kept} in hand.")
    return [idle, effect], N_("Just keeping the other card."), N_("It leaves {kept} in hand.")


def intent(view: View, move: MoveValue) -> Lesson:
    """Return one to three facts that the seat knew, and what its move means."""
    at = Position(view)
    play = at.play(move.move)
    plain = _without_a_rival if play.rival == NOBODY else _at_a_rival
    facts, advice, reason = (
        _forced(at, play) or _sure_hit(at, play) or _shedding(at, play) or plain(at, play)
    )
    found = [fact for fact in facts if fact][-3:]
    return Lesson(None, found, LazyText(advice), LazyText(reason, kept=phrases.card(play.kept)))
