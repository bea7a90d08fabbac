"""An evening with friends, as the pages show it."""

import pytest

from cardtable.games import GAMES
from cardtable.online import messages as m
from cardtable.online.invitation import grouped
from cardtable.web.live import _Stage
from tests.online.evening import DUEL, on_a_fake_clock
from tests.online.test_addresses import HOME, with_interfaces
from tests.support import jass
from tests.web.friends import Phone, gathered, play_until, site_of
from tests.web.seats import page, visiting


@pytest.fixture
def evening(monkeypatch):
    return on_a_fake_clock(monkeypatch)


def test_locked_phones_keep_their_seats_until_the_host_frees_one(evening):
    ada, bo, cy, di = gathered(evening, ["Ada", "Bo", "Cy", "Di"])
    assert (ada.look().values("partner"), bo.look().values("partner")) == (["1", "2", "3"], [])
    ada.post(partner="1")
    assert "Bo Your partner" in ada.look().text
    for each in (ada, bo, di):
        each.sleep()
    evening.wait(150)
    assert "Ada starts the game" in cy.look().text
    assert not cy.look().named("free")
    evening.wait(1800)
    ada.wake()
    bo.wake()
    assert ada.look().values("free") == ["Di"]
    ada.post(free="Di")
    assert "Seats taken: 3 of 4" in bo.look().text
    assert di.site.sessions.resume(di.browser, evening.room, "") is None
    assert "no longer have a seat" in di.site._join_page(di.browser, evening.room).body.decode()


def test_the_host_starts_a_rematch_ends_it_after_a_question_and_the_lobby_counts(evening):
    ada, bo = gathered(evening, ["Ada", "Bo"])
    ada.session.table.request(m.Configure(m.Rules(**DUEL)))
    ada.post(start="")
    play_until(evening, lambda: evening.room.hand.final)
    winner = ada.session.table.names[evening.room.match.winners[0]]
    bo.post(ready="")
    assert "Ada starts the rematch" in bo.look().text
    assert 'alt="Bo is ready"' in ada.look().html
    ada.post(ready="")
    assert ["show=end" in each.look().html for each in (ada, bo)] == [True, False]
    assert not bo.look(show="end").named("lobby")
    assert ada.look(show="end").named("lobby")
    ada.post(lobby="", done="")
    assert "The host has ended the match." in (text := bo.look().text)
    assert f"{winner} 1 of 1 won" in text


@pytest.mark.parametrize("game", GAMES)
def test_a_guest_who_wakes_is_told_a_computers_moves_and_a_latecomer_the_hand(evening, game):
    ada, bo = gathered(evening, ["Ada", "Bo"], game=game)
    ada.post(start="")
    cy = Phone(ada.site, evening, "Cy")
    assert "You join at the next deal. " + ("round 1" if game == "loveletter" else "hand 1") in (
        cy.look().text
    )
    cy.post(leave="")
    bo.sleep()
    assert "Bo has lost the connection." in ada.look().text
    evening.now += 30
    while not evening.room.hand.stood_in:  # a round can end before Bo's first turn
        play_until(evening, lambda: evening.room.hand.stood_in or evening.room.match.hand_over)
        if not evening.room.hand.stood_in:
            evening.room.deal()
    bo.wake()
    text, hand = bo.look().text, evening.room.hand
    teller, picture = bo.session.presenter.teller, bo.session.presenter.picture
    first = teller.game.read_move(hand.record.moves[hand.stood_in[1][0]], 1)
    assert f"a computer played for you: {teller.move_name(first, picture)}" in text
    bo.post(leave="")
    assert "Bo has left the table." in ada.look().text
    assert ada.session.online.absence(1) == "Has left"
    assert ada.session.online.viewer.title(1) == "Bo (has left)"


def test_a_new_game_calls_a_reader_of_the_rules_to_the_table(evening):
    def is_called():
        bo.look(show="rules")
        return _Stage.of(bo.session).ends_page(opened, looking_back=False)

    ada, bo = gathered(evening, ["Ada", "Bo"])
    ada.post(start="")
    bo.look(show="rules")
    opened = _Stage.of(bo.session)
    ada.post(lobby="")
    assert not is_called()
    ada.post(start="")
    assert is_called()


def test_a_latecomer_is_told_that_the_seat_was_taken_back(evening):
    ada, bo = gathered(evening, ["Ada", "Bo"])
    ada.session.table.request(m.Configure(m.Rules(**DUEL)))
    ada.post(start="")
    bo.post(leave="")
    cy = Phone(ada.site, evening, "Cy")
    bo.wake()
    assert "Your seat was taken back." in cy.look().text


