"""Whatever goes wrong, a page says so in a sentence for players."""

import ast
from pathlib import Path

import pytest

import cardtable
from cardtable.games import make_game
from cardtable.online.limits import Limits
from cardtable.web import forms
from tests.online.wire import serving
from tests.support import love_letter
from tests.web.forms import Guest, Page
from tests.web.seats import at_the_end_of, in_the_lobby

RULES, NOT_NOW = "The game can’t be played with these rules.", "That is not possible just now."


def test_every_refusal_is_marked_either_for_translation_or_as_technical():
    reasons = []
    root = Path(cardtable.__file__).parent
    for path in (*root.glob("online/*.py"), *root.glob("web/*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in (
                "RefusalError",
                "m.RefusalError",
            ):
                reasons.append(ast.unparse(node.args[1]))
    assert len(reasons) > 20
    assert [each for each in reasons if each.startswith(("'", '"', "f'", 'f"', "str("))] == []


@pytest.mark.parametrize(
    ("form", "notice"),
    [
        ({"game": "poker"}, RULES),
        ({"rules": "poker"}, RULES),
        ({"level": "x.onnx"}, RULES),
        ({"partner": "1"}, NOT_NOW),
    ],
    ids=str,
)
def test_a_wrong_form_in_the_lobby(form, notice):
    _room, session = in_the_lobby(make_game("jass"))
    forms.apply(session, form)
    session.flush()
    assert session.notice == notice


@pytest.mark.parametrize("form", [{"move": "joker"}, {"why": "baron 9"}], ids=str)
def test_a_move_that_cannot_be_read(form):
    _room, session = at_the_end_of(love_letter("guard king", "priest"))
    forms.apply(session, form | {"state": str(session.table.state)})
    session.flush()
    assert session.notice == NOT_NOW


def test_a_dot_in_a_code_is_passed_over_and_an_unknown_name_gets_the_start_page():
    with serving(Limits(wrong_guesses_a_minute=1)) as address:
        host = Guest(address)
        home = host.url
        assert RULES in Page(host.http.post(home, data={"game": "poker"})).text
        host.post(name="Jo", game="jass")
        dotted = f"{host.code[:8]}.{host.code[8:]}."
        assert "Jo invites you" in Guest(f"{home}/{dotted}").get().text
        assert "Jo invites you" in Guest(home).get(code=dotted).text
        assert "<svg" in host.http.get(f"{home}/favicon.ico").text
        for name in ("robots.txt", "AB.CD", "index.html"):
            answer = host.http.get(f"{home}/{name}")
            assert (answer.status_code, answer.headers.get("set-cookie")) == (404, None)
            assert "There is no such table" in Page(answer).text
