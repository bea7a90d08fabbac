"""A table's own logic, without sockets."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.engine.errors import SetupError, StorageError
from cardtable.games.codes import deal_code
from cardtable.online import lobby, requests
from cardtable.online import messages as m
from cardtable.online.invitation import Invitation, code_in, read_invitation
from cardtable.online.limits import Limits
from cardtable.online.room import Room
from cardtable.online.sockets import read_request
from cardtable.online.table_store import DealtHand, Member, TableRoster, TableStore
from cardtable.storage.settings import Setup
from tests.engine.test_hidden_cards import indistinguishable_matches
from tests.support import jass, some_tables


class Listener(list):
    wants_plain_view = True

    def send(self, message):
        self.append(m.encode(message))

    def close(self, refusal):
        pass


def seated(game, record, seat):
    table_store, rules = TableStore(None), m.Rules.of(Setup.of(game))
    roster = TableRoster(rules, [Member("Ada", lobby.token_hash("token"), seat)])
    table_store.save_roster("CODE", roster)
    if record:
        table_store.save_hand("CODE", DealtHand(1, 1, 1, record))
    room, heard = Room("CODE", roster, table_store, Limits(), 0), Listener()
    return room, heard, room.admit(heard, m.Hello(1, token="token"), "unused")


@some_tables
def test_deals_that_differ_in_hidden_cards_send_the_same_bytes(game):
    for *pair, seat in indistinguishable_matches(game, 4):
        sent = []
        for match in pair:
            room, heard, _ = seated(game, match.record.with_moves([]), seat)
            for move in match.record.moves:
                room.play(game.read_move(move, room.match.turn))
            room.admit(heard, m.Hello(1, token="token"), "unused")
            sent.append(heard)
        assert sent[0] == sent[1]
        assert len(sent[0]) > 2 * match.ply


@some_tables
def test_a_move_that_is_not_stored_is_not_announced(game):
    match, _, seat = next(indistinguishable_matches(game, 1))
    room, heard, key = seated(game, match.record, seat)
    step, count = json.loads(heard[-1]), len(heard)
    room.store.db.rows("PRAGMA query_only = 1")
    with pytest.raises(StorageError):
        requests.handle(room, key, m.Move(step["state"], step["legal"][0]))
    assert (len(heard), room.match.record) == (count, match.record)


@some_tables
def test_a_step_carries_every_array_of_the_view(game):
    match, _, seat = next(indistinguishable_matches(game, 1))
    _, heard, _ = seated(game, match.record, seat)
    assert {*json.loads(heard[-1])["view"], "legal"} == set(vars(match.view(seat)))


def test_a_table_that_was_stored_with_generations_opens():
    table_store = TableStore(None)
    member = {"name": "Ada", "key": "k", "seat": 2, "portrait": 9, "generation": 2, "left": True}
    roster = json.dumps({"rules": {"game": "coiffeur"}, "members": [member]})
    table_store.db.transaction(
        lambda db: db.execute("INSERT INTO tables VALUES ('A', ?, 0)", [roster])
    )
    assert table_store.load_tables()[0][1].members == [Member("Ada", "k", 2, portrait=9, left=True)]


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(
        ["jass", "loveletter", "2019", "master", "hearts", "HJ", "guard 1 king", 1, 2]
    ),
    lambda inner: (
        st.dictionaries(
            st.sampled_from(
                ["game", "rules", "players", "options", "level", "target", "multipliers", "hearts"]
            ),
            inner,
        )
        | st.lists(inner, max_size=2)
    ),
)
REQUESTS = st.fixed_dictionaries(
    {
        "type": st.sampled_from(
            ["hello", "configure", "sit", "draw", "start", "move", "ready", "say", "x"]
        )
    },
    optional=dict.fromkeys(["version", "rules", "seat", "state", "move", "phrase"], VALUES),
)


@settings(max_examples=60)
@given(st.lists(REQUESTS.map(json.dumps) | st.binary(), max_size=12))
def test_any_message_is_obeyed_or_refused(texts):
    room, _, key = seated(Setup("jass").make_game(), None, 0)
    for text in [*texts, "[" * 4000, '{"type":"move","state":1,"move":"\\ud800"}']:
        try:
            requests.handle(room, key, read_request(text))
        except m.RefusalError as refusal:
            assert m.encode(m.Refused(refusal.fault, str(refusal)))
    assert room.store.load_tables()[0][1] == room.roster


@pytest.mark.parametrize(
    "text",
    [
        "ws://localhost:23107/AB12",
        " <WS://LocalHost/ab12/>\r\n",
        "localhost/ab12.",
        "Come play http://localhost:23107/AB12, and/or bring wine",
        "Here:http://localhost:23107/AB12🃏",
        "at 8 (localhost:23107/AB12)!",
    ],
)
def test_an_invitation_as_people_paste_it(text):
    assert read_invitation(text) == Invitation("localhost", 23107, "AB12")
    assert code_in(text) == "AB12"


def test_a_code_is_found_in_a_message_and_a_deals_code_is_named_as_such():
    assert code_in("Come at 8, the code is ABCD-EFGH-JKMN-PQRS!") == "ABCDEFGHJKMNPQRS"
    for read in (code_in, read_invitation):
        with pytest.raises(SetupError, match="a deal’s code"):
            read(deal_code((match := jass([])).game, match.record))


@pytest.mark.parametrize(
    "text", ["", "ftp://localhost/A", "ws://localhost:x/A", "a b", "a..b/A", "[:"]
)
def test_what_is_no_invitation(text):
    with pytest.raises(SetupError, match="looks like"):
        read_invitation(text)


@pytest.mark.parametrize(
    ("text", "server", "table"),
    [
        ("http://10.0.0.2:23107/ABCDEFGHJKMNPQRS", "ws://10.0.0.2:23107", "ABCDEFGHJKMNPQRS"),
        ("https://x.test/abcd-efgh-jkmn-pqrs", "wss://x.test:443", "ABCDEFGHJKMNPQRS"),
        (
            "https://x.test/cards/ABCDEFGHJKMNPQRS/?show=log",
            "wss://x.test:443/cards/",
            "ABCDEFGHJKMNPQRS",
        ),
        ("https://x.test/cards/ABCDEFGHJKMNPQR", "wss://x.test:443/cards/", "ABCDEFGHJKMNPQR"),
        ("https://x.test/cards", "wss://x.test:443/cards/", None),
        ("https://x.test/Game-Night/", "wss://x.test:443/Game-Night/", None),
        ("http://[::1]/", "ws://[::1]:80", None),
    ],
)
def test_a_browsers_address_is_an_invitation_too(text, server, table):
    invitation = read_invitation(text)
    assert (invitation.server, invitation.table) == (server, table)
    assert read_invitation(str(invitation)) == invitation
