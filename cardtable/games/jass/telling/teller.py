"""This module has the base classes of the Jass games' tellers, which present a game to a person.

A teller turns events into beats, the steps of an animation, and words what stands at the table. `p`
is always a picture: the table as the viewer has been shown it so far.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, TypeAlias, TypeVar

from cardtable.engine.batch import Array
from cardtable.engine.game import Event
from cardtable.engine.telling import SWITCH, Beat, Drill, GameT, Highlight, Teller, Update
from cardtable.engine.viewer import Preference
from cardtable.games.jass.calls import KIND
from cardtable.games.jass.cards import CARD_NAMES, OBENABE, POINTS, UNDENUFE, suit_of
from cardtable.games.jass.claim import sure_lead
from cardtable.games.jass.events import Played, TrickTaken
from cardtable.games.jass.state import TrickView
from cardtable.games.jass.telling.drill import drill
from cardtable.games.jass.telling.story import PictureT, trick_beats
from cardtable.games.jass.telling.words import DECK, SORTING, card_name, contract_name, sign, teams
from cardtable.language import N_

ViewT = TypeVar("ViewT", bound=TrickView)
CARD_POINTS, LAST_TRICK, TOTAL = N_("Card points"), N_("Last trick"), N_("Total")
SHOW_POINTS = Preference("running_points", N_("Points during a hand"), SWITCH, True, is_aid=True)
SHOW_LAST_TRICK = Preference("last_trick", N_("The last trick"), SWITCH, True, is_aid=True)
SHOW_WINNER = Preference("trick_winner", N_("Who is winning a trick"), SWITCH, True, is_aid=True)
Line: TypeAlias = tuple[str, list[int]]
"""A line of a result has a name, and the points of the viewer's team and of the other."""


class Contract(NamedTuple):
    """Holds the texts of the panel that shows the contract, in the table's corner."""

    label: str
    """This is the panel's small heading."""
    sign: str | None
    """This names the contract's symbol among the art, or is None before the call."""
    name: str
    times: str
    """This is the multiplier as it is written, or empty."""
    source: str
    """This says who called the contract, or how else it came about."""
    title: str
    """This is the caption of `figures`, which are each side's name and points so far."""
    figures: Sequence[tuple[str, int]]


class Result(NamedTuple):
    """Holds the result sheet after a hand of two teams, from top to bottom."""

    sources: list[Line]
    hand: Line
    before: Line
    total: Line
    note: str


