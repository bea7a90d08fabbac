"""The ideas that the coach teaches about leading to a trick, in a Jass of two teams.

Each function gets a poor and a better card, and returns its advice if the position fits, or else
None. The coach gives it only if the review's rollouts show one of the causes in its decorator.
LEADS is the order in which they are tried. position_facts.py defines what is read of the cards: a
`winner` is the best card left in its suit, and `above` counts the unseen cards that beat one.
"""

from cardtable.engine.idea import everywhere, idea
from cardtable.games.jass.partnership.coach import causes
from cardtable.games.jass.partnership.coach.causes import LATER
from cardtable.games.jass.partnership.coach.pair import JassPair
from cardtable.language import N_, LazyText


@idea("leave-partners-trumps", N_("Leave your partner’s trumps"), *LATER, rule_of_thumb=everywhere)
def leave_partners_trumps(p: JassPair) -> LazyText | None:
    if not (p.leading and p.poor.trump and not p.better.trump and not p.table.rivals_may_trump):
        return None
    if p.poor.partner_void:
        return None
    text = N_(
        "*The opponents have no trumps left*, so the {poor} can only draw your partner’s. Lead "
        "the {better}."
    )
    if p.table.rivals_have_trump:
        text = N_(
            "*Both opponents have failed to follow trump*, so the {poor} likely draws only your "
            "partner’s. Lead the {better}."
        )
    return p.say(text)


@idea(
    "draw-trumps",
    N_("Draw trumps first"),
    causes.gets_trumped,
    causes.draws_trumps,
    *LATER,
    rule_of_thumb=lambda p: p.table.our_call,
)
def draw_trumps(p: JassPair) -> LazyText | None:
    if not (p.leading and p.better.trump and not p.poor.trump and p.table.rivals_may_trump):
        return None
    if p.table.trumps_out == 1 and p.better.winner:
        return p.say(N_("*One trump is still out*, and the {better} beats it: lead that first."))
    if p.better.winner:
        text = N_(
            "*{count} trumps are still out*, and the {better} beats them all: lead that first."
        )
        return p.say(text, count=p.table.trumps_out)
    if p.table.our_call:
        text = N_(
            "Your side called, and *the opponents may still hold trumps* to cut your winners "
            "with: lead the {better}."
        )
        return p.say(text)
    return None


@idea("keep-your-trumps", N_("Keep your trumps for cutting"), *LATER)
def keep_your_trumps(p: JassPair) -> LazyText | None:
    if not (p.leading and p.poor.trump and not p.better.trump):
        return None
    if not p.table.trumps_out:
        text = N_(
            "*Nobody else has a trump*, so the {poor} will win a trick whenever you need one. "
            "Lead the {better} first."
        )
        return p.say(text)
    if not p.table.our_call:
        text = N_(
            "*The opponents called*, and leading trump does their work for them. Keep the "
            "{poor}, and lead the {better}."
        )
        return p.say(text)
    text = N_(
        "Another round of trumps *costs your side its own*. Keep the {poor} to win a later "
        "trick, and lead the {better}."
    )
    return p.say(text)


@idea("lead-the-top-trump", N_("Draw with a high trump"), causes.takes_trick, causes.draws_trumps)
def lead_the_top_trump(p: JassPair) -> LazyText | None:
    if p.leading and p.poor.trump and p.better.trump and p.better.above < p.poor.above:
        if p.better.winner:
            text = N_(
                "The {better} is *the best trump left*, while the {poor} can be beaten. Draw "
                "with the best."
            )
            return p.say(text)
        text = N_("*Fewer trumps beat the {better}* than the {poor}, so draw with the higher one.")
        return p.say(text)
    return None


@idea("force-with-a-low-trump", N_("Draw with a low trump"), causes.saves_card, *LATER)
def force_with_a_low_trump(p: JassPair) -> LazyText | None:
    if p.leading and p.poor.trump and p.better.trump and p.better.strength < p.poor.strength:
        text = N_(
            "The {better} draws a round of trumps *just as well*, and keeps the {poor} for later."
        )
        return p.say(text)
    return None


