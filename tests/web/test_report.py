"""The report after a match, on the pages."""

import html
import re
from functools import partial
from urllib.parse import parse_qsl

import pytest
from msgspec.structs import replace

from cardtable.coach.baseline import Baseline
from cardtable.coach.review_queue import Coach
from cardtable.language import LANGUAGES, current_language
from cardtable.online import messages as m
from cardtable.online.limits import Limits
from cardtable.online.table_store import Member
from tests.matches import SHORT, made_up, whole_match
from tests.online.wire import serving
from tests.web.phones import CHROMIUM, LAPTOP, PHONE, chromium, phone
from tests.web.seats import page, visiting
from tests.web.test_chromium import is_sound


@pytest.fixture(autouse=True)
def no_baseline(monkeypatch):
    monkeypatch.setattr(Baseline, "tick", Baseline.stop)
    yield
    current_language.set("en")


def after_a_match(name, monkeypatch, with_friend=False, stand_in=()):
    """Return the room and a session, in whose reviewed hands each last choice is a blunder."""
    hands = whole_match(SHORT[name])
    room, session = visiting(hands[0], 0)
    if with_friend:
        room.roster = replace(room.roster, members=[*room.roster.members, Member("Eva", "key", 1)])
        room._broadcast_seating()
    monkeypatch.setattr(type(hands[0]), "next_hand", lambda last: hands[last.number].rewound(0))
    for hand in hands:
        for ply, text in enumerate(hand.record.moves):
            own = room.match.turn == 0 and (hand.number, ply) not in stand_in
            play = partial(room.play, mover=session) if own else room.computer_plays
            play(hand.game.read_move(text, room.match.turn))
        session.flush(at_once=True)
        coach = Coach(None, session.last.hand)
        losses = dict.fromkeys(hand.choices(0)[-1:], 36.0 + hand.number)
        coach.review.verdicts = made_up(coach.review, losses, gap=20.0)
        session.last.coach = coach
        session.table.share_review(coach)
        if not hand.winners:
            assert "show=report" not in page(session)
            room.deal()
    return room, session


def filled_in(session):
    page(session, show="report")
    report = session.report()
    report.review.baseline.scores = report.review.scores * 0.6
    for _ in range(40):
        session.flush()
    assert not report.pending
    return report


@pytest.mark.parametrize("name", SHORT)
def test_the_page_shows_at_once_and_then_all_that_the_presenter_says(name, monkeypatch):
    _room, session = after_a_match(name, monkeypatch)
    assert "CODE?show=report" in page(session)
    assert "reviewed: 0 of" in page(session, show="report")
    revision, report = session.revision, filled_in(session)
    assert session.revision > revision
    for session.person.language in LANGUAGES:
        text = html.unescape(page(session, show="report"))
        said = [report.heading, report.caption, report.chart.heading, *report.final_lead]
        for panel in (report.luck, report.accuracy):
            said += [panel.heading, panel.note, *(bar.figure for bar in panel.bars)]
        said += [each for card in report.cards for each in (card.title, card.place, card.cost.unit)]
        assert [each for each in said if each not in text] == []


def test_each_move_opens_its_own_hand_and_the_table_leads_back_to_the_latest(monkeypatch):
    _room, session = after_a_match("differenzler", monkeypatch)
    report = filled_in(session)
    links = re.findall(r'id="move-.?" href="CODE\?(.*?)"', page(session, show="report"))
    for card, link in zip(report.cards, links, strict=True):
        text = page(session, **dict(parse_qsl(html.unescape(link))))
        assert session.last.hand is card.move.hand.hand
        assert card.place.split(" · ")[1].lower() in text.lower() or not card.letter
        assert 'href="CODE?show=report"' in text or not card.letter
    assert len(links) == 4
    page(session)
    assert session.last.hand.number == 4
    assert "<main" in page(session, show="review", hand="99")


def test_a_hand_in_which_a_computer_stood_in_is_not_counted(monkeypatch):
    second = whole_match(SHORT["differenzler"])[1]
    _room, session = after_a_match("differenzler", monkeypatch, True, [(2, second.choices(0)[3])])
    assert [hand.number for hand in filled_in(session).review.counted] == [1, 3, 4]
    assert "Hands left out: 1 of 4" in page(session, show="report")


def test_the_report_outlasts_a_rematch_and_keeps_its_reviews_in_the_lobby(monkeypatch):
    room, session = after_a_match("loveletter", monkeypatch)
    room.deal()
    session.flush(at_once=True)
    assert "show=report" in page(session)
    assert session.report().heading in html.unescape(page(session, show="report"))
    room, session = after_a_match("loveletter", monkeypatch)
    report = session.report()
    session.table.request(m.Lobby())
    session.table.request(m.Configure(m.Rules("jass")))
    session.flush(at_once=True)
    assert filled_in(session) is report
    assert report.heading in html.unescape(page(session, show="report"))
    assert 'class="page lesson"' in page(session, show="review")


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
def test_the_page_passes_axe_on_a_phone_and_a_laptop(monkeypatch):
    _room, session = after_a_match("jass", monkeypatch)
    session.person.language = "de"
    filled_in(session)
    text = re.sub(' data-live=".*?"', "", page(session, show="report"))
    with serving(Limits()) as address, chromium() as browser:
        tab = phone(browser)
        tab.route("**/CODE", lambda route: route.fulfill(body=text, content_type="text/html"))
        tab.goto(f"{address.replace('ws', 'http')}/CODE")
        for size in (PHONE, LAPTOP):
            tab.set_viewport_size(size["viewport"])
            is_sound(tab)
        assert not tab.faults
