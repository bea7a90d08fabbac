"""The app's settings."""

import pytest

from cardtable.games import GAMES
from cardtable.tables.portraits import FOR_PEOPLE
from tests.web.app.test_match import links, sit
from tests.web.app.test_start import checked


def switches(page):
    return {each["value"]: each["aria-checked"] == "true" for each in page.named("switch")}


def test_each_switch_is_saved_and_changes_no_other(visitor):
    expected = switches(visitor.open("settings"))
    assert {"sound", "play_forced", "guide", "hints", "last_trick"} <= set(expected)
    assert not {"full_screen", "auto_review", "reduced_motion"} & set(expected)
    for name in expected:
        visitor.submit(switch=name)
        expected[name] = not expected[name]
        assert switches(visitor.reload()) == expected
    assert visitor.store.settings().guided == list(GAMES)


def test_the_name_the_portrait_and_the_choices_are_saved(visitor):
    visitor.open("settings")
    visitor.submit(name="<b>Anna\n" + "a" * 20, portrait=str(FOR_PEOPLE[2]), speed="fast")
    visitor.submit(deck="swiss", look="classic", speed="warp", portrait="99")
    saved = visitor.store.settings()
    assert (saved.portrait, saved.speed, saved.look) == (FOR_PEOPLE[2], "fast", "modern")
    assert saved.preferences["deck"] == "swiss"
    assert visitor.page.values("name") == ["<b>Anna" + "a" * 9]
    assert "required" not in visitor.submit(name="").named("name")[0]
    assert visitor.store.settings().name == ""


def test_the_language_brings_a_newcomers_deck_and_can_be_the_devices_again(visitor):
    visitor.open("settings")
    assert "Einstellungen" in visitor.submit(language="de").text
    assert visitor.store.settings().preferences["deck"] == "swiss"
    assert "Settings" in visitor.submit(language="").text


def test_all_aids_go_off_at_once(visitor):
    visitor.open("settings")
    shown = switches(visitor.submit(all_aids="False"))
    assert {name for name, is_on in shown.items() if is_on} == {"sound", "guide"}
    assert switches(visitor.submit(all_aids="True"))["memory_aids"]


def test_the_guide_shows_as_on_while_another_game_still_has_one(visitor):
    settings = visitor.store.settings()
    settings.guided = [settings.game]
    visitor.store.save_settings(settings, "guided")
    assert switches(visitor.open("settings"))["guide"]
    assert not switches(visitor.submit(switch="guide"))["guide"]


def test_done_leads_back_to_the_table(visitor):
    address = f"match-{sit(visitor)}"
    assert f"settings?back={address}" in links(visitor.wait(lambda page: page.is_asking))
    visitor.open(f"settings?back={address}")
    visitor.submit(done="")
    assert visitor.address == address


@pytest.mark.parametrize("back", ["https://example.org/", "//[", "nowhere", "match-1://[", "../x"])
def test_a_way_back_that_is_not_the_apps_leads_to_the_start(visitor, back):
    visitor.open(f"settings?back={back}")
    visitor.submit(done="")
    assert (visitor.address, visitor.app.notice) == ("", "")


def test_sending_the_page_as_it_stands_changes_nothing(visitor):
    before = visitor.store.saved_settings()
    visitor.submit(**checked(visitor.open("settings")), name="", done="")
    assert visitor.store.saved_settings() == before
