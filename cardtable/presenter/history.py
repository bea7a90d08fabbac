"""This module words the matches and hands that History lists, its charts, and what a file added."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from cardtable.coach.match_review import has_report
from cardtable.coach.review_queue import mistakes_in
from cardtable.engine.telling import AnyTeller
from cardtable.engine.viewer import Person, Viewer
from cardtable.games import teller_of
from cardtable.games.codes import deal_code
from cardtable.language import N_, _
from cardtable.players.roster import LEVELS, level_name
from cardtable.presenter.standing import standing
from cardtable.storage.rows import StoredHand, StoredMatch
from cardtable.storage.store import Store, Tally

if TYPE_CHECKING:  # the start page needs this module, but no transfer
    from cardtable.storage.transfer import Added

MATCHES_A_PAGE = 12
NO_MATCHES = N_("Your matches will be listed here.")
NO_HANDS = N_("No hand is finished yet.")
LOSSES = N_("Average loss a decision, by hand")
NO_LOSSES = N_("Review a hand to start this chart.")
SAVE = N_("Save as a file")
ONLY_ON_THE_DESKTOP = N_(
    "This match has a bot or a network of its own. You can replay it here, and continue it in the "
    "desktop program."
)
_CHARTED_HANDS = 60


def mistakes_note(count: int | None) -> str:
    """Return a hand's count of mistakes in words, or "" if it has no review."""
    return "" if count is None else _("Mistakes: {count}").format(count=count)


def added_note(added: "Added") -> str:
    """Return in words what a History file has added."""
    counts = {
        _("Matches"): added.matches,
        _("Hands"): added.hands,
        _("Reviewed hands"): added.reviews,
        _("Puzzles"): added.puzzles,
        _("My analyses"): added.analyses,
        _("Steps of the course"): added.steps,
        _("Best runs"): added.best_runs,
    }
    parts = [_("{label}: {value}").format(label=name, value=n) for name, n in counts.items() if n]
    text = _("The file holds nothing new.")
    if parts:
        text = _("Added to History. {counts}.").format(counts=", ".join(parts))
    if added.damaged:
        text += " " + _("Damaged entries that were left out: {count}").format(count=added.damaged)
    return text


def teller_at(match: StoredMatch, person: Person) -> AnyTeller:
    """Return the teller of a stored match, for the person's seat in it."""
    return teller_of(match.setup.make_game(), Viewer(person, me=match.seat))


class MatchRow(NamedTuple):
    """Holds what the list says about a match."""

    ending: str
    title: str
    level: str
    score: str
    started: str

    @classmethod
    def of(cls, store: Store, person: Person, match: StoredMatch) -> "MatchRow":
        """Return the row of that match."""
        teller = teller_at(match, person)
        ending = {None: _("Unfinished"), True: _("Won"), False: _("Lost")}[match.won]
        if match.won and match.assisted:
            ending = _("Won with help")
        return cls(
            _("Daily deal") if match.day else ending,
            teller.title,
            _("Online") if match.online else level_name(match.setup.level),
            standing(teller, store, match) if match.totals else "",
            f"{match.local_start:%d.%m.%y %H:%M}",
        )


class HandRow(NamedTuple):
    """Holds what the list says about a finished hand, beside its mistakes."""

    number: str
    score: str
    assisted: str
    deal_code: str


class MatchPresenter:
    """Holds one match's hands as they were stored when it was made."""

    def __init__(self, store: Store, person: Person, match: StoredMatch) -> None:
        self._store, self.hands = store, store.hands_of(match.id)
        self.match = match = self.hands[0].match if self.hands else match
        self.teller = teller_at(match, person)
        self.finished = [hand for hand in self.hands if hand.score is not None]
        """Only these are listed, since replaying an open hand would show its hidden cards."""
        self.has_report = has_report(self.finished)
        self.mistakes: dict[int, str] = {}
        """This has the notes that `count_mistakes` has worked out, by the hand's id."""
        is_over = match.won is not None
        if match.day:
            # A daily deal is over with its one hand, on whichever device that was played.
            counted = store.daily_hand(match.setup.game, match.day)
            is_over = bool(self.finished or not counted or counted.match.id != match.id)
        self.goes_on = bool(self.hands) and not is_over and not match.online

    @cached_property
    def rows(self) -> list[HandRow]:
        """Return a row for each of the `finished` hands."""
        return [
            HandRow(
                str(hand.number),
                self.teller.standing(hand.score or []),
                _("assisted") if hand.assisted else "",
                deal_code(self.teller.game, hand.record, self.match.seat),
            )
            for hand in self.finished
        ]

    def count_mistakes(self, hand: StoredHand) -> str:
        """Return the note on a hand's mistakes. The first call takes a moment."""
        if hand.id not in self.mistakes:
            self.mistakes[hand.id] = mistakes_note(mistakes_in(self._store, hand))
        return self.mistakes[hand.id]


class WinsRow(NamedTuple):
    """Holds the matches won against one level, in words and as shares of those played."""

    level: str
    figures: str
    won: float
    won_at_all: float
    """This includes the wins with help."""


class Charts:
    """Holds one game's wins by level, and its losses by hand as shares of their chart's box."""

    def __init__(self, store: Store, game: str, tallies: list[Tally]) -> None:
        """Other games' `tallies` are ignored."""
        self._tallies = {each.level: each for each in tallies if each.game == game}
        losses = store.reviews.average_losses(game, _CHARTED_HANDS)
        top = 2 * (int(max(losses, default=0) / 2) + 1)
        self.ticks = {f"{top * share:.0f}": 1 - share for share in (0, 0.5, 1)}
        self.points = [((at + 0.5) / len(losses), 1 - loss / top) for at, loss in enumerate(losses)]

    @property
    def wins(self) -> list[WinsRow]:
        """Return a row for each level."""
        rows = []
        for level, name in LEVELS.items():
            *_key, played, won, helped = self._tallies.get(level, Tally("", level, 0, 0, 0))
            count = _("{part} of {whole}").format(part=won, whole=played) if played else "–"
            whole = max(played, 1)
            rows.append(WinsRow(_(name), count, won / whole, (won + helped) / whole))
        return rows

    @property
    def helped(self) -> str:
        """Return the note on the wins with help, or "" without any."""
        count = sum(each.won_with_help for each in self._tallies.values())
        return _("Won with help, not counted: {count}").format(count=count) if count else ""
