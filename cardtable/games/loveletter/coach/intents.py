"""This module says what a Love Letter move means, from what its seat knew.

Any seat may read the answer, so the conclusions name no player.
"""

from cardtable.engine.batch import NOBODY
from cardtable.engine.lesson import Lesson
from cardtable.engine.verdict import MoveValue
from cardtable.games.loveletter.coach import arguments, phrases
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
_NAMES_ITS_OWN = N_("Naming the card in hand suggests that it is elsewhere.")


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


def _is_good_duel(at: Position, play: Play) -> bool:
    if play.card != cards.BARON or play.rival == NOBODY:
        return False
    return at.below(play.rival, play.kept) > at.above(play.rival, play.kept)


def _shedding(at: Position, play: Play) -> Meaning | None:
    known = at.hand[0]
    if not at.knowers or not (threat := arguments.danger(at, known, is_known=True)):
        return None
    facts: Facts = [Exposed.find(at, at.knowers[0]), threat]
    if play.card == cards.HANDMAID:
        return facts, N_("Taking shelter."), N_("For one turn, nobody can attack that hand.")
    # A Guard or a good duel has an aim of its own, and a King only makes another card known.
    if play.final == known or play.card in (cards.GUARD, cards.KING) or _is_good_duel(at, play):
        return None
    text = N_("A rival knows the card that goes, and can’t use that any more.")
    return facts, N_("Getting rid of a known card."), text


def _guess(at: Position, play: Play) -> Meaning:
    rival, guess = play.rival, play.guess
    if never := arguments.ruled_out(at, rival, guess):
        if guess == play.kept:
            return never, N_("A bluff."), _NAMES_ITS_OWN
        return never, N_("A guess that can’t hit."), N_("It only leaves {kept} in hand.")
    facts = arguments.odds_of(at, rival, guess)
    if at.is_last_turn and guess > play.kept > cards.PRIEST:
        text = N_("A card below {kept} would lose the showdown anyway.")
        return [PileLeft.find(at), *facts], N_("A guess at a card that would win."), text
    open_seats = [seat for seat in at.rivals if not at.view.protected[0, seat]]
    best = max(at.chance(seat, card) for seat in open_seats for card in cards.GUESSES)
    reading = arguments.sign_for(at, rival, guess)
    if at.chance(rival, guess) == best:
        text = N_("By the count, no other guess hits more often.")
        return [*facts, reading], N_("A guess with the best odds."), text
    if reading:
        text = N_("The play makes this card likelier than the count alone says.")
        return [*facts, reading], N_("A guess from the way of playing."), text
    if at.chance(rival, guess) == max(at.chance(rival, card) for card in cards.GUESSES):
        text = N_("By the count, no other guess at that hand hits more often.")
        return facts, N_("A guess with good odds."), text
    if guess == play.kept:
        return facts, N_("Half a bluff."), _NAMES_ITS_OWN
    if guess > max(play.kept, cards.PRINCE):
        text = N_("Another guess hits more often, but this card would beat {kept} in the end.")
        return facts, N_("A guess at a high card."), text
    return (
        facts,
        N_("A guess against the count."),
        N_("By the count, another guess hits more often."),
    )


def _look(at: Position, play: Play) -> Meaning:
    if at.is_last_turn or play.kept == PRINCESS:
        return _keeping(at, play)
    if len({*at.candidates(play.rival)}) == 1:
        text = N_("The look shows nothing new.")
        return arguments.narrowed(at, play.rival), N_("Just keeping the other card."), text
    text = {
        cards.GUARD: N_(
            "At the next turn the Guard can name what the Priest saw, if it is still there."
        ),
        cards.BARON: N_("The Baron waits for a higher card, and the look shows whom it beats."),
        cards.PRINCE: N_("The look shows whether that card is worth the Prince."),
        cards.KING: N_("The look shows whether that card is worth a swap."),
    }.get(play.kept, N_("What it shows can guide the next move."))
    rank = Rank.find(at, play.kept) if play.kept >= cards.PRINCE else None
    return [Effect.find(at, play), rank], N_("A look at a rival’s card."), text


def _duel(at: Position, play: Play) -> Meaning:
    facts = [Effect.find(at, play), *arguments.against(at, play.rival, play.kept)]
    if _is_good_duel(at, play):
        text = N_("By the count, it wins more often than it loses.")
        return facts, N_("A duel with the odds."), text
    text = N_("The count gives it no edge.")
    if play.kept == cards.BARON:
        text = N_("With two Barons in hand, there is no other card to play.")
    return facts, N_("A duel without the odds."), text


def _swap(at: Position, play: Play) -> Meaning:
    rival, effect = play.rival, Effect.find(at, play)
    if play.kept == PRINCESS:
        text = N_("Playing the Princess is fatal, so the King has to go, and she changes hands.")
        return [Rule.find(at, PRINCESS), effect], N_("A forced swap."), text
    if high := arguments.beats(at, rival, play.kept):
        text = N_("The swap is meant to bring a higher card than {kept}.")
        return [PileLeft.find(at) if at.is_late else effect, *high], N_("Trading up."), text
    odds = arguments.against(at, rival, play.kept)
    if at.above(rival, play.kept) > at.below(rival, play.kept):
        text = N_("By the count it gains more often than it loses, but both cards become known.")
        return [effect, *odds], N_("Trading up."), text
    text = N_("The count promises no higher card than {kept}, and both cards become known.")
    return [effect, *odds], N_("A swap without the odds."), text