@idea("dont-lead-into-a-trump", N_("Don’t lead into a trump"), causes.gets_trumped)
def dont_lead_into_a_trump(p: JassPair) -> LazyText | None:
    if not (p.leading and not p.poor.trump and p.poor.suit != p.better.suit):
        return None
    if p.poor.will_be_trumped:
        text = N_(
            "*An opponent has no {suit} left*, and may still hold a trump. Lead the {better} "
            "instead."
        )
    elif p.poor.out <= 4 and p.table.rivals_may_trump:
        text = N_(
            "*Few {suit} are still out*, so an opponent may have none and trump. Lead the "
            "{better} instead."
        )
    else:
        return None
    return p.say(text, suit=p.suit(p.poor.suit))


@idea("cash-your-winners", N_("Cash your winners"), causes.takes_trick, rule_of_thumb=everywhere)
def cash_your_winners(p: JassPair) -> LazyText | None:
    side_cards = p.leading and not p.better.trump and not p.poor.trump
    if side_cards and p.better.winner and not p.poor.winner:
        text = N_(
            "The {better} is *the best card left in its suit*, and the {poor} is not. Take "
            "your trick while you have the lead."
        )
        return p.say(text)
    return None


@idea("find-your-partner", N_("Lead your partner’s suit"), causes.reaches_partner)
def find_your_partner(p: JassPair) -> LazyText | None:
    other_suit = p.leading and p.poor.suit != p.better.suit
    if not other_suit or p.better.winner or p.better.trump:
        return None
    if p.poor.partner_threw and not p.better.partner_threw:
        text = N_(
            "*Your partner has thrown {suit} away*, which asks you not to lead it. Try the "
            "{better}."
        )
        return p.say(text, suit=p.suit(p.poor.suit))
    if p.better.partner_void and not p.table.no_trump:
        text = N_("*Your partner has no {suit} left*, and may trump the {better}.")
    elif p.better.partner_led:
        text = N_(
            "*Your partner has led {suit}*, and likely has more there. Go back to it with the "
            "{better}."
        )
    else:
        text = N_(
            "From the play so far, *{suit} is your partner’s likeliest suit*. Lead the {better}."
        )
    return p.say(text, suit=p.suit(p.better.suit))


@idea("force-their-trump", N_("Make them spend a trump"), causes.draws_trumps)
def force_their_trump(p: JassPair) -> LazyText | None:
    if p.leading and not p.better.trump and p.better.will_be_trumped:
        text = N_(
            "*An opponent has no {suit} left*. Lead the {better}, so that they must trump or lose "
            "the trick."
        )
        return p.say(text, suit=p.suit(p.better.suit))
    return None


@idea("lead-low", N_("Lead low when you may lose"), causes.saves_card)
def lead_low(p: JassPair) -> LazyText | None:
    if p.leading and not p.poor.winner and p.poor.points >= p.better.points + 3:
        text = N_(
            "The {poor} can be beaten, and *carries {points} points*. Lead the {better}, which "
            "risks less."
        )
        return p.say(text, points=p.poor.points)
    return None


@idea("keep-an-entry", N_("Don’t cash too early"), *LATER)
def keep_an_entry(p: JassPair) -> LazyText | None:
    if p.leading and p.poor.winner and not p.poor.trump and not p.better.winner:
        text = N_(
            "Keep the {poor}: *it can win the lead back* later. Give up the lead with the "
            "{better} first."
        )
        return p.say(text)
    return None


@idea("cash-in-order", N_("Cash in the right order"), *LATER)
def cash_in_order(p: JassPair) -> LazyText | None:
    if not (p.leading and p.poor.winner and p.better.winner and p.poor.suit != p.better.suit):
        return None
    text = N_(
        "Both cards are the best of their suits, but *the others must discard as you lead "
        "them*. Play the {better} before the {poor}."
    )
    return p.say(text)


@idea("work-on-your-long-suit", N_("Work on your long suit"), causes.gains_later)
def work_on_your_long_suit(p: JassPair) -> LazyText | None:
    small_side_card = p.leading and not p.better.trump and not p.better.winner
    if small_side_card and p.better.length > max(p.poor.length, 2):
        text = N_(
            "You hold *{count} {suit}*. Lead the {better} to drive out the stronger ones, and the "
            "rest can win tricks."
        )
        return p.say(text, count=p.better.length, suit=p.suit(p.better.suit))
    return None


LEADS = (
    leave_partners_trumps,
    draw_trumps,
    keep_your_trumps,
    lead_the_top_trump,
    force_with_a_low_trump,
    dont_lead_into_a_trump,
    cash_your_winners,
    find_your_partner,
    force_their_trump,
    lead_low,
    keep_an_entry,
    cash_in_order,
    work_on_your_long_suit,
)
