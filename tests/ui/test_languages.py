"""Every text is translated, and fits its place."""

import ast
import re
from functools import cache
from pathlib import Path

import polib
import pytest
from jinja2 import nodes

import cardtable
from cardtable import language
from cardtable.art.theme import BODY, Style
from cardtable.games import make_game
from cardtable.paths import ASSETS
from cardtable.storage.settings import Setup
from cardtable.ui.kit.fonts import wrapped
from cardtable.web.pages import TEMPLATES
from tests.support import random_match
from tests.ui.sitter import Sitter
from tests.ui.test_guide import tips
from tests.ui.tour import tour

# The calls that translate, with the places of their texts.
MARKS = {"_": [0], "N_": [0], "LazyText": [0], ".say": [0], ".says": [1, 2], ".counted": [0, 1]}


@cache
def source_texts():
    texts = {}
    for path in sorted(Path(cardtable.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "id", None) or "." + getattr(node.func, "attr", "")
                found = [node.args[at] for at in MARKS.get(name, ())]
                found = [each.value for each in found if isinstance(each, ast.Constant)]
                texts |= dict.fromkeys([tuple(found)] if name == ".counted" else found)
    for path in sorted(Path(cardtable.__file__).parent.rglob("*.html")):
        for call in TEMPLATES.parse(path.read_text("utf-8")).find_all(nodes.Call):
            name = "." + (getattr(call.node, "name", None) or getattr(call.node, "attr", ""))
            found = [call.args[at] for at in MARKS.get(name, ())]
            found = [each.value for each in found if isinstance(each, nodes.Const)]
            texts |= dict.fromkeys([tuple(found)] if name == ".counted" else found)
    return list(texts)


@pytest.mark.parametrize("code", ["de", "fr", "it"])
def test_no_text_is_missing_or_left_over(code):
    entries = polib.pofile(str(ASSETS / "locale" / f"{code}.po"))
    messages = {
        (e.msgid, e.msgid_plural) if e.msgid_plural else e.msgid: [*e.msgstr_plural.values()]
        or [e.msgstr]
        for e in entries
    }
    assert (set(messages), len(messages)) == (set(source_texts()), len(entries))
    for key, own in messages.items():
        english = [key] if isinstance(key, str) else key
        for original, translation in zip(english, own, strict=True):
            assert translation
            assert set(re.findall("{.*?}", original)) == set(re.findall("{.*?}", translation))


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_no_text_overflows(sitter, code):
    sitter.app.change("language", code)
    for name in tour(sitter):
        assert not sitter.overflows, name


@pytest.mark.parametrize("slash", "/\\")
def test_a_long_path_is_shown_whole(sitter, slash):
    sitter.app.tell(slash.join(["a-folder-with-a-long-name"] * 7))
    sitter.wait()
    assert not sitter.overflows


def test_a_figure_and_its_error_share_a_line(sitter):
    assert wrapped("about 12 ± 2 points", BODY, 1, 1) == ["about", "12 ± 2", "points"]


def test_an_overflow_is_noticed(sitter):
    sitter.app.frame.text("far too long " * 9, (0, 0), Style(15), "#000000", width=100)
    assert sitter.app.frame.overflows


def test_the_systems_language_is_taken(store, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "rm_CH:fr_CH")
    sitter = Sitter(store)
    assert "Réglages" in sitter.texts
    sitter.close()


@pytest.mark.parametrize(
    ("code", "rules", "deck"), [("de", "schieber", "swiss"), ("fr", "chibre", "french")]
)
def test_a_newcomer_gets_the_game_of_their_language(store, monkeypatch, code, rules, deck):
    monkeypatch.setenv("LANGUAGE", code)
    Sitter(store).close()
    settings = store.settings()
    assert (settings.setup_for("jass").make_game().rule_set, settings.get("deck")) == (rules, deck)
    assert Setup("jass").make_game().rule_set == "chibre"


def test_a_choice_outlasts_a_change_of_language(sitter):
    sitter.app.change("deck", "french")
    sitter.app.change("language", "de")
    assert sitter.app.settings.get("deck") == "french"
    assert sitter.app.settings.setup_for("jass").rules == "schieber"
    sitter.sit(Setup("jass"))
    sitter.app.change("language", "fr")
    assert sitter.app.settings.setup_for("jass").rules == "schieber"


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_swiss_cards_are_never_given_french_names(sitter, code):
    sitter.app.change("language", code)
    sitter.app.change("deck", "swiss")
    match = random_match(make_game("jass", "schieber"), 8)
    teller = sitter.app.teller(match.game)
    rule_sets = [language._(text) for _name, text in teller.rule_sets.values()]
    told = f"{teller.pages()} {tips(match, 'swiss', code)} {rule_sets}"
    french = [language._(word) for word in ("Jack", "Queen", "jacks", "queens", "Spades")]
    assert not re.findall(rf"\b({'|'.join(french)})\b", told, re.IGNORECASE)
    assert "Under" in told


def test_no_text_asks_for_a_click():
    # The same texts serve a mouse, a keyboard and a touch screen.
    assert [text for text in source_texts() if re.search(r"\bclick", str(text), re.I)] == []
