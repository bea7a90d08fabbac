"""Pages drawn straight from a room, without a server."""

import re
from types import SimpleNamespace
from unittest.mock import Mock
from xml.etree import ElementTree

import pygame
import pytest

from cardtable.art.primitives import HEIGHT, WIDTH
from cardtable.games import make_game
from cardtable.language import LANGUAGES, current_language
from cardtable.online import messages as m
from cardtable.ui.kit.canvas import Canvas
from cardtable.ui.kit.cards import paint
from cardtable.web import forms, pictures
from cardtable.web.drawings import DRAWINGS
from tests.engine.test_hidden_cards import indistinguishable_matches
from tests.support import every_table, jass, love_letter, random_match, some_tables
from tests.web.forms import Page
from tests.web.seats import at_the_end_of, every_beat, in_the_lobby, page, visiting


@pytest.fixture(autouse=True)
def in_english_again():
    yield
    current_language.set("en")


def every_page(match, seat, language="en"):
    """Yield a page for each beat, and the log wherever the beats come to rest."""
    room, session = visiting(match, seat, language)
    session.guided.clear()
    for _ in every_beat(match, room, session):
        yield page(session)
        if not session.due:
            yield page(session, show="log")


@some_tables
def test_deals_that_differ_in_hidden_cards_give_the_same_pages(game):
    for match, other, seat in indistinguishable_matches(game, 2):
        pages = list(every_page(match, seat))
        assert pages == list(every_page(other, seat))
        assert len(set(pages)) > match.ply
        assert pages != list(every_page(match, (seat + 1) % game.players))


@every_table
def test_every_page_of_a_hand_can_be_drawn(game):
    match, language = random_match(game, seed=3), [*LANGUAGES][len(game.rule_set) % 4]
    *_, result, _log = pages = list(every_page(match, 1, language))
    assert 'class="page result"' in result
    _room, session = at_the_end_of(match, 1, language)
    pages += [page(session, show=show) for show in ("rules", "settings", "invitation", "review")]
    pages += [
        page(session, show="replay", at=str(at)) for at in (0, 3, len(session.last.stops) - 1)
    ]
    for each in pages:
        assert not re.search(r'None|(?<!value=")False|\{\w*\}|np\.int', each)
        assert len(ids := re.findall(r' id="(.*?)"', each)) == len(set(ids))


