"""One example of every page, as full as it gets, for test_layout.py.

To add a page, yield its name and a function that renders it in a language.
"""

from concurrent.futures import Future
from dataclasses import replace as hand_with
from functools import partial
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from cardtable.coach.baseline import Baseline
from cardtable.coach.review import Review
from cardtable.coach.review_queue import Coach
from cardtable.games import make_game
from cardtable.language import current_language
from cardtable.online import messages as m
from cardtable.online.table_store import Member
from cardtable.presenter.guide import Guide
from cardtable.presenter.hint import HintPresenter, HintWorker
from cardtable.presenter.lesson import TABS
from cardtable.storage.settings import Setup
from cardtable.web import forms
from tests.matches import SHORT, made_up
from tests.online.evening import on_a_fake_clock
from tests.support import jass, love_letter, play_on, random_match
from tests.ui.tour import SHEET, TURNING
from tests.web.forms import Guest
from tests.web.friends import Phone, gathered, play_until, site_of
from tests.web.seats import at_the_end_of, every_beat, in_the_lobby, page, visiting
from tests.web.test_report import after_a_match, filled_in

LONG_NAME = "Maximiliane Roth"
"""This is as long as a name can be, and the only text that may end in an ellipsis."""
LONG_HINT = "Tipp: Herz-Dame\n" + "Vier Trümpfe sind noch draussen, und Reto hat wohl einen. " * 9
"""The coach's longest hints are about as long as this."""
MELDS = ["S6 S7 S8 S9 HJ SJ CJ DJ HA", "", "C6 C7 C8 HK HQ"]
ROUND = "spy, guard 2 king, guard 1 king, guard 4 king, guard 1 king, priest 1"


def shown(session, guided=False, **query):
    """Return a function that renders the session's page, if `guided` under its longest tip."""

    def render(language):
        session.person.language, presenter = language, session.presenter
        current_language.set(language)
        if guided:
            presenter.guide = Guide({}, print)
            tips = presenter.teller.tips(presenter.picture, presenter.view)
            presenter.guide.tip = max(tips, key=lambda tip: len(tip.text))
        html = page(session, **query)
        presenter.guide = None
        return html

    return render


def with_friend(room, session, seat):
    members = [*room.roster.members, Member(LONG_NAME, "key", seat)]
    room.roster = replace(room.roster, members=members)
    room._broadcast_seating()
    session.flush(at_once=True)
    return session


def table(name, match, seat=0, friend=None, **form):
    """Yield the table at the match's end, after that `form`, without the guide and with it."""
    room, session = at_the_end_of(match, seat)
    if friend is not None:
        with_friend(room, session, friend)
    if form:
        forms.apply(session, {"state": str(session.table.state), **form})
    yield name, shown(session)
    yield f"{name}, guided", shown(session, guided=True)


def interrupted():
    """Yield full tables while all speak, while a clock runs out, and under a long notice."""
    hands = "chancellor handmaid baron baron handmaid countess"
    six = love_letter(
        hands, "spy guard guard guard guard priest guard", ROUND, "2019", aside="king"
    )
    for name, match in {
        "following": play_on(jass(MELDS, "push hearts", "schieber", first=1), 3),
        "choosing": jass([], "", "ten", game="coiffeur"),
        "six": six,
    }.items():
        session = with_friend(*at_the_end_of(match), 2)
        session.table.apply(m.Clock(2, 20))
        session.flush()
        if name != "choosing":
            session.online.phrases = dict.fromkeys(range(match.game.players), "well")
        yield f"{name}, talking", shown(session)
        yield f"{name}, talking, guided", shown(session, guided=True)
        session.table.clock, session.online.phrases = None, {}
        session.flush()
        session.notice = "In dieser Runde hat ein Computer für dich gespielt: Schilten, Rosen-Ass."
        yield f"{name}, notice", shown(session, guided=name == "following")


