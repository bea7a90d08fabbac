"""This module words the report after a match, and lays its charts out as shares of their boxes."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor
from typing import Any, NamedTuple

from cardtable.coach.continuations import told
from cardtable.coach.lessons import lesson
from cardtable.coach.match_review import KeyMove, MatchHand, MatchReview
from cardtable.coach.wording import Cost, cost_of, title_of, without_faults
from cardtable.engine.telling import AnyTeller, match_heading
from cardtable.language import N_
from cardtable.players.roster import LEVELS
from cardtable.tables.match import Match

Point = tuple[float, float]
TITLE = N_("Match report")
_STEPS = [digit * 10**power for power in range(7) for digit in (1, 2, 5)]
_MOST_NUMBERS, _MARKER = 12, 28


class Wording(NamedTuple):
    """Holds the untranslated texts that differ between hands for points and rounds for tokens."""

    hand: str
    numbered: str
    chart: str
    decided_last: str
    ahead_from: str
    behind_from: str
    given_away: str
    all_hands: str
    reviewed: str
    left_out: str
    final_lead: str
    lead_over: str
    too_few: str


_HANDS = Wording(
    N_("Hand"),
    N_("Hand {number}"),
    N_("The lead, hand by hand"),
    N_("Decided in the last hand"),
    N_("Ahead from hand {number} on"),
    N_("Behind from hand {number} on"),
    N_("Points given away per hand"),
    N_("Hand by hand"),
    N_("Hands reviewed: {part} of {whole}"),
    N_("Hands left out: {part} of {whole} (help, a stand-in or no review)."),
    N_("Final lead"),
    N_("Final lead over {name}"),
    N_("Too few hands to tell"),
)
_ROUNDS = Wording(
    N_("Round"),
    N_("Round {number}"),
    N_("The lead in tokens, round by round"),
    N_("Decided in the last round"),
    N_("Ahead from round {number} on"),
    N_("Behind from round {number} on"),
    N_("Wins given away in 100 rounds"),
    N_("Round by round"),
    N_("Rounds reviewed: {part} of {whole}"),
    N_("Rounds left out: {part} of {whole} (help, a stand-in or no review)."),
    N_("Final lead in tokens"),
    N_("Tokens ahead of {name}"),
    N_("Too few rounds to tell"),
)


class Chart(NamedTuple):
    """Holds the lead's graph. Coordinates are shares of its box, from the top left corner."""

    heading: str
    line: dict[int, Point]
    """This has the point after each hand, by the hand's number."""
    zero: float
    ahead: list[Point]
    behind: list[Point]
    """These two polygons fill the areas above and below the zero line."""
    ticks: dict[str, float]
    numbers: dict[int, float]


class Bar(NamedTuple):
    """Holds a labelled bar, which runs between two shares of its track."""

    label: str
    figure: str
    start: float = 0
    end: float = 0
    marked: bool = False
    """This is true of a part of the lead that is negative, and of the person's own accuracy."""


class Panel(NamedTuple):
    """Holds a chart of bars with its texts. `zero` is the share at which the bars begin."""

    heading: str
    bars: list[Bar]
    note: str
    zero: float = 0


class MoveCard(NamedTuple):
    """Holds a turning point, or the good move, whose `letter` is empty."""

    letter: str
    move: KeyMove
    place: str
    title: str
    moves: Sequence[tuple[int, str, str]]
    """These are the move played and the other, each with its label and its name."""
    cost_label: str
    cost: Cost
    is_opening: bool
    """This is true of a move before the first trick, which no card can stand for."""


def signed(value: float, digits: int = 0) -> str:
    """Return a number with its sign, which zero lacks."""
    text = f"{abs(value):.{digits}f}"
    return text if not float(text) else "−+"[value > 0] + text


