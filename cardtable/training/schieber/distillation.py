"""Knowledge distillation (Hinton et al., arXiv 1503.02531) into the published JassFormer.

These are the stages of the preset `distil`. The teacher is the bundled network, which plays the
rule set `chibre` with some random moves. The student, a transformer over 96 tokens, learns its
softened policy. Hints (FitNets; Romero et al., arXiv 1412.6550) speed that up: from each card in
the hand, a probe must tell what the teacher's input says of that card, and the teacher's logit.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, cast

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor, nn

from cardtable.engine.batch import Array, Rng, pick
from cardtable.engine.errors import SetupError
from cardtable.games.jass.cards import CARD_NAMES
from cardtable.games.jass.holdings import CARD_AT
from cardtable.games.jass.partnership import features, published
from cardtable.games.jass.partnership.features import Plane
from cardtable.games.jass.partnership.network import NETWORK
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.game import Schieber
from cardtable.players.network import Network, softmax
from cardtable.training.buffers import Samples, joined, minibatches, select, size
from cardtable.training.learner import Learner
from cardtable.training.logits import masked
from cardtable.training.plans import Plan, RunContext
from cardtable.training.schieber import growth
from cardtable.training.schieber.deals import chibre_hands
from cardtable.training.schieber.network import PublishedJassFormer
from cardtable.training.schieber.selfplay import belief_loss, holders, observe
from cardtable.training.stage import Count, Measurements, Positive, Share, Stage, Weight, Work

_CHOICES_A_HAND = 26
_SIZES = "width", "layers"
_PARTS = 4
"""A minibatch runs in so many parts, each of similar positions, so that their padding is alike."""
_CARD_PLANES = [Plane.BEATING, Plane.LEGAL, Plane.BOSS]
_FACT_COLUMNS = np.r_[features.ORDER_COLUMNS, features.PLANE_COLUMNS.stop : features.FIRST_WIDTH]
_HINTS = len(_CARD_PLANES) + len(_FACT_COLUMNS)


@dataclass(frozen=True)
class Settings:
    """`batch` counts the hands of each process, and `minibatch` counts decisions."""

    hands: Work
    width: Literal[32, 64, 128, 256] = 256
    layers: Annotated[int, Meta(ge=2, le=6)] = 6
    """These two give the student's size. Its heads and hidden width follow from `width`."""
    batch: Count = 250
    minibatch: Count = 128
    lr: Share = 3e-3
    warm_up: Work = 100
    """The learning rate rises over so many hands."""
    final_lr_share: Share = 0.0
    """After the warm-up, the learning rate falls linearly to this share of itself."""
    temperature: Positive = 2.5
    hint_coef: Weight = 10.0
    random_moves: Share = 0.06


