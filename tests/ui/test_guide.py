"""Every tip, under every contract."""

import pytest
from pygame.image import tobytes

from cardtable.games.jass.cards import CONTRACTS
from cardtable.games.jass.schieber.telling import guide
from cardtable.presenter.replay import moments
from cardtable.ui.screens.common.question import Advice
from tests.support import jass, play_on, viewer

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
    assert "draw the other side" in dict(told)["Your lead"]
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
def test_the_guide_covers_no_card(sitter, size, monkeypatch):
    sitter.app.window.sdl.size = size
    scene = sitter.sit_at(play_on(jass([], "hearts", first=1), 3))
    cards = [sprite.end.box for sprite in scene.board.sprites._now.values()]
    sitter.guide(scene)
    for _tip in range(3):
        sitter.until(lambda: isinstance(sitter.scene, Advice))
        shown, places = sitter.picture(), map(sitter.app.frame.pixels, cards)
        with monkeypatch.context() as hidden:
            hidden.setattr(Advice, "draw", lambda *_: None)
            bare = sitter.picture()
        for place in (place.clip(bare.get_rect()) for place in places):
            with_tip, without = (tobytes(each.subsurface(place), "RGB") for each in (shown, bare))
            assert with_tip == without
        sitter.scene.close()
    assert len(cards) > 30
