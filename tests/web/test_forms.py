"""The pages without their script."""

import re

import pytest

from cardtable.games import GAMES
from cardtable.online.limits import Limits
from tests.online.wire import Client, ServerProcess, serving
from tests.web.forms import Guest, Page


@pytest.fixture
def address():
    with serving(Limits()) as address:
        yield address


def hosted(address, **rules):
    """A bot's table, and the invitation to it."""
    host = Client(address, name="Vreni")
    invitation = f"{address}/{host.next('welcome')['table']}"
    host.send("configure", rules=rules | {"level": "easy"})
    host.next("seating", lambda news: news["rules"]["level"] == "easy")
    return host, invitation


def test_the_start_page_deals_at_once_and_keeps_the_hand_for_a_replay_and_a_lesson(address):
    guest = Guest(address)
    assert guest.get().values("game") == list(GAMES)
    guest.post(game="jass", level="easy")
    assert "What that cost you" in guest.play_hand().text
    guest.wait(lambda page: "moves good" in page.text)
    said = "Better|nothing to correct|Little was lost|No clear fault"
    assert re.search(said, guest.get(show="review").text)
    guest.post(ready="", state=guest.get().values("state")[0])
    guest.wait(lambda page: "hand 2" in page.text)
    assert "trick 9 of 9" not in guest.get(show="replay").text
    assert "hand 1 · trick 2" in guest.get(show="replay", at=7).text
    start = Page(guest.http.get(guest.url.removesuffix(guest.code)))
    assert {guest.code, f"{guest.code}?show=replay"} <= {each.get("href") for each in start.tags}


def test_two_taps_lead_to_a_seat_and_a_second_tap_takes_no_other(address):
    host, invitation = hosted(address, game="coiffeur")
    guest = Guest(invitation.lower(), "de-CH,de;q=0.9")
    door = guest.get()
    assert "Vreni lädt dich zu Coiffeur ein" in door.text
    assert len(door.values("portrait")) == 7
    for _ in range(2):
        assert "lobby" in guest.post(name="<b>Jo</b>", portrait="12").kind
    assert "<b>Jo" not in guest.get().html
    guest.post(sit="2")
    seats = host.next("seating", lambda news: news["seats"][2]["who"] == "person")["seats"]
    assert [(s["name"], s["portrait"]) for s in seats if s["who"] == "person"][1:] == [
        ("<b>Jo</b>", 12)
    ]
    assert "lobby" in guest.post(start="").kind
    host.send("say", phrase="luck")
    guest.wait(lambda page: "Vreni: Viel Glück!" in page.text)


def test_each_guest_has_their_own_language_and_deck(address):
    host, invitation = hosted(address, game="jass")
    guests = [Guest(invitation, language) for language in ("de", "fr", "rm")]
    for guest in guests:
        guest.post(name="Jo")
    guests[2].post(deck="swiss", language="it", done="")
    host.send("start")
    host.next("step")
    for guest, faces in zip(guests, ("swiss/de", "french/fr", "swiss/it"), strict=True):
        cards = [each["src"] for each in guest.get().tags if each.get("class") == "card"]
        assert len(cards) == 9
        assert all(each.startswith(f"faces/jass/{faces}/") for each in cards)


def test_the_sound_is_on_until_a_guest_switches_it_off(address):
    def chosen():
        boxes = guest.get(show="settings").named("sound")
        return [each["value"] for each in boxes if each["aria-pressed"] == "true"]

    guest = Guest(address)
    guest.post(name="Jo", game="jass")
    assert chosen() == ["True"]
    guest.post(sound="False", done="")
    assert chosen() == ["False"]


def test_a_form_sent_twice_plays_once(address):
    guest = Guest(address)
    guest.post(game="differenzler", level="easy")
    page = guest.my_turn()
    guest.post(state=page.values("state")[0], points="040")
    page = guest.my_turn()
    form = {"state": page.values("state")[0], "move": page.values("move")[0]}
    guest.post(**form)
    before = guest.my_turn()
    after = guest.post(**form | {"move": before.values("move")[0]})
    assert after.values("state") == before.values("state")
    assert "Predicted 40" in after.text


