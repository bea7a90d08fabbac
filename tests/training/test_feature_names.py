"""The tables at the head of each features module say where its named columns really are."""

import re

import numpy as np
import pytest

from cardtable.games import make_game
from cardtable.games.jass.cards import ORDERS, SUIT_ORDER, SUITS, unpack
from cardtable.games.jass.coiffeur import features as coiffeur
from cardtable.games.jass.partnership import features as jass
from cardtable.games.jass.partnership import published as published_jass
from cardtable.games.loveletter import features as love_letter
from cardtable.games.loveletter import published as published_love_letter
from tests.players.test_players import positions

JASS, LOVE_LETTER = make_game("jass"), make_game("loveletter", players=3)
ONLY_TURNING = dict.fromkeys(SUITS, 0) | {"slalom": 1, "guschti": 2}
GAMES = {
    jass: make_game("jass", options={"multipliers": ONLY_TURNING, "length": 1}),
    published_jass: JASS,
    coiffeur: make_game("coiffeur", "ten"),
}


def documented(module):
    rows = re.findall(r"^ *(\d+)(?:-(\d+))? {2,}(\w+)", module.__doc__, re.MULTILINE)
    return [(name, slice(int(first), int(last or first) + 1)) for first, last, name in rows]


def rows_first(part):
    return part.reshape(len(part), -1)


# For each function that makes named parts: the block that they go to, and how a part lies in it.
LAYOUTS = {
    jass: {
        "_suit_facts": lambda out, part: (out[:, :4], part.transpose(1, 2, 0)),
        "table_facts": lambda out, part: (out[:, 4], rows_first(part)),
        "_own_facts": lambda out, part: (out[:, 4], rows_first(part)),
        "_turning_facts": lambda out, part: (out[:, :4], part),
        "rule_facts": lambda out, part: (out[:, 4], rows_first(part)),
        "_all_winners": lambda out, part: (out[:, 4], part),
    },
    coiffeur: {"_parts": lambda out, part: (out, rows_first(part))},
    published_jass: {"_tokens": lambda out, part: (out, rows_first(part))},
    love_letter: {
        "_table": lambda out, part: (out, rows_first(part.T)),
        "_seats": lambda out, part: (
            out[:, love_letter.TABLE_WIDTH :].reshape(len(out), -1, love_letter.SEAT_WIDTH)[:, :3],
            np.atleast_3d(part.T),
        ),
    },
    published_love_letter: {"_parts": lambda out, part: (out, rows_first(part))},
}


@pytest.mark.parametrize("module", LAYOUTS, ids=lambda module: module.__name__)
def test_each_named_part_lies_where_its_table_says(module, monkeypatch):
    game, made = GAMES.get(module, LOVE_LETTER), {}
    for maker in LAYOUTS[module]:
        real = getattr(module, maker)
        spy = lambda *given, maker=maker, real=real: made.setdefault(maker, real(*given))
        monkeypatch.setattr(module, maker, spy)
    view = positions(game, 4)
    out = game.encoders[module.VERSION](view.take(view.contract >= 0) if module is jass else view)
    parts = [(maker, *each) for maker in LAYOUTS[module] for each in made[maker].items()]
    for (name, columns), (maker, own_name, part) in zip(documented(module), parts, strict=True):
        block, expected = LAYOUTS[module][maker](out, part)
        assert name == own_name
        np.testing.assert_array_equal(block[..., columns], expected.astype(out.dtype), name)


def test_the_jass_planes_fill_their_columns_and_hold_what_they_are_called():
    places = [place for name, place in vars(jass.Plane).items() if name.isupper()]
    assert list(np.hstack([np.arange(21)[place] for place in places])) == list(range(21))
    view = positions(JASS, 4)
    planes = jass.features(view)[:, :4, 3:192].reshape(-1, 4, 21, 9)
    strongest_first = np.array(ORDERS)[SUIT_ORDER[view.contract]]
    named = {jass.Plane.HAND: unpack(view.hand), jass.Plane.LEGAL: view.legal[:, :36]}
    for plane, cards in named.items():
        expected = np.take_along_axis(cards.reshape(-1, 4, 9), strongest_first, 2)
        np.testing.assert_array_equal(planes[:, :, plane], expected)
