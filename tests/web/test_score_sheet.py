"""The score sheet and the reviews of browsers at a room that lasts for several matches."""

import re

import pytest

from cardtable.coach.review_queue import ReviewQueue
from cardtable.engine.viewer import Person as Settings
from cardtable.online import messages as m
from cardtable.presenter.hint import HintWorker
from cardtable.web import forms
from cardtable.web.session import BrowserSession
from cardtable.web.table_session import MOST_QUEUED_REVIEWS
from tests.online.evening import Evening
from tests.support import love_letter
from tests.web.seats import at_the_end_of, page

THREE_HANDS = {"game": "jass", "rules": "tournament", "options": {"length": 3}}


def join(evening, token="late"):
    request = lambda message: evening.registry.handle(evening.room, key, message)
    session = BrowserSession(
        "CODE", Settings(), request, ReviewQueue(None), HintWorker(), lambda: None
    )
    hello = m.Hello(m.VERSION, "Bo", token=token, wait=True)
    key = evening.registry.admit(evening.room, session, "127.0.0.1", hello, token)
    return session


def finish_hand(evening, ada, bo=None):
    while evening.wait() or not evening.room.match.hand_over:
        evening.room.play(int(evening.room.match.legal.argmax()))
    if bo:
        bo.flush(at_once=True)


def deal(evening, ada, bo=None):
    ada.ask(m.Ready(ada.state))
    if bo:
        forms.apply(bo, {"ready": ""})
    evening.wait()


def sheet(session):
    """Returns the rows as (caller, our points, their points), and the totals."""
    session.flush(at_once=True)
    html = page(session, show="log")
    rows = re.findall(r"<small>(\w*)</small></span></th><td>(\d+)</td><td>(\d+)</td>", html)
    totals = re.search(r"Total</th><td[^>]*>(\d+)</td><td[^>]*>(\d+)</td>", html).groups()
    return [(who, int(us), int(them)) for who, us, them in rows], [*map(int, totals)]


@pytest.mark.parametrize("reloads", [False, True])
def test_a_latecomers_sheet_adds_up_has_the_last_hand_and_starts_afresh_at_a_rematch(reloads):
    evening = Evening()
    (ada,) = evening.gather(1, **THREE_HANDS)
    finish_hand(evening, ada)
    bo = join(evening)
    deal(evening, ada)
    for count in (2, 3, 1):
        finish_hand(evening, ada, bo)
        bo = join(evening) if reloads else bo
        rows, totals = sheet(bo)
        assert len(rows) == count
        assert [sum(row[column] for row in rows) for column in (1, 2)] == totals
        deal(evening, ada, bo)
        evening.wait()
    assert len(sheet(bo)[0]) == 1


def test_nobody_credits_a_latecomer_with_the_calls_of_the_computer_before():
    evening = Evening()
    (ada,) = evening.gather(1, **THREE_HANDS | {"options": {"length": 9}})
    while evening.room.match.turn != 3:
        finish_hand(evening, ada)
        ada.ask(m.Ready(ada.state))
        evening.registry._update(evening.room)
    evening.room.play(evening.room.match.game.read_move("hearts", 3))
    finish_hand(evening, ada)
    bo = join(evening)
    deal(evening, ada)
    assert (sheet(bo)[0][-1][0], bo.last) == ("", None)
    assert [*ada.updates[0].earlier][-1].names[3] == "Mara"


def test_a_full_queue_of_reviews_takes_no_more_until_there_is_room():
    match, reviews = love_letter("guard priest", "baron", "guard 1 priest"), ReviewQueue(None)
    sessions = [at_the_end_of(match)[1] for _ in range(MOST_QUEUED_REVIEWS + 1)]
    for each in sessions:
        each.reviews = reviews
        assert each.await_review()
    first, *_, last = sessions
    assert (len(reviews.queue), last.last.coach) == (MOST_QUEUED_REVIEWS, None)
    reviews.cancel(first.last.coach)
    assert "The review was stopped." in page(first)
    assert "looking at your moves" in page(last)
    assert reviews.queue[-1] is last.last.coach
