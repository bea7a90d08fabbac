"""JassFormer's last lessons: saving a match, which sound play calls for too rarely to learn."""

import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from cardtable.engine.batch import Rng, pick
from cardtable.games.jass import conventions, play
from cardtable.games.jass.cards import FIRST_CALL
from cardtable.games.jass.state import State
from cardtable.games.jass.view import seat_view
from cardtable.training.jass.selfplay import belief_loss, belief_targets, encode
from cardtable.training.jass.tables import match_threats, varied_hands
from cardtable.training.learner import Learner
from cardtable.training.machine import masked


@dataclass(frozen=True)
class Settings:
    hands: int
    """Of ordinary play, in which the network is held to what it did before."""
    batch: int = 256
    random_hands: int = 16_000
    """Searched for chances to save a match, for each batch."""
    bonus: float = 12.0
    """Added to the logit of a card that saves it."""
    minibatches: int = 12
    rate: float = 2e-4


class Drills:
    unit = "hands"

    def __init__(self, policy: Learner, settings: Settings) -> None:
        self.policy, self.machine, self.settings = policy, policy.machine, settings
        self.total = settings.hands
        self.before = copy.deepcopy(policy.network)

    def advance(self, done: int, rng: Rng) -> tuple[int, dict[str, float]]:
        s = self.settings
        if not done:
            self.before.load_state_dict(self.policy.network.state_dict())
        parts = self._ordinary_play(rng)
        if len(threats := match_threats(s.random_hands, rng)):
            parts.append(self._lessons(threats))
        lessons = {name: torch.cat([part[name] for part in parts]) for name in parts[0]}
        order = self.machine.tensor(rng.permutation(len(lessons["legal"])))
        divergences = []
        for rows in order.tensor_split(s.minibatches):
            batch = {name: tensor[rows] for name, tensor in lessons.items()}
            logits, beliefs = self.machine.run(self.policy.network, batch["inputs"])
            change = batch["log_policy"] - masked(logits, batch["legal"]).log_softmax(1)
            divergence = (batch["log_policy"].exp() * change).sum(1).mean()
            self.policy.learn(
                divergence + belief_loss(beliefs, batch), s.rate * (1 - done / self.total)
            )
            divergences.append(divergence.item())
        return s.batch * self.machine.ranks, {"divergence": float(np.mean(divergences))}

    def _ordinary_play(self, rng: Rng) -> list[dict[str, Tensor]]:
        state, parts = varied_hands(self.settings.batch, rng), []
        while len(state := state.take(~state.finished)):
            legal = seat_view(state, state.turn).legal
            moves = legal.argmax(1)
            if (choice := legal.sum(1) > 1).any():
                parts.append(self._lessons(state.take(choice)))
                moves[choice] = pick(parts[-1]["log_policy"].exp().cpu().numpy(), rng)
            state = play.step(state, moves)
        return parts

    @torch.no_grad()
    def _lessons(self, state: State) -> dict[str, Tensor]:
        view, tensor = seat_view(state, state.turn), self.machine.tensor
        inputs = self.machine.inputs(encode(self.before, view))
        logits, beliefs = self.machine.run(self.before, inputs)
        logits[:, :FIRST_CALL] += self.settings.bonus * tensor(conventions.saves_match(view))
        legal, could_hold = tensor(view.legal), tensor(belief_targets(state, view)["could_hold"])
        return {
            "inputs": inputs,
            "legal": legal,
            "log_policy": masked(logits, legal).log_softmax(1),
            "could_hold": could_hold,
            "holds": masked(beliefs, could_hold).softmax(-1) * could_hold,
        }

    def state_dict(self) -> dict[str, Any]:
        return self.before.state_dict()

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        self.before.load_state_dict(saved)