def test_a_move_against_the_rules_is_told_why(address):
    guest = Guest(address)
    guest.post(game="differenzler", level="easy")
    state = guest.my_turn().values("state")[0]
    assert "Everyone predicts before" in guest.post(state=state, move="HA").text
    assert guest.post(state=state, points="158").values("state") == [state]


@pytest.mark.parametrize(
    "form",
    [{"game": "poker"}, {"level": "/x.onnx"}, {"rules": "\x00"}, {"rule": "9 9"}, {"sit": "-1"}],
    ids=str,
)
def test_a_form_that_no_page_has_changes_nothing(address, form):
    guest = Guest(address)
    before = guest.post(name="Jo", game="jass")
    assert guest.post(**form).values("sit") == before.values("sit")
    assert "Chibre Play to 1500 · Computers: Hard" in guest.get().text


def test_the_host_sets_the_table_and_takes_it_back_to_the_lobby(address):
    guest = Guest(address)
    guest.post(name="Jo", game="jass")
    for form in ({"game": "loveletter"}, {"rule": "0 -1"}, *[{"rule": "1 -1"}] * 6):
        guest.post(**form)
    assert "3 players · House rules" in guest.post(level="easy").text
    guest.post(start="")
    result = guest.play_hand()
    assert "Rematch" in result.text
    assert "lobby" in guest.post(lobby="", state=result.values("state")[0]).kind
    guest.post(game="differenzler")
    guest.post(start="")
    assert "How many points?" in guest.my_turn().text


def test_a_mistyped_code_can_be_corrected_however_often_others_mistype(address):
    _host, invitation = hosted(address)
    guest, code = Guest(address), invitation.rpartition("/")[2]
    answers = [guest.http.get(f"{guest.url}/{code[:-1]}") for _ in range(7)]
    assert [each.status_code for each in answers] == [404] * 6 + [429]
    assert Page(answers[0]).values("code") == [code[:-1]]
    assert "invites you" in guest.get(code=f" {code[:8].lower()}-{code[8:]}").text


def test_a_latecomer_waits_and_is_dealt_in(address):
    host, invitation = hosted(address, game="loveletter", players=2)
    host.send("start")
    host.next("step")
    guest = Guest(invitation)
    assert "You join at the next deal" in guest.post(name="Jo").text
    assert host.next("seating", lambda news: news["waiting"])["waiting"] == ["Jo"]
    host.send("ready", state=host.play_hand()["state"])
    assert "round 2" in guest.wait(lambda page: "table" in page.kind).text


def test_a_browser_finds_its_seat_after_a_restart():
    server = ServerProcess()
    try:
        guest = Guest(server.address)
        guest.post(game="jass", level="easy")
        before = guest.my_turn()
        server.kill()
        server.start()
        assert guest.get().html == before.html
    finally:
        server.kill()


def test_the_guide_shows_in_a_first_hand_until_it_is_skipped_and_can_come_back(address):
    guest = Guest(address)
    assert "Welcome to Differenzler" in guest.post(game="differenzler", level="easy").text
    assert "It stands at the top left" in guest.post(tip="").text
    guest.post(tip="")
    assert "A common first guess" in (text := guest.my_turn().text)
    assert "H gives a hint" not in text
    assert not guest.post(guide="False").named("tip")
    guest.url = guest.url.removesuffix(guest.code)
    assert not guest.post(game="differenzler", level="easy").named("tip")
    assert "Welcome" in guest.post(guide="True", done="").text


@pytest.mark.parametrize("path", ["{code}/qr.svg", "{code}/", "WRONG/qr.svg"])
def test_an_address_inside_a_tables_folder_sets_no_second_pair_of_cookies(address, path):
    guest = Guest(address)
    guest.post(name="Jo", game="jass")
    guest.http.get(guest.url.removesuffix(guest.code) + path.format(code=guest.code))
    assert sorted((each.name, each.path) for each in guest.http.cookies.jar) == [
        ("guest", "/"),
        ("seat", "/"),
    ]
    assert "Dein Tisch" in guest.post(language="de", done="").text
