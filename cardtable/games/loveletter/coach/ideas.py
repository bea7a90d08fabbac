"""Love Letter's catalogue of ideas."""

from cardtable.engine.idea import idea
from cardtable.games.loveletter.coach.pair import (
    LoveLetterPair,
    backfires,
    card,
    hits,
    hits_next,
    stays_on_top,
    survives,
)
from cardtable.games.loveletter.rules.cards import (
    BARON,
    GUARD,
    HANDMAID,
    KING,
    NO_CARD,
    PRIEST,
    PRINCE,
    PRINCESS,
)
from cardtable.language import N_, LazyText


@idea("keep-the-princess", N_("Never let the Princess go"), backfires)
def keep_the_princess(p: LoveLetterPair) -> LazyText | None:
    if p.poor.card == PRINCESS or (p.poor.on_itself and p.poor.kept == PRINCESS):
        return p.say(N_("*Whoever lays the Princess down is out*, and this move does."))
    return None


@idea("use-what-you-know", N_("Use what you know"), hits)
def use_what_you_know(p: LoveLetterPair) -> LazyText | None:
    if (known := p.known(p.better)) != NO_CARD and p.better.guess in (known, NO_CARD):
        text = N_("You know that *{name} holds {card}*, so play {better} there.")
        return p.say(text, card=card(known)) if p.facts("hit")[1] == 1 else None
    return None


@idea(
    "duel-with-a-high-card",
    N_("Duel only with a high card"),
    backfires,
    rule_of_thumb=lambda p: p.poor.kept < HANDMAID,
)
def duel_with_a_high_card(p: LoveLetterPair) -> LazyText | None:
    if p.poor.card != BARON or p.poor.target is None:
        return None
    if p.better.card == BARON:
        text = N_("You duel with *{card}*, and {name} is likelier to hold less.")
    elif p.poor.kept <= HANDMAID:
        text = N_("The Baron duels with the card that you keep, and *you have only {card}*.")
    else:
        text = N_("The Baron duels with the card that you keep, and here *even {card} may lose*.")
    return p.say(text, card=card(p.poor.kept))


def _wins_the_showdown(p: LoveLetterPair) -> LazyText | None:
    text = N_("You then win the round in *{more}%* of deals, instead of {less}%.")
    less, more = (round(each.value) for each in p.options)
    return stays_on_top(p) and p.say(text, less=less, more=more)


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


@idea("count-the-cards", N_("Count before you guess"), hits)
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


@idea("read-their-play", N_("Read what they played"), hits)
def read_their_play(p: LoveLetterPair) -> LazyText | None:
    if (
        p.poor.card == p.better.card
        and p.better.target is not None
        and p.view.discarded[0, p.better.target].any()
    ):
        if p.better.guess != NO_CARD:
            return p.say(
                N_(
                    "The cards that a rival plays hint at the one they keep. *{name} is likely to "
                    "hold {guess}*."
                )
            )
        return p.say(N_("From the cards so far, *{name} is the likelier victim* of this move."))
    return None


@idea("guard-yourself", N_("Guess to protect yourself"), survives)
def guard_yourself(p: LoveLetterPair) -> LazyText | None:
    if p.poor.guess == NO_CARD or p.better.guess == NO_CARD:
        return None
    if p.better.guess == p.better.kept:
        return p.say(
            N_(
                "Name {guess}, *the very card that you keep*. Your rivals will think that you "
                "can’t have it."
            )
        )
    if p.better.guess == BARON and p.better.kept < PRINCE:
        return p.say(N_("With so low a card, *a Baron is your danger*. Name that one."))
    return None


@idea("shed-a-known-card", N_("Get rid of a known card"), survives)
def shed_a_known_card(p: LoveLetterPair) -> LazyText | None:
    held = int(p.view.hand[0, 0])
    rid = p.better.kept != held or p.better.on_itself
    if p.view.knows_mine.any() and p.poor.kept == held and rid and not p.poor.on_itself:
        return p.say(
            N_(
                "*A rival knows that you hold {card}*, and can use that against you. Don’t keep it."
            ),
            card=card(held),
        )
    return None


@idea("take-shelter", N_("Take shelter"), survives)
def take_shelter(p: LoveLetterPair) -> LazyText | None:
    if p.better.card == HANDMAID != p.poor.card:
        return p.say(N_("Behind the Handmaid *nobody can target you* until your next turn."))
    return None


@idea("the-king-tells", N_("The King gives you away"), survives, stays_on_top)
def the_king_tells(p: LoveLetterPair) -> LazyText | None:
    if p.poor.card == KING != p.better.card and p.poor.target is not None:
        text = N_("The King *hands a rival {card}* and tells them what you hold. Play {better}.")
        return p.say(text, card=card(p.poor.kept))
    return None


@idea("attack", N_("Attack when the odds are good"), hits)
def attack(p: LoveLetterPair) -> LazyText | None:
    if p.better.target is None or p.poor.card == p.better.card:
        return None
    if p.better.card == BARON:
        return p.say(
            N_("*With {card} behind it*, the Baron is a good bet against {name}."),
            card=card(p.better.kept),
        )
    if p.better.card == GUARD:
        return p.say(N_("*A Guard’s guess costs you nothing*: name {guess} on {name}."))
    if p.better.card == PRINCE:
        return p.say(
            N_("*{name} may well hold the Princess*, and the Prince makes them discard her.")
        )
    return None


@idea("keep-the-high-card", N_("Keep the high card"), stays_on_top)
def keep_the_high_card(p: LoveLetterPair) -> LazyText | None:
    keeps = not p.better.on_itself and (p.better.card != KING or p.better.target is None)
    if keeps and (
        p.better.kept > p.poor.kept or (p.poor.on_itself and p.better.kept == p.poor.kept)
    ):
        text = N_("When the pile runs out, *the highest card wins*. Keep {card}.")
        return p.say(text, card=card(p.better.kept))
    return None


@idea("trade-up", N_("Trade up for the showdown"), stays_on_top)
def trade_up(p: LoveLetterPair) -> LazyText | None:
    if p.better.card == KING and p.better.target is not None:
        return p.say(
            N_("The highest card wins at the end, and *{name} likely holds more than you*: swap.")
        )
    if p.better.card == PRINCE and p.better.target is not None:
        return p.say(N_("*{name} likely holds a high card*, and the Prince makes them discard it."))
    if p.better.on_itself:
        text = N_("*You can’t expect to win with {card}*, so use the Prince to draw another.")
        return p.say(text, card=card(p.better.kept))
    return None


@idea("set-up-your-next-move", N_("Set up your next move"), hits_next)
def set_up_your_next_move(p: LoveLetterPair) -> LazyText | None:
    if p.better.kept not in (GUARD, BARON, PRINCE) or p.better.kept == p.poor.kept:
        return None
    text = N_("Keep {card}: *it strikes better next turn*, when you know more.")
    if p.better.card == PRIEST and p.better.target is not None:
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
