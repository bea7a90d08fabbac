"""The ideas that the coach teaches about following, trumping and discarding, in a Jass of teams.

Each function gets a poor and a better card, and returns its advice if the position fits, or else
None. The coach gives it only if the review's rollouts show one of the causes in its decorator.
FOLLOWS is the order in which they are tried. position_facts.py defines what is read of the cards:
one `beats` if it would be winning the trick, and `above` counts the unseen cards that beat it.
"""

from cardtable.engine.idea import everywhere, idea
from cardtable.games.jass.cards import cards_in
from cardtable.games.jass.partnership.coach import causes
from cardtable.games.jass.partnership.coach.causes import LATER
from cardtable.games.jass.partnership.coach.pair import JassPair
from cardtable.language import N_, LazyText


@idea("trump-in", N_("Trump a trick that is worth it"), causes.takes_trick)
def trump_in(p: JassPair) -> LazyText | None:
    trumps_in = p.following and p.better.trump and not p.better.follows and p.better.beats
    if not trumps_in or p.poor.trump:
        return None
    if p.table.pot >= 8:
        text = N_(
            "*{points} points* are on the table, and the {poor} leaves them in doubt. Trump with "
            "the {better}."
        )
        return p.say(text, points=p.table.pot)
    text = N_(
        "The trick holds little, but *the lead is worth a trump* here. Take it with the {better}."
    )
    return p.say(text)


@idea("take-the-trick", N_("Take the trick"), causes.takes_trick)
def take_the_trick(p: JassPair) -> LazyText | None:
    if not (p.following and p.better.beats):
        return None
    if not p.poor.beats and not p.table.partner_taking:
        text = N_(
            "*An opponent is winning the trick*, and the {poor} lets that stand. The {better} "
            "beats their card."
        )
        return p.say(text)
    if not p.table.last and (not p.poor.beats or p.better.strength > p.poor.strength):
        text = N_(
            "*An opponent is still to play*, and may beat what lies there. The {better} is "
            "harder to beat."
        )
        return p.say(text)
    return None


@idea("trump-only-when-it-pays", N_("Trump only when it pays"), *LATER)
def trump_only_when_it_pays(p: JassPair) -> LazyText | None:
    if not (p.following and p.poor.trump and not p.poor.follows and not p.better.trump):
        return None
    if p.table.partner_taking:
        text = N_(
            "*Your partner is already winning the trick*. Keep the {poor}, and play the {better}."
        )
        return p.say(text)
    if not p.poor.beats:
        return p.say(
            N_("The {poor} *can’t take this trick*, but may take a later one. Play the {better}.")
        )
    text = N_(
        "The points on the table, *{points}*, don’t pay for a trump. Keep the {poor}, and play "
        "the {better}."
    )
    if p.table.pot < 4:
        text = N_("*The trick holds next to nothing*. Keep the {poor}, and play the {better}.")
    return p.say(text, points=p.table.pot)


@idea(
    "feed-your-partner",
    N_("Feed your partner"),
    causes.gains_now,
    rule_of_thumb=lambda p: not p.better.trump and p.better.above > 1,
)
def feed_your_partner(p: JassPair) -> LazyText | None:
    if not (p.following and p.better.points >= p.poor.points + 3 and p.facts("partner")[1] >= 0.6):
        return None
    text = N_(
        "Your partner takes this trick in *{more}%* of deals, so put points in it: the {better} "
        "counts *{points}*."
    )
    return p.say(text, points=p.better.points, **p.chances("partner"))


@idea("give-nothing", N_("Give the opponents nothing"), causes.saves_card, rule_of_thumb=everywhere)
def give_nothing(p: JassPair) -> LazyText | None:
    lost = 1 - p.facts("trick")[0]
    if p.following and p.poor.points >= p.better.points + 3 and lost >= 0.5:
        text = N_(
            "The opponents take this trick in *{lost}%* of deals, and the {poor} hands them "
            "*{points} points*. Play the {better}."
        )
        return p.say(text, lost=round(100 * lost), points=p.poor.points)
    return None


@idea("win-cheaply", N_("Win as cheaply as you can"), *LATER)
def win_cheaply(p: JassPair) -> LazyText | None:
    if not (p.following and p.poor.beats and p.gain("trick") > -0.15):
        return None
    if p.table.partner_taking and not p.better.beats:
        text = N_(
            "*Your partner is already winning the trick*. Keep the {poor}, and play the {better}."
        )
        return p.say(text)
    if p.better.beats and (p.poor.above < p.better.above or p.poor.trump > p.better.trump):
        text = N_("*The {better} is enough* for this trick, and leaves the {poor} for another.")
        return p.say(text)
    return None


