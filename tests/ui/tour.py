"""The tour visits every screen of the window, for the overflow test and for looking at them."""

import time
from datetime import date
from functools import cache
from queue import SimpleQueue
from types import SimpleNamespace
from unittest.mock import patch

import msgspec
from msgspec.structs import replace

from cardtable.coach.evaluation import evaluate_decision, judge_name
from cardtable.coach.hand import PastHand
from cardtable.games import GAMES, make_game
from cardtable.language import _
from cardtable.online import messages as m
from cardtable.online import seats
from cardtable.online.invitation import Invitation
from cardtable.online.remote import RemoteTable
from cardtable.storage.puzzles import Puzzle
from cardtable.storage.reviews import VerdictRow
from cardtable.storage.settings import SavedSeat, Setup
from cardtable.tables.local import LocalTable, local_names
from cardtable.tables.match import Match
from cardtable.ui.screens.common.rules import RulesDialog
from cardtable.ui.screens.common.settings import AidsDialog
from cardtable.ui.screens.online.lobby import LobbyScene
from cardtable.ui.screens.online.phrases import PhraseDialog
from cardtable.ui.screens.start.welcome import WelcomeDialog
from cardtable.ui.screens.study.analysis import scene as analysis
from cardtable.ui.screens.study.daily import DailyDialog
from cardtable.ui.screens.study.file import FileHand, FileScene
from cardtable.ui.screens.study.learn import CourseScene
from cardtable.ui.screens.study.match import MatchScene
from cardtable.ui.screens.study.practice import practise
from cardtable.ui.screens.study.replay import ReplayScene
from tests.boards import STRONG, queue, typed, valued
from tests.past import store_a_past
from tests.presenter.drills import before_a_drill
from tests.support import jass, love_letter, play_on, random_match
from tests.ui.puzzles import puzzle_screens

PLAYED = [
    random_match(make_game("jass", "schieber"), seed=3),
    random_match(make_game("loveletter", "2019", 6), seed=3),
    random_match(make_game("loveletter", "classic", 4), seed=5),
    random_match(make_game("coiffeur", "ten"), seed=3),
    random_match(make_game("differenzler", "open"), seed=3),
]

COURSE_CHAPTERS = {
    "jass": (4, 8, 11, 19),
    "coiffeur": (1,),
    "differenzler": (2,),
    "loveletter": (6,),
}
"""Between them, these chapters have every kind of table and aid."""


@cache
def _verdict(index):
    """Return the last choice's ply and verdict, with the move played made out to be a blunder."""
    match = PLAYED[index]
    ply = match.choices(0)[-1]
    played = match.game.read_move(match.record.moves[ply], 0)
    verdict = evaluate_decision(match.game, match.view(0, ply), played, 0)
    worse = replace(verdict.chosen, loss=48.8, loss_error=10.8, grade="blunder", unclear=False)
    others = [each for each in verdict.options if each.move != played]
    return ply, replace(verdict, options=[*others, worse])


def _tables(s):
    s.app.change("deck", "swiss")
    melds = ["S6 S7 S8 S9 HJ SJ CJ DJ HA", "", "C6 C7 C8 HK HQ"]
    s.sit_at(jass(melds, "push", "schieber", first=2))
    yield "call"
    s.click(("move", 37))
    s.my_turn()
    yield "follow"
    s.press("return")
    s.until(lambda: s.scene.picture.melds)
    yield "melds"
    s.my_turn()
    yield "jass"
    s.press("escape")
    s.sit_at(love_letter("guard king baron spy priest prince", "princess", rules="2019"))
    s.press("return")
    yield "targets"
    s.press("return")
    yield "guess"
    s.press("escape")
    s.click(("hand", 1))
    yield "question"
    s.press("escape", "escape")
    s.sit_at(love_letter("chancellor guard", "priest baron king", "chancellor", rules="2019"))
    yield "keep"
    s.press("return")
    yield "bury"
    s.press("escape", "escape")
    moves = "priest 1, priest 0, handmaid, guard 0 king"
    s.sit_at(love_letter("priest priest handmaid guard", "prince king baron guard countess", moves))
    yield "loveletter"
    s.press("escape")
    moves = "prince 1, guard 0 king"
    s.sit_at(love_letter("prince priest", "baron handmaid guard countess", moves, "2019"))
    s.press("return")
    yield "duel"
    s.press("escape", "escape")
    moves = "chancellor, return king priest, guard 0 prince"
    s.sit_at(love_letter("chancellor guard", "priest baron king", moves, "2019"))
    yield "under"
    s.press("escape")
    for moves in ("", "undenufe", "hearts SA"):
        scene = s.sit_at(jass(["S6", "", "", "SA"], moves, "schieber", first=3 * ("SA" in moves)))
        s.guide(scene)
        for tip in range(3 if moves else 2):
            s.until(lambda: s.interrupted)
            yield f"guide-{moves[:6]}-{tip}"
            s.press("return")
        scene.close()