class JassTeller(Teller[GameT, ViewT, PictureT]):
    """Presents trick play. A subclass adds what comes before the first card, and the scoring."""

    preferences = DECK, SORTING, SHOW_POINTS, SHOW_LAST_TRICK, SHOW_WINNER
    opening: ClassVar[str] = N_("The call")
    """This names the phase before the first trick."""
    deciding: ClassVar[str] = N_("Choosing trump")
    """This says what the seat on turn does in that phase."""

    @abstractmethod
    def first_picture(self, deal: Any, view: ViewT) -> PictureT:
        """Return the first picture of a hand, from the event of its deal."""

    @staticmethod
    @abstractmethod
    def own_beats(p: PictureT, event: Event, turn: int, wait: float) -> Iterator[Beat[PictureT]]:
        """Yield the beats for an event that only this game has, and none for any other.

        `turn` is the seat that moves next, and `wait` the usual pause before it does.
        """

    @abstractmethod
    def log_line(self, p: PictureT, event: Event) -> tuple[int, str] | None:
        """Return the seat and the log's sentence for one of this game's own events, or None."""

    @abstractmethod
    def remark(self, p: PictureT) -> tuple[int, str] | None:
        """Return the seat that has just said something aloud and its words, or None."""

    @abstractmethod
    def contract(self, p: PictureT) -> Contract:
        """Return the contract's panel as the hand stands."""

    @abstractmethod
    def progress(self, p: PictureT) -> tuple[int, int] | None:
        """Return the hand's number and the match's length, or None if that is not fixed."""

    @abstractmethod
    def opening_name(self, move: int) -> str:
        """Return the name of a move that is no card, such as a call."""

    @abstractmethod
    def sign(self, move: int) -> str | None:
        """Return the art for a move that is no card, or None if it only passes the turn on."""

    def beats(self, picture: PictureT | None, update: Update[ViewT]) -> list[Beat[PictureT]]:
        turn, me = int(update.view.turn[0]), self.viewer.me
        if picture is None or not update.ply:
            dealt = replace(
                self.first_picture(update.events[0], update.view), earlier=update.earlier
            )
            return [Beat(dealt, 0.7 if turn == me else 1.4, "deal")]
        if picture.turn == me and not picture.playing:
            picture = replace(picture, stood_in=update.stood_in)
        beats: list[Beat[PictureT]] = []
        for event in update.events:
            p = beats[-1].picture if beats else picture
            p, wait = replace(p, news=event, log=(*p.log, event)), 0.25 if turn == me else 0.65
            beats += [*self.own_beats(p, event, turn, wait)] or trick_beats(p, event, turn, wait)
        if len(update.events) > 1:
            winners = tuple(self.game.match_rule.winners(update.view)[0].nonzero()[0].tolist())
            p = replace(beats[-1].picture, turn=turn, news=None, over=turn < 0, winners=winners)
            beats.append(Beat(p, 0.3 * (turn != me)))
        return beats

    @property
    def hides_points(self) -> bool:
        return not self.viewer.prefers(SHOW_POINTS)

    def without_aids(self, picture: PictureT, hide_all: bool = False) -> PictureT:
        if picture.over:
            return picture
        if hide_all or not self.viewer.prefers(SHOW_LAST_TRICK):
            picture = replace(picture, last_trick=())
        if hide_all or self.hides_points:
            picture = replace(picture, points_hidden=True)
        if not self.viewer.prefers(SHOW_WINNER):
            picture = replace(picture, winner_hidden=True)
        return picture

    def drill(self, picture: PictureT, view: ViewT) -> Drill | None:
        sides = self.game.sides
        seats = [seat for seat, side in enumerate(sides) if side == sides[self.viewer.me]]
        return drill(picture, view, seats, self.viewer)

    def mark(self, p: PictureT, card: int) -> tuple[bool, str] | None:
        """Return whether a card is a trump and what it counts, once the call has settled that."""
        if p.contract < 0:
            return None
        return suit_of(card) == p.contract, str(POINTS[p.contract, card])

    def move_name(self, move: int, picture: PictureT) -> str:
        if move < len(CARD_NAMES):
            return card_name(self.viewer, move, picture.contract)
        return self.opening_name(move)

    def caption(self, picture: PictureT, number: int | None) -> str:
        parts = [self.viewer.say("hand {number}", number=number)] if number else []
        if progress := self.progress(picture):
            number, count = progress
            parts = [self.viewer.say("hand {number} of {count}", number=number, count=count)]
        if picture.playing:
            parts.append(self.viewer.say("trick {number} of 9", number=picture.trick_number))
        return " · ".join(parts)

    def chapter(self, picture: PictureT) -> tuple[int, str]:
        if not picture.playing:
            return 0, self.viewer.say(self.opening)
        return picture.trick_number, self.viewer.say("Trick {number}", number=picture.trick_number)

    def highlight(self, picture: PictureT) -> Highlight | None:
        if len(picture.trick) < 4 or picture.gathering:
            return None
        cards = [played.card for played in picture.trick]
        taker, sides = picture.trick[-1].taker, self.game.sides
        winner = next(played.card for played in picture.trick if played.seat == taker)
        note = f"{self.viewer.name(taker)} +{POINTS[picture.contract, cards].sum()}"
        welcome = not self.game.in_teams or sides[taker] == sides[self.viewer.me]
        return Highlight(picture.trick[0].seat, cards, winner, note, welcome)

    def log(self, picture: PictureT) -> list[tuple[int, str]]:
        viewer, lines = self.viewer, []
        forgotten = picture.taken and not picture.last_trick
        for event in picture.trick if forgotten else picture.log:
            if isinstance(event, Played):
                card = card_name(viewer, event.card, picture.contract)
                played = viewer.say("{label}: {value}", label=viewer.name(event.seat), value=card)
                lines.append((event.seat, played))
            elif isinstance(event, TrickTaken):
                takes = viewer.says(event.seat, "You take the trick", "{name} takes the trick")
                points = "" if picture.points_hidden else f" (+{event.points})"
                lines.append((event.seat, takes + points))
            elif line := self.log_line(picture, event):
                lines.append(line)
        return lines

    def doing(self, p: PictureT, seat: int) -> str:
        """Return the line under a seat's name, which says what the seat is doing."""
        viewer = self.viewer
        if p.turn == seat and seat != viewer.me:
            return viewer.say("To play") if p.playing else viewer.say(self.deciding)
        if p.shown_winner == seat != viewer.me:
            text = N_("Takes the trick") if len(p.trick) == 4 else N_("Winning the trick")
            return viewer.say(text)
        if p.trick and p.trick[0].seat == seat != viewer.me:
            return viewer.say("Led: {suit}", suit=contract_name(viewer, suit_of(p.trick[0].card)))
        return self.role(p, seat)

    @abstractmethod
    def role(self, p: PictureT, seat: int) -> str:
        """Return the line under a seat's name while the seat is doing nothing."""

    def choices(self, view: ViewT) -> str:
        """Say what the person on turn can do, such as "3 cards you can play"."""
        if count := int(view.legal[0, :36].sum()):
            return self.viewer.counted(
                "{count} card you can play", "{count} cards you can play", count
            )
        return self.viewer.say(self.opening)

    def prompt(self, p: PictureT, view: ViewT) -> str:
        """Say what the person must play, in a text for the place where their card will lie."""
        viewer, led = self.viewer, suit_of(p.trick[0].card) if p.trick else None
        if led is None:
            text = viewer.say("Your lead")
        elif not any(suit_of(card) == led for card in p.hand):
            return viewer.say("You can’t follow")
        elif view.legal[0, [card for card in p.hand if led != suit_of(card) != p.contract]].any():
            text = viewer.say("You may keep the Puur")
        elif not view.legal[0, [card for card in p.hand if suit_of(card) != led]].any():
            text = viewer.say("Follow: {suit}", suit=contract_name(viewer, led))
        else:
            text = viewer.say("Follow {suit} or trump", suit=contract_name(viewer, led))
        way = N_("Lowest wins") if p.direction == UNDENUFE else N_("Highest wins")
        return f"{text}\n{viewer.say(way)}" if p.turned else text


