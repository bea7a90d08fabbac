"""Club conditions, the drill, and the level that suits a person."""

import pytest

from cardtable.presenter import levels
from cardtable.storage.settings import Setup
from cardtable.tables.local import local_names
from tests.presenter.drills import before_a_drill
from tests.presenter.driver import Driver
from tests.support import jass, random_match, viewer

DIFFERENZLER = {"game": "differenzler", "rules": "open", "shown": "H8", "trump": None}
NO_AIDS = {"running_points": False, "last_trick": False, "trick_winner": False}


def shown(table):
    """All words and figures at the table that have to do with points."""
    teller, p = table.teller, table.picture
    return (
        f"{teller.contract(p).figures} {[teller.role(p, seat) for seat in range(4)]} {p.total(0)}"
    )


@pytest.mark.parametrize("game", [{}, {"game": "coiffeur", "rules": "eight"}, DIFFERENZLER])
def test_club_conditions_hide_the_points_and_the_last_trick_until_the_hand_is_over(game):
    table = Driver(before_a_drill("points", **game), preferences=NO_AIDS).to_my_turn()
    assert "74" in shown(table), "a puzzle or a trial keeps its aids"
    assert table.picture.last_trick
    table.hides_aids = True
    assert "74" not in shown(table)
    assert not table.picture.last_trick
    assert not table.teller.log(table.picture), "a page's list of moves would tell it all"
    assert not table.play_hand().picture.points_hidden


def test_club_conditions_leave_it_to_the_person_who_is_winning_an_open_trick():
    table = Driver(jass(["", "S6", "SA", "S7"], "hearts S6 SA S7", first=1), preferences=NO_AIDS)
    assert table.to_my_turn().teller.doing(table.picture, 2) == "Winning the trick"
    table.hides_aids = True
    assert table.teller.doing(table.picture, 2) == "Your partner"


def drilled(name, **game):
    table = Driver(before_a_drill(name, **game))
    table.hides_aids = table.asks_drills = True
    return table.to_my_turn()


@pytest.mark.parametrize(("picks", "right"), [("Ace Queen Ten", True), ("Ace Queen", False)])
def test_the_drill_asks_which_trumps_are_out(picks, right):
    drill = drilled("trumps").drill
    labels = [answer.label for answer in drill.drill.answers]
    assert labels == ["Puur", "Ace", "Queen", "Ten", "Eight", "Seven", "Six"]
    for label in picks.split():
        drill.pick(labels.index(label))
    assert not drill.checked
    drill.check()
    assert drill.right == right
    assert drill.note.endswith("Still out: Ace, Queen, Ten.")


@pytest.mark.parametrize("game", [{}, DIFFERENZLER])
def test_the_drill_asks_for_the_points_while_they_are_hidden_and_only_once(game):
    table = drilled("points", **game)
    assert "74" not in shown(table)
    assert [each.label for each in table.drill.drill.answers if each.right] == ["74"]
    table.drill.pick(0)
    assert table.drill.note == "Not quite. Trick by trick: 20 + 11 + 16 + 11 + 16 = 74."
    table.end_drill()
    assert "74" in shown(table)
    table.table.take_back()
    table.poll()
    table.to_my_turn().play("CK")
    assert table.play_hand().drill is None


@pytest.mark.parametrize(
    ("game", "level", "results", "suggested"),
    [
        ("jass", "easy", "lwwww", "medium"),
        ("jass", "easy", "lwww", None),
        ("jass", "easy", "wwhww", None),
        ("jass", "hard", "llll", "medium"),
        ("jass", "hard", "llllw", None),
        ("jass", "easy", "llll", None),
        ("jass", "master", "wwww", None),
        ("differenzler", "hard", "www", "master"),
        ("differenzler", "hard", "l" * 8, None),
        ("differenzler", "hard", "l" * 9, "medium"),
    ],
)
def test_a_clear_run_suggests_another_level(store, game, level, results, suggested):
    """A result is a win, a loss, or a win with help."""
    setup = Setup(game, level=level)
    match = random_match(setup.make_game(), 0)
    for result in results:
        snapshot = match.progress(0, assisted=result == "h")._replace(won=result != "l")
        store.save_hand(store.add_match(setup, 0, local_names(4)), snapshot, None)
    found = levels.suggestion(store, setup, viewer())
    assert (found and found.setup.level) == suggested
    assert levels.suggestion(store, setup.changed(level="medium"), viewer()) is None
