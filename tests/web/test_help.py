"""Hints and take-backs on the pages, for someone who plays alone."""

import re
from concurrent.futures import Future

import pytest

from cardtable.coach.review import Review
from cardtable.engine.errors import ModelError
from cardtable.engine.verdict import Verdict
from cardtable.games import make_game
from cardtable.online import messages as m
from cardtable.online.limits import Limits
from cardtable.online.registry import RoomRegistry
from cardtable.presenter.hint import HintWorker
from cardtable.tables.match import Match
from cardtable.web import forms
from tests.coach.test_love_letter_lessons import HIT, options
from tests.matches import made_up
from tests.online.evening import on_a_fake_clock
from tests.support import jass, love_letter
from tests.web.friends import Phone, gathered, play_until, site_of
from tests.web.seats import at_the_end_of, page

GUESS = "guard 1 king"


@pytest.fixture
def asked(monkeypatch):
    """Holds the future of each hint, which the test fills in."""
    futures = []
    monkeypatch.setattr(HintWorker, "ask", lambda *_: futures.append(Future()) or futures[-1])
    return futures


def duel():
    """Returns a room and a session on turn, whose right guess wins the match."""
    return at_the_end_of(love_letter("guard king", "priest", options={"target": 1}))


def verdict():
    return made_up(Review(love_letter("guard king", "priest", GUESS).record, 0), gap=20.0)[0]


def buttons(session):
    return "".join(re.findall('<span class="help">.*?</span>', page(session), re.S))


def send(session, **form):
    forms.apply(session, form)
    session.flush(at_once=True)


def test_a_hint_comes_later_goes_with_its_turn_and_keeps_the_hand_out_of_the_report(asked):
    room, session = duel()
    assert ('name="hint"' in buttons(session), "take_back" in buttons(session)) == (True, False)
    send(session, hint="")
    send(session, hint="")
    assert (len(asked), room.hand.assisted) == (1, False)
    assert "Thinking…" in page(session)
    assert session.due
    asked[0].set_result(verdict())
    session.flush()
    assert "Hint: Guard on Noemi" in page(session)
    assert re.search('value="guard"[^>]*><label[^>]* class="hinted"', page(session))
    assert session.presenter.turn.hint == verdict().best.move
    send(session, state=str(session.table.state), move=GUESS)
    assert "Hint" not in page(session)
    assert [hand.own_plies for hand in session.table.finished_match] == [set()]


def test_a_hint_names_the_move_that_its_reason_speaks_of(asked):
    _room, session = duel()
    send(session, hint="")
    moves = (session.table.game.read_move(f"guard 1 {card}", 0) for card in ("baron", "king"))
    better, poor = moves
    asked[0].set_result(Verdict(options(poor, better, HIT)[::-1], None, []))
    session.flush()
    assert "It is better than “Guard on Noemi: King?”." in page(session)
    assert "that guess hits 2 of 11 cards, and the other 1 of 11" in page(session)


@pytest.mark.parametrize(
    ("game", "rules", "move", "expected"),
    [
        ("jass", "chibre", "hearts", 'value="hearts" required checked'),
        ("differenzler", "secret", "predict 75", 'name="points" value="75"'),
    ],
)
def test_a_hinted_call_is_chosen_already(game, rules, move, expected):
    match = Match.new(make_game(game, rules), 1)
    _room, session = at_the_end_of(match, match.turn)
    assert expected not in page(session)
    session.presenter.turn.hint = session.table.game.read_move(move, 0)
    assert expected in page(session)


def test_ones_own_call_does_not_stay_over_the_button_for_a_hint():
    _room, session = at_the_end_of(jass([], "hearts"))
    assert 'name="hint"' in buttons(session)
    assert 'class="said"' not in page(session)


def test_a_hint_that_comes_after_the_move_is_no_help(asked):
    room, session = duel()
    send(session, hint="")
    send(session, state=str(session.table.state), move=GUESS)
    assert (asked[0].cancelled(), room.hand.assisted) == (True, False)
    assert [hand.own_plies for hand in session.table.finished_match] == [{0}]


def test_a_hint_that_fails_is_told_without_its_cause(asked):
    _room, session = duel()
    send(session, hint="")
    asked[0].set_exception(ModelError("/models/x.onnx is damaged"))
    session.flush()
    assert session.notice == "The coach has no hint just now."


def test_a_move_that_ended_the_match_is_taken_back_before_its_result_shows():
    room, session = duel()
    forms.apply(session, {"state": str(session.table.state), "move": GUESS})
    session.flush()
    assert session.table.finished_match
    assert 'name="take_back" value="1"' in buttons(session)
    send(session, take_back="1")
    assert (room.match.ply, room.hand.final, session.table.match_over) == (0, False, False)
    assert (session.last, session.report()) == (None, None)
    send(session, state=str(session.table.state), move=GUESS)
    assert not buttons(session).strip()
    assert [hand.own_plies for hand in session.table.finished_match] == [set()]


def test_a_take_back_counts_once_outlasts_a_restart_and_ends_when_a_friend_comes(monkeypatch):
    evening = on_a_fake_clock(monkeypatch)
    (ada,) = gathered(evening, ["Ada"], game="jass")
    ada.post(start="")
    play_until(evening, lambda: len(evening.room.match.choices(0)) == 3)
    before = evening.room.hand
    moves = before.record.moves[: evening.room.match.choices(0)[-1]]
    for _ in range(2):
        ada.post(take_back="3")
    assert ada.look().is_asking
    assert evening.room.hand.state > before.state
    evening.registry = RoomRegistry(evening.registry.store, Limits())
    evening.room, ada.site = evening.registry.rooms[evening.room.code], site_of(evening)
    (stored,) = evening.registry.store.hands(evening.room.code)
    assert (stored.record.moves, stored.assisted) == (moves, True)
    ada.wake()
    ada.look()
    assert 'name="take_back" value="2"' in buttons(ada.session)
    Phone(ada.site, evening, "Bo").sleep()
    ada.look()
    assert not buttons(ada.session).strip()
    for request in (m.TakeBack(), m.Assist()):
        with pytest.raises(m.RefusalError, match="playing alone"):
            ada.session.table.request(request)
