"""The fullest pages of the course, the puzzles and the drills."""

from cardtable.coach.puzzles import bank
from tests.web.app.school import (
    answer,
    asked,
    earn_a_rating,
    follow_hint,
    give,
    keep_a_mistake,
    move,
    next_drill,
    open_step,
    settle,
)

STEPS = [
    "jass-take-the-trick-1",
    "jass-give-nothing-4",
    "jass-without-trumps-3",
    "jass-melds-3",
    "jass-the-slate-3",
    "jass-draw-trumps-2",
    "jass-leave-partners-trumps-2",
    "jass-signals-2",
    "jass-play-for-the-match-2",
    "coiffeur-wait-for-a-hand-1",
    "differenzler-count-your-trumps-2",
    "loveletter-keep-the-high-card-2",
    "loveletter-count-the-cards-2",
    "loveletter-spy-and-chancellor-2",
]


def course(visitor, steps):
    for name in steps:
        step = open_step(visitor, f"course-{name}")
        yield f"step {name}", visitor.page.html
        if step.step.whole_hand:
            continue
        if wrong := [key for key, fault in step.faults.items() if fault]:
            give(visitor, step, max(wrong, key=lambda key: len(step.viewer.say(step.faults[key]))))
            yield f"step {name}, wrong", settle(visitor).html
        if "guard" in visitor.page.values("move"):
            yield f"step {name}, aiming", (page := move(visitor, "guard")).html
            for target in page.values("target")[:1]:
                form = {"state": page.values("state")[0], "move": "guard", "target": target}
                yield f"step {name}, guessing", visitor.submit(**form).html
        follow_hint(visitor)
        yield f"step {name}, solved", settle(visitor).html
    yield "chapters", visitor.open("course-jass").html
    visitor.open("course-jass-club-hand-1-play")
    while page := next_drill(visitor):
        name = visitor.app.screen.shown.session.presenter.drill.drill.name
        yield f"drill {name}", page.html
        visitor.submit(drill="0")
        yield f"drill {name}, checked", visitor.submit(drill="check").html
        visitor.submit(drill="close")
    yield "whole hand", visitor.page.html
    yield "rules question", visitor.open("course-jass-club-hand-1?played").html


def puzzles(visitor):
    visitor.app.profile.change("card_marks", True)
    keep_a_mistake(visitor.store, "jass")
    earn_a_rating(visitor.store, "jass", [each.idea for each in bank.bundled("jass")[:2]])
    for game in ("jass", "coiffeur", "loveletter"):
        yield f"puzzles {game}", visitor.open(f"puzzles-{game}").html
        by_length = sorted(bank.bundled(game), key=lambda each: len(each.moves))
        for name, puzzle in (("early", by_length[0]), ("late", by_length[-1])):
            visitor.app.profile.change("rated_puzzles", {game: puzzle.id})
            visitor.open(f"puzzle-{game}")
            asked(visitor)
            yield f"puzzle {game} {name}", visitor.page.html
            yield f"puzzle {game} {name}, missed", answer(visitor, right=False).html
            visitor.open("")
    visitor.open("puzzle-jass?run")
    yield "run, solved", answer(visitor, right=True).html
    visitor.submit(onward="")
    asked(visitor)
    yield "run", visitor.page.html


def pages(visitor):
    yield from course(visitor, STEPS)
    yield from puzzles(visitor)
