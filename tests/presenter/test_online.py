from queue import SimpleQueue

from cardtable.engine.viewer import Viewer
from cardtable.online import messages as m
from cardtable.online.client_state import ClientState
from cardtable.presenter.online import OnlinePresenter

SEATS = [m.Seat("Ada", "person", 8), m.Seat("{Bo}", "away", 9), m.Seat("Reto", "computer", 2)]


def seated():
    table = ClientState(SimpleQueue(), print)
    table.apply(m.Seating(m.Rules("loveletter", players=3), SEATS, 0, 0, True))
    online = OnlinePresenter(table, Viewer())
    assert online.advance(0)
    return table, online


def test_the_viewer_gets_the_people_at_the_table():
    _table, online = seated()
    assert (online.viewer.portraits, online.viewer.absent) == ([8, 9, 2], {1})
    assert [online.about(seat) for seat in range(3)] == ["You · Hosting", "Away", "Computer"]


def test_a_phrase_stays_for_four_seconds_and_is_a_notice_where_no_seat_shows():
    table, online = seated()
    table.apply(m.Said(1, "luck"))
    assert online.advance(10, seats_hidden=True)
    assert (online.phrase(1), table.notices) == ("Good luck!", ["{Bo}: Good luck!"])
    assert not online.advance(13.9)
    assert online.advance(14)
    assert not online.phrase(1)


def test_a_countdown_runs_from_the_time_when_its_clock_came():
    table, online = seated()
    table.apply(m.Clock(1, 30))
    online.advance(100)
    online.advance(105)
    assert str(online.countdown(110.5)) == "A computer plays for {Bo} in 20 s"
    table.apply(m.Clock(1, None))
    online.advance(111)
    assert online.countdown(111) is None