@idea("hold-back", N_("Let a trick go"), *LATER)
def hold_back(p: JassPair) -> LazyText | None:
    if p.following and p.poor.beats and not p.better.beats:
        text = N_(
            "The {poor} could take this trick, but *it does more for you later*. Stay under "
            "with the {better}."
        )
        return p.say(text)
    return None


@idea("keep-your-winners", N_("Keep the card that will win"), *LATER, rule_of_thumb=everywhere)
def keep_your_winners(p: JassPair) -> LazyText | None:
    if not (p.following and not p.poor.beats and not p.better.beats and not p.table.turn_ahead):
        return None
    if p.poor.winner and not p.better.winner:
        text = N_(
            "The {poor} is *the best card left in its suit*, and can still take a trick. Let "
            "the {better} go instead."
        )
        return p.say(text)
    return None


def _guarded(p: JassPair) -> int | None:
    """Return the high card that needs the poor move's card beside it to outlast stronger ones."""
    cards = [p.card(card) for card in cards_in(int(p.view.hand[0])) if card // 9 == p.poor.suit]
    others = [c for c in cards if c.card != p.poor.card]
    needy = [c for c in others if c.highest and 0 < c.above == c.own_below <= 2]
    return max(needy, key=lambda card: card.strength).card if needy else None


def _guard_holds(p: JassPair) -> LazyText | None:
    return causes.saves_card(p, _guarded(p))


@idea("keep-a-guard", N_("Keep your high card guarded"), _guard_holds, *LATER)
def keep_a_guard(p: JassPair) -> LazyText | None:
    from_another_suit = p.following and not p.poor.beats and p.poor.suit != p.better.suit
    if from_another_suit and (card := _guarded(p)) is not None:
        text = N_(
            "The {poor} *guards your {card}*, which would fall to a stronger card without it. Let "
            "the {better} go instead."
        )
        return p.say(text, card=p.name(card))
    return None


@idea("unblock", N_("Don’t block your partner"), causes.makes_match, causes.gains_later)
def unblock(p: JassPair) -> LazyText | None:
    same_suit = p.following and p.poor.suit == p.better.suit and not p.better.trump
    under_partner = same_suit and p.table.partner_taking and not p.better.beats
    if under_partner and p.better.strength > p.poor.strength:
        text = N_(
            "Kept, the {better} may *take the lead away from your partner* in the middle of "
            "their run. Play it now."
        )
        return p.say(text)
    return None


@idea("take-the-lead", N_("Take over the lead"), *LATER)
def take_the_lead(p: JassPair) -> LazyText | None:
    if p.following and p.table.partner_taking and p.better.beats and not p.poor.beats:
        text = N_(
            "Your partner is winning the trick, but *your hand has the better leads*. "
            "Overtake with the {better}."
        )
        return p.say(text)
    return None


@idea("discard-with-care", N_("Discard what you won’t need"), *LATER)
def discard_with_care(p: JassPair) -> LazyText | None:
    if not (p.following and not p.poor.beats and not p.better.beats):
        return None
    if p.poor.above < p.better.above and p.poor.above <= 3:
        text = N_(
            "*Fewer cards beat the {poor}* than the {better}, so it may yet take a trick. Let "
            "the {better} go."
        )
        return p.say(text)
    if p.poor.suit != p.better.suit and p.poor.length > 1 and p.poor.above_best == 0:
        text = N_(
            "You hold the best of {suit}, so *even the {poor} may take a trick* after it. Let the "
            "{better} go."
        )
        return p.say(text, suit=p.suit(p.poor.suit))
    makes_a_void = p.better.length == 1 and not p.better.trump
    if makes_a_void and p.table.own_trumps and p.poor.suit != p.better.suit:
        text = N_("The {better} is *your last of {suit}*: without it you can trump that suit.")
        return p.say(text, suit=p.suit(p.better.suit))
    return None


FOLLOWS = (
    trump_in,
    take_the_trick,
    trump_only_when_it_pays,
    feed_your_partner,
    give_nothing,
    win_cheaply,
    hold_back,
    keep_your_winners,
    keep_a_guard,
    unblock,
    take_the_lead,
    discard_with_care,
)
