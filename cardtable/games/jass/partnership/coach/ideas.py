"""The coach's list of all ideas about playing a card, and those that concern the whole hand.

An idea is a lesson that explains why a better move beats a poor one. Its function returns the
advice if the position fits, and the coach gives it only if the rollouts show one of the causes in
its decorator. The first such idea is given. "Match" here means taking all nine tricks, and the
direction turns in the calls Slalom and Guschti, so that the other end of a suit wins.
"""

from cardtable.engine.idea import idea
from cardtable.games.jass.partnership.coach.causes import LATER, makes_match, stops_match
from cardtable.games.jass.partnership.coach.follows import FOLLOWS
from cardtable.games.jass.partnership.coach.leads import LEADS
from cardtable.games.jass.partnership.coach.pair import JassPair
from cardtable.games.jass.partnership.conventions import winners_after_a_turn
from cardtable.language import N_, LazyText


@idea("mind-the-turn", N_("Mind the change of direction"), *LATER)
def mind_the_turn(p: JassPair) -> LazyText | None:
    if p.calling:
        return None
    poor, better = winners_after_a_turn(p.view)[0, [each.move for each in p.options]]
    text = N_(
        "The {poor} will be *the best of its suit once the direction turns*. Play the {better}."
    )
    return p.say(text) if poor and not better else None


@idea("stop-the-match", N_("Stop their match"), stops_match)
def stop_the_match(p: JassPair) -> LazyText | None:
    if not p.calling and p.table.match_against_us and p.table.trick > 0:
        text = N_(
            "*Your side has no trick yet*, and all nine give the opponents 100 more. The "
            "{better} keeps your best chance of one."
        )
        return p.say(text)
    return None


@idea("play-for-the-match", N_("Play for all nine tricks"), makes_match)
def play_for_the_match(p: JassPair) -> LazyText | None:
    if not p.calling and p.table.every_trick_ours:
        text = N_(
            "*Your side has every trick so far*, and all nine bring 100 more. The {better} "
            "keeps that chance alive."
        )
        return p.say(text)
    return None


CARD_PLAY = mind_the_turn, *LEADS, *FOLLOWS, stop_the_match, play_for_the_match
