"""Rounds of Love Letter that a frozen policy plays, for the stages that learn about its play."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import Array, Rng, pick
from cardtable.games.loveletter.computer.dominated_moves import undominated
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.state import State
from cardtable.training.device import Device
from cardtable.training.logits import sample_moves
from cardtable.training.loveletter.network import SHARPNESS
from cardtable.training.loveletter.styles import ScriptedSeats
from cardtable.training.nfsp import Environment


class Transition(NamedTuple):
    """Holds one move in each of a batch's unfinished `rounds`, and the movers' `features`."""

    rounds: Array
    before: State
    features: Tensor
    after: State


@torch.no_grad()
def self_play(
    policy: nn.Module,
    device: Device,
    env: Environment,
    count: int,
    rng: Rng,
    scripted: float,
    epsilon: float = 0.0,
) -> Iterator[Transition]:
    """Play so many rounds, in which a share of the seats is `scripted`, and of the moves random."""
    game, state = cast(LoveLetter, env.game), env.deal(count, rng)
    seats, rounds = ScriptedSeats(game, count, scripted, rng), np.arange(count)
    while len(rounds):
        view = game.view(state, state.turn)
        view = replace(view, legal=undominated(view))
        features = device.inputs(env.encode(view))
        log_policy = device.log_policy(policy, features, device.tensor(view.legal))
        moves = sample_moves((SHARPNESS * log_policy).log_softmax(1), rng)
        if epsilon:
            moves = np.where(rng.random(len(view)) < epsilon, pick(view.legal, rng), moves)
        after = game.step(state, seats.moves(view, rounds, moves, rng))
        yield Transition(rounds, state, features, after)
        rounds, state = rounds[~after.finished], after.take(~after.finished)
