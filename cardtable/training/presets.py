"""The networks and settings that `cardtable train` starts from."""

from dataclasses import dataclass, replace
from typing import Any

from torch import nn

from cardtable.training import nfsp
from cardtable.training.jass import drills, imitation, ppo
from cardtable.training.jass.network import JassFormer, PublishedJassFormer
from cardtable.training.loveletter import beliefs
from cardtable.training.loveletter.network import Court, PublishedNfsp


@dataclass(frozen=True)
class Preset:
    network: type[nn.Module]
    muon: bool
    stages: dict[str, Any]


# A published batch is 16,384 decisions, which is about 600 hands.
_PUBLISHED_PPO = ppo.Settings(
    hands=380_000,
    warm_up=7_200,
    batch=600,
    epochs=4,
    minibatches=8,
    rate=3e-5,
    critic_rate=1e-4,
    entropy=0.01,
    trace=0.95,
    max_divergence=0.01,
    belief=0.0,
    routine=1.0,
    scripted=0.0,
    careless=0.0,
    usual=0.0,
    expected=0.0,
)
PRESETS = {
    "jass": {
        "default": Preset(
            JassFormer,
            muon=True,
            stages={
                "imitation": imitation.Settings(hands=1_500),
                "ppo": ppo.Settings(
                    hands=680_000, warm_up=4_096, final_rate=0.1, final_entropy=0.018
                ),
                "league": ppo.Settings(
                    hands=160_000, rate=4e-4, critic_rate=4e-4, entropy=0.018, league=0.3
                ),
                "drills": drills.Settings(hands=8_192),
            },
        ),
        "published": Preset(
            PublishedJassFormer,
            muon=False,
            stages={
                "imitation": imitation.Settings(
                    hands=80_000, teacher=200, epochs=15, rate=3e-4, memory=2_130_000
                ),
                "ppo": _PUBLISHED_PPO,
                "league": replace(_PUBLISHED_PPO, warm_up=0, rate=1.5e-5, league=1.0),
            },
        ),
    },
    "loveletter": {
        "default": Preset(
            Court,
            muon=True,
            stages={
                "nfsp": nfsp.Settings(rounds=4_000_000),
                "beliefs": beliefs.Settings(rounds=150_000),
            },
        ),
        "published": Preset(
            PublishedNfsp,
            muon=False,
            stages={
                "nfsp": nfsp.Settings(
                    rounds=1_000_000,
                    minibatch=256,
                    q_rate=1e-4,
                    policy_rate=5e-5,
                    final_rate=1.0,
                    best_response=0.1,
                    explore=1.0,
                    final_explore=0.05,
                    explore_rounds=150_000,
                    trace=0.0,
                    replay=200_000,
                    reservoir=200_000,
                    recency=0.0,
                )
            },
        ),
    },
}
# Going on from a file: what its trainer had beside the policy is rebuilt first, and gently.
CONTINUING: dict[str, dict[str, Any]] = {
    "imitation": {"hands": 0},
    "ppo": {"warm_up": 40_000, "rate": 5e-4, "entropy": 0.02},
    "nfsp": {"warm_up": 300_000, "policy_rate": 5e-4},
}