def jass_tables():
    schieber = partial(jass, rules="schieber", totals=[1200, 1080])
    yield from table("calling", schieber([]))
    yield from table("calling among ten", schieber([], options=TURNING))
    yield from table("calling after a push", jass([], "push", first=2), friend=2)
    yield from table("leading", schieber([], "push slalom_undenufe", options=TURNING), friend=2)
    melding = schieber(MELDS, "push hearts", first=1)
    yield from table("following", play_on(melding, 3))
    later = play_on(melding, 7)
    yield from table("second trick", later, later.turn)
    yield from table("refused", jass(["S6 C6", "", "", "SA"], "hearts SA", first=3), why="C6")
    yield from table("the rest", jass(["HJ H9 HA HK HQ SA SK CA DA"], "hearts"))
    room, session = visiting(match := play_on(melding, 4), 0)
    next(_ for _ in every_beat(match, room, session) if session.presenter.picture.shows_melds)
    yield "melds", shown(session)
    yield "scores, on turn", shown(at_the_end_of(play_on(melding, 3))[1], show="log")
    coiffeur = partial(jass, [], game="coiffeur")
    yield from table("choosing a row", coiffeur(rules="ten"))
    yield from table("choosing a late row", coiffeur(rules="ten", sheet=SHEET))
    yield from table("choosing among eight", coiffeur(rules="eight"))
    for plies, name in ((3, "predicting"), (11, "differenzler")):
        match = random_match(make_game("differenzler", "open"), plies)
        yield from table(name, match, match.turn)


def love_letter_tables():
    yield from table("two", love_letter("baron king", "countess"))
    yield from table("four", love_letter("priest king baron guard", "guard", "priest 1"), 1, 2)
    yield from table("sole target", love_letter("prince king", "guard"), move="prince")
    yield from table("guess", love_letter("guard king baron", "priest"), move="guard", target="1")
    for card, steps in (
        ("prince", {}),
        ("prince", {"move": "prince"}),
        ("guard", {"move": "guard"}),
        ("guard", {"move": "guard", "target": "3"}),
        ("princess", {"move": "princess"}),
    ):
        pile = f"spy guard guard guard guard priest {card}"
        hands = "chancellor handmaid baron baron handmaid countess"
        match = love_letter(hands, pile, ROUND, "2019", aside="king")
        yield from table(" ".join(["six", *steps.values()]), match, friend=3, **steps)
    returning = love_letter(hands, "spy guard princess", "chancellor", "2019")
    yield from table("six returning", returning)


def hints():
    for name, match in (
        ("card", jass([], "hearts")),
        ("call", jass([], "", "ten", game="coiffeur")),
        ("guess", love_letter("guard king prince countess", "priest")),
    ):
        _room, session = at_the_end_of(match)
        verdict = made_up(Review(play_on(match, 1).record, 0), gap=20.0)[match.ply]
        (answer := Future()).set_result(verdict)
        with patch.object(HintWorker, "ask", return_value=answer):
            forms.apply(session, {"hint": ""})
            session.flush()
        yield f"a hint for a {name}", shown(session)
        with patch.object(HintPresenter, "text", LONG_HINT):
            yield f"a long hint for a {name}", shown(session)


def why(session):
    """Return the page on why the first of the others made a choice."""
    last = session.last
    ply, seat = min((ply, seat) for seat in (1, 2, 3) for ply in last.study.match.choices(seat))
    coach = Coach(None, hand_with(last.hand, seat=seat))
    coach.review.verdicts, last.study._answers[ply] = made_up(coach.review, gap=20.0), coach
    return shown(session, show="why", at=str([each.ply for each in last.stops].index(ply + 1)))


