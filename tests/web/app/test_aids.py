"""The marks, the drills and the club conditions at the app's table."""

import re

import pytest

from cardtable.games.jass.cards import POINTS, suit_of
from tests.web.app.school import classed, next_drill
from tests.web.app.test_match import sit


def play(visitor, moves):
    for _ in range(moves):
        visitor.one_step()
    return visitor.wait(lambda page: page.is_asking)


def test_the_cards_are_marked_only_if_that_is_wanted(visitor):
    sit(visitor, "differenzler")
    assert not classed(play(visitor, 1), "card-mark")
    visitor.app.profile.change("card_marks", True)
    marks, session = classed(visitor.reload(), "card-mark"), visitor.app.screen.session
    p = session.presenter.picture
    assert [each["aria-label"] for each in marks] == [
        "Trump, " * (suit_of(card) == p.contract) + f"Points: {POINTS[p.contract, card]}"
        for card in session.drawing.held(p)
    ]


def test_a_drill_stops_the_hand_until_it_is_put_away(visitor):
    visitor.app.profile.change("drills", True)
    match = sit(visitor, "differenzler")
    page, session = next_drill(visitor), visitor.app.screen.session
    assert "Which trumps" in page.text and not (page.named("move") or classed(page, "last"))
    moves = visitor.store.latest_hand_of(match).record.moves
    legal = session.drawing.notation(session.presenter.view.legal.argmax())
    visitor.submit(state=session.state, move=legal, drill="99")
    assert visitor.store.latest_hand_of(match).record.moves == moves
    for index, answer in enumerate(session.presenter.drill.drill.answers):
        if answer.right:
            visitor.submit(drill=str(index))
    assert "Right." in visitor.submit(drill="check").text
    assert visitor.submit(drill="close").named("move")
    assert "card points" in next_drill(visitor).text
    wrong = [answer.right for answer in session.presenter.drill.drill.answers].index(False)
    assert "Not quite." in visitor.submit(drill=str(wrong)).text


@pytest.mark.parametrize("game", ["jass", "coiffeur", "differenzler"])
def test_an_aid_that_is_switched_off_is_on_no_page(visitor, game):
    def shown():
        table = visitor.wait(lambda page: page.is_asking)
        log = visitor.open(f"{address}?show=log").text
        visitor.open(address)
        return {
            "running_points": bool(
                re.search(r"\+\d", table.text + log) or classed(table, "points")
            ),
            "last_trick": bool(classed(table, "last")) or "the trick" in log,
            "trick_winner": "Winning the trick" in table.html,
        }

    address = f"match-{sit(visitor, game)}"
    while not all(shown().values()):
        assert visitor.one_step()
    for aid in shown():
        visitor.app.profile.change(aid, False)
        visitor.reload()
        assert not shown()[aid], aid
        visitor.app.profile.change(aid, True)
