"""Pages drawn straight from a room, without a server."""

import re
from xml.etree import ElementTree

import pygame
import pytest

from cardtable.art.marks import HEIGHT, WIDTH
from cardtable.engine.telling import Turn
from cardtable.engine.viewer import Person
from cardtable.language import LANGUAGES, spoken
from cardtable.online import messages as m
from cardtable.ui.kit.canvas import Canvas
from cardtable.ui.kit.cards import paint
from cardtable.web import pictures
from cardtable.web.drawings import DRAWINGS
from cardtable.web.pages import table_page
from cardtable.web.visitor import Visitor
from tests.engine.test_hidden_cards import twins
from tests.online.test_room import seated
from tests.support import every_table, love_letter, random_match, some_tables


@pytest.fixture(autouse=True)
def in_english_again():
    yield
    spoken.set("en")


def visiting(match, seat, language="en"):
    room, _, _ = seated(match.game, match.record.with_moves([]), seat)
    visitor = Visitor(Person(language), "normal")
    room.admit(visitor, m.Hello(1, token="token"), "unused")
    return room, visitor


def page(visitor, **query):
    return table_page(visitor, query, lambda: "http://localhost/CODE")


def every_page(match, seat, language="en"):
    """One for each beat, and the log after each move."""
    room, visitor = visiting(match, seat, language)
    for move in [None, *match.record.moves]:
        if move:
            room.play(match.game.read_move(move, room.match.turn))
        visitor.flush()
        yield page(visitor)
        while visitor.due:
            visitor.skip()
            visitor.flush()
            yield page(visitor)
        yield page(visitor, show="log")


@some_tables
def test_deals_that_differ_in_hidden_cards_give_the_same_pages(game):
    for match, other, seat in twins(game, 2):
        pages = list(every_page(match, seat))
        assert pages == list(every_page(other, seat))
        assert len(set(pages)) > match.ply
        assert pages != list(every_page(match, (seat + 1) % game.players))


@every_table
def test_every_page_of_a_hand_can_be_drawn(game):
    match, language = random_match(game, seed=3), [*LANGUAGES][len(game.rule_set) % 4]
    *_, result, _log = pages = list(every_page(match, 1, language))
    assert 'class="page result"' in result
    room, visitor = visiting(match, 1, language)
    for move in match.record.moves:
        room.play(game.read_move(move, room.match.turn))
    visitor.flush(at_once=True)
    pages += [page(visitor, show=show) for show in ("rules", "settings", "invitation", "review")]
    pages += [
        page(visitor, show="replay", at=str(at)) for at in (0, 3, len(visitor.last.stops) - 1)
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
    room, visitor = visiting(match, 0)
    for made in match.record.moves:
        room.play(match.game.read_move(made, 0))
    visitor.flush(at_once=True)
    played, form = [], {}
    for step in steps:
        assert not played
        ((name, value),) = step.items()
        assert f'name="{name}"' + f' value="{value}"' * bool(value) in page(visitor)
        visitor.choosing = form = form | step
        visitor.drawing.answer(Turn(visitor.view, played.append, print), form)
    assert [match.game.move_names(0)[each] for each in played] == [move]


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