SHEET = [
    {"diamonds": 78, "spades": 312, "undenufe": 708, "slalom": 672},
    {"diamonds": 64, "hearts": 218, "clubs": 484, "obenabe": 655, "guschti": 704},
]
TURNING = {"multipliers": {"slalom": 3, "guschti": 4}}


def after_hands(s, setup, count):
    """Go to the person's first turn in a match whose first hands were played at random."""
    match, stored = Match.new(setup.make_game(), 4), s.store.add_match(setup, 0, local_names(4))
    for _hand in range(count):
        match = play_on(match)
        s.store.save_hand(stored, match.progress(0), None)
        match = match.next_hand(4)
    s.store.save_hand(stored, match.progress(0), None)
    s.app.open(MatchScene(s.app, LocalTable.resume(s.store.latest_hand_of(stored), s.store), False))
    s.my_turn()


def _play_tricks(s, count):
    while not (s.my_turn() and len(s.scene.picture.taken) >= count):
        s.press("return")


def _more_jass(s):
    hand = ["S7 S9 H10 HA C6 C8 CJ CK DQ"]
    s.sit_at(jass(hand, rules="ten", game="coiffeur", sheet=SHEET), "random")
    for name, steps in (("coiffeur", 1), ("guschti", 2), ("joker", 1)):
        s.press(*["down"] * steps)
        yield name
    _play_tricks(s, 2)
    yield "coiffeur-play"
    s.press("escape")
    for rules in ("secret", "open"):
        after_hands(s, Setup("differenzler", rules, level="random", seed=1), 5)
        s.type("68")
        yield f"dial-{rules}"
        _play_tricks(s, 2)
        yield f"differenzler-{rules}"
        s.press("escape")
    after_hands(s, Setup("jass", "schieber", options=TURNING, level="random", seed=1), 6)
    s.click("slate")
    yield "slate"
    s.press("escape", "escape")
    s.sit_at(jass(hand, rules="schieber", options=TURNING), "random")
    yield "ten-calls"
    s.click(("move", 43))
    _play_tricks(s, 1)
    yield "slalom"
    s.press("escape")
    for game in ("coiffeur", "differenzler"):
        scene = s.sit(Setup(game, level="random", seed=1))
        s.guide(scene)
        seen = 0
        while len(scene.picture.taken) < 2:
            if not s.my_turn():
                yield f"guide-{game}-{(seen := seen + 1)}"
            s.press("return")
        scene.close()


def _hands(s):
    for index, match in enumerate(PLAYED):
        name, setup = f"{match.game.rule_set}", Setup.of(match.game)
        table = s.sit(setup, match.record).table
        s.until(lambda: s.at_result)
        yield f"result-{name}"
        s.press("escape")
        ply, verdict = _verdict(index)
        judged = VerdictRow(ply, msgspec.json.encode(verdict).decode(), verdict.chosen.loss, True)
        s.store.reviews.save(table.hand_id, judged)
        s.store.puzzles.add(Puzzle(table.hand_id, ply), match.game.name, "")
        s.app.open(replay := ReplayScene(s.app, PastHand.stored(s.store.last_hand())))
        replay.go(replay.stop_of[ply])
        yield f"review-{name}"
        s.click("whereabouts")
        yield f"whereabouts-{name}"
        s.press("escape")
        s.wait()
        s.click("lesson")
        yield f"coach-{name}"
        for tab in "234":
            s.press(tab)
            yield f"coach-{name}-{tab}"
        s.press("escape", "escape")
        s.app.open(
            ReplayScene(s.app, PastHand(match.record, 0, local_names(match.game.players), setup))
        )
        s.scene.go(13)
        yield f"replay-{name}"
        s.press("escape")
        s.app.open(rules := RulesDialog(s.app, match.game))
        for page in range(len(rules.pages)):
            rules.turn_to(page)
            yield f"rules-{name}-{rules.page}"
        s.press("escape")


def _lobby(s):
    s.app.open(lobby := LobbyScene(s.app, Invitation("127.0.0.1"), False, print))
    link = SimpleNamespace(failure=None, inbox=SimpleQueue(), close=lambda: None, connected=True)
    link.send, link.invitation, link.unknown = print, Invitation("127.0.0.1", table="CODE"), False
    lobby.table, lobby.invitation_url = (
        RemoteTable(link, s.store),
        "http://192.168.100.200:23107/" + "W" * 16,
    )
    link.inbox.put(m.Welcome("CODE", "token", 30, pages=""))
    people = [
        m.Seat("Mara", "person", 8),
        m.Seat("Reto", "away", 9),
        m.Seat("Noemi", "computer", 1),
    ]
    for you in (0, 3):
        link.inbox.put(m.Seating(m.Rules(), [*people, m.Seat("Luca", "person", 10)], you, 0, False))
        yield f"lobby-{you}"
    s.app.open(PhraseDialog(s.app, lobby.table))
    yield "phrases"
    lobby.close()


