"""NFSP whose Q network learns from a value network, for several moves of each decision at once.

One round's result says little about one move. The value network sees the cards that are held, so
it can compare moves on the same round, and the luck of the pile stays out.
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
from cardtable.games.loveletter.computer.leaf_values import WINS, WORTH, leaf_values, value_features
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.state import State
from cardtable.training import nfsp
from cardtable.training.bounds import Count, Share
from cardtable.training.buffers import ReplayBuffer, Samples
from cardtable.training.learner import Learner
from cardtable.training.machine import masked, spread
from cardtable.training.run import Measurements

_LOGIT_WORTH = 0.025
"""The Q network starts as a copy of the policy. This is the worth of one unit of its output."""
_REACH = 2.5
"""In those units: the temperature at which moves are drawn to be tried."""
_POSITIONS = 60_000


@dataclass(frozen=True)
class Settings(nfsp.Settings):
    """The `warm_up` trains the value network alone, and `td_lambda` is that network's."""

    tried: Count = 4
    """The moves of a decision that are valued."""
    value_lr: Share = 3e-3


class Lookahead(nfsp.Nfsp):
    """`values` learns by TD(λ) how rounds end, and `q` what it says after each move."""

    settings: Settings

    def __init__(
        self,
        policy: Learner,
        q: Learner,
        values: Learner,
        tables: Sequence[nfsp.Table],
        settings: Settings,
    ) -> None:
        super().__init__(policy, q, tables, settings)
        self.values = values
        self.positions: dict[int, ReplayBuffer] = defaultdict(lambda: ReplayBuffer(_POSITIONS))
        """By the number of players."""

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        if not done:
            self.q.network.load_state_dict(self.policy.network.state_dict())
        self.warm = done >= s.warm_up
        yield from super()._iteration(done, rng)
        seen = sum(each.seen for each in self.positions.values())
        for _ in range(self.steps):
            batches = [
                each.sample(1 + s.minibatch * each.seen // seen, rng)
                for each in self.positions.values()
            ]
            loss = torch.cat([self._value_errors(batch) for batch in batches]).mean()
            self.values.learn(loss, s.value_lr * (1 - done / self.total * (1 - s.final_lr_share)))
            yield "value loss", loss.item()

    def _leaf_values(self, game: LoveLetter, state: State) -> tuple[Array, Tensor]:
        """For all rows, and the value network's inputs for the unfinished ones."""
        inputs = self.machine.inputs(value_features(game, state.take(~state.finished)))
        return leaf_values(game, state, self.machine.ask(self.values.network, inputs)), inputs

    def _look_ahead(
        self, game: LoveLetter, state: State, seen: Samples, q: Array, rng: Rng
    ) -> None:
        lots = q / _REACH + rng.gumbel(size=q.shape).astype(np.float32)
        moves = np.argpartition(-lots, self.settings.tried)[:, : self.settings.tried]
        tried = np.take_along_axis(seen["legal"].cpu().numpy(), moves, 1)
        rows, worth = tried.nonzero()[0], np.zeros(tried.shape, np.float32)
        after, _ = self._leaf_values(game, game.step(state.take(rows), moves[tried]))
        worth[tried] = after[np.arange(len(rows)), state.turn[rows], WORTH]
        arrays = {"moves": moves, "tried": tried, "worth": worth}
        tensors = {name: self.machine.tensor(each) for name, each in arrays.items()}
        self.replay.add(tensors | {"inputs": seen["inputs"]}, rng)

    @torch.no_grad()
    def _play(self, table: nfsp.Table, epsilon: float, rng: Rng) -> tuple[int, float]:
        game, s, machine = cast(LoveLetter, table.game), self.settings, self.machine
        responds = rng.random((s.batch, game.players)) < s.anticipatory
        state, playing = table.deal(s.batch, rng), np.arange(s.batch)
        steps, decisions = [], 0
        while len(playing):
            view = game.view(state, state.turn)
            view = replace(view, legal=undominated(view))
            moves = view.legal.argmax(1)
            if (choice := view.legal.sum(1) > 1).any():
                view, decisions = view.take(choice), decisions + int(choice.sum())
                inputs, legal = machine.inputs(table.encode(view)), machine.tensor(view.legal)
                q = masked(machine.run(self.target, inputs)[0], legal)
                responding = responds[playing[choice], view.seat]
                moves[choice] = self._choose(inputs, legal, q.argmax(1), responding, epsilon, rng)
                if self.warm:
                    seen = {"inputs": inputs, "legal": legal}
                    self._look_ahead(game, state.take(choice), seen, q.cpu().numpy(), rng)
            state = game.step(state, moves)
            going_on = ~state.finished
            steps.append((playing, going_on, state.turn[going_on], *self._leaf_values(game, state)))
            playing, state = playing[going_on], state.take(going_on)

        returns, results = np.zeros((2, s.batch, game.players, 2), np.float32)
        for playing, going_on, turn, expected, inputs in reversed(steps):
            at = playing[going_on, None], seats_from(turn, game.players)
            samples = {"inputs": inputs, "return": machine.tensor(returns[at])}
            self.positions[game.players].add(samples, rng)
            trust = s.td_lambda * going_on[:, None, None]
            returns[playing] = expected + trust * (returns[playing] - expected)
            results[playing[~going_on]] = expected[~going_on]
        self.steps = 1 + sum(len(turn) for _, _, turn, *_ in steps) // s.minibatch
        return decisions, float(results[responds, WORTH].mean()) if responds.any() else 0.0

    def _q_loss(self, batch: Samples) -> Tensor:
        q = self.machine.run(self.q.network, batch["inputs"])[0].gather(1, batch["moves"])
        return spread(_LOGIT_WORTH * q - batch["worth"], batch["tried"]).mean()

    def _value_errors(self, batch: Samples) -> Tensor:
        answers, wanted = self.machine.run(self.values.network, batch["inputs"]), batch["return"]
        wins = (answers[..., WINS].sigmoid() - wanted[..., WINS]) * batch["inputs"][..., 0]
        return (wins.square() + (answers[..., WORTH] - wanted[..., WORTH]).square()).sum(1)
