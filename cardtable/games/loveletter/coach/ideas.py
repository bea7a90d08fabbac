"""These are the ideas by which the coach explains why one Love Letter move beats another.

Each function gets a pair of moves, `p.poor` and `p.better`, and returns a sentence if its idea fits
them. Its decorator gives the idea's stored name, its title, and its causes, of which the review's
rollouts must show one. `IDEAS` has the order in which they are tried. Asterisks mark bold text, and
{name} is the better move's target.
"""

from cardtable.engine.idea import idea
from cardtable.games.loveletter.coach import pair
from cardtable.games.loveletter.coach.pair import LoveLetterPair, card
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import NO_CARD
from cardtable.language import N_, LazyText


@idea("keep-the-princess", N_("Never let the Princess go"), pair.backfires)
def keep_the_princess(p: LoveLetterPair) -> LazyText | None:
    if p.poor.card == cards.PRINCESS or (p.poor.on_itself and p.poor.kept == cards.PRINCESS):
        return p.say(N_("*Whoever lays the Princess down is out*, and this move does."))
    return None


@idea("use-what-you-know", N_("Use what you know"), pair.hits)
def use_what_you_know(p: LoveLetterPair) -> LazyText | None:
    if (known := p.known(p.better)) != NO_CARD and p.better.guess in (known, NO_CARD):
        text = N_("You know that *{name} holds {card}*, so play {better} there.")
        return p.say(text, card=card(known)) if p.facts("hit")[1] == 1 else None
    return None


@idea(
    "duel-with-a-high-card",
    N_("Duel only with a high card"),
    pair.backfires,
    rule_of_thumb=lambda p: p.poor.kept < cards.HANDMAID,
)
def duel_with_a_high_card(p: LoveLetterPair) -> LazyText | None:
    if p.poor.card != cards.BARON or p.poor.target is None:
        return None
    if p.better.card == cards.BARON:
        text = N_("You duel with *{card}*, and {name} is likelier to hold less.")
    elif p.poor.kept <= cards.HANDMAID:
        text = N_("The Baron duels with the card that you keep, and *you have only {card}*.")
    else:
        text = N_("The Baron duels with the card that you keep, and here *even {card} may lose*.")
    return p.say(text, card=card(p.poor.kept))


def _wins_the_showdown(p: LoveLetterPair) -> LazyText | None:
    """Give the chances to win the round, if the better move more often ends with the top card."""
    text = N_("You then win the round in *{more}%* of deals, instead of {less}%.")
    less, more = (round(each.value) for each in p.options)
    return pair.stays_on_top(p) and p.say(text, less=less, more=more)


@idea("guess-what-beats-you", N_("Guess the card that beats you"), _wins_the_showdown)
def guess_what_beats_you(p: LoveLetterPair) -> LazyText | None:
    guards = p.poor.guess != NO_CARD != p.better.guess
    if guards and p.turns_left == 0 and p.poor.guess < p.better.kept < p.better.guess:
        text = N_(
            "This is your last turn, and *your card beats {card} anyway*. Name {guess}, which "
            "would beat you."
        )
        return p.say(text, card=card(p.poor.guess))
    return None


@idea("count-the-cards", N_("Count before you guess"), pair.hits)
def count_the_cards(p: LoveLetterPair) -> LazyText | None:
    if p.poor.guess == NO_CARD or p.better.guess == NO_CARD:
        return None
    if not p.chance(p.poor):
        text = N_(
            "From what you have seen, *your target can’t be holding {card}*. Name {guess} on "
            "{name}."
        )
    elif p.chance(p.better) > p.chance(p.poor) + 0.04:
        text = N_("Count the cards that you haven’t seen: *{name} is likelier to hold {guess}*.")
    else:
        return None
    return p.say(text, card=card(p.poor.guess))


@idea("read-their-play", N_("Read what they played"), pair.hits)
def read_their_play(p: LoveLetterPair) -> LazyText | None:
    target = p.better.target
    if p.poor.card != p.better.card or target is None or not p.view.discarded[0, target].any():
        return None
    if p.better.guess == NO_CARD:
        return p.say(N_("From the cards so far, *{name} is the likelier victim* of this move."))
    text = N_(
        "The cards that a rival plays hint at the one they keep. *{name} is likely to hold "
        "{guess}*."
    )
    return p.say(text)