def _menus(s):
    for code, hosted in (("A", True), ("B", False)):
        seat = SavedSeat(f"http://192.168.100.200:23107/{code * 16}", "token", hosted, time.time())
        seats.remember(s.store, seat)
    s.scene.uncovered()
    yield "menu-live"
    for key in ("settings", "code", "online", "rules"):
        s.click(key)
        yield key
        s.press("escape")
    s.app.change("tables", [])
    s.scene.uncovered()
    yield "menu"
    s.press("f1")
    yield "shortcuts"
    s.press("escape")
    s.click("history")
    yield "history"
    s.press("return")
    yield "match"
    s.press("escape", "escape")
    practise(s.app, s.app.settings.game)
    s.my_turn()
    yield "puzzle"
    s.press("e")
    yield "earlier"
    s.press("escape", "escape")
    yield from puzzle_screens(s)
    s.app.open(
        FileScene(s.app, "club.jsonl", [FileHand(1, PLAYED[0].record.to_json(), [57, 100])] * 20)
    )
    yield "file"
    s.press("escape")


def with_a_past(s, game="jass", hands=260):
    store_a_past(s.store, next(each for each in PLAYED if each.game.name == game), hands)
    s.app.scenes[0].uncovered()


def _study(s):
    s.app.change("game", "jass")
    s.wait()
    s.click("progress")
    yield "progress-empty"
    s.press("escape")
    game = make_game("jass")
    scale = {"jass": {judge_name(game): {"easy": 25, "medium": 15, "hard": 8, "master": 4}}}
    with patch("cardtable.coach.rating.calibration", return_value=scale):
        with_a_past(s)
        yield "menu-past"
        s.click("progress")
        yield "progress"
        s.press("escape")
    s.app.open(DailyDialog(s.app, s.store.last_hand(), date.today()))
    yield "daily"
    s.press("escape")


def _most_to_show(chapter):
    """Return the chapter's step with the most text and buttons, in the current language."""
    size = lambda step: (
        len(_(step.text) + _(step.task)) + 8 * len(getattr(step.stage, "buttons", ""))
    )
    return max(range(len(chapter.steps)), key=lambda index: size(chapter.steps[index]))


def _school(s):
    s.app.open(WelcomeDialog(s.app))
    yield "welcome"
    s.scene.close()
    s.app.open(AidsDialog(s.app))
    yield "aids"
    s.scene.close()
    for game, numbers in COURSE_CHAPTERS.items():
        s.app.open(scene := CourseScene(s.app, game))
        for chapter in (GAMES[game].course[number - 1] for number in numbers):
            scene.open(chapter, _most_to_show(chapter))
            scene.step.hint()
            for key in [key for key, fault in scene.step.faults.items() if fault][:1]:
                scene.step.choose(key)
            yield f"course-{game}-{chapter.name}"
        s.press("l")
        yield f"chapters-{game}"
        scene.close()
    s.app.change("drills", True)
    s.app.change("card_marks", True)
    for name in ("trumps", "points"):
        s.sit_at(before_a_drill(name))
        s.wait()
        s.press("return")
        yield f"drill-{name}"
        s.press("escape", "escape")
    s.app.change("drills", False)


def _analysis(s):
    entered = typed(STRONG)
    entered.set_figures(["2485", "2490"])
    with patch.object(analysis, "TaskQueue", lambda *_: queue()):
        s.app.open(scene := analysis.AnalysisScene(s.app, entered.analysis))
    valued(board := scene.presenter)
    yield "analysis-call"
    board.set_figures(["2400", "0"])
    board.type("hearts")
    for seat, cards in ((1, "S6 S7 S8"), (2, "C9 C10 CJ CQ"), (None, "HJ H7 HA H8")):
        board.ask_for_melds(seat)
        board.type(cards)
    yield "analysis-result"
    board.answer("caller", 2)
    board.type("Könog")
    yield "analysis-cleared"
    scene.close()


def tour(sitter):
    """Visit each screen, and yield its name while it is shown."""
    for part in (_tables, _more_jass, _hands, _lobby, _menus, _study, _school, _analysis):
        for name in part(sitter):
            sitter.app.dirty = True
            sitter.wait(0)
            yield name
