"""The causes that a review's rollouts may show for the gap between two moves in a Jass of teams.

The coach teaches an idea only if one of its causes holds. Each function here gets a poor and a
better move, and returns a sentence with the figures if the rollouts bear it out, or else None.
`p.gain` is by how much the better move raises a fact's mean. In a sentence, {more} belongs to the
better move and {less} to the poor one. The fact "match" means all nine tricks, while "won" means
reaching the target score.
"""

from cardtable.games.jass.partnership.coach.facts import home
from cardtable.games.jass.partnership.coach.pair import JassPair
from cardtable.language import N_, LazyText


def takes_trick(p: JassPair) -> LazyText | None:
    text = N_("Your side then takes this trick in *{more}%* of deals, instead of {less}%.")
    return p.say(text, **p.chances("trick")) if p.gain("trick") >= 0.15 else None


def gets_trumped(p: JassPair) -> LazyText | None:
    text = N_("The {poor} is trumped in *{less}%* of deals.")
    return p.say(text, **p.chances("trumped")) if p.gain("trumped") <= -0.1 else None


def draws_trumps(p: JassPair) -> LazyText | None:
    text = N_("In *{more}%* of deals that leaves the opponents without a trump.")
    return p.say(text, **p.chances("drawn")) if p.gain("drawn") >= 0.15 else None


def reaches_partner(p: JassPair) -> LazyText | None:
    text = N_("Your partner then gets the lead in *{more}%* of deals, instead of {less}%.")
    return p.say(text, **p.chances("partner")) if p.gain("partner") >= 0.12 else None


def gains_now(p: JassPair) -> LazyText | None:
    text = N_("That brings your side about *{points} points* more from this trick.")
    points = p.gain("trick_points")
    borne_out = points >= 2 and p.accounts_for_it(2 * points)
    return p.say(text, points=round(points)) if borne_out else None


def gains_later(p: JassPair) -> LazyText | None:
    text = N_("Your side then takes about *{points} points* more in the tricks to come.")
    points = p.gain("card_points") - p.gain("trick_points")
    if p.gain("trick_points") <= -2:
        text = N_("That gives up points now, but your side ends with about *{points} points* more.")
        points = p.gain("card_points")
    borne_out = points >= 2 and p.accounts_for_it(2 * points)
    return p.say(text, points=round(points)) if borne_out else None


def saves_card(p: JassPair, card: int | None = None) -> LazyText | None:
    """Tell whether the team more often takes that card or, without one, the poor move's."""
    card = p.options[0].move if card is None else card
    text = N_("Your side then gets the {card} in *{more}%* of deals, instead of {less}%.")
    if p.gain(home(card)) >= 0.2:
        return p.say(text, card=p.name(card), **p.chances(home(card)))
    return None


def makes_match(p: JassPair) -> LazyText | None:
    text = N_("Your side then takes all nine tricks in *{more}%* of deals, instead of {less}%.")
    borne_out = p.gain("match") >= 0.04 and p.accounts_for_it(p.bonus("match"))
    return p.say(text, **p.chances("match")) if borne_out else None


def stops_match(p: JassPair) -> LazyText | None:
    text = N_("The opponents then take all nine tricks in *{more}%* of deals, instead of {less}%.")
    borne_out = p.gain("match_against") <= -0.04 and p.accounts_for_it(p.bonus("match_against"))
    return p.say(text, **p.chances("match_against")) if borne_out else None


def wins_match(p: JassPair) -> LazyText | None:
    text = N_("You then win the match in this hand in *{more}%* of deals, instead of {less}%.")
    return p.say(text, **p.chances("won")) if p.gain("won") >= 0.05 else None


LATER = makes_match, stops_match, gains_later
"""These causes lie beyond the open trick."""
