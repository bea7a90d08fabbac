"""This module values the leaves of Love Letter's search, where rollouts stop, by a value network.

The network's input has one vector for each seat, from the one on turn. It reads the card that each
seat holds, so in play it is only ever shown sampled deals. It is shown neither the card just drawn
nor the order of the pile, so that their luck is averaged out. For each seat it answers with the
logit of winning the round (WINS), and with the change in its match equity (EQUITY).

Any change to the input needs a new VERSION.
"""

import numpy as np

from cardtable.engine.batch import NOBODY, Array, seats_from
from cardtable.games.loveletter.computer.match_equity import round_equity
from cardtable.games.loveletter.features import last_moves, one_hot
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import BIT, CARD, GUESS, IN_MASK, ONE_HOT
from cardtable.games.loveletter.rules.state import SLOTS, State

VERSION = "values-1"
WIDTH = 152
WINS, EQUITY = range(2)


def _table(game: LoveLetter, state: State) -> list[Array]:
    """Return the inputs that all seats share, each as [row] or [column, row]."""
    pile = (state.left - cards.card_counts(state.held)).T.astype(np.float32)
    returned = (state.returned_by != NOBODY) & (np.arange(SLOTS) >= state.pile_top[:, None] - 1)
    slot, any_returned = returned.argmax(1), returned.any(1)
    return [
        np.full(len(state), game.edition.discards_break_ties),
        state.to_return > 0,
        one_hot(state.alive.sum(1) - 2, 5),
        one_hot(state.pile_size, 10),
        state.pile_size / 10,
        pile / 2,
        3 * pile / np.maximum(pile.sum(0), 1),
        one_hot(state.pile[np.arange(len(state)), slot]) & any_returned,
        one_hot(slot - state.pile_top + 1, 4) & any_returned,
    ]


def _threats(state: State, seats: Array, held: Array, alive: Array) -> list[Array]:
    """Return what each seat knows of the others' cards, and they of its own, as [seat, row]."""
    players = state.players
    pairs = players**2 * np.arange(len(state)) + players * seats[:, None] + seats
    rivals = alive & alive[:, None] & ~np.eye(players, dtype=bool)[..., None]
    possible = state.possible.take(pairs)
    unseen = state.left - ONE_HOT[held]
    copies = IN_MASK[possible] * unseen[:, None]
    total = np.maximum(copies @ np.ones(10, np.float32), 1)
    right = np.take_along_axis(copies, held[None, ..., None].clip(0), 3)[..., 0] / total * rivals
    known = (right == 1) | (possible == BIT[held]) & rivals
    guessable, lower = right * (held != cards.GUARD), known & (held < held[:, None])
    before, after = np.triu(np.ones((players, players))), np.tril(np.ones((players, players)))
    return [
        *(each.max(axis) for each in (known, guessable, lower) for axis in (0, 1)),
        (guessable * before[..., None]).max(0),
        (guessable * after[..., None]).max(1),
        (guessable * (held == cards.GUARD)[:, None]).max(0),
        (state.watched.take(pairs) & rivals).any(0),
        (state.looked.take(pairs) & rivals).any(0),
        ((held > held[:, None]) & rivals).sum(1) / 2,
        ((held == held[:, None]) & rivals).any(1),
    ]


def value_features(game: LoveLetter, state: State) -> Array:
    """Return the value network's input, as [row, seat, WIDTH]."""
    seats = seats_from(state.turn, state.players).T.copy()
    at = state.players * np.arange(len(state)) + seats
    alive, held = state.alive.take(at), state.held.take(at)
    discarded = state.discarded.reshape(-1, 10).take(at, 0)
    discard_sum = discarded @ np.array(game.edition.values, np.float32) * alive
    last, before = last_moves(state, seats)
    waits = alive.cumsum(0, dtype=np.int8) - 1
    in_round = waits[-1] + 1
    turns_left = (state.pile_size.astype(np.int8) + in_round - waits) // np.maximum(in_round, 1)
    of_seat = [
        alive,
        state.protected.take(at),
        one_hot(held),
        held / 5,
        held == held.max(0),
        discard_sum / 10,
        discard_sum == discard_sum.max(0),
        discarded[..., cards.SPY] > 0,
        np.moveaxis(IN_MASK[state.suspected.take(at)] & (state.left > 0), 2, 0),
        *(one_hot(each) for each in (CARD[last], GUESS[last], CARD[before])),
        one_hot(waits, 6),
        one_hot(turns_left, 4),
        one_hot(np.where(alive, (waits - state.pile_size) % in_round, NOBODY), 6),
        *_threats(state, seats, held, alive),
    ]
    own = np.concatenate([p if p.ndim == 3 else p[None] for p in of_seat], dtype=np.float32) * alive
    missing = one_hot(game.target - state.totals.take(at) - 1, 4)
    table = np.vstack(_table(game, state), dtype=np.float32)[:, None].repeat(state.players, 1)
    out = np.zeros((len(state), state.players, WIDTH), np.float32)
    parts = np.concatenate([own, missing, table], dtype=np.float32).T
    out[..., : parts.shape[2]] = parts
    return out


def leaf_values(game: LoveLetter, state: State, outputs: Array) -> Array:
    """Return each seat's chance to win the round and its equity, as [row, seat, WINS or EQUITY].

    `outputs` are the network's, for the unfinished rows. A finished row gets its real result.
    """
    out, over = np.empty((len(state), state.players, 2), np.float32), state.finished
    rows = np.flatnonzero(~over)
    at = rows[:, None], seats_from(state.turn[rows], state.players)
    out[*at, WINS] = (1 + np.tanh(outputs[..., WINS] / 2)) / 2 * state.alive[at]
    out[*at, EQUITY] = outputs[..., EQUITY]
    if over.any():
        out[over, :, WINS] = state.winners[over]
        out[over, :, EQUITY] = round_equity(game.target - state.totals[over], state.score[over])
    return out