class TeamTeller(JassTeller[GameT, ViewT, PictureT]):
    """Presents a Jass game of two against two."""

    calls: ClassVar[Array]
    """This has the call that each move makes, or a negative number if it makes none."""

    @abstractmethod
    def result(self, p: PictureT) -> Result:
        """Return the result sheet of a finished hand."""

    def sign(self, move: int) -> str | None:
        return sign(self.viewer, KIND[self.calls[move]]) if self.calls[move] >= 0 else None

    def standing(self, totals: Sequence[int]) -> str:
        us, them = (totals[team] for team in teams(self.viewer))
        return self.viewer.say("Us {us} · Them {them}", us=us, them=them)

    def role(self, p: PictureT, seat: int) -> str:
        viewer = self.viewer
        if seat == viewer.me:
            return viewer.say("Our tricks: {count}", count=p.tricks(seat % 2))
        return viewer.say("Your partner") if viewer.place(seat) == 2 else viewer.say("Opponent")

    def shortcut(self, picture: PictureT, view: ViewT | None) -> str | None:
        if picture.winner_hidden:
            return None
        worth_it = view and len(picture.hand) > 1 and sure_lead(view) is not None
        return self.viewer.say("Take the rest") if worth_it else None

    def sure_move(self, view: ViewT) -> int | None:
        return sure_lead(view)

    def contract_panel(self, p: PictureT, times: int, source: str) -> Contract:
        """Return the panel for the pictured call, whose multiplier is `times`."""
        viewer, say = self.viewer, self.viewer.say
        figures = [(name, p.card_points(team, team + 2)) for team, name in teams(viewer).items()]
        figures = [] if p.points_hidden else figures
        label = say(N_("No trump") if p.contract >= OBENABE else N_("Trump"))
        if p.call < 0:
            name = viewer.say("Not called")
            return Contract(label, None, name, "", source, say(CARD_POINTS), figures)
        if p.turned:
            label = viewer.say("Now {way}", way=contract_name(viewer, p.direction))
        art, name = sign(viewer, KIND[p.call]), contract_name(viewer, KIND[p.call])
        return Contract(label, art, name, f"×{times}", source, say(CARD_POINTS), figures)

    def special_heading(self, p: PictureT) -> str:
        """Return the heading for a won match or for all nine tricks, or else an empty text."""
        us, them = teams(self.viewer)
        ours, theirs = p.tricks(us) == 9, p.tricks(them) == 9
        titles = {
            N_("The match is shared"): len(p.winners) > 1,
            N_("Nine tricks win you the match!"): us in p.winners and ours,
            N_("Your side wins the match!"): us in p.winners,
            N_("Nine tricks win them the match"): them in p.winners and theirs,
            N_("The other side wins the match"): them in p.winners,
            N_("All nine tricks are yours!"): ours,
            N_("The other side takes all nine tricks"): theirs,
        }
        return next((self.viewer.say(title) for title, fits in titles.items() if fits), "")


AnyJassTeller: TypeAlias = JassTeller[Any, Any, Any]