class Student(nn.Module):
    """A student is the published JassFormer with a probe, which is never exported."""

    def __init__(self, network: PublishedJassFormer) -> None:
        super().__init__()
        self.network, width = network, network.shape["width"]
        self.probe = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 1 + _HINTS))

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return the network's outputs, and the probe's as [row, card in hand, logit and hints]."""
        tokens, padding = self.network.encode(inputs)
        return *self.network.decode(tokens, padding), self.probe(tokens[:, published.HAND]).float()

    @torch.no_grad()
    def initialise(self) -> None:
        """Start the cards of a suit or a rank alike, and so the places of a section or a trick."""
        network = self.network

        def vectors(*counts: int) -> Tensor:
            return torch.randn(*counts, network.shape["width"])

        suits = vectors(4, 1)
        cards = 0.65 * (suits + vectors(1, 9)).flatten(0, 1) + 0.3 * vectors(36)
        network.embed.weight[published.CARD :][:36] = cards
        network.embed.weight[published.CONTRACT + 1 :][:4] = 0.65 * (suits[:, 0] + vectors(1))
        network.move_head.weight[:36] = cards / network.shape["width"]
        places = network.places[0]
        places[published.HAND] = vectors(1) + 0.1 * vectors(9)
        places[published.HISTORY] = 0.6 * (vectors(1) + vectors(8, 1) + vectors(1, 5)).flatten(0, 1)
        places[published.BELIEFS] = 0.6 * (vectors(1) + vectors(3, 1) + vectors(1, 9)).flatten(0, 1)

    def grow_from(self, small: "Student") -> None:
        """Take over what a narrower and shallower student computes."""
        old, new = small.network, self.network
        for name in ("embed", "norm", "move_head", "belief_head"):
            growth.widen(old.get_submodule(name), new.get_submodule(name))
        growth.widen(small.probe, self.probe)
        new.places.data.copy_(old.places.tile(new.shape["width"] // old.shape["width"]))
        growth.deepen(list(old.layers), list(new.layers))


def _hints(view: View, cards: Array) -> Array:
    """Return what the teacher's input says of each card and its suit, as [row, card, hint]."""
    inputs, rows = features.features(view), np.arange(len(view))[:, None]
    places = CARD_AT[view.contract].argsort(1)[rows, cards] % 9
    planes = inputs[..., features.PLANE_COLUMNS].reshape(len(view), features.TOKENS, -1, 9)
    of_card = planes[rows, cards // 9, :, places][..., _CARD_PLANES]
    return np.concatenate([of_card, inputs[..., _FACT_COLUMNS][rows, cards // 9]], 2)


class Distillation(Stage):
    """This stage shows the student each decision once. It grows from `smaller`, if given."""

    def __init__(self, student: Learner, settings: Settings, smaller: Student | None) -> None:
        super().__init__(settings, student.device, per_rank=True)
        self.student, self.settings, self.smaller = student, settings, smaller
        self.game = Schieber("chibre", None, {})
        self.teacher = Network.bundled(NETWORK, self.game)

    def _iteration(self, done: int, rng: Rng) -> Measurements:
        s = self.settings
        if not done and self.smaller:
            cast(Student, self.student.network).grow_from(self.smaller)
        # Every rank must take as many steps, so go by the usual number of choices.
        steps = max(s.batch * _CHOICES_A_HAND // s.minibatch, 1)
        for step, batch in enumerate(minibatches(self._watch_teacher(rng), steps, rng)):
            hands = done + self.batch * (step + 0.5) / steps
            share = np.interp(hands, [0, s.warm_up, self.total], [0, 1, s.final_lr_share])
            by_position = batch["played_count"].argsort().cpu().numpy()
            parts = np.array_split(by_position, min(_PARTS, size(batch)))
            sums = torch.stack([self._losses(select(batch, part)) for part in parts]).sum(0)
            loss, divergence, agreement = sums / size(batch)
            self.student.learn(loss, s.lr * float(share))
            yield "KL divergence", divergence.item()
            yield "teacher's move", agreement.item()

    def _watch_teacher(self, rng: Rng) -> Samples:
        game, s = self.game, self.settings
        state, decisions = chibre_hands(s.batch, rng), []
        while len(state := state.take(~state.finished)):
            view = game.view(state, state.turn)
            moves = pick(view.legal, rng)
            if (choice := view.legal.sum(1) > 1).any():
                view = view.take(choice)
                logits = self.teacher.logits(view)
                at_random = rng.random(len(view)) < s.random_moves * (view.contract >= 0)
                moves[choice] = np.where(at_random, moves[choice], pick(softmax(logits), rng))
                seen = observe(self.student.network.get_submodule("network"), view, self.device)
                cards = (seen["inputs"][:, published.HAND].cpu().numpy() - published.CARD).clip(0)
                targets = self.device.tensors(
                    policy=softmax(logits / s.temperature),
                    cards=cards,
                    hints=_hints(view, cards),
                    holds=holders(state.hands[choice], view),
                    played_count=view.played_count - (view.contract < 0),
                )
                decisions.append(seen | targets)
            state = game.step(state, moves)
        return joined(decisions)

    def _losses(self, batch: Samples) -> Tensor:
        """Return three sums over the rows: the loss, the KL divergence, and the teacher's moves."""
        logits, beliefs, probed = self.device.forward(self.student.network, batch["inputs"])
        policy, log_policy = batch["policy"], masked(logits, batch["legal"]).log_softmax(1)
        divergence = nn.functional.kl_div(log_policy, policy, reduction="sum")
        held = batch["inputs"][:, published.HAND] != published.PAD
        playable = held & batch["legal"][:, : len(CARD_NAMES)].gather(1, batch["cards"])
        by_card = policy.gather(1, batch["cards"]) * playable
        card_loss = -(by_card * masked(probed[..., 0], playable).log_softmax(1)).sum()
        hint_loss = (probed[..., 1:] - batch["hints"])[held].square().mean()
        means = self.settings.hint_coef * hint_loss + 0.1 * belief_loss(beliefs, batch)
        agreement = (log_policy.argmax(1) == policy.argmax(1)).sum()
        return torch.stack([divergence + card_loss + size(batch) * means, divergence, agreement])


def plan(context: RunContext) -> Plan:
    """Give each stage a student that grows from the one before. The last is exported."""
    if not isinstance(context.network, PublishedJassFormer):
        raise SetupError("the preset distil goes on only from a published JassFormer")
    learners, stages = {}, dict[str, Stage]()
    smaller = Student(context.network) if context.config.start else None
    for name, s in context.settings.items():
        if smaller and any(smaller.network.shape[key] > vars(s)[key] for key in _SIZES):
            raise SetupError(f"{name} is smaller than the network before it; set {name}.hands=0")
        network = PublishedJassFormer(s.width, s.layers, s.width // 32, 4 * s.width, True)
        student = Student(network)
        student.initialise()
        learners[name] = context.learner(student)
        stages[name], smaller = Distillation(learners[name], s, smaller), student
    return Plan(learners, stages, network, "best", metadata=network.known_rules, int8=True)
