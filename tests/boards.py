"""Analysis boards for tests, whose slow work is done in this process and only when asked for."""

from concurrent.futures import Executor, Future
from copy import deepcopy

from cardtable.coach.analyses.tasks import TaskQueue, _run_pass
from cardtable.engine.viewer import Person
from cardtable.games import make_game
from cardtable.presenter.analysis.presenter import AnalysisPresenter, new_analysis

NINE = "S6 S9 SJ H8 C7 C10 CK D10 DA"
STRONG = "HJ H9 HK HQ H6 DA D7 C8 S10"
"""These have five hearts, with a run of three and Stöck."""
THREE_TRICKS = "SJ S7 S10 S8 S9 SQ SK H6 H8 HA H7 H10"
"""With spades as trumps, Left shows in the second that it has none. Right takes the third."""


_PASSES = {}
"""A ranking's pass is seeded by its position and its number, so all tests can share it."""


def _result(job):
    if job.func is not _run_pass:
        return job()
    setup, view, number, _before = job.args
    if (key := (repr(setup), view.to_bytes(), number)) not in _PASSES:
        _PASSES[key] = job()
    return deepcopy(_PASSES[key])


class Inline(Executor):
    def submit(self, job):
        (future := Future()).set_result(_result(job))
        return future


def queue(passes=1):
    return TaskQueue(passes, Inline)


def board(analysis=None, language="en", deck="swiss", tasks=None, **more):
    analysis = analysis or new_analysis(make_game("jass", "schieber"))
    person = Person(language, preferences={"deck": deck})
    return AnalysisPresenter(analysis, person, tasks or queue(), **more)


def typed(*texts, game=None, **more):
    """Return a board at which these texts have been typed, and were all taken."""
    presenter = board(game and new_analysis(game), **more)
    for text in texts:
        presenter.type(text)
        assert not presenter.notice
    return presenter


def valued(presenter):
    """Do all the work that the board waits for, and return its panel."""
    while presenter.is_waiting:
        presenter.tasks.tick()
        presenter.refresh()
    return presenter.panel
