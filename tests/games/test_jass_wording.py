"""What a Jass table says about following and about a card's name."""

import pytest

from cardtable.games import teller_of
from cardtable.games.jass.cards import CARD_NAMES, HEARTS
from cardtable.games.jass.telling.words import card_name
from cardtable.presenter.replay import moments
from tests.support import jass, viewer

NO_HEARTS = "S6 S7 S8 C6 C7 C8 D6 D7 D8"
ONE_HEART = "S6 S7 S8 C6 C7 C8 D6 D7 H6"


@pytest.mark.parametrize(
    ("mine", "cards", "may_trump"),
    [(ONE_HEART, "SA SK", True), (NO_HEARTS, "SA SK", False), (ONE_HEART, "SA HA", False)],
    ids=["a trump", "no trump", "only an undertrump"],
)
def test_only_someone_who_may_trump_is_told_so(mine, cards, may_trump):
    match = jass([mine, "", *cards.split()], f"hearts {cards}", first=2)
    view, picture = match.view(0), moments(match)[-1].beats[0].picture
    refusal = str(match.game.refusal(view, CARD_NAMES.index("C6")))
    prompt = teller_of(match.game, viewer()).prompt(picture, view)
    assert ("or trump" in refusal, "or trump" in prompt) == (may_trump, may_trump)


def test_french_shortens_de_before_a_vowel():
    reader = viewer("fr", deck="swiss")
    names = [card_name(reader, CARD_NAMES.index(card), HEARTS) for card in ("SA", "HA")]
    assert names == ["As d’Écu", "As de Rose"]
