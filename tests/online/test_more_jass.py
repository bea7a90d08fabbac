"""Coiffeur, Differenzler and Slalom at an online table."""

import json

import pytest

from cardtable.games import make_game
from cardtable.online import messages as m
from cardtable.online import requests
from cardtable.online.connection import ServerConnection
from cardtable.online.invitation import read_invitation
from cardtable.online.limits import Limits
from cardtable.online.remote import RemoteTable
from cardtable.storage.settings import Setup
from cardtable.tables.match import Match
from tests.online.test_room import seated
from tests.online.wire import serving, until
from tests.support import random_match

_PLAIN = "spades", "hearts", "clubs", "diamonds", "obenabe", "undenufe"
ONLY_SLALOM = {"multipliers": dict.fromkeys(_PLAIN, 0) | {"slalom": 3}}


@pytest.mark.parametrize(
    "setup",
    [
        Setup("coiffeur", "ten"),
        Setup("differenzler", "secret"),
        Setup("differenzler", "open"),
        Setup("jass", "tournament", options=ONLY_SLALOM),
    ],
    ids=lambda setup: setup.rules,
)
def test_whole_hands_reach_the_client_as_the_server_has_them(store, setup):
    with serving(Limits()) as address:
        table, told = RemoteTable(ServerConnection(read_invitation(address), "Ada"), store), []
        until(lambda: table.receive() and table.seating)
        table.request(m.Configure(m.Rules.of(setup.changed(level="easy"))))
        table.link.send(m.Start())

        def play():
            told.extend(news := table.poll())
            assert not table.notices
            if news and news[-1].record:
                table.go_on()
            elif news and news[-1].view.legal.any():
                table.submit(int(news[-1].view.legal[0].nonzero()[0][-1]))
            return len(table.stored) == 2

        until(play)
        table.close()
    for end in (update for update in told if update.record):
        truth = Match.at(setup.make_game(), end.record, end.number).updates(table.seat)
        mine = [update for update in told if update.number == end.number]
        assert [u.view.to_bytes() for u in mine] == [u.view.to_bytes() for u in truth]
        assert [u.events for u in mine] == [u.events for u in truth]
    assert len(list(store.records())) == 2


def sent_to(seat, game, record, moves):
    """Every move is followed by a reconnection and a wrong move."""
    room, heard, key = seated(game, record.with_moves([]), seat)
    for move in moves:
        room.play(game.read_move(move, room.match.turn))
        room.admit(heard, m.Hello(1, token="token"), "unused")
        with pytest.raises(m.RefusalError) as refusal:
            requests.handle(room, key, m.Move(room.hand.state, "predict 158"))
        heard.append(str(refusal.value))
    return heard


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize("rules", ["secret", "open"])
def test_no_message_depends_on_a_secret_prediction_until_the_hand_is_over(rules, seat):
    record = random_match(game := make_game("differenzler", rules), seed=seat).record
    own = (seat - record.first) % 4
    sent = []
    for points in (0, 157):
        predictions = ["predict 40" if ply == own else f"predict {points}" for ply in range(4)]
        sent.append(sent_to(seat, game, record, [*predictions, *record.moves[4:]]))
    ends = [next(i for i, text in enumerate(each) if '"record":{' in text) for each in sent]
    assert json.loads(sent[0][ends[0]])["ply"] == 40
    assert (sent[0][: ends[0]] == sent[1][: ends[1]]) == (rules == "secret")
    assert sent[0][ends[0]] != sent[1][ends[1]]