@pytest.mark.parametrize(
    ("position", "steps", "move"),
    [
        (
            ("guard king baron", "priest"),
            [{"move": "guard"}, {"target": "2"}, {"guess": "baron"}],
            "guard 2 baron",
        ),
        (("baron king", "priest"), [{"move": "priest"}], "priest 1"),
        (("prince king", "priest"), [{"move": "prince"}, {"target": "0"}], "prince 0"),
        (("princess king", "priest"), [{"move": "princess"}, {"anyway": ""}], "princess"),
        (
            ("chancellor king", "spy guard baron", "chancellor", "2019"),
            [{"move": "baron"}, {"guess": "spy"}],
            "return guard spy",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_love_letter_move_is_made_step_by_step(position, steps, move):
    match = love_letter(*position)
    room, session = at_the_end_of(match)
    form = {"state": str(session.table.state)}
    for step in steps:
        assert room.match.ply == match.ply
        ((name, value),) = step.items()
        assert f'name="{name}"' + f' value="{value}"' * bool(value) in page(session)
        forms.apply(session, form := form | step)
    assert room.match.record.moves[match.ply :] == [move]


def test_a_double_tap_answers_one_question_but_a_tap_elsewhere_counts(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr("cardtable.web.session.time", clock)
    monkeypatch.setattr("cardtable.web.table_session.time", clock)
    for second_tap, later, plays in (("104 503", 0.2, 0), ("300 503", 0.2, 1), ("104 503", 0.6, 1)):
        now = 10
        room, session = at_the_end_of(love_letter("prince king", "priest"))
        form = {"state": str(session.table.state), "move": "prince"}
        page(session)
        forms.apply(session, form | {"press": "100 500", "edited": ""})
        assert "Prince on yourself" in page(session)
        now += later
        forms.apply(session, form | {"target": "0", "press": second_tap})
        assert room.match.ply == plays


def test_the_question_why_never_plays_a_card():
    room, session = at_the_end_of(jass(["S6 C6", "", "", "SA"], "hearts SA", first=3))
    forms.apply(session, {"why": "S6"})
    assert room.match.ply == 2


@pytest.mark.parametrize(
    ("game", "deck"), [("jass", "swiss"), ("jass", "french"), ("loveletter", "2019")]
)
def test_a_face_has_the_art_and_the_letters_that_the_window_paints(game, deck):
    pygame.font.init()
    drawing = DRAWINGS[game]
    for card in range(0, len(drawing.cards), 4):
        canvas = Canvas(pygame.Surface((WIDTH, HEIGHT)), 1)
        paint(canvas, marks := drawing.marks(card, deck, "de"))
        svg = ElementTree.fromstring(pictures.face(marks))
        used = [each.get("href")[1:] for each in svg.iterfind(".//{*}use")]
        assert set(used) <= {each.get("id") for each in svg.iter()}
        letters = "".join(chr(int(each.rpartition("-")[2])) for each in used if each[-1].isdigit())
        assert letters
        assert all(word in letters for text in canvas.texts for word in text.split())


def test_a_move_that_cannot_be_stored_is_asked_for_again():
    _room, session = at_the_end_of(love_letter("baron king", "priest"))
    session.table.request = Mock(side_effect=m.RefusalError("storage", "The disk is full."))
    forms.apply(session, {"state": str(session.table.state), "move": "priest"})
    session.flush()
    assert "The disk is full." in page(session)
    assert "Choose a card to play" in page(session)


def text_of(session, **query):
    return Page(SimpleNamespace(text=page(session, **query))).text


def test_a_sole_target_has_a_button_and_the_question_names_both_cards():
    room, session = at_the_end_of(love_letter("baron king", "countess"))
    form = {"state": str(session.table.state), "move": "baron"}
    forms.apply(session, form)
    assert "You play: Baron, 3 · You keep: Countess, 7" in text_of(session)
    assert 'class="button main" name="target" value="1">Baron on Noemi<' in page(session)
    forms.apply(session, form | {"target": "1"})
    assert room.match.record.moves == ["baron 1"]


def test_among_several_targets_the_question_says_where_to_tap():
    _room, session = at_the_end_of(love_letter("baron king guard", "countess"))
    forms.apply(session, {"state": str(session.table.state), "move": "baron"})
    assert "Tap a rival’s box." in text_of(session)


def test_the_card_that_a_rival_knows_is_marked():
    _room, session = at_the_end_of(love_letter("priest king", "guard baron", "priest 1"), seat=1)
    known, drawn = re.findall(r'<li id="held-.*?</li>', page(session), re.S)
    assert 'value="king"' in known
    assert "Known to Noemi" in known
    assert "Known to" not in drawn
    assert "</label><button" in known  # the style shows Play only right after a lifted card


def test_a_result_tells_how_someone_went_out_and_with_which_card():
    _room, session = at_the_end_of(love_letter("guard king", "priest", "guard 1 king"))
    mine, theirs = re.findall(r"<li.*?</li>", page(session), re.S)[:2]
    assert "You play the Guard on Noemi" in theirs
    assert 'alt="King"' in theirs
    assert "Still in" in mine


def test_a_result_says_so_if_the_card_set_aside_was_drawn():
    drawn = random_match(make_game("loveletter", "classic", 2), seed=29)
    assert "Set aside, and later drawn: " in text_of(at_the_end_of(drawn)[1])
    lying = love_letter("guard king", "priest", "guard 1 king", aside="princess")
    assert "Set aside: Princess" in text_of(at_the_end_of(lying)[1])


def test_a_tip_follows_the_language_and_those_that_were_read_stay_read():
    _room, session = at_the_end_of(jass([], "pass pass pass pass", "eight", game="coiffeur"))
    session.guided.clear()
    session.flush()
    session.presenter.guide.dismiss()
    for session.person.language, title in (("it", "Devi scegliere"), ("en", "You must choose")):
        session.flush()
        assert session.presenter.tip.title == title
    assert "pass" not in session.presenter.tip.text


def test_every_way_back_from_the_settings_sends_them():
    _room, session = at_the_end_of(love_letter("guard king", "priest"))
    settings = Page(SimpleNamespace(text=page(session, show="settings")))
    assert [each.get("form") for each in settings.named("done")] == ["settings", "settings", None]
    assert not [each for each in settings.tags if each["tag"] == "a"]


def test_the_target_stays_when_the_number_of_players_changes():
    room, session = in_the_lobby(make_game("loveletter", "classic", 4, {"target": 2}))
    forms.apply(session, {"rule": "0 -1"})
    game = room.roster.rules.setup.make_game()
    assert (game.players, game.target) == (3, 2)


@pytest.mark.parametrize("before", [None, "configure", "settings"])
def test_a_second_tap_on_the_way_into_the_lobby_does_not_start_the_match(monkeypatch, before):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr("cardtable.web.session.time", clock)
    monkeypatch.setattr("cardtable.web.table_session.time", clock)
    now, tap = 10, {"press": "100 600"}
    room, session = in_the_lobby(make_game("jass"))
    if before:
        page(session, show=before)
        now += 5
    if before == "settings":
        forms.apply(session, tap | {"done": ""})
    page(session)
    for later, started in ((0.2, False), (1, True)):
        now += later
        forms.apply(session, tap | {"start": ""})
        assert bool(room.hand) == started
