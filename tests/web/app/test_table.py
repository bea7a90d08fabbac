"""What a table's pages offer beside the cards: tips, help and the result sheet."""

import re

import pytest

from cardtable.games import make_game
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from cardtable.web import forms
from cardtable.web.app.match import address_of
from tests.support import jass, love_letter, play_on, random_match
from tests.web.app.school import classed, tag
from tests.web.seats import at_the_end_of, page


def sit_at(visitor, match):
    setup = Setup.of(match.game).changed(level="easy")
    return visitor.open(address_of(LocalTable.new(setup, visitor.store, match.record)))


@pytest.mark.parametrize("deal", [lambda: jass([]), lambda: love_letter("baron king", "guard")])
def test_under_a_tip_the_table_either_asks_or_says_that_it_waits(visitor, deal):
    sit_at(visitor, deal())
    waits = 0
    for _ in range(5):
        shown = visitor.wait(lambda page: page.is_asking or not visitor.app.due)
        if "result" in shown.kind:
            break
        assert shown.is_asking != ("Paused for the tip Tap the table to go on" in shown.text)
        assert shown.is_asking != bool(tag(shown, "past-tip"))
        waits += not shown.is_asking
        visitor.one_step()
    assert waits


def test_a_turn_begins_under_a_tip_that_came_during_the_pause_before_it(visitor):
    visitor.app.profile.change("speed", "slow")
    visitor.app.profile.change("tips_read", {"jass": ["Welcome to Jass"]})
    sit_at(visitor, jass([]))
    state = visitor.wait(lambda page: page.is_asking).values("state")[0]
    visitor.submit(state=state, move="hearts")
    assert "Trump is called" in visitor.wait(lambda page: page.is_asking).text


def test_take_back_stays_out_of_the_light_bulbs_place():
    def tools(match):
        html = page(at_the_end_of(match)[1]).partition('class="help"')[2].partition("</span>")[0]
        return re.findall(r'(disabled )?aria-label="(.*?)"', html)

    assert tools(jass([], "hearts")) == [("", "Take back"), ("", "Hint")]
    assert tools(play_on(jass([], "hearts"), 1)) == [("", "Take back"), ("disabled ", "Hint")]


def test_each_of_five_rivals_has_one_brief_line_of_possible_cards():
    match = love_letter("guard king baron priest prince spy", "guard", rules="2019")
    session = at_the_end_of(match)[1]
    forms.apply(session, {"state": session.state, "move": "guard"})
    listed = page(session).partition('class="targets brief"')[2].partition("</ul>")[0]
    assert re.findall("<strong>(.*?)</strong>", listed) == session.table.names[1:]


@pytest.mark.parametrize("totals", [[0, 1400], [1400, 0]])
def test_the_result_gilds_the_higher_total_and_copies_its_code(visitor, totals):
    sit_at(visitor, play_on(jass([], "hearts", "schieber", totals=totals)))
    shown = visitor.play_hand()
    (gilded,) = re.findall(r'class="leads">(\d+)', shown.html)
    assert int(gilded) >= 1400
    (code,) = [each["data-copy"] for each in shown.tags if "data-copy" in each]
    assert f"Deal {code}" in shown.text


@pytest.mark.parametrize(("target", "waits"), [(1, False), (3, True)])
def test_only_an_unfinished_match_is_said_to_wait(visitor, target, waits):
    sit_at(visitor, random_match(make_game("loveletter", None, 2, {"target": target})))
    shown = visitor.play_hand()
    assert ("the match waits for you" in shown.text) == waits


@pytest.mark.parametrize(
    ("game", "goal"),
    [("jass", "Total, of"), ("differenzler", "hand 1 of"), ("loveletter", "Tokens:")],
)
def test_a_single_hands_result_has_no_goal(game, goal):
    session = at_the_end_of(random_match(make_game(game)))[1]
    assert goal in page(session)
    session.drawing.single_hand = True
    assert goal not in page(session) and "the match waits" not in page(session)


def test_the_start_page_says_at_its_top_that_it_works_offline(visitor):
    tags = visitor.page.tags
    assert tags.index(*classed(visitor.page, "offline-ready")) < tags.index(
        tag(visitor.page, "choices")
    )
