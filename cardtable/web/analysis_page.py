"""This module answers a request for the analysis board, without knowing of any server.

The whole analysis is in the address, so a reload loses nothing and the address can be sent on.
Every control is a form that adds one input to that address. The answer to it is the address of the
changed analysis or, if the input is refused, the page with the reason.
"""

import re
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import partial
from types import SimpleNamespace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from cardtable.coach.analyses.code import analysis_code, read_analysis
from cardtable.coach.analyses.tasks import TaskQueue
from cardtable.coach.analyses.tree import Analysis
from cardtable.engine.errors import RecordError, SetupError
from cardtable.engine.viewer import Person
from cardtable.games import GAMES
from cardtable.presenter.analysis.picker import LEGEND
from cardtable.presenter.analysis.presenter import (
    CLEARED,
    RESTORE,
    TITLE,
    AnalysisPresenter,
    enterable_games,
    new_analysis,
)
from cardtable.storage.settings import LONGEST_NAME, Setup
from cardtable.web import forms, pages
from cardtable.web.analysis_address import PATH, state_of
from cardtable.web.drawings import DRAWINGS

UsualSetup = Callable[[str], Setup]
"""It returns the set-up that the person last chose for a game or, for "", for the last game."""
_NOTHING_TAUGHT = SimpleNamespace(steps=(), lines=(), tags={}, clues=())
"""A game without a picker shows the table of a lesson, with nothing marked on it."""


class Answer(NamedTuple):
    """Holds a page or, with the status 303, the address to go to."""

    status: int
    text: str


class Host:
    """Adds nothing to a board, as on a server. A subclass can save it and extend its address."""

    variables: Mapping[str, Any] = {}
    """The templates get these too."""

    def opened(self, analysis: Analysis) -> None:
        """Note the analysis that the address holds, before any input."""

    def keep(self, analysis: Analysis, is_new: bool) -> None:
        """Take a changed analysis, and whether it should be kept beside the one before."""

    def state(self, code: str) -> dict[str, str]:
        """Return more parameters for the address of the board that has this code."""
        return {}


_SERVER = Host()


def refusal(
    person: Person,
    setup: Setup,
    reason: str,
    status: int,
    typed: str | None = None,
    host: Host = _SERVER,
) -> Answer:
    """Return a page that says why there is no board. With a `typed` code, it asks again."""
    known = {"code": "", "TITLE": TITLE, "PATH": PATH, "reason": reason, "typed": typed}
    known |= host.variables
    return Answer(
        status, pages.render("analysis/refusal", pages.drawing_of(setup, person), **known)
    )


def _numbers(text: str) -> list[int]:
    return [int(each) for each in re.findall("-?[0-9]{1,3}", text)]


def _change_rules(board: AnalysisPresenter, query: Mapping[str, str], usual: UsualSetup) -> None:
    teller, game = board.situation.teller, query.get("game")
    try:
        if game in enterable_games() and game != teller.game.name:
            board.set_rules(usual(game).make_game())
        elif game is None:
            board.set_rules(forms.changed_setup(teller, Setup.of(teller.game), query).make_game())
    except SetupError:
        return  # no page offers such rules


def _take_input(board: AnalysisPresenter, query: Mapping[str, str], usual: UsualSetup) -> bool:
    """Pass the query's input on, and return whether it has any. Malformed input is ignored."""
    s, figures = board.situation, [query[key] for key in sorted(query) if key.startswith("figure")]
    commands: dict[str, Callable[[], object]] = {
        "typed": lambda: board.type(query["typed"]),
        "back": board.take_back,
        "delete": board.delete_line,
        "promote": board.promote_line,
        "new": board.new_hand,
        "restore": board.restore,
        "figure0": partial(board.set_figures, figures),
        **dict.fromkeys(("game", "rules", "rule"), partial(_change_rules, board, query, usual)),
    }
    if not (
        names := [
            name for name in (*commands, "card", "move", "go", "ask", "answer") if name in query
        ]
    ):
        return False
    match names[0], _numbers(query[names[0]]):
        case name, _ if name in commands:
            commands[name]()
        case "card", [card] if card >= 0 and s.entry and s.entry.is_card(card):
            board.pick(card)
        case "move", [ply, move] if 0 <= move < s.game.move_count:
            board.play(move, ply)
        case "go", [line, ply]:
            board.go(line, ply)
        case "ask", seats:
            board.ask_for_melds(seats[0] if seats else None)
        case "answer", [value]:
            board.answer(query["answer"].partition(" ")[0], value)
    return True


def _state(board: AnalysisPresenter, host: Host) -> dict[str, str]:
    """Return the parameters from which the board is made again."""
    melds = {} if board.melds_of is None else {"melds": str(board.melds_of)}
    earlier = {"was": analysis_code(board.earlier)} if board.earlier else {}
    state = state_of(board.analysis, board.names)
    return state | melds | earlier | host.state(state["a"])


def _render(
    board: AnalysisPresenter, query: Mapping[str, str], usual: UsualSetup, host: Host
) -> str:
    s, person = board.situation, board.person
    drawing = DRAWINGS[s.game.name]
    return pages.render(
        "analysis/board",
        drawing(s.teller),
        board=board,
        s=s,
        state=_state(board, host),
        mover=drawing(s.teller_at(board.panel.seat)),
        p=s.position and s.position.picture(s.seat),
        lesson=_NOTHING_TAUGHT,
        choices={
            game: pages.drawing_of(usual(game), person).game_name for game in enterable_games()
        },
        opened=query.get("open", ""),
        typed=query.get("typed", "") if board.notice else "",
        TITLE=TITLE,
        PATH=PATH,
        LEGEND=LEGEND,
        CLEARED=CLEARED,
        RESTORE=RESTORE,
        **host.variables,
    )


def answer(
    query: Mapping[str, str],
    person: Person,
    usual: UsualSetup,
    tasks: TaskQueue,
    asker: Hashable,
    host: Host = _SERVER,
) -> Answer:
    """Return the board that the query holds, or without one an empty board."""
    if "a" in query:
        try:
            analysis = read_analysis(query["a"])
        except RecordError as error:
            return refusal(person, usual(""), str(error), 400, query["a"], host)
    else:
        game = chosen if GAMES[chosen := usual("").game].entry else enterable_games()[0]
        analysis = new_analysis(usual(game).make_game())
    names = [query.get(f"n{seat}", "")[:LONGEST_NAME] for seat in range(analysis.game.players)]
    host.opened(analysis)
    board = AnalysisPresenter(analysis, person, tasks, asker, names, host.keep)
    tasks.prepare(analysis.game)
    with suppress(RecordError):
        board.earlier = read_analysis(query.get("was", ""))
    if seats := _numbers(query.get("melds", "")):
        board.ask_for_melds(seats[0])
    has_input = _take_input(board, query, usual)
    if not has_input and "level" in query:
        board.play_on(query["level"])
        has_input = board.playing_on is None
    if not has_input or board.notice:
        return Answer(200, _render(board, query, usual, host))
    # A browser without the script would otherwise start from the top, far from the set-up.
    part = next((each for each in ("rules", "setup") if query.get("open") == each), None)
    address = f"{PATH}?{urlencode(_state(board, host) | ({'open': part} if part else {}))}"
    return Answer(303, f"{address}#{part}" if part else address)
