"""All ideas about playing a card, with those that concern the whole hand."""

from cardtable.engine.idea import idea
from cardtable.games.jass.partnership.coach.follows import FOLLOWS
from cardtable.games.jass.partnership.coach.leads import LEADS
from cardtable.games.jass.partnership.coach.pair import (
    LATER,
    JassPair,
    makes_match,
    stops_match,
)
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
        return p.say(
            N_(
                "*Your side has no trick yet*, and all nine give the opponents 100 more. The "
                "{better} keeps your best chance of one."
            )
        )
    return None


@idea("play-for-the-match", N_("Play for all nine tricks"), makes_match)
def play_for_the_match(p: JassPair) -> LazyText | None:
    if not p.calling and p.table.every_trick_ours:
        return p.say(
            N_(
                "*Your side has every trick so far*, and all nine bring 100 more. The {better} "
                "keeps that chance alive."
            )
        )
    return None


CARD_PLAY = mind_the_turn, *LEADS, *FOLLOWS, stop_the_match, play_for_the_match
