"""This module has Love Letter's rules on which card to hold for the next turn or the showdown.

`lessons` says what a rule is, and in which order they are tried.
"""

from cardtable.engine.batch import NOBODY
from cardtable.engine.lesson import Fact, Lesson
from cardtable.games.loveletter.coach import arguments, count_facts, ideas, rival_facts
from cardtable.games.loveletter.coach.arguments import Facts
from cardtable.games.loveletter.coach.pair import LoveLetterPair
from cardtable.games.loveletter.coach.table_facts import (
    AllProtected,
    Danger,
    Effect,
    PileLeft,
    Rank,
    Rule,
)
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import BARON, GUARD, KING, NO_CARD, PRINCE, PRINCESS
from cardtable.language import N_


def keep_the_high_card(p: LoveLetterPair) -> Lesson | None:
    """Explain that the higher card wins a near showdown, or a rival's duel."""
    at, poor, high = p.at, p.poor, p.better.final
    if high != p.better.kept or high <= poor.final or poor.final == NO_CARD:
        return None
    # A rank counts every card that is out, and no rival holds those under the pile.
    if at.knows_the_bottom or not (rank := Rank.find(at, high, poor.final)):
        return None
    baron: Fact | None = Danger.find(at, BARON, poor.final) if p.survives else None
    if p.wins_showdown and at.is_late:
        text = N_(
            "You go into the showdown with {kept}, while the other move leaves you with {left}."
        )
        if not at.is_last_turn:
            text = N_(
                "You can keep {kept} for the showdown, while the other move leaves you with {left}."
            )
        facts: Facts = [PileLeft.find(at), rank, baron]
        return p.lesson(ideas.KEEP_THE_HIGH_CARD, facts, text, p.poor_odds)
    gap = (at.beaten_by(high) - at.beaten_by(poor.final)) / len(at.out)
    text = N_("With {kept} you have far less to fear from a duel than with {left}.")
    if p.ends_higher and gap >= 0.5:
        baron = Danger.find(at, BARON, poor.final) or Effect.find(at, p.better, True)
        text = N_("You win far more duels and showdowns with {kept} than with {left}.")
    elif not baron or gap < 0.25:
        return None
    return p.lesson(ideas.KEEP_THE_HIGH_CARD, [rank, baron], text, p.poor_odds)


def trade_no_high_card(p: LoveLetterPair) -> Lesson | None:
    """Explain that a King, or a Prince on its own player, gave a high card for an unknown one."""
    at, poor, better, high = p.at, p.poor, p.better, p.better.final
    if high != better.kept or poor.final != NO_CARD or poor.card == cards.CHANCELLOR:
        return None
    if not p.ends_higher or at.knows_the_bottom or 2 * at.beaten_by(high) <= len(at.out):
        return None
    facts: Facts = [PileLeft.find(at) if at.is_late else None, Rank.find(at, high)]
    text = N_("That keeps {kept}. The other move trades for a card that you can’t know.")
    if poor.on_itself and better.card == PRINCE:
        text = N_(
            "That keeps {kept}, and costs {name} a card. The other move throws your own good "
            "card away for a random one."
        )
    return p.lesson(ideas.KEEP_THE_HIGH_CARD, [*facts, Effect.find(at, poor)], text)


