"""Every tip, under every contract."""

import pytest

from cardtable.games.jass.cards import CONTRACTS
from cardtable.games.jass.schieber.telling import guide
from cardtable.games.loveletter.telling import guide as love_letter_guide
from cardtable.presenter.replay import moments
from cardtable.storage.settings import Setup
from cardtable.ui.screens.table.guide import tip_box
from tests.support import jass, love_letter, play_on, viewer

HAND = ["S6 SA H6 HA C6 CA D6 DA DJ"]


def tips(match, deck="french", language="en"):
    """All that any seat is told in the hand."""
    told = set()
    for moment in moments(match):
        for seat, beat in enumerate(moment.beats):
            view = match.view(seat, moment.ply)
            view = view if moment.settled and view.legal.any() else None
            fitting = guide.tips(match.game, beat.picture, view, viewer(language, seat, deck=deck))
            told |= {(tip.title, tip.text) for tip in fitting}
    return told


@pytest.mark.parametrize("contract", CONTRACTS)
def test_the_tips_fit_the_contract(contract):
    told = tips(play_on(jass(HAND, contract, "schieber"), 12))
    advice = " ".join(text for title, text in told if title in ("Your lead", "Following"))
    assert ("trump" in advice) == (contract not in ("obenabe", "undenufe"))
    assert ("such as a six" in advice) == (contract == "undenufe")
    assert ("highest" in advice) == (contract != "undenufe")


def test_only_the_calling_side_draws_trumps():
    told = tips(jass(HAND, "hearts"))
    assert "the opponents must follow" in dict(told)["Your lead"]
    match = jass([*HAND, "S7 HJ"], "hearts H6 HJ")
    match = play_on(match, 2)
    picture = moments(match)[-1].beats[1].picture
    fitting = guide.tips(match.game, picture, match.view(1), viewer(me=1))
    assert "Bock" in next(tip.text for tip in fitting if tip.title == "Your lead")


def test_only_the_calls_on_offer_are_explained():
    chibre, schieber = (dict(tips(jass(HAND, rules=rules))) for rules in ("chibre", "schieber"))
    assert "Undenufe" not in chibre["Choose trump"]
    assert "Undenufe" in schieber["Choose trump"]


@pytest.mark.parametrize("size", [(1280, 800), (1920, 1080), (1024, 1000)])
def test_the_guide_covers_no_card_and_no_control(sitter, size):
    sitter.app.window.sdl.size = size
    positions = [
        play_on(jass([], "hearts", first=1), 3),
        jass([], game="coiffeur", rules="ten"),
        jass([], game="differenzler", rules="secret", trump="hearts"),
        love_letter("guard baron king priest", "prince"),
    ]
    for match in positions:
        scene = sitter.sit_at(match)
        cards = [sprite.end.box for sprite in scene.board.sprites._now.values()]
        controls = [each.box for each in sitter.controls.values()]
        sitter.guide(scene)
        sitter.until(lambda: "tip" in sitter.controls)
        tip = tip_box(sitter.app.frame)
        assert tip.contains(sitter.controls["tip"].box)
        assert len(cards) > 4 < len(controls)
        assert tip.collidelistall(cards + controls) == []
        scene.close()


def test_a_row_can_be_chosen_and_a_card_played_while_a_tip_shows(sitter):
    sitter.guide(
        scene := sitter.sit(
            Setup("coiffeur", level="easy"), jass([], game="coiffeur", rules="eight").record
        )
    )
    sitter.until(lambda: scene.presenter.tip and scene.turn)
    assert "Welcome to Coiffeur" in sitter.texts
    sitter.click(("row", 2))
    sitter.click("call")
    assert scene.picture.row == 2
    sitter.until(lambda: scene.presenter.tip and scene.turn)
    sitter.click(("move", card := scene.picture.hand[0]))
    assert [each.card for each in scene.picture.trick] == [card]


def test_enter_answers_a_tip_and_plays_no_card(sitter):
    sitter.guide(scene := sitter.sit_at(jass([], "hearts")))
    for title in ("Welcome to Jass", "Trump is called", "Your lead"):
        sitter.until(lambda: "tip" in sitter.controls)
        assert scene.presenter.tip.title == title
        sitter.press("return")
    assert len(scene.picture.hand) == 9
    sitter.press("return")
    assert len(scene.picture.hand) == 8


@pytest.mark.parametrize(("target", "goal"), [(1, "1 token wins"), (4, "4 tokens win")])
def test_the_welcome_counts_the_tokens_that_win(target, goal):
    match = love_letter("guard baron", options={"target": target})
    picture = moments(match)[0].beats[0].picture
    welcome = next(love_letter_guide.tips(match.game, picture, False, viewer()))
    assert welcome.text.endswith(f"{goal} the match.")