class ReportPresenter:
    """Presents a match's review to one viewer. A client calls `tick` while it is `pending`."""

    def __init__(self, review: MatchReview, teller: AnyTeller, online: bool) -> None:
        self.review, self.teller, self.online = review, teller, online
        self.viewer, self.game = teller.viewer, review.game
        self.words = _ROUNDS if self.game.wins_are_shares else _HANDS
        self._moves: dict[str, KeyMove] | None = None
        self._told: dict[str, tuple[Any, Any]] = {}
        """This has the picture and the lesson of each of the `_moves` that is ready to be shown."""

    @property
    def pending(self) -> bool:
        """Tell whether a part of the report is still to come."""
        return self.review.pending or not self.has_moves

    @property
    def has_moves(self) -> bool:
        """Tell whether the `cards` are complete."""
        return self._moves is not None and len(self._told) == len(self._moves)

    def _progress(self) -> object:
        return len(self.review.waiting), self.review.baseline.pending, self.has_moves

    def tick(self, may_queue: bool = True) -> bool:
        """Do one short step of the work, and return whether anything looks different."""
        before, review = self._progress(), self.review
        review.tick(may_queue)
        if self._moves is None and not review.waiting:
            self._moves = dict(zip("ABC", review.turning_points(), strict=False))
            self._moves |= {"": good} if (good := review.good_move()) else {}
        elif self._moves and not self.has_moves:
            letter, move = list(self._moves.items())[len(self._told)]
            assert move.hand.coach
            view = move.hand.coach.review.decisions[move.ply][0]
            match = Match.at(self.game, move.hand.hand.record).rewound(move.ply)
            picture = told(match, self.teller).pictures[-1]
            self._told[letter] = picture, lesson(self.game, view, move.worse, move.better)
        return before != self._progress()

    @property
    def heading(self) -> str:
        """Say who has won."""
        viewer, winners = self.viewer, self.review.winners
        if not self.game.in_teams or len(winners) > 2:
            return match_heading(viewer, winners)
        names = [viewer.names[seat] for seat in winners if seat != viewer.me]
        if viewer.me in winners:
            return viewer.say("You and {name} win", name=names[0])
        return viewer.say("{name} and {other} win", name=names[0], other=names[1])

    @property
    def caption(self) -> str:
        """Name the game, the match's length and the opponents."""
        viewer, last = self.viewer, self.review.hands[-1]
        length = viewer.counted("{count} hand", "{count} hands", last.number)
        if self.game.wins_are_shares:
            length = viewer.counted("{count} round", "{count} rounds", last.number)
        level = LEVELS.get(last.hand.setup.level, "")
        against = viewer.say("Online") if self.online else level and viewer.say(level)
        return " · ".join(filter(None, [self.teller.menu_name, length, against]))

    @property
    def totals(self) -> list[tuple[str, str, bool]]:
        """Return the name and the total of the person's side and the rival's, and if it has won."""
        review, sides = self.review, self.game.sides
        names = self.viewer.say("Us"), self.viewer.say("Them")
        if not self.game.in_teams:
            names = self.viewer.say("You"), self.viewer.names[review.rival]
        won = {sides[seat] for seat in review.winners}
        return [
            (name, str(review.totals[-1, side]).replace("-", "−"), side in won)
            for name, side in zip(names, (review.side, review.rival), strict=True)
        ]

    @property
    def losers(self) -> list[int]:
        """Return the seats that have not won."""
        return [seat for seat in range(self.game.players) if seat not in self.review.winners]

    @property
    def zones(self) -> tuple[str, str]:
        """Return the labels of the graph's areas above and below zero."""
        if self.game.in_teams:
            return self.viewer.say("We lead"), self.viewer.say("They lead")
        return self.viewer.say("You lead"), self.viewer.say("You trail")

    def _chart_heading(self, leads: dict[int, int]) -> str:
        if not self.review.lead:
            return self.viewer.say("Level at the end")
        held = [number for number, lead in leads.items() if lead * self.review.lead <= 0]
        since = min(number for number in leads if number > max(held, default=min(leads) - 1))
        if since == max(leads):
            return self.viewer.say(self.words.decided_last)
        text = self.words.ahead_from if self.review.lead > 0 else self.words.behind_from
        return self.viewer.say(text, number=max(since, 1))

    @property
    def chart(self) -> Chart:
        """Return the graph of the lead."""
        leads = self.review.leads
        low, high = min(0, *leads.values()), max(1, *leads.values())
        step = next(each for each in _STEPS if high - low <= 4 * each)
        bottom, top = min(low, -0.2 * (high - low)), max(high, 0.2 * (high - low))
        first, last = min(leads), max(leads)

        def height(lead: int) -> float:
            return (top - lead) / (top - bottom)

        line = {n: ((n - first) / (last - first), height(lead)) for n, lead in leads.items()}
        zero, outline = height(0), [line[first]]
        for (x, y), (to_x, to_y) in pairwise(line.values()):
            if (y - zero) * (to_y - zero) < 0:
                outline.append((x + (to_x - x) * (zero - y) / (to_y - y), zero))
            outline.append((to_x, to_y))
        ahead, behind = (
            [(0.0, zero), *((x, side(y, zero)) for x, y in outline), (1.0, zero)]
            for side in (min, max)
        )
        marks = range(ceil(bottom / step) * step, floor(top) + 1, step)
        every = ceil((last - first) / _MOST_NUMBERS)
        numbers = {n: x for n, (x, _y) in line.items() if n > first and n % every == 0}
        ticks = {signed(mark): height(mark) for mark in marks}
        return Chart(self._chart_heading(leads), line, zero, ahead, behind, ticks, numbers)

    @property
    def markers(self) -> list[tuple[MoveCard, Point, int]]:
        """Return each of the `cards` with its point in the graph, and a shift down in pixels.

        Those of one hand are stacked towards the graph's middle.
        """
        line, stacked, markers = self.chart.line, Counter[int](), []
        for card in self.cards:
            x, y = line[number := card.move.hand.number]
            markers.append((card, (x, y), _MARKER * stacked[number] * (1 if y < 0.5 else -1)))
            stacked[number] += 1
        return markers

    def _luck_heading(self) -> str:
        review = self.review
        if not (split := review.split):
            return N_("Working it out…") if review.pending else N_("The review was stopped.")
        if not review.lead:
            return N_("It evened out")
        won = N_("The cards won it"), N_("Your play won it"), N_("Others’ play and chance")
        lost = N_("The cards lost it"), N_("Your play lost it"), won[2]
        # The rest of a match with hands left out includes the person's own play in them.
        if review.left_out and max(split, key=lambda part: part * review.lead) == split.rest:
            return N_("Too little to tell")
        return won[split.index(max(split))] if review.lead > 0 else lost[split.index(min(split))]

    @property
    def luck(self) -> Panel:
        """Return the three parts of the final lead. One that is unknown has no bar."""
        review = self.review
        parts: list[float | None] = [*(review.split or (review.cards, None, None))]
        parts[1] = parts[1] if review.counted else None
        low, high = (side(0, 0, *filter(None, parts)) for side in (min, max))

        def share(value: float) -> float:
            return (value - low) / (high - low) if high > low else 0.5

        def bar(label: str, part: float | None) -> Bar:
            if part is None:
                return Bar(label, "…" if review.pending else "–")
            start, end = sorted((share(0), share(part)))
            return Bar(label, signed(part, review.digits), start, end, part < 0)

        labels = (
            self.viewer.say("The cards (luck)"),
            self.viewer.say("Your decisions"),
            self.viewer.say("The rest"),
        )
        bars = [*map(bar, labels, parts)]
        note = self.viewer.say(
            "Cards: Hard replays these deals in all seats. Decisions: compared with Hard’s. "
            "The rest: the others’ play, and chance."
        )
        return Panel(self.viewer.say(self._luck_heading()), bars, note, share(0))

    @property
    def final_lead(self) -> tuple[str, str]:
        """Return the label and the figure of the sum of the three parts."""
        label = self.viewer.say(self.words.final_lead)
        if len(set(self.game.sides)) > 2:
            label = self.viewer.say(self.words.lead_over, name=self.viewer.names[self.review.rival])
        return label, signed(self.review.lead)

    @property
    def left_out_note(self) -> str:
        """Say how many hands don't count as the person's own decisions, if there are any."""
        part, whole = self.review.left_out, self.review.hands[-1].number
        return self.viewer.say(self.words.left_out, part=part, whole=whole) if part else ""

    @property
    def accuracy(self) -> Panel:
        """Return what the person gave away among the levels, the least first."""
        found = self.review.accuracy
        if left := len(self.review.waiting):
            whole = len(self.review.hands)
            note = self.viewer.say(self.words.reviewed, part=whole - left, whole=whole)
            return Panel(self.viewer.say("Working it out…"), [], note)
        if not found:
            return Panel(self.viewer.say("Nothing to measure"), [], "")
        rows = [
            (loss, self.viewer.say(LEVELS[level]), False) for level, loss in found.levels.items()
        ]
        rows = sorted([*rows, (found.own, self.viewer.say("You"), True)])
        most, digits = rows[-1][0], int(max(found.levels.values()) < 15)
        bars = [Bar(name, f"{loss:.{digits}f}", 0, loss / most, own) for loss, name, own in rows]
        if beaten := self.review.levels_beaten():
            level = LEVELS[min(beaten, key=found.levels.__getitem__)]
            heading = self.viewer.say("Better than {level}", level=self.viewer.say(level))
        elif found.own >= most:
            heading = self.viewer.say("Room to improve")
        else:
            heading = self.viewer.say(self.words.too_few)
        note = self.viewer.say(
            "{measure}, in the rating’s quick count. The turning points are measured again more "
            "closely, so their costs differ.",
            measure=self.viewer.say(self.words.given_away),
        )
        return Panel(heading, bars, note)

    def _card(self, letter: str, move: KeyMove) -> MoveCard:
        teller, (picture, found) = self.teller, self._told[letter]
        hand = self.viewer.say(self.words.numbered, number=move.hand.number)
        chapter, name = teller.chapter(picture)
        place, cost = f"{hand} · {name}", cost_of(teller, move.worse)
        title = title_of(teller, found, move.better.move, picture)
        options = [
            (move.worse, self.viewer.say("Played")),
            (move.better, self.viewer.say("Better")),
        ]
        if not letter:
            title = title if found and found.idea else self.viewer.say("The best move by far")
            options = [
                (move.better, self.viewer.say("Played")),
                (move.worse, self.viewer.say("Next best")),
            ]
        moves = [
            (each.move, label, teller.move_name(each.move, picture)) for each, label in options
        ]
        label = self.viewer.say("Cost") if letter else self.viewer.say("Saved")
        return MoveCard(letter, move, place, title, moves, label, cost, chapter == 0)

    @property
    def cards(self) -> list[MoveCard]:
        """Return the turning points and then the good move, or nothing until all are ready."""
        moves = self._moves if self._moves and self.has_moves else {}
        return [self._card(letter, move) for letter, move in moves.items()]

    @property
    def without_faults(self) -> str:
        """Return what stands in the place of the turning points while there are none."""
        if not self.has_moves:
            return self.viewer.say("The coach is looking at your moves…")
        if reviews := [hand.coach.review for hand in self.review.counted if hand.coach]:
            verdicts = [verdict for each in reviews for verdict in each.verdicts.values()]
            return without_faults(self.viewer, verdicts)
        return self.viewer.say("Nothing to measure")

    def row(self, hand: MatchHand) -> list[tuple[str, str]]:
        """Return a hand's result and its two parts as labelled figures, with a dash if unknown."""
        review = self.review
        index, baseline = review.hands.index(hand), review.baseline.scores
        cards = None if baseline is None else float(review.lead_of(baseline[index]))
        decisions = review.decisions_in(hand) if hand in review.counted else None
        figures = [
            "–" if each is None else signed(each, 2 * review.digits) for each in (cards, decisions)
        ]
        labels = self.viewer.say("The cards (luck)"), self.viewer.say("Your decisions")
        result = self.viewer.say("Result"), signed(int(review.lead_of(review.scores[index])))
        return [result, *zip(labels, figures, strict=True)]
