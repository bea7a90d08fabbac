"""The course in the app."""

import pytest

from cardtable.games import GAMES
from cardtable.storage.settings import Setup
from tests.web.app.school import (
    classed,
    follow_hint,
    give,
    move,
    next_drill,
    open_step,
    settle,
    status,
    steps_of,
    tag,
)


@pytest.mark.parametrize("game", GAMES)
def test_every_step_is_solved_by_following_its_hint_and_leads_to_the_next(visitor, game):
    page = visitor.open(tag(visitor.open(f"course-{game}"), "go-on")["href"])
    for address, step in (steps := steps_of(game)).items():
        assert (visitor.address, status(page)) == (address, "open")
        if step.whole_hand:
            assert tag(page, "play-hand")["href"] == f"{address}-play"
            page = visitor.open(tag(page, "skip-step")["href"])
        else:
            page = follow_hint(visitor)
            assert status(page) == "right", address
            page = visitor.open(tag(page, "next-step")["href"])
    solved = sum(not step.whole_hand for step in steps.values())
    assert f"{solved} of {len(steps)} steps solved" in visitor.reload().text


def test_a_wrong_card_lands_and_comes_back_with_its_reason(visitor):
    step = open_step(visitor, "course-jass-take-the-trick-1")
    card, fault = next(each for each in step.faults.items() if each[1])
    page = give(visitor, step, card)
    assert not tag(page, f"held-{card}") and tag(page, f"card-{card}") and not page.named("move")
    page = settle(visitor)
    assert tag(page, f"held-{card}") and page.named("move")
    assert status(page) == "wrong" and step.viewer.say(fault) in page.text
    assert not visitor.store.settings().steps_done


def test_a_forbidden_card_can_be_tried_and_gets_its_rule(visitor):
    step = open_step(visitor, "course-jass-follow-suit-1")
    names = step.teller.game.move_names(0)
    forbidden = set(visitor.page.values("move")) - {names[key] for key in step.faults}
    assert status(move(visitor, forbidden.pop())) == "wrong"


def test_the_slate_keeps_its_figures_until_its_quiz_is_solved(visitor):
    step = open_step(visitor, "course-jass-the-slate-3")
    wrong = next(key for key, fault in step.faults.items() if fault)
    page = give(visitor, step, wrong)
    assert [each["value"] for each in classed(page, "is-wrong") if "value" in each] == [str(wrong)]
    assert page.html.count("<b>?</b>") == 2
    assert "<b>?</b>" not in follow_hint(visitor).html


def test_a_whole_hand_solves_its_step_and_asks_which_rules_to_start(visitor):
    visitor.app.profile.choose_setup(Setup("jass", rules="chibre"))
    page = visitor.open("course-jass-first-hand-1?played")
    assert status(page) == "open"
    visitor.open(tag(page, "play-hand")["href"])
    visitor.wait(lambda page: page.named("tip"))
    page = visitor.open(tag(visitor.play_hand(), "back-to-course")["href"])
    assert page.values("rules") == ["Chibre", "Schieber"]
    assert status(visitor.submit(rules="Schieber")) == "right"
    settings = visitor.store.settings()
    assert (
        settings.setup_for("jass").rules == "schieber" and "first-hand" in settings.learnt["jass"]
    )
    assert not visitor.store.match_count() and not settings.guided


def test_the_club_hand_has_drills_and_no_aids(visitor):
    visitor.app.profile.change("card_marks", True)
    visitor.open("course-jass-club-hand-1-play")
    next_drill(visitor)
    page = visitor.submit(drill="close")
    assert page.is_asking and not (page.named("hint") or page.named("take_back"))
    assert not any(classed(page, name) for name in ("card-mark", "last", "points", "winning"))


@pytest.mark.parametrize(
    "place", ["chess", "jass-nothing-1", "jass-melds-5", "jass-melds-0", "jass-melds-1-play"]
)
def test_an_unknown_step_leads_to_the_start(visitor, place):
    assert "There is no such page." in visitor.open(f"course-{place}").text
