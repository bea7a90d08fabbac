"""Takes steps of a course and answers puzzles, by what the pages offer."""

import msgspec

from cardtable.coach.puzzles import bank
from cardtable.games import GAMES, game_of
from cardtable.presenter.sittings import task_of
from cardtable.storage.puzzles import Attempt, Puzzle
from cardtable.storage.reviews import VerdictRow
from cardtable.tables.match import Match
from cardtable.web.app.course import step_address
from tests.support import play_on


def steps_of(game):
    """Return the game's steps by address."""
    return {
        step_address(game, chapter, index): step
        for chapter in GAMES[game].course
        for index, step in enumerate(chapter.steps)
    }


def tag(page, id):
    return next((each for each in page.tags if each.get("id") == id), None)


def classed(page, name):
    return [each for each in page.tags if name in (each.get("class") or "").split()]


def status(page):
    return tag(page, "task")["class"].removeprefix("task is-")


def open_step(visitor, address):
    """Open a step, wait until its table is at rest, and return its presenter."""
    visitor.open(address)
    settle(visitor)
    return visitor.app.screen.course.step


def settle(visitor):
    return visitor.wait(lambda page: not visitor.app.due)


def give(visitor, step, key):
    """Answer a step with a button, or else with a move on the table."""
    if step.options:
        return visitor.submit(option=str(key))
    return move(visitor, step.teller.game.move_names(0)[key])


def move(visitor, text):
    return visitor.submit(state=visitor.page.values("state")[0], move=text)


def follow_hint(visitor):
    """Ask for a step's hint, and press whatever is marked until the step is solved."""
    page = visitor.submit(hint="")
    for _ in range(4):
        if status(page) == "right":
            break
        hinted = next(iter(classed(page, "hinted")), None)
        if hinted is None:  # there is only one target
            hinted = page.named("target")[0]
        elif hinted["tag"] == "label":
            hinted = tag(page, hinted.get("for", "")) or page.tags[page.tags.index(hinted) + 1]
        hidden = [each for each in page.tags if each.get("type") == "hidden"]
        page = visitor.submit(**{each["name"]: each["value"] for each in [*hidden, hinted]})
    return page


def asked(visitor):
    """Wait for a puzzle's question, and return its table."""
    visitor.wait(lambda page: page.is_asking)
    return visitor.app.screen.session.table


def answer(visitor, right, wait=True):
    """Answer the open puzzle, and wait for its lesson."""
    table = asked(visitor)
    chosen = table.verdict.best.move if right else table.verdict.played
    page = move(visitor, table.game.move_names(table.seat)[chosen])
    return visitor.wait(lambda page: page.named("onward")) if wait else page


def earn_a_rating(store, game, ideas):
    for number in range(12):
        store.puzzles.add_attempt(game, Attempt("", ideas[number % 2], number % 4 > 0, True, 1500))


def next_drill(visitor):
    """Play on until a drill is asked, and return its page, or None if the hand ends first."""
    while not visitor.wait(
        lambda page: page.is_asking or page.named("drill") or "result" in page.kind
    ).named("drill"):
        if not visitor.one_step():
            return None
    return visitor.page


def keep_a_mistake(store, game):
    """Store a hand in which the person fell for a puzzle of the bank, and return its idea."""
    puzzle = bank.bundled(game)[0]
    task, ply = task_of(puzzle), len(puzzle.moves)
    hand, verdict = task.hand, msgspec.json.encode(task.verdict).decode()
    match = play_on(Match.at(game_of(hand.record), hand.record).after(task.verdict.played))
    match_id = store.add_match(hand.setup, hand.seat, hand.names)
    stored = store.save_hand(match_id, match.progress(hand.seat), None)
    store.reviews.save(stored, VerdictRow(ply, verdict, 40, True))
    store.puzzles.add(Puzzle(stored, ply), game, puzzle.idea)
    return puzzle.idea
