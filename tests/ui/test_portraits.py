"""Every seat has a face of its own, and the person chooses theirs."""

import pygame
from hypothesis import given
from hypothesis import strategies as st

from cardtable.art.theme import GOLD, GREY
from cardtable.engine.viewer import Person, Viewer
from cardtable.paths import ASSETS
from cardtable.storage.settings import Setup
from cardtable.tables.local import local_names
from cardtable.tables.match import COMPUTER_NAMES
from cardtable.tables.portraits import FOR_PEOPLE, OF_COMPUTERS, portraits, portraits_of
from cardtable.ui.portraits import draw_avatar
from cardtable.ui.screens.common.settings import SettingsDialog

ALL = {*OF_COMPUTERS.values(), *FOR_PEOPLE}


def test_every_portrait_has_a_picture_of_its_own():
    pictures = {(ASSETS / "people" / f"portrait-{each}.svg").read_bytes() for each in ALL}
    assert len(pictures) == len(OF_COMPUTERS) + len(FOR_PEOPLE)


@given(
    st.lists(st.sampled_from(COMPUTER_NAMES) | st.text(max_size=2), min_size=6, max_size=6),
    st.dictionaries(st.integers(0, 5), st.integers(-1, 20)),
)
def test_no_two_seats_look_the_same(names, wishes):
    faces = portraits(names, wishes)
    assert len(set(faces) & ALL) == 6
    assert all(faces[seat] in FOR_PEOPLE for seat in wishes)


def test_the_computers_keep_their_faces_at_every_seat():
    viewer = Viewer(Person(name="Reto", portrait=12), local_names(6, 2), 2)
    assert portraits_of(viewer) == [4, 5, 12, 1, 2, 3]


def test_a_portrait_from_a_later_version_gives_way_to_one_of_ours():
    assert portraits_of(Viewer(Person(portrait=99), local_names(2)))[0] in FOR_PEOPLE


def test_name_and_portrait_are_chosen_from_the_menu_by_keyboard(sitter, store):
    sitter.click("profile")
    sitter.type("Jonas")
    sitter.press("tab", "right", "right", "return", "escape")
    assert (store.settings().name, store.settings().portrait) == ("Jonas", FOR_PEOPLE[2])
    assert "Jonas" in sitter.app.frame.texts


def test_a_choice_in_the_settings_shows_at_the_table(sitter):
    table, pictures = sitter.sit(Setup("loveletter", level="random", seed=1)), set()
    sitter.my_turn()
    for portrait in (11, 12):
        sitter.app.open(SettingsDialog(sitter.app))
        sitter.wait(0)
        sitter.click(("portrait", portrait))
        sitter.press("escape")
        assert portraits_of(table.board.viewer)[0] == portrait
        pictures.add(pygame.image.tobytes(sitter.picture(), "RGB"))
    assert len(pictures) == 2


def test_a_fill_rings_a_face_and_grey_takes_its_colours(sitter):
    ui, viewer = sitter.app.frame, Viewer(names=local_names(4))

    def painted(fill):
        """At the rim, and on the face."""
        draw_avatar(ui, viewer, 2, (100, 100), 100, fill)
        ui.display_list.paint(surface := pygame.Surface(ui.display_list.size), None)
        return [surface.get_at((round(x * ui.scale), round(100 * ui.scale))) for x in (51, 100)]

    plain, ringed, out = painted(None), painted(GOLD), painted(GREY)
    assert plain[0] != ringed[0] == pygame.Color(GOLD)
    assert all(colour.hsva[1] > 20 for colour in (*plain, ringed[1]))
    assert all(colour.hsva[1] < 10 for colour in out)
