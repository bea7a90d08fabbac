"""The report after a match, in the window."""

from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from cardtable.coach.baseline import Baseline
from cardtable.language import LANGUAGES
from cardtable.online import messages as m
from cardtable.online.remote import RemoteTable
from cardtable.storage.settings import Setup
from cardtable.ui.screens.study.lesson import LessonScene
from cardtable.ui.screens.study.replay import ReplayScene
from cardtable.ui.screens.study.report import ReportScene
from tests.matches import SHORT, store_match, whole_match
from tests.support import love_letter, play_on


@pytest.fixture
def no_baseline(monkeypatch):
    monkeypatch.setattr(Baseline, "tick", Baseline.stop)


def opened(sitter, name, assisted=()):
    stored = store_match(sitter.store, whole_match(SHORT[name]), assisted)
    sitter.app.open(scene := ReportScene(sitter.app, sitter.store.hands_of(stored)))
    scene.report.review.baseline.scores = scene.report.review.scores * 0.6
    sitter.until(lambda: not scene.report.pending)
    return scene


@pytest.mark.parametrize("name", SHORT)
def test_the_report_fits_in_every_language(sitter, no_baseline, name):
    report = opened(sitter, name, assisted=[1]).report
    for code in LANGUAGES:
        sitter.app.change("language", code)
        sitter.wait()
        shown = [report.heading, report.left_out_note, *(bar.figure for bar in report.luck.bars)]
        assert {*shown, *(card.title for card in report.cards)} <= {*sitter.app.frame.texts}
        sitter.click("hands")
        sitter.press("escape")
        assert not sitter.overflows


def test_keys_cards_and_markers_open_the_moves(sitter, no_baseline):
    scene = opened(sitter, "differenzler")
    first, second, third, good = (card.move for card in scene.report.cards)
    for move, act in (
        (first, lambda: sitter.press("a")),
        (second, lambda: sitter.click(("marker", "B"))),
        (third, lambda: sitter.click(("move", "C"))),
    ):
        act()
        assert isinstance(sitter.scene, LessonScene)
        assert (sitter.scene.coach, sitter.scene.lesson.ply) == (move.hand.coach, move.ply)
        sitter.press("escape")
    sitter.click(("move", ""))
    assert isinstance(replay := sitter.scene, ReplayScene)
    assert (replay.hand, replay.moments[replay.at].ply) == (good.hand.hand, good.ply)


def test_a_match_ends_in_a_report_that_fills_in_though_hands_are_not_reviewed(sitter):
    match = play_on(love_letter("priest king", "baron", "baron 1", options={"target": 1}))
    assert not sitter.app.settings.auto_review
    table = sitter.sit(Setup.of(match.game), match.record)
    sitter.until(lambda: sitter.at_result)
    sitter.click("report")
    assert "Noemi wins the match" in sitter.texts
    assert "Rounds reviewed: 0 of 1" in sitter.texts
    report = sitter.scene.report
    sitter.until(lambda: not report.pending, 0.02)
    assert sum(report.review.split) == pytest.approx(-1)
    assert "Wins given away in 100 rounds" in sitter.texts
    sitter.press("return")
    assert sitter.scene is table
    # The new match's first move may end it, so only its being new is certain.
    assert sitter.app.store.match_count() == 2


@pytest.mark.parametrize("finished", [True, False])
def test_history_leads_to_the_report_of_a_finished_match(sitter, no_baseline, finished):
    store_match(sitter.store, whole_match(SHORT["differenzler"])[: 4 if finished else 3])
    sitter.click("history")
    sitter.press("return")
    assert ("report" in sitter.controls) == finished
    if finished:
        sitter.click("report")
        assert "Luck and decisions" in sitter.texts
        sitter.press("escape")
        assert "export" in sitter.controls


@pytest.mark.parametrize("stood_in", [True, False])
def test_a_missed_hand_is_not_the_persons_own_if_a_computer_chose_in_it(store, stood_in):
    hand = whole_match(game := SHORT["differenzler"])[0]
    table = RemoteTable(SimpleNamespace(inbox=SimpleQueue()), store)
    seats = [m.Seat("Ada", "person", 8), *[m.Seat("Bo", "person", 9)] * 3]
    table.apply(m.Welcome("CODE", "token", 30, pages=""))
    table.apply(m.Seating(m.Rules.of(Setup.of(game)), seats, 0, 0, True))
    table.apply(m.Missed(1, 1, hand.record, stood_in=hand.choices(0)[-1:] * stood_in))
    assert store.last_hand().assisted == stood_in
