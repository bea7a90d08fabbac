"""Translates between our Schieber views and moves and the JSON of the library jass-kit's bots.

`observation` lets their bots play at our table, and `view_of` and `answer` let ours play at theirs.
They play without melds, Stöck (the king and queen of trumps) or a bonus for all nine tricks. Their
`forehand` and `tss` say whether the first seat pushed the call to its partner.
"""

from dataclasses import replace
from typing import Annotated, Any

import msgspec
import numpy as np

from cardtable.engine.errors import RecordError
from cardtable.engine.record import convert, tidy
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import BIT, CARD_NAMES, CONTRACTS, POINTS, cards_in
from cardtable.games.jass.notation import CARDS
from cardtable.games.jass.partnership.moves import FIRST_CALL, MOVE_NAMES, PUSH
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.kit_logs import TRUMP_NAMES

RULES, OPTIONS = "schieber-simple", {"melds": False, "stoeck": False, "match_bonus": False}
GAME = Schieber(RULES, None, OPTIONS)
ROUTES = {"trump": ("action_trump", "select_trump"), "card": ("action_play_card", "play_card")}
"""For each answer's key, this has today's route and the older dialect's."""
TRUMPS = dict(enumerate(TRUMP_NAMES)) | {10: MOVE_NAMES[PUSH]}
"""This has the names of our calls by their numbers in jass-kit."""
_NUMBERS = {name: number for number, name in TRUMPS.items()}


def _mirrored(seat: int) -> int:
    """Turn our number of a seat into theirs, or back. Their seats play the other way round."""
    return -int(seat) % 4


def observation(view: View, row: int) -> dict[str, Any]:
    """Return one row of the view of the seat on turn as a jass-kit observation."""
    seat, contract, count = view.seat[row], int(view.contract[row]), int(view.played_count[row])
    plays, leaders = view.plays[row, :count].tolist(), [*view.players[row, :count:4], seat]
    told: list[dict[str, Any]] = []
    for number in range(count // 4 + 1 if contract >= 0 else 0):
        trick: dict[str, Any] = {"first": _mirrored(leaders[number])}
        told.append(trick)
        if cards := plays[4 * number :][:4]:
            trick["cards"] = [CARD_NAMES[card] for card in cards]
        if len(cards) == 4:
            trick["win"] = _mirrored(leaders[number + 1])
            trick["points"] = int(POINTS[contract, cards].sum())
    hand, pushed = [CARD_NAMES[card] for card in cards_in(int(view.hand[row]))], view.pushed[row]
    return {
        "version": "V0.2",
        "jassTyp": "SCHIEBER",
        "gameId": 0,
        "dealer": _mirrored(view.first[row] - 1),
        "currentPlayer": _mirrored(seat),
        "playerView": _mirrored(seat),
        "trump": _NUMBERS[CONTRACTS[contract]] if contract >= 0 else -1,
        "forehand": 0 if pushed else 1 if contract >= 0 else -1,
        "tricks": told,
        "player": [{"hand": hand if each == _mirrored(seat) else []} for each in range(4)],
    } | ({"tss": 1} if pushed else {})


class _Cards(msgspec.Struct):
    cards: list[str] = []
    hand: list[str] = []


class _Observation(msgspec.Struct):
    dealer: Annotated[int, msgspec.Meta(ge=0, le=3)]
    player: Annotated[list[_Cards], msgspec.Meta(min_length=4, max_length=4)]
    trump: Annotated[int, msgspec.Meta(ge=-1, le=5)] | None = -1
    forehand: int | bool | None = None
    tss: int | bool | None = None
    tricks: list[_Cards] = []


def _cards(names: list[str]) -> list[int]:
    if unknown := [name for name in names if tidy(name) not in CARDS]:
        raise RecordError(f"{unknown[0]!r} is no card")
    return [CARDS[tidy(name)] for name in names]


def view_of(fields: object) -> View:
    """Return the view of an observation's seat on turn, or raise a RecordError if it can't be."""
    seen = convert(fields, _Observation, "a jass-kit observation")
    plays = _cards([name for trick in seen.tricks for name in trick.cards])
    moves = [PUSH] * bool(seen.forehand == 0 or seen.tss)
    if seen.trump is not None and seen.trump >= 0:
        moves += [MOVE_NAMES.index(TRUMPS[seen.trump]), *plays]
    elif plays:
        raise RecordError("cards have been played, but there is no 'trump'")
    if len(plays) > 35:
        raise RecordError("the hand is over")
    # Without melds, the play of the cards needs no hands: only who played what.
    first = np.array([(1 - seen.dealer) % 4])
    state = GAME.start(np.arange(36)[None], first, np.zeros((1, 2), int))
    for move in moves:
        before, state = state, GAME.step(state, np.array([move]))
        if move < FIRST_CALL and tricks.UNDERTRUMPS[before.situation[0]] >> move & 1:
            state = replace(state, lacks=before.lacks)  # they allow some that prove nothing
    hand = _cards(seen.player[_mirrored(state.turn[0])].hand)
    if len({*hand, *plays}) != len(hand) + len(plays) or len(hand) != 9 - len(plays) // 4:
        raise RecordError(f"seat {_mirrored(state.turn[0])} is on turn, and its hand doesn't fit")
    hands = (np.arange(4) == state.turn[:, None]) * BIT[hand].sum()
    return GAME.view(replace(state, hands=hands), state.turn)


def answer(move: int) -> dict[str, int | str]:
    """Return one of our moves as their bots give it."""
    name = MOVE_NAMES[move]
    return {"card": name} if move < FIRST_CALL else {"trump": _NUMBERS[name]}
