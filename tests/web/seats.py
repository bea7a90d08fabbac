"""Browser sessions straight at a room, without a server."""

from functools import partial

from cardtable.coach.review_queue import ReviewQueue
from cardtable.engine.viewer import Person
from cardtable.games import GAMES
from cardtable.online import messages as m
from cardtable.online import requests
from cardtable.presenter.hint import HintWorker
from cardtable.web.room_pages import table_page
from cardtable.web.session import BrowserSession
from tests.online.test_room import seated


def visiting(match, seat, language="en"):
    """Returns the room at the match's deal, and a session at that seat without the guide."""
    return _admitted(match.game, match.record.with_moves([]), seat, language)


def in_the_lobby(game):
    room, session = _admitted(game, None, 0, "en")
    session.flush()
    return room, session


def _admitted(game, record, seat, language):
    room, _, key = seated(game, record, seat)
    request = partial(requests.handle, room, key)
    workers, past = (ReviewQueue(None), HintWorker()), lambda: room.past_matches.get(key)
    session = BrowserSession("CODE", Person(language), request, *workers, past)
    session.guided = set(GAMES)
    room.admit(session, m.Hello(1, token="token"), "unused")
    return room, session


def at_the_end_of(match, seat=0, language="en"):
    room, session = visiting(match, seat, language)
    for move in match.record.moves:
        room.play(match.game.read_move(move, room.match.turn))
    session.flush(at_once=True)
    return room, session


def every_beat(match, room, session):
    """Plays the match's moves in the room, and stops at each beat that the session shows."""
    for move in [None, *match.record.moves]:
        if move:
            room.play(match.game.read_move(move, room.match.turn))
        session.flush()
        yield
        while session.due:
            session.presenter.skip()
            session.flush()
            yield


def page(session, **query):
    return table_page(session, query, lambda: "http://localhost/CODE")
