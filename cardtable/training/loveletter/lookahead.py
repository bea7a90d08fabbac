"""Love Letter's stage `lookahead`: NFSP whose Q network learns from a value network.

In NFSP (see `training/nfsp.py`) a Q network learns a best response, and a policy learns the average
of those. One round's result says little about one move. The value network sees the cards that are
held, so it can compare several moves of one decision, and the luck of the pile stays out. The
responses are smooth: each is the softmax of the Q values, as in stochastic fictitious play
(Fudenberg and Kreps, 1993), so that moves of nearly equal value are mixed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from cardtable.engine.batch import Array, Rng, pick
from cardtable.games.loveletter.computer.dominated_moves import undominated
from cardtable.games.loveletter.computer.leaf_values import EQUITY
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.cards import NO_CARD
from cardtable.games.loveletter.rules.state import State
from cardtable.training import nfsp
from cardtable.training.buffers import Samples
from cardtable.training.learner import Learner
from cardtable.training.logits import centred_squared_error, masked, sample_moves
from cardtable.training.loveletter.environments import rivals_cards
from cardtable.training.loveletter.network import SHARPNESS, VALUE_PER_LOGIT
from cardtable.training.loveletter.styles import ScriptedSeats
from cardtable.training.loveletter.values import TemporalDifference
from cardtable.training.stage import Count, Measurements, Share, Work

_VALUE_NOISE = 0.1
"""This is about a Q target's standard deviation. It weighs the Q loss against the beliefs' loss."""
_TRIAL_TEMPERATURE = 12.0
"""The moves to try are drawn at this temperature, in units of the Q network's output."""


@dataclass(frozen=True)
class Settings(nfsp.Settings):
    """`td_lambda` is the value network's.

    The Q network starts as a copy of the policy. After the `warm_up`, which leaves the policy
    alone, the policy goes on from the Q network.
    """

    tried: Count = 4
    """So many moves of each decision are valued."""
    value_lr: Share = 3e-3
    scripted: Share = 0.12
    """This share of the seats counts cards by a script instead."""
    seat_width: Work = 0
    """A network that reads each rival with fewer units is widened to so many, with a card head."""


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
        self.values = TemporalDifference(values, settings.td_lambda, settings.minibatch)
        self.rebuilding = False

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        if s.warm_up <= done < s.warm_up + s.batch:
            self.policy.network.load_state_dict(self.q.network.state_dict())
        self.warmed_up = done >= s.warm_up
        yield from super()._iteration(done, rng)
        yield from self.values.learn(s.value_lr * self.linear_decay(done, s.final_lr_share), rng)

    def _look_ahead(
        self, game: LoveLetter, state: State, observed: Samples, q: Array, rng: Rng
    ) -> None:
        """Try some moves of each decision, and store their values as the Q network's targets."""
        # The Gumbel top-k trick draws moves from the softmax without replacement.
        noisy_q = q / _TRIAL_TEMPERATURE + rng.gumbel(size=q.shape).astype(np.float32)
        moves = np.argpartition(-noisy_q, self.settings.tried)[:, : self.settings.tried]
        tried = np.take_along_axis(observed["legal"].cpu().numpy(), moves, 1)
        rows, value = tried.nonzero()[0], np.zeros(tried.shape, np.float32)
        after, _ = self.values.evaluate(game, game.step(state.take(rows), moves[tried]))
        value[tried] = after[np.arange(len(rows)), state.turn[rows], EQUITY]
        targets = self.device.tensors(moves=moves, tried=tried, value=value)
        held = self.device.tensor(rivals_cards(state))
        self.replay.add(targets | {"inputs": observed["inputs"], "held": held}, rng)

    def _respond(self, observed: Samples, q: Tensor, responds: Array, rng: Rng) -> Array:
        """Sample the response where `responds`, else the policy, and fill the reservoir."""
        if self.warmed_up:
            self.reservoir.add(observed | {"response": q.softmax(1).half()}, rng)
        logits, rows = q.clone(), self.device.tensor(~responds)
        if rows.any():
            inputs, legal = observed["inputs"][rows], observed["legal"][rows]
            logits[rows] = self.device.log_policy(self.policy.network, inputs, legal)
        return sample_moves((SHARPNESS * logits).log_softmax(1), rng)

    @torch.no_grad()
    def _play(self, env: nfsp.Environment, epsilon: float, rng: Rng) -> tuple[int, float]:
        game, s, device = cast(LoveLetter, env.game), self.settings, self.device
        responds = rng.random((s.batch, game.players)) < s.anticipatory
        state, playing = env.deal(s.batch, rng), np.arange(s.batch)
        scripted = ScriptedSeats(game, s.batch, s.scripted, rng)
        steps, decisions = [], 0
        while len(playing):
            view = game.view(state, state.turn)
            view = replace(view, legal=undominated(view))
            moves = view.legal.argmax(1)
            if (choice := view.legal.sum(1) > 1).any():
                view, decisions = view.take(choice), decisions + int(choice.sum())
                inputs, legal = device.inputs(env.encode(view)), device.tensor(view.legal)
                observed = {"inputs": inputs, "legal": legal}
                q = masked(device.forward(self.target, inputs)[0], legal)
                chosen = self._respond(observed, q, responds[playing[choice], view.seat], rng)
                chosen = np.where(rng.random(len(view)) < epsilon, pick(view.legal, rng), chosen)
                moves[choice] = scripted.moves(view, playing[choice], chosen, rng)
                self._look_ahead(game, state.take(choice), observed, q.cpu().numpy(), rng)
            state = game.step(state, moves)
            steps.append((playing, state))
            playing, state = playing[~state.finished], state.take(~state.finished)
        results = self.values.store(game, steps, rng)
        return decisions, float(results[responds, EQUITY].mean()) if responds.any() else 0.0

    def _q_loss(self, batch: Samples) -> Tensor:
        held = batch["held"]
        q, beliefs = self.device.forward(self.q.network, batch["inputs"], held)
        errors = (VALUE_PER_LOGIT * q.gather(1, batch["moves"]) - batch["value"]) / _VALUE_NOISE
        belief_loss = cross_entropy(beliefs.mT, held, ignore_index=NO_CARD, reduction="sum")
        return (centred_squared_error(errors, batch["tried"]).sum() / 2 + belief_loss) / len(q)

    def _policy_loss(self, batch: Samples) -> Tensor:
        logits, _ = self.device.forward(self.policy.network, batch["inputs"])
        return cross_entropy(masked(logits, batch["legal"]), batch["response"].float())