def take_their_card(p: LoveLetterPair) -> Lesson | None:
    """Explain that a King or a Prince takes a high card away from a rival."""
    at, poor, better, rival = p.at, p.poor, p.better, p.better.rival
    if not p.ends_higher or better.card not in (KING, PRINCE) or rival == NOBODY:
        return None
    if poor.card == better.card:
        if better.card != KING or better.kept > KING:
            return None
        middle = at.unseen[(len(at.unseen) - 1) // 2]
        facts = arguments.is_higher(at, rival, poor.rival, better.kept)
        facts = facts or arguments.is_higher(at, rival, poor.rival, middle)
        text = N_("The King takes a rival’s card, and {name} is the likelier to have a high one.")
        return p.lesson(ideas.TRADE_UP, facts, text)
    if not at.is_late:
        return None
    facts = arguments.beats(at, rival, max(poor.final, better.kept))
    text = N_("The swap gets you that card for the showdown, and leaves {name} with {kept}.")
    if better.card == PRINCE:
        text = N_("The Prince makes {name} throw that card away before the showdown.")
    elif not at.pile and at.above(rival, better.kept) == 1:
        facts = arguments.against(at, rival, better.kept)
        text = N_("After the swap {name} has {kept}, and your new card surely beats it.")
    return p.lesson(ideas.TRADE_UP, [PileLeft.find(at), *facts], text, p.poor_odds)


def draw_a_new_card(p: LoveLetterPair) -> Lesson | None:
    """Explain that a Prince on its own player replaces a low card."""
    at, poor, better = p.at, p.poor, p.better
    if not p.ends_higher or not better.on_itself or poor.final == NO_CARD or at.knows_the_bottom:
        return None
    higher = sum(card > poor.final for card in at.out)
    if higher <= 1.5 * at.beaten_by(poor.final):
        return None
    facts: Facts = [PileLeft.find(at), Rank.find(at, poor.final), Effect.find(at, better)]
    text = N_("The other move leaves you with {left}, and {count} of the {total} cards are higher.")
    if higher == 1:
        text = N_("The other move leaves you with {left}, and a new card may be higher.")
    if not at.is_late:
        facts = [facts[1], Danger.find(at, BARON, poor.final), facts[2]]
    has_no_spy = not at.view.discarded[0, [at.seat, *at.rivals], cards.SPY].any()
    if poor.final == cards.SPY and has_no_spy:
        text = N_("Once discarded, the Spy can earn you a token, and no new card can be lower.")
    contrast = p.poor_odds if at.hitting(poor) else None
    return p.lesson(ideas.TRADE_UP, facts, text, contrast, count=higher, total=len(at.out))


def use_the_chancellor(p: LoveLetterPair) -> Lesson | None:
    """Explain that the Chancellor adds cards to choose from, and loses none."""
    at, poor, better = p.at, p.poor, p.better
    if better.card != cards.CHANCELLOR or poor.final != cards.CHANCELLOR or not at.pile:
        return None
    if not (p.ends_higher or p.hits_next):
        return None
    facts: Facts = [PileLeft.find(at), Effect.find(at, better)]
    if at.pile <= 2:
        text = N_("You take the card that suits you, and know what is drawn after you.")
        return p.lesson(ideas.USE_THE_CHANCELLOR, facts, text, p.poor_odds)
    higher = sum(card > poor.final for card in at.out)
    if not p.ends_higher or p.survives or at.knows_the_bottom or 4 * higher < len(at.out):
        return None
    facts = [facts[0] if at.is_late else None, Rank.find(at, poor.final), facts[1]]
    text = N_(
        "You get two tries at a higher card, can still keep {kept}, and know the bottom of "
        "the pile. The other move leaves the Chancellor unused."
    )
    return p.lesson(ideas.USE_THE_CHANCELLOR, facts, text)


def look_first(p: LoveLetterPair) -> Lesson | None:
    """Explain that the Priest should come before the Guard."""
    at, poor, better = p.at, p.poor, p.better
    if better.card != cards.PRIEST or better.rival == NOBODY or poor.guess == NO_CARD:
        return None
    if not p.hits_next or arguments.is_sure_hit(at, poor):
        return None
    odds = arguments.ruled_out(at, poor.rival, poor.guess)
    odds = odds or arguments.odds_of(at, poor.rival, poor.guess)[-1:]
    facts = [*odds, Effect.find(at, better), Rule.find(at, GUARD) if p.gain("falls") < 0 else None]
    text = N_(
        "Look first, and the Guard can name what you saw at your next turn. The other move "
        "spends it on a mere guess."
    )
    return p.lesson(ideas.SET_UP_YOUR_NEXT_MOVE, facts, text)


def set_up_your_next_move(p: LoveLetterPair) -> Lesson | None:
    """Explain that the card that is kept can put a rival out at the next turn."""
    at, poor, better, kept = p.at, p.poor, p.better, p.better.final
    if not p.hits_next or kept not in (GUARD, BARON, PRINCE) or kept == poor.final:
        return None
    keeps = Effect.find(at, better, True)
    wasted = AllProtected.find(at) if poor.card == kept else None
    known = [seat for seat in at.rivals if at.known[seat] > GUARD]
    known = [seat for seat in known if kept == GUARD or at.known[seat] == PRINCESS]
    if known and kept != BARON:
        text = N_("You keep {kept} for your next turn, to use what you know.")
        facts = [*arguments.narrowed(at, known[0])[-2:], wasted or keeps]
        return p.lesson(ideas.SET_UP_YOUR_NEXT_MOVE, facts, text)
    if wasted:
        text = N_("You keep {kept} for a turn with a target, while the other move wastes it.")
        return p.lesson(ideas.SET_UP_YOUR_NEXT_MOVE, [wasted, keeps], text)
    if kept != GUARD:
        return None
    if poor.card == NO_CARD:
        seat = min(at.rivals, key=lambda rival: len({*at.candidates(rival)}))
        few = arguments.narrowed(at, seat) or rival_facts.clues(at, seat)[:1]
        text = N_("With the Guard you can put a rival out at your next turn, without any risk.")
        facts = [*few[-2:], Rule.find(at, GUARD)] if few else [keeps, Rule.find(at, GUARD)]
        return p.lesson(ideas.SET_UP_YOUR_NEXT_MOVE, facts, text)
    if poor.guess == NO_CARD or max(at.chance(poor.rival, poor.guess), p.facts("hit")[0]) > 0.25:
        return None
    odds = count_facts.GuessOdds.find(at, poor.rival, poor.guess)
    blind = odds or arguments.ruled_out(at, poor.rival, poor.guess)[0]
    shelter = Effect.find(at, better) if better.card == cards.HANDMAID else None
    text = N_(
        "The other move is a long shot. Next turn more cards lie face up to count, and until "
        "then no guess can hit a Guard."
    )
    if not odds:
        text = N_("The other move can’t hit, and the Guard can still do so at your next turn.")
    return p.lesson(ideas.SET_UP_YOUR_NEXT_MOVE, [blind, keeps, shelter], text)
