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
    """A network, whether Muon optimises it, and each stage's settings in their order."""

    network: type[nn.Module]
    muon: bool
    stages: dict[str, Any]


_JASS = {
    "imitation": imitation.Settings(hands=1_500),
    "ppo": ppo.Settings(hands=680_000, warm_up=4_096, final_lr_share=0.1, final_entropy_coef=0.018),
    "league": ppo.Settings(hands=160_000, lr=4e-4, critic_lr=4e-4, entropy_coef=0.018, league=0.3),
    "drills": drills.Settings(hands=8_192),
}
# A published batch is 16,384 decisions, which is about 600 hands.
_PUBLISHED_PPO = ppo.Settings(
    hands=380_000,
    warm_up=7_200,
    batch=600,
    epochs=4,
    minibatches=8,
    lr=3e-5,
    critic_lr=1e-4,
    entropy_coef=0.01,
    gae_lambda=0.95,
    target_kl=0.01,
    belief_coef=0.0,
    min_sample_chance=1.0,
    scripted=0.0,
    careless=0.0,
    script_shaping=0.0,
    convention_shaping=0.0,
)
_PUBLISHED_JASS = {
    "imitation": imitation.Settings(80_000, teacher=200, epochs=15, lr=3e-4, memory=2_130_000),
    "ppo": _PUBLISHED_PPO,
    "league": replace(_PUBLISHED_PPO, warm_up=0, lr=1.5e-5, league=1.0),
}
_LOVE_LETTER = {
    "nfsp": nfsp.Settings(rounds=4_000_000),
    "beliefs": beliefs.Settings(rounds=150_000),
}
_PUBLISHED_NFSP = nfsp.Settings(
    rounds=1_000_000,
    minibatch=256,
    q_lr=1e-4,
    policy_lr=5e-5,
    final_lr_share=1.0,
    anticipatory=0.1,
    epsilon=1.0,
    final_epsilon=0.05,
    epsilon_rounds=150_000,
    td_lambda=0.0,
    replay=200_000,
    reservoir=200_000,
    recency=0.0,
)
PRESETS = {
    "jass": {
        "default": Preset(JassFormer, muon=True, stages=_JASS),
        "published": Preset(PublishedJassFormer, muon=False, stages=_PUBLISHED_JASS),
    },
    "loveletter": {
        "default": Preset(Court, muon=True, stages=_LOVE_LETTER),
        "published": Preset(PublishedNfsp, muon=False, stages={"nfsp": _PUBLISHED_NFSP}),
    },
}
# Going on from a file: what its trainer had beside the policy is rebuilt first, and gently.
CONTINUING: dict[str, dict[str, Any]] = {
    "imitation": {"hands": 0},
    "ppo": {"warm_up": 40_000, "lr": 5e-4, "entropy_coef": 0.02},
    "nfsp": {"warm_up": 300_000, "policy_lr": 5e-4},
}
STORED_NAMES = {
    "lr": "rate",
    "critic_lr": "critic_rate",
    "q_lr": "q_rate",
    "policy_lr": "policy_rate",
    "final_lr_share": "final_rate",
    "entropy_coef": "entropy",
    "final_entropy_coef": "final_entropy",
    "gae_lambda": "trace",
    "min_sample_chance": "routine",
    "clip_coef": "clip",
    "target_kl": "max_divergence",
    "belief_coef": "belief",
    "script_shaping": "usual",
    "convention_shaping": "expected",
    "q_replay_ratio": "q_reuse",
    "policy_replay_ratio": "policy_reuse",
    "anticipatory": "best_response",
    "epsilon": "explore",
    "final_epsilon": "final_explore",
    "epsilon_rounds": "explore_rounds",
    "td_lambda": "trace",
}
"""The older name of a setting: checkpoints store it, and `--set` takes it too."""
