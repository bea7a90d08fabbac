"""Schieber's catalogue of ideas, with those that are about the whole hand."""

from cardtable.engine.idea import idea
from cardtable.games.jass.schieber.coach.calling import CALLING
from cardtable.games.jass.schieber.coach.follows import FOLLOWS
from cardtable.games.jass.schieber.coach.leads import LEADS
from cardtable.games.jass.schieber.coach.pair import (
    LATER,
    JassPair,
    makes_match,
    stops_match,
    wins_match,
)
from cardtable.games.jass.schieber.computer.conventions import winners_after_a_turn
from cardtable.language import N_, Later


@idea("count-to-the-target", N_("Count to the target"), wins_match)
def count_to_the_target(p: JassPair) -> Later | None:
    view = p.view
    missing = int(view.target[0] - (view.totals + view.score)[0, view.seat[0] & 1])
    text = N_(
        "Your side needs *{points} more* to win the match, and only getting there first counts."
    )
    return p.say(text, points=missing) if missing > 1 else None


@idea("mind-the-turn", N_("Mind the change of direction"), *LATER)
def mind_the_turn(p: JassPair) -> Later | None:
    if p.calling:
        return None
    poor, better = winners_after_a_turn(p.view)[0, [each.move for each in p.options]]
    text = N_(
        "The {poor} will be *the best of its suit once the direction turns*. Play the {better}."
    )
    return p.say(text) if poor and not better else None


@idea("stop-the-match", N_("Stop their match"), stops_match)
def stop_the_match(p: JassPair) -> Later | None:
    if not p.calling and p.table.match_against_us and p.table.trick > 0:
        return p.say(
            N_(
                "*Your side has no trick yet*, and all nine give the opponents 100 more. The "
                "{better} keeps your best chance of one."
            )
        )
    return None


@idea("play-for-the-match", N_("Play for all nine tricks"), makes_match)
def play_for_the_match(p: JassPair) -> Later | None:
    if not p.calling and p.table.every_trick_ours:
        return p.say(
            N_(
                "*Your side has every trick so far*, and all nine bring 100 more. The {better} "
                "keeps that chance alive."
            )
        )
    return None


CARD_PLAY = mind_the_turn, *LEADS, *FOLLOWS, stop_the_match, play_for_the_match
IDEAS = count_to_the_target, *CALLING, *CARD_PLAY
