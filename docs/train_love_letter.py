"""Trains a Love Letter player by self-play: python train_love_letter.py [FILE.onnx] [UPDATES]

The method is PPO. Nothing but `cardtable.api`, NumPy and PyTorch is used.
"""

import sys

import numpy as np
import torch
from torch import nn

from cardtable import api

PLAYERS, ROUNDS, HIDDEN, MINIBATCHES = 4, 1024, 128, 4
CLIP, ENTROPY, LEARNING_RATE = 0.2, 0.02, 2e-3


def make_network(inputs: int, outputs: int) -> nn.Module:
    layers = nn.Linear(inputs, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, HIDDEN), nn.ReLU()
    return nn.Sequential(*layers, nn.Linear(HIDDEN, outputs))


def distribution(policy: nn.Module, observations, masks) -> torch.distributions.Categorical:
    logits = policy(observations).masked_fill(~masks, -1e9)
    return torch.distributions.Categorical(logits=logits, validate_args=False)


@torch.no_grad()
def play(tables, policy: nn.Module) -> list[torch.Tensor]:
    """Play one round at every table. Return each decision, with its seat's share of the win."""
    step, decisions, rewards = tables.reset(), [], np.zeros((ROUNDS, PLAYERS), np.float32)
    while not step.done:
        rows = np.flatnonzero(step.seats >= 0)
        observations, masks = (torch.from_numpy(a[rows]) for a in (step.observations, step.masks))
        chances = distribution(policy, observations, masks)
        chosen = chances.sample()
        who = torch.from_numpy(rows), torch.from_numpy(step.seats[rows])
        decisions.append((observations, masks, chosen, chances.log_prob(chosen), *who))
        actions = np.zeros(ROUNDS, int)
        actions[rows] = chosen
        step = tables.step(actions)
        rewards += step.rewards
    *columns, rows, seats = map(torch.cat, zip(*decisions, strict=True))
    return [*columns, torch.from_numpy(rewards)[rows, seats]]


def learn(policy: nn.Module, critic: nn.Module, optimiser, decisions: list[torch.Tensor]) -> None:
    for part in torch.randperm(len(decisions[0])).chunk(MINIBATCHES):
        observations, masks, actions, old_log_chances, returns = (d[part] for d in decisions)
        chances = distribution(policy, observations, masks)
        errors = returns - critic(observations).squeeze(1)
        advantages = errors.detach() / errors.detach().std()
        ratios = (chances.log_prob(actions) - old_log_chances).exp()
        gain = torch.min(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
        loss = errors.square() - gain - ENTROPY * chances.entropy()
        optimiser.zero_grad()
        loss.mean().backward()
        optimiser.step()


def main(path: str = "mine.onnx", updates: str = "400") -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)
    tables = api.batch("loveletter", "classic", size=ROUNDS, players=PLAYERS, seed=1)
    policy = make_network(tables.observation_size, tables.action_count)
    critic = make_network(tables.observation_size, 1)
    optimiser = torch.optim.Adam([*policy.parameters(), *critic.parameters()], LEARNING_RATE)
    for update in range(1, int(updates) + 1):
        learn(policy, critic, optimiser, play(tables, policy))
        if update % 50 == 0:
            print(f"{update * ROUNDS:,} rounds", flush=True)

    example = torch.zeros(2, tables.observation_size)
    any_batch = ({0: torch.export.Dim("batch")},)
    torch.onnx.export(
        policy.eval(),
        (example,),
        path,
        dynamic_shapes=any_batch,
        external_data=False,
        verbose=False,
    )
    print(f"Now try: cardtable arena loveletter {path} easy")


if __name__ == "__main__":
    main(*sys.argv[1:])
