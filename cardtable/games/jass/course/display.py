"""This module says what the table of a Jass course shows, in plain values that any client can draw.

The table shows only what has been taught. An aid stands beside it: a suit's order, the tricks so
far, or a short list. `p` is a picture: the table as the learner has been shown it so far.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

from cardtable.engine.batch import NOBODY
from cardtable.games.jass import cards
from cardtable.games.jass.cards import OBENABE, ORDERS, SUITS, card_of, order_of, rank_of, suit_of
from cardtable.games.jass.events import Played
from cardtable.games.jass.telling import words
from cardtable.games.jass.telling.story import TrickPicture
from cardtable.games.jass.telling.teller import AnyJassTeller
from cardtable.language import N_

YOUR_CARD, STRONGEST, WEAKEST = N_("Your card"), N_("Strongest"), N_("Weakest")
POINTS, TRUMP, SO_FAR = N_("Points"), N_("Trump"), N_("The tricks so far")

HOW_TO_READ = N_("The left card was led, and the ringed one took the trick.")


class Taught(IntEnum):
    """Says how far the course has come. Each value includes those before it."""

    TRICKS = 0
    SUITS = 1
    TRUMPS = 2
    POINTS = 3
    ALL = 4


class Rung(NamedTuple):
    """Holds a card's line in the order of its suit."""

    card: int
    name: str
    note: str
    points: int | None
    held: bool
    to_beat: bool


class Ladder(NamedTuple):
    """Holds the cards of a suit, from the strongest."""

    rungs: Sequence[Rung]


class Tricks(NamedTuple):
    """Holds the finished tricks that the learner is meant to know, in playing order."""

    tricks: Sequence[Sequence[Played]]


class Line(NamedTuple):
    """Holds a line of a list. `sign` names a symbol among the art."""

    name: str
    figure: str = ""
    sign: str | None = None
    faded: bool = False


class Listing(NamedTuple):
    """Holds a short list under a title. With `slate`, the score slate lies on the table too."""

    title: str
    lines: Sequence[Line]
    slate: bool = False


class Scene(NamedTuple):
    """Holds what an aid is made from."""

    teller: Any
    p: Any
    taught: Taught
    hidden_tricks: int
    rings_winner: bool


Aid: TypeAlias = Callable[[Scene], Ladder | Tricks | Listing]


class Label(NamedTuple):
    """Holds what is written above and under one of the learner's cards."""

    is_trump: bool
    points: str
    figure: str
    """This is the points' number alone, for a hand whose cards overlap."""
    name: str


class Display(NamedTuple):
    """Holds a step's table."""

    picture: Any
    aid: Ladder | Tricks | Listing
    contract: tuple[str, str, str] | None
    """This is the contract's symbol, its name and a note, once there is one to show."""
    plates: Mapping[int, str]
    """This has the line under each other seat's name."""
    labels: Mapping[int, Label]
    """This has a label for each of the learner's cards."""
    winning: int | None
    """This is the card that is winning the trick, unless that would give an answer away."""
    prompt: str
    """This is written on the place for the learner's card."""
    solved: bool
    taker: int | None
    """This seat has taken the pictured trick, which now lies face up beside it."""


def _winning(p: TrickPicture) -> int | None:
    return next((each.card for each in p.trick if each.seat == p.trick[-1].taker), None)


def _ladder(scene: Scene, suit: int) -> Ladder:
    p, viewer, rungs = scene.p, scene.teller.viewer, []
    for rank in ORDERS[order_of(suit, p.contract)]:
        card, plain = card_of(suit, rank), words.rank_name(viewer, rank)
        name = words.short_name(viewer, card, p.contract)
        to_beat = scene.rings_winner and card == _winning(p) and len(p.trick) < 4
        notes = [plain] * (plain != name)
        notes += [viewer.say("Yours")] * (card in p.hand) + [viewer.say("Winning")] * to_beat
        points = cards.points(card, p.contract) if scene.taught >= Taught.POINTS else None
        rungs.append(Rung(card, name, " · ".join(notes), points, card in p.hand, to_beat))
    return Ladder(rungs)


