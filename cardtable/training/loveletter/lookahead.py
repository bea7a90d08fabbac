"""Love Letter's stage `lookahead`: NFSP whose Q network learns from a value network.

In NFSP (see `training/nfsp.py`) a Q network learns a best response, and a policy learns the average
of those. One round's result says little about one move. The value network sees the cards that are
held, so it can compare several moves of one decision, and the luck of the pile stays out.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
import torch
from torch import Tensor

from cardtable.engine.batch import Array, Rng, seats_from
from cardtable.games.loveletter.computer.dominated_moves import undominated
from cardtable.games.loveletter.computer.leaf_values import (
    EQUITY,
    WINS,
    leaf_values,
    value_features,
)
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.state import State
from cardtable.training import nfsp
from cardtable.training.buffers import ReplayBuffer, Samples
from cardtable.training.learner import Learner
from cardtable.training.logits import centred_squared_error, masked
from cardtable.training.stage import Count, Measurements, Share

_VALUE_PER_LOGIT = 0.025
"""The Q network starts as a copy of the policy. One unit of its output has this value."""
_TRIAL_TEMPERATURE = 2.5
"""The moves to try are drawn at this temperature, in units of the Q network's output."""
_POSITIONS = 60_000


@dataclass(frozen=True)
class Settings(nfsp.Settings):
    """The `warm_up` trains the value network alone, and `td_lambda` is that network's."""

    tried: Count = 4
    """So many moves of each decision are valued."""
    value_lr: Share = 3e-3


class Lookahead(nfsp.Nfsp):
    """`values` learns by TD(λ) how rounds end, and `q` what it says after each move."""

    settings: Settings

    def __init__(
        self,
        policy: Learner,
        q: Learner,
        values: Learner,
        envs: Sequence[nfsp.Environment],
        settings: Settings,
    ) -> None:
        super().__init__(policy, q, envs, settings)
        self.values = values
        self.positions: dict[int, ReplayBuffer] = defaultdict(lambda: ReplayBuffer(_POSITIONS))
        """The value network's samples are kept apart for each number of players."""

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        if not done:
            self.q.network.load_state_dict(self.policy.network.state_dict())
        self.warmed_up = done >= s.warm_up
        yield from super()._iteration(done, rng)
        seen = sum(each.seen for each in self.positions.values())
        for _ in range(self.steps):
            batches = [
                each.sample(1 + s.minibatch * each.seen // seen, rng)
                for each in self.positions.values()
            ]
            loss = torch.cat([self._value_errors(batch) for batch in batches]).mean()
            self.values.learn(loss, s.value_lr * self.linear_decay(done, s.final_lr_share))
            yield "value loss", loss.item()

    def _leaf_values(self, game: LoveLetter, state: State) -> tuple[Array, Tensor]:
        """Return values as [row, seat, WINS or EQUITY], and the unfinished rows' features."""
        inputs = self.device.inputs(value_features(game, state.take(~state.finished)))
        return leaf_values(game, state, self.device.infer(self.values.network, inputs)), inputs

    def _look_ahead(
        self, game: LoveLetter, state: State, observed: Samples, q: Array, rng: Rng
    ) -> None:
        """Try some moves of each decision, and store their values as the Q network's targets."""
        # The Gumbel top-k trick draws moves from the softmax without replacement.
        noisy_q = q / _TRIAL_TEMPERATURE + rng.gumbel(size=q.shape).astype(np.float32)
        moves = np.argpartition(-noisy_q, self.settings.tried)[:, : self.settings.tried]
        tried = np.take_along_axis(observed["legal"].cpu().numpy(), moves, 1)
        rows, value = tried.nonzero()[0], np.zeros(tried.shape, np.float32)
        after, _ = self._leaf_values(game, game.step(state.take(rows), moves[tried]))
        value[tried] = after[np.arange(len(rows)), state.turn[rows], EQUITY]
        targets = self.device.tensors(moves=moves, tried=tried, value=value)
        self.replay.add(targets | {"inputs": observed["inputs"]}, rng)

    @torch.no_grad()
    def _play(self, env: nfsp.Environment, epsilon: float, rng: Rng) -> tuple[int, float]:
        game, s, device = cast(LoveLetter, env.game), self.settings, self.device
        responds = rng.random((s.batch, game.players)) < s.anticipatory
        state, playing = env.deal(s.batch, rng), np.arange(s.batch)
        steps, decisions = [], 0
        while len(playing):
            view = game.view(state, state.turn)
            view = replace(view, legal=undominated(view))
            moves = view.legal.argmax(1)
            if (choice := view.legal.sum(1) > 1).any():
                view, decisions = view.take(choice), decisions + int(choice.sum())
                inputs, legal = device.inputs(env.encode(view)), device.tensor(view.legal)
                q = masked(device.forward(self.target, inputs)[0], legal)
                responding = responds[playing[choice], view.seat]
                moves[choice] = self._choose(inputs, legal, q.argmax(1), responding, epsilon, rng)
                if self.warmed_up:
                    observed = {"inputs": inputs, "legal": legal}
                    self._look_ahead(game, state.take(choice), observed, q.cpu().numpy(), rng)
            state = game.step(state, moves)
            going_on = ~state.finished
            steps.append((playing, going_on, state.turn[going_on], *self._leaf_values(game, state)))
            playing, state = playing[going_on], state.take(going_on)

        returns, results = np.zeros((2, s.batch, game.players, 2), np.float32)
        for playing, going_on, turn, expected, inputs in reversed(steps):
            at = playing[going_on, None], seats_from(turn, game.players)
            samples = {"inputs": inputs, "return": device.tensor(returns[at])}
            self.positions[game.players].add(samples, rng)
            weight = s.td_lambda * going_on[:, None, None]
            returns[playing] = expected + weight * (returns[playing] - expected)
            results[playing[~going_on]] = expected[~going_on]
        self.steps = 1 + sum(len(turn) for _, _, turn, *_ in steps) // s.minibatch
        return decisions, float(results[responds, EQUITY].mean()) if responds.any() else 0.0

    def _q_loss(self, batch: Samples) -> Tensor:
        q = self.device.forward(self.q.network, batch["inputs"])[0].gather(1, batch["moves"])
        return centred_squared_error(_VALUE_PER_LOGIT * q - batch["value"], batch["tried"]).mean()

    def _value_errors(self, batch: Samples) -> Tensor:
        """Return the value network's squared errors, summed over the seats, as [row]."""
        answers, wanted = self.device.forward(self.values.network, batch["inputs"]), batch["return"]
        wins = (answers[..., WINS].sigmoid() - wanted[..., WINS]) * batch["inputs"][..., 0]
        return (wins.square() + (answers[..., EQUITY] - wanted[..., EQUITY]).square()).sum(1)