@pytest.mark.parametrize("show", ["rules", "settings", "invitation", "log", "connect"])
def test_a_phrase_shows_on_a_side_page(evening, show):
    ada, bo = gathered(evening, ["Ada", "Bo"])
    ada.post(start="")
    bo.post(say="moment")
    assert '"phrase" aria-hidden="true">Bo: One moment.' in ada.look(show=show).html


def test_only_a_host_on_the_servers_machine_chooses_among_its_addresses(evening, monkeypatch):
    with_interfaces(monkeypatch, {"tun0": "10.8.0.2", "wlan0": HOME})
    ada = Phone(site := site_of(evening), evening, "Ada", at="localhost", client="127.0.0.1")
    code = evening.room.code
    assert f"http://{HOME}:23107/ {code} Table code {grouped(code)}" in ada.look().text
    advice = ada.look(show="connect")
    assert advice.values("address") == [HOME, "10.8.0.2"]
    assert all(word in advice.text for word in ("firewall", "port 23107", "Guest", "cloudflared"))
    for chosen, shown in (("10.8.0.2", "10.8.0.2"), ("203.0.113.9", HOME)):
        ada.post(address=chosen)
        assert f'data-copy="http://{shown}:23107/' in ada.look().html
        assert f"qr.svg?for={shown}" in ada.look().html
    assert not Phone(site, evening, "Bo").look(show="connect").named("address")
    assert not Phone(site, evening, "Cy", at="localhost").look(show="connect").named("address")
    assert "only on this computer" not in ada.look().text


def test_the_lobby_says_so_if_friends_cannot_reach_it(evening):
    ada = Phone(site_of(evening, "127.0.0.1"), evening, "Ada", at="localhost", client="127.0.0.1")
    assert "works only on this computer" in ada.look().text
    assert "--host 0.0.0.0" in ada.look(show="connect").text


def test_the_lobby_keeps_the_report_and_the_replay_until_a_new_match_begins(evening):
    ada, bo = gathered(evening, ["Ada", "Bo"])
    ada.session.table.request(m.Configure(m.Rules(**DUEL)))
    ada.post(start="")
    play_until(evening, lambda: evening.room.hand.final)
    cy = Phone(ada.site, evening, "Cy")
    assert "The match is over." in cy.look().text
    assert ada.look(show="report").kind == "report"
    opened = _Stage.of(ada.session)
    bo.sleep()
    ada.post(lobby="")
    assert "Waiting for a seat Cy" in ada.look().text
    ada.post(game="differenzler")
    bo.wake()
    cy.post(say="well")
    for phone in (ada, bo):
        assert all(f"show={each}" in phone.look().html for each in ("report", "replay"))
        assert "Love Letter" in phone.look(show="report").text
        assert "Cy: Well played!" in (replay := phone.look(show="replay")).text
        assert 'class="rivals"' in replay.html
    assert "show=report" not in cy.look().html
    assert not _Stage.of(ada.session).ends_page(opened, looking_back=True)
    ada.post(start="")
    assert "show=re" not in ada.look().html
    assert _Stage.of(ada.session).ends_page(opened, looking_back=True)


def test_a_full_table_says_the_same_to_its_host_and_to_a_newcomer(evening):
    (ada,) = gathered(evening, ["Ada"])
    ada.session.table.request(m.Configure(m.Rules(**DUEL | {"options": {"target": 9}})))
    ada.post(start="")
    assert "Leave: the match waits for you" in ada.look().text
    assert "gets a seat from the next deal on. Ada You" in ada.look(show="invitation").text
    bo = Phone(ada.site, evening, "Bo", "fr")
    assert "Ordinateurs : Facile" in bo.look().text
    assert "Leave: a computer takes over" in ada.look().text
    assert "Whoever comes now waits" in ada.look(show="invitation").text
    cy = Phone(ada.site, evening, "Cy")
    assert "Every seat is taken. You get the next" in cy.look().text
    assert "Ask the host to free it" in cy.site._join_page(cy.browser, evening.room).body.decode()


@pytest.mark.parametrize("game", ["jass", "coiffeur"])
def test_a_stand_ins_call_is_not_the_absent_persons(game):
    match = jass([], "hearts", *["eight"] * (game == "coiffeur"), game=game)
    for play, text in (("play", "You called"), ("computer_plays", "A computer called for you")):
        room, session = visiting(match, 0)
        getattr(room, play)(match.game.read_move("hearts", 0))
        session.flush(at_once=True)
        assert f'class="source">{text}<' in page(session)