@idea("guard-yourself", N_("Guess to protect yourself"), pair.survives)
def guard_yourself(p: LoveLetterPair) -> LazyText | None:
    if p.poor.guess == NO_CARD or p.better.guess == NO_CARD:
        return None
    if p.better.guess == p.better.kept:
        text = N_(
            "Name {guess}, *the very card that you keep*. Your rivals will think that you "
            "can’t have it."
        )
        return p.say(text)
    if p.better.guess == cards.BARON and p.better.kept < cards.PRINCE:
        return p.say(N_("With so low a card, *a Baron is your danger*. Name that one."))
    return None


@idea("shed-a-known-card", N_("Get rid of a known card"), pair.survives)
def shed_a_known_card(p: LoveLetterPair) -> LazyText | None:
    held = int(p.view.hand[0, 0])
    rid = p.better.kept != held or p.better.on_itself
    if p.view.knows_mine.any() and p.poor.kept == held and rid and not p.poor.on_itself:
        text = N_(
            "*A rival knows that you hold {card}*, and can use that against you. Don’t keep it."
        )
        return p.say(text, card=card(held))
    return None


@idea("take-shelter", N_("Take shelter"), pair.survives)
def take_shelter(p: LoveLetterPair) -> LazyText | None:
    if p.better.card == cards.HANDMAID != p.poor.card:
        return p.say(N_("Behind the Handmaid *nobody can target you* until your next turn."))
    return None


@idea("the-king-tells", N_("The King gives you away"), pair.survives, pair.stays_on_top)
def the_king_tells(p: LoveLetterPair) -> LazyText | None:
    if p.poor.card == cards.KING != p.better.card and p.poor.target is not None:
        text = N_("The King *hands a rival {card}* and tells them what you hold. Play {better}.")
        return p.say(text, card=card(p.poor.kept))
    return None


@idea("attack", N_("Attack when the odds are good"), pair.hits)
def attack(p: LoveLetterPair) -> LazyText | None:
    if p.better.target is None or p.poor.card == p.better.card:
        return None
    if p.better.card == cards.BARON:
        text = N_("*With {card} behind it*, the Baron is a good bet against {name}.")
        return p.say(text, card=card(p.better.kept))
    if p.better.card == cards.GUARD:
        return p.say(N_("*A Guard’s guess costs you nothing*: name {guess} on {name}."))
    if p.better.card == cards.PRINCE:
        text = N_("*{name} may well hold the Princess*, and the Prince makes them discard her.")
        return p.say(text)
    return None


@idea("keep-the-high-card", N_("Keep the high card"), pair.stays_on_top)
def keep_the_high_card(p: LoveLetterPair) -> LazyText | None:
    keeps = not p.better.on_itself and (p.better.card != cards.KING or p.better.target is None)
    higher = p.better.kept > p.poor.kept or (p.poor.on_itself and p.better.kept == p.poor.kept)
    if keeps and higher:
        text = N_("When the pile runs out, *the highest card wins*. Keep {card}.")
        return p.say(text, card=card(p.better.kept))
    return None


@idea("trade-up", N_("Trade up for the showdown"), pair.stays_on_top)
def trade_up(p: LoveLetterPair) -> LazyText | None:
    if p.better.card == cards.KING and p.better.target is not None:
        text = N_(
            "The highest card wins at the end, and *{name} likely holds more than you*: swap."
        )
        return p.say(text)
    if p.better.card == cards.PRINCE and p.better.target is not None:
        return p.say(N_("*{name} likely holds a high card*, and the Prince makes them discard it."))
    if p.better.on_itself:
        text = N_("*You can’t expect to win with {card}*, so use the Prince to draw another.")
        return p.say(text, card=card(p.better.kept))
    return None


@idea("set-up-your-next-move", N_("Set up your next move"), pair.hits_next)
def set_up_your_next_move(p: LoveLetterPair) -> LazyText | None:
    attackers = cards.GUARD, cards.BARON, cards.PRINCE
    if p.better.kept not in attackers or p.better.kept == p.poor.kept:
        return None
    text = N_("Keep {card}: *it strikes better next turn*, when you know more.")
    if p.better.card == cards.PRIEST and p.better.target is not None:
        text = N_("*Look first*, and keep {card} to strike with next turn.")
    return p.say(text, card=card(p.better.kept))


IDEAS = (
    keep_the_princess,
    use_what_you_know,
    duel_with_a_high_card,
    guess_what_beats_you,
    count_the_cards,
    read_their_play,
    guard_yourself,
    shed_a_known_card,
    take_shelter,
    the_king_tells,
    attack,
    keep_the_high_card,
    trade_up,
    set_up_your_next_move,
)