def after_a_hand():
    for name, match in {
        "jass": play_on(jass(MELDS, "push hearts", "schieber", first=2, totals=[1200, 80])),
        "coiffeur": play_on(jass([], "", "ten", game="coiffeur", sheet=SHEET)),
        "differenzler": random_match(make_game("differenzler", "secret")),
        "loveletter": random_match(make_game("loveletter", "2019", 6), seed=1),
    }.items():
        session = with_friend(*at_the_end_of(match), 1)
        yield f"{name} result", shown(session)
        yield f"{name} scores", shown(session, show="log")
        yield f"{name} rules", shown(session, show="rules")
        session.online.phrases = dict.fromkeys((1, 2, 3), "well")
        yield f"{name} replay", shown(session, show="replay", at="5")
        session.online.phrases = {}
    yield "settings", shown(session, show="settings")


def after_whole_matches():
    for name in ("jass", "differenzler", "loveletter"):
        with (
            pytest.MonkeyPatch.context() as monkeypatch,
            patch.object(Baseline, "tick", Baseline.stop),
        ):
            _room, session = after_a_match(name, monkeypatch)
            yield f"{name} last result", shown(session)
            filled_in(session)
            yield f"{name} report", shown(session, show="report")
        yield f"{name} why", why(session)
        for tab in TABS if name != "differenzler" else ["position"]:
            yield f"{name} lesson, {tab}", shown(session, show="review", tab=tab)


def lobbies():
    for game in (SHORT["jass"], make_game("loveletter", "2019", 6)):
        session = with_friend(*in_the_lobby(game), 2)
        yield f"{game.name} lobby", shown(session)
        yield f"{game.name} configure", shown(session, show="configure")
    yield "settings in the lobby", shown(session, show="settings")


def among_friends():
    def seen_by(phone, **query):
        def render(language):
            phone.session.person.language = language
            return phone.look(**query).html

        return render

    with pytest.MonkeyPatch.context() as monkeypatch:
        evening = on_a_fake_clock(monkeypatch)
        ada, bo, cy, di = gathered(evening, ["Ada", "Bo", "Cy", LONG_NAME], game="jass")
        ada.session.table.request(m.Configure(m.Rules.of(Setup("jass", options={"target": 100}))))
        ada.post(start="")
        bo.post(say="well")
        yield "a phrase on a side page", seen_by(ada, show="end")
        cy.post(leave="")
        yield "a latecomer", seen_by(Phone(ada.site, evening, "Eva"))
        play_until(evening, lambda: evening.room.match.hand_over)
        yield "a guest's last result", seen_by(bo)
        Phone(ada.site, evening, "Flo")
        di.sleep()
        yield "seats", seen_by(ada, show="invitation")
        ada.post(lobby="")
        for phone in (ada, bo):
            phone.post(say="well")
        yield "the fullest lobby", seen_by(ada)
        evening.room = None
        alone = Phone(site_of(evening, "127.0.0.1"), evening, "Ada", at="localhost")
        yield "a lobby without a network", seen_by(alone)
        yield "help with connecting", seen_by(alone, show="connect")


def before_a_table(url):
    """These pages need cookies, so they come from a server."""
    host = Guest(url)
    host.post(name=LONG_NAME, game="jass")
    Guest(host.url).post(name="Jo")

    def fetched(address, client=None):
        http = client or Guest(url).http
        return lambda language: http.get(address, headers={"accept-language": language}).text

    yield "start", fetched(url)
    yield "start with a table", fetched(url, host.http)
    yield "start with a wrong code", fetched(f"{url}WRONG")
    yield "host", fetched(f"{url}?host=loveletter")
    yield "join", fetched(host.url)
    yield "error", fetched(f"{url}no/such/page")


AT_A_TABLE = (
    jass_tables,
    love_letter_tables,
    interrupted,
    hints,
    after_a_hand,
    after_whole_matches,
    lobbies,
    among_friends,
)


def rendered(*groups):
    """Return the HTML of each page in these groups, in German and Italian."""
    pages = {
        f"{name} ({language})": render(language)
        for group in groups
        for name, render in group()
        for language in ("de", "it")
    }
    current_language.set("en")
    return pages