def ladder(scene: Scene) -> Ladder:
    """Return the order of the suit led or, before the lead, of the learner's best plain card."""
    p = scene.p
    leads = [each.card for each in p.log if isinstance(each, Played)][4 * scene.hidden_tricks :: 4]
    plain = [card for card in p.hand if suit_of(card) != p.contract]
    return _ladder(scene, suit_of(leads[-1] if leads else max(plain, key=rank_of)))


def trump_ladder(scene: Scene) -> Ladder | Listing:
    """Return the order of the trumps or, while the call is still being shown, the four suits."""
    return _ladder(scene, scene.p.contract) if scene.p.contract >= 0 else suits(scene)


def tricks_so_far(scene: Scene) -> Tricks:
    """Return the written tricks that are over."""
    plays = [each for each in scene.p.log if isinstance(each, Played)]
    numbers = range(scene.hidden_tricks, len(scene.p.taken))
    return Tricks([plays[4 * number : 4 * number + 4] for number in numbers])


def suits(scene: Scene) -> Listing:
    """Return the four suits, with their symbols."""
    viewer = scene.teller.viewer
    lines = [
        Line(words.contract_name(viewer, suit), sign=words.sign(viewer, suit))
        for suit in range(len(SUITS))
    ]
    return Listing(viewer.say("The four suits"), lines)


def _held(p: TrickPicture) -> TrickPicture:
    """Return the picture with a finished trick left on the table, so that it can be studied."""
    if p.trick or not p.last_trick:
        return replace(p, gathering=False)
    return replace(p, trick=p.last_trick, taken=p.taken[:-1], turn=NOBODY)


def _contract(
    teller: AnyJassTeller, p: TrickPicture, taught: Taught
) -> tuple[str, str, str] | None:
    contract = teller.contract(p)
    if contract.sign is None or taught < Taught.TRUMPS:
        return None
    note = N_("No trump") if p.contract >= OBENABE else N_("are trump")
    return contract.sign, contract.name, teller.viewer.say(note)


def _plate(scene: Scene, seat: int) -> str:
    p, viewer = scene.p, scene.teller.viewer
    if scene.rings_winner and len(p.trick) == 4 and p.trick[-1].taker == seat:
        return str(viewer.say("Takes the trick"))
    if p.trick and p.trick[0].seat == seat and scene.taught >= Taught.SUITS:
        led = words.contract_name(viewer, suit_of(p.trick[0].card))
        return str(viewer.say("Led: {suit}", suit=led))
    return scene.teller.role(p, seat) if scene.taught == Taught.ALL else ""


def _label(scene: Scene, card: int) -> Label:
    p, viewer = scene.p, scene.teller.viewer
    count, name = cards.points(card, p.contract), words.card_name(viewer, card, p.contract)
    points = viewer.counted("{count} point", "{count} points", count)
    counts = scene.taught >= Taught.POINTS and p.contract >= 0
    return Label(suit_of(card) == p.contract, points * counts, str(count) * counts, name)


def display(
    teller: Any,
    p: TrickPicture,
    aid: Aid,
    taught: Taught,
    hidden_tricks: int,
    is_quiz: bool,
    solved: bool,
) -> Display:
    """Return a step's table. A quiz shows who wins a trick only once it is solved."""
    scene = Scene(teller, p, taught, hidden_tricks, solved or not is_quiz)
    beside, taker = aid(scene), None
    if (aid is not tricks_so_far) if is_quiz else solved:
        taker = p.last_trick[-1].taker if solved and p.last_trick and not p.trick else None
        scene = scene._replace(p=(p := _held(p)))
    return Display(
        p,
        beside,
        _contract(teller, p, taught),
        {seat: _plate(scene, seat) for seat in range(1, 4)},
        {card: _label(scene, card) for card in p.hand},
        _winning(p) if scene.rings_winner and len(p.trick) > 1 and not p.gathering else None,
        teller.viewer.say(YOUR_CARD),
        solved,
        taker,
    )
