"""What import-linter can't see: names in strings, and words that need no window."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import cardtable
from cardtable.games import GAMES, make_game, teller_of
from cardtable.language import LANGUAGES, current_language
from cardtable.presenter.replay import moments
from tests.support import random_match, viewer

SOURCE = Path(cardtable.__file__).parent
# The public API describes the games to its users, and the commands' help lists them.
MAY_NAME = (
    "games/",
    "art/",
    "ui/drawings/",
    "web/drawings/",
    "training/",
    "api.py",
    "__init__.py",
    "cli/app.py",
)


def test_shared_code_names_no_game():
    names = [name for each in GAMES.values() for name in (each.game.name, each.game.title)]
    names += [rules for each in GAMES.values() for rules in each.game.rule_sets if len(rules) > 7]
    named = re.compile(rf"\b({'|'.join(names)})\b(?!-kit)", re.IGNORECASE)
    shared = [
        p for p in SOURCE.rglob("*.py") if not p.relative_to(SOURCE).as_posix().startswith(MAY_NAME)
    ]
    assert len(shared) > 80
    assert [path.name for path in shared if named.search(path.read_text("utf-8"))] == []


def test_telling_never_uses_the_language_of_the_thread():
    for path in (SOURCE / "games").rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        imported = {node.name for node in nodes if isinstance(node, ast.alias)}
        assert path.name == "codes.py" or not imported & {"_", "current_language"}, path


def test_a_hand_is_told_without_pygame():
    script = "import sys, cardtable.presenter.replay, cardtable.coach.wording; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "cardtable.games.loveletter.telling.story" in loaded
    assert "pygame" not in loaded


@pytest.mark.parametrize("name", GAMES)
def test_four_viewers_are_told_in_four_languages_at_once(name):
    match = random_match(game := make_game(name))
    tellers = [teller_of(game, viewer(code)) for code in LANGUAGES]
    end = moments(match)[-1].beats[0].picture
    for tell in (
        lambda teller: teller.heading(end),
        lambda teller: teller.log(end),
        lambda teller: teller.pages(),
        lambda teller: list(teller.tips(end, None)),
        lambda teller: teller.viewer.say(game.refusal(match.view(match.record.first, 0), 0)),
    ):
        assert len({str(tell(teller)) for teller in tellers}) == 4
    assert current_language.get() == "en"