def _prince(at: Position, play: Play) -> Meaning:
    rival, effect = play.rival, Effect.find(at, play)
    if at.known[rival] == cards.GUARD:
        text = N_("That Guard can then name nobody’s card.")
        return [*arguments.narrowed(at, rival), effect], N_("Taking a Guard away."), text
    if at.hitting(play):
        odds = arguments.odds_of(at, rival, PRINCESS)
        sign = arguments.sign_for(at, rival, PRINCESS)
        text = N_("The Princess would put that rival out, and any other card is thrown away.")
        return [*odds, sign or effect], N_("A try for the Princess."), text
    if high := arguments.beats(at, rival, max(play.kept, cards.HANDMAID)):
        text = N_("That card is thrown away, and a new one may well be lower.")
        return [*high, effect], N_("An attack on a high card."), text
    text = N_("The Prince can’t put that rival out, but it leaves {kept} in hand.")
    return arguments.ruled_out(at, rival, PRINCESS), N_("Just keeping the other card."), text


_AT_A_RIVAL = {
    cards.GUARD: _guess,
    cards.PRIEST: _look,
    cards.BARON: _duel,
    cards.PRINCE: _prince,
    cards.KING: _swap,
}


def _drawing(at: Position, play: Play) -> Meaning:
    effect = Effect.find(at, play)
    if play.on_itself and AllProtected.find(at):
        text = N_("The Prince must then be played on its own player.")
        return [AllProtected.find(at), effect], N_("Drawing a new card."), text
    if play.on_itself and (last := LastDraw.find(at)):
        text = N_("No rival moves again, and a new card goes into the showdown.")
        return [Rank.find(at, play.kept), effect, last], N_("Ending the round."), text
    if play.card == cards.CHANCELLOR:
        text = N_("The Chancellor offers more cards, and keeping {kept} is still possible.")
        return [Rank.find(at, play.kept), effect], N_("Choosing among more cards."), text
    text = N_("It is a chance of a better card than {kept}.")
    if 2 * at.beaten_by(play.kept) > len(at.out):
        text = N_("Most cards are lower than {kept}, but no rival has a clue to the new one.")
    return [Rank.find(at, play.kept), effect], N_("Drawing a new card."), text


def _keeping(at: Position, play: Play) -> Meaning:
    """Return the meaning of a move that does nothing but leave one card in hand."""
    effect, kept = Effect.find(at, play, play.card == cards.PRIEST), play.kept
    idle = AllProtected.find(at) if play.card in cards.AIMED_AT_RIVALS else None
    if kept == PRINCESS and play.card != NO_CARD:
        text = N_("It is the only card to play without going out.")
        return [idle, Rule.find(at, PRINCESS)], N_("Keeping the Princess."), text
    if kept == cards.GUARD and not at.is_last_turn:
        text = N_("The Guard can guess at the next turn, and until then no guess can hit it.")
        return [idle, effect, Rule.find(at, kept)], N_("Saving the Guard."), text
    if kept == cards.HANDMAID and not at.is_late:
        text = N_("The Handmaid can give shelter at the next turn.")
        return [idle, effect], N_("Saving the Handmaid."), text
    if kept == max(at.hand) > min(at.hand):
        facts: Facts = [idle, PileLeft.find(at) if at.is_late else effect, Rank.find(at, kept)]
        text = N_("The higher card has the better chances in a duel and at the showdown.")
        return facts, N_("Keeping the high card."), text
    return [idle, effect], N_("Just keeping the other card."), N_("It leaves {kept} in hand.")


def _without_a_rival(at: Position, play: Play) -> Meaning:
    effect = Effect.find(at, play)
    if play.final == NO_CARD:
        return _drawing(at, play)
    if play.card == cards.HANDMAID and at.pile:
        threat = arguments.danger(at, play.kept, is_known=False)
        text = N_("For one turn, nobody can attack that hand.")
        return [threat, effect], N_("Taking shelter."), text
    if play.card == cards.SPY and play.kept != PRINCESS:
        return [effect], N_("A bid for the Spy’s token."), N_("It leaves {kept} in hand.")
    is_free = play.card == cards.COUNTESS and play.kept != PRINCESS and at.pile
    if is_free and {cards.KING, cards.PRINCE} & {*at.out}:
        return [effect], N_("A bluff."), N_("It looks as if the King or a Prince had forced it.")
    return _keeping(at, play)


def intent(view: View, move: MoveValue) -> Lesson:
    """Return one to three facts that the seat knew, and what its move means."""
    at = Position(view)
    play = at.play(move.move)
    plain = _without_a_rival if play.rival == NOBODY else _AT_A_RIVAL[play.card]
    facts, advice, reason = (
        _forced(at, play) or _sure_hit(at, play) or _shedding(at, play) or plain(at, play)
    )
    found = [fact for fact in facts if fact][-3:]
    return Lesson(None, found, LazyText(advice), LazyText(reason, kept=phrases.card(play.kept)))
