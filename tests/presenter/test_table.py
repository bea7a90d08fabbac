"""What a table does, without a window or a browser."""

import subprocess
import sys

import pytest

from cardtable.games import make_game
from cardtable.games.codes import deal_code
from cardtable.games.jass.schieber.telling import slate
from cardtable.presenter.guide import Guide
from cardtable.tables.match import Match
from tests.presenter.driver import Driver
from tests.support import for_tables, jass, love_letter

FOLLOWING = ["S6 S7 HA C6 C8 D6 D8 D10 DQ", "", "", "SA"]
HEARTS = ["H6 H7 H8 H9 H10 HJ HQ HK HA"]


def test_the_presenter_loads_no_client_and_no_sockets():
    script = (
        "import sys, cardtable.presenter.table, cardtable.presenter.online; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pygame", "jinja2", "starlette", "websockets"} & set(loaded)


@pytest.mark.parametrize(("speed", "seconds"), [("slow", 2.24), ("normal", 1.4), ("fast", 0.7)])
def test_a_beat_stays_for_its_pause_unless_that_is_skipped(speed, seconds):
    table = Driver(jass([], first=1), speed=speed)
    assert table.wait().sounds == ["deal"]
    assert not table.wait(seconds - 0.01).redraw
    assert table.wait(0.02).redraw
    assert not table.wait().redraw
    table.skip()
    assert table.wait().redraw


def test_a_turn_begins_only_once_the_lead_has_been_shown():
    table = Driver(jass(FOLLOWING, first=3))
    table.until(lambda: table.table.match.turn == 0 and table.table.match.ply > 1, step=0.1)
    assert not table.turn
    table.until(lambda: table.turn, step=0.1)
    assert table.picture.trick


@pytest.mark.parametrize(
    ("match", "move", "reason"),
    [
        (jass(FOLLOWING, "hearts SA", first=3), "C6", "You must follow suit or trump."),
        (love_letter("king baron guard", "countess"), "king 1", "the Countess must be played"),
    ],
    ids=["jass", "loveletter"],
)
def test_an_illegal_move_is_refused_with_its_reason(match, move, reason):
    table = Driver(match).to_my_turn()
    table.play(move)
    assert table.wait().sounds == ["refuse"]
    assert reason in table.turn.refusal(table.turn.refused)
    assert table.table.match.ply == match.ply


@pytest.mark.parametrize("wanted", [False, True])
def test_a_forced_card_plays_itself_if_wanted(wanted):
    match = jass(["S6 C6 C7 C8 C10 D6 D8 D10 DQ", "", "", "SA"], "hearts SA", first=3)
    table = Driver(match, play_forced=wanted).to_my_turn()
    assert table.table.match.record.moves[2:3] == ["S6"] * wanted


def test_the_rest_is_taken_without_pauses_or_sounds():
    table = Driver(jass(["HJ H9 HA HK HQ SA SK CA DA"], "hearts")).to_my_turn()
    assert table.shortcut == "Take the rest"
    table.hurry()
    assert table.shortcut is None
    table.until(lambda: table.result, step=0)
    assert (table.picture.tricks(0), table.sounds) == (9, [])


def test_a_take_back_jumps_to_the_last_choice():
    table = Driver(jass(FOLLOWING, "hearts SA", first=3)).to_my_turn()
    table.play("S6")
    table.to_my_turn().table.take_back()
    assert table.wait().jumped
    assert len(table.picture.hand) == 9
    assert table.turn


@for_tables(
    [
        ("jass", "chibre", 4, {"target": 300}),
        ("jass", "tournament", 4, {"length": 2, "multipliers": {"slalom": 4}}),
        ("coiffeur", "eight", 4),
        ("differenzler", "open", 4, {"length": 2}),
        ("loveletter", "classic", 2, {"target": 2}),
        ("loveletter", "2019", 6, {"target": 2}),
    ]
)
def test_each_result_names_the_deal_and_the_winners_of_the_match(game):
    table = Driver(Match.new(game, 2))
    while True:
        result, match = table.play_hand().result, table.table.match
        assert result[:3] == (match.record, deal_code(game, match.record), match.winners)
        assert (result.go_on == "New match") == bool(match.winners)
        table.go_on()
        table.wait()
        assert not table.result
        if match.winners:
            break
    assert table.number == 1


def test_the_slate_lists_the_hand_just_played_and_starts_afresh_with_a_new_match(store):
    table = Driver(Match.new(make_game("jass", "tournament", options={"length": 3}), 2), store)
    for count in (1, 2, 3, 1):
        rows = slate.hands(table.play_hand().picture, table.teller.viewer)
        assert len(rows) == count
        totals = [sum(row.points[team] for row in rows) for team in (0, 1)]
        assert totals == table.table.match.progress(0).totals
        table.go_on()
        table.wait()


@pytest.mark.parametrize(
    ("totals", "berg", "schneider"),
    [
        ([0, 0], False, False),
        ([400, 0], True, False),
        ([900, 499], True, True),
        ([900, 500], False, False),
    ],
)
def test_berg_and_schneider(totals, berg, schneider):
    match = jass(HEARTS, "hearts", "schieber-simple", totals=totals, options={"melds": False})
    table = Driver(match).play_hand()
    marks = [half.mark for half in slate.halves(table.picture, table.teller.viewer, match.game)]
    assert marks == ["Berg" * berg, "Schneider" * schneider]


def test_the_berg_stays_with_the_first_side_when_both_pass_it_in_one_hand(store):
    options = {"melds": False, "stoeck": False}
    table = Driver(jass([], "hearts", "schieber-simple", totals=[499, 499], options=options), store)
    marks = []
    for _hand in range(2):
        halves = slate.halves(table.play_hand().picture, table.teller.viewer, table.table.game)
        assert min(half.total for half in halves) >= 500
        marks.append([half.mark for half in halves])
        table.go_on()
        table.wait()
    assert marks[0] == marks[1]
    assert sorted(marks[0]) == ["", "Berg"]


def guided(online):
    table, ended = Driver(jass([], first=1), online=online), []
    table.guide = Guide({"hint": "H gives a hint."}, lambda: ended.append(True))
    return table, ended


def test_play_waits_for_each_tip_and_shows_it_once():
    (table, ended), tips = guided(online=False), []
    while not table.until(lambda: table.tip or table.turn or table.result).result:
        table.wait()
        if table.tip:
            tips.append(table.tip)
            picture = table.picture
            table.wait(60)
            assert table.picture is picture
            table.guide.dismiss()
        else:
            table.turn.play(int(table.view.legal.argmax()))
    titles = [tip.title for tip in tips]
    assert (titles[0], len(titles)) == ("Welcome to Jass", len(set(titles)))
    assert tips[titles.index("Following")].text.endswith("H gives a hint.")
    assert (table.guide, ended) == (None, [True])


def test_an_online_table_plays_on_beside_a_tip_and_a_move_dismisses_it():
    table = guided(online=True)[0].to_my_turn()
    assert table.tip.title == "Welcome to Jass"
    table.turn.play(int(table.view.legal.argmax()))
    table.wait()
    assert table.tip.title == "Trump is called"


def test_each_question_of_a_turn_is_a_new_moment_for_the_guard():
    table = Driver(love_letter("guard baron king", "prince")).to_my_turn()
    moments = [table.moment]
    for step in (lambda turn: turn.pick_card(min(turn.hand)), lambda turn: turn.pick_target(2)):
        step(table.turn)
        moments.append(table.moment)
    assert len(set(moments)) == 3
    assert table.turn.cancel()
    assert table.moment == moments[0]
