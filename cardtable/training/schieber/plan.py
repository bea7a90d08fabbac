"""The presets and stages of `cardtable train jass`, which trains JassFormer to play Schieber."""

from dataclasses import replace
from typing import Any

from torch import nn

from cardtable.games.jass.partnership.network import ROLLOUT_POLICY, VALUES
from cardtable.training.plans import Plan, Preset, RunContext
from cardtable.training.schieber import distillation, drills, growth, imitation, lookahead, ppo
from cardtable.training.schieber.critic import Critic
from cardtable.training.schieber.network import JassFormer, PublishedJassFormer
from cardtable.training.schieber.rollout_networks import RolloutPolicy, ValueNetwork
from cardtable.training.stage import Stage

_ANCHOR = drills.Settings(
    hands=12_288, random_hands=1_000, bonus=0, habit=0, own=0.33, script=1.3, lr=1e-3
)
# With a weaker pull towards the human prior than this, self-play invents private signals.
_ANCHORED_PPO = ppo.Settings(hands=0, scripted=0.2, script_shaping=0.7, convention_shaping=1.5)
_CONVENTIONS = drills.Settings(hands=8_192, random_hands=6_000, habit=2.0, script=2.0, lr=3e-4)
_DEFAULT = {
    "imitation": imitation.Settings(hands=1_500),
    "anchor": replace(_ANCHOR, hands=6_144, lr=3e-3),
    "ppo": replace(
        _ANCHORED_PPO, hands=560_000, warm_up=8_192, final_lr_share=0.1, final_entropy_coef=0.022
    ),
    "league": replace(
        _ANCHORED_PPO,
        hands=80_000,
        lr=4e-4,
        critic_lr=4e-4,
        entropy_coef=0.022,
        final_entropy_coef=0.022,
        league=0.3,
    ),
    "drills": _CONVENTIONS,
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
_PUBLISHED = {
    "imitation": imitation.Settings(80_000, teacher=200, epochs=15, lr=3e-4, memory=2_130_000),
    "ppo": _PUBLISHED_PPO,
    "league": replace(_PUBLISHED_PPO, warm_up=0, lr=1.5e-5, league=1.0),
}
_DISTIL = {
    "small": distillation.Settings(48_000, width=64, layers=4, lr=5e-3, final_lr_share=0.3),
    "medium": distillation.Settings(8_000, width=128, layers=4, lr=8e-4, final_lr_share=0.1),
    "full": distillation.Settings(1_000, minibatch=256, lr=5e-5),
}
_RETRAIN = {
    "anchor": _ANCHOR,
    "ppo": replace(
        _ANCHORED_PPO,
        hands=900_000,
        warm_up=40_960,
        batch=2_048,
        minibatches=12,
        lr=1.8e-3,
        critic_lr=3e-3,
        final_lr_share=0.03,
        entropy_coef=0.04,
        final_entropy_coef=0.022,
    ),
    "drills": _CONVENTIONS,
}
_REFINE = {
    "playouts": lookahead.Settings(
        hands=61_440,
        batch=512,
        minibatches=16,
        routine_share=1,
        playout_lr=5e-3,
        value_lr=4e-3,
        final_lr_share=0.3,
        td_lambda=0.75,
    ),
    "values": lookahead.Settings(
        hands=75_776,
        batch=2_048,
        minibatches=10,
        value_lr=3e-3,
        final_lr_share=0.78,
        td_lambda=0.75,
    ),
    "lookahead": lookahead.Settings(hands=540_000, lr=1e-3, playout_lr=1.5e-3, value_lr=2.5e-3),
    "drills": drills.Settings(
        hands=6_144, random_hands=12_000, bonus=8, habit=0, script=0.3, breach=0.6, lr=2e-4
    ),
}
# Going on from a file, the critic is rebuilt first, and the policy is moved gently.
_CONTINUING: dict[str, dict[str, Any]] = {
    "imitation": {"hands": 0},
    "anchor": {"hands": 0},
    "ppo": {"warm_up": 40_000, "lr": 5e-4, "entropy_coef": 0.02},
}
PRESETS = {
    "default": Preset(JassFormer, muon=True, stages=_DEFAULT, continuing=_CONTINUING),
    "published": Preset(PublishedJassFormer, muon=False, stages=_PUBLISHED, continuing=_CONTINUING),
    "distil": Preset(PublishedJassFormer, muon=True, stages=_DISTIL),
    "retrain": Preset(JassFormer, muon=True, stages=_RETRAIN),
    "refine": Preset(JassFormer, muon=True, stages=_REFINE),
}


def plan(context: RunContext) -> Plan:
    """Plan one policy through all stages, with PPO's critic and the two networks of search."""
    context.refuse_against()
    if context.config.preset == "distil":
        return distillation.plan(context)
    network = context.network
    if isinstance(network, JassFormer) and (wanted := context.settings.get("lookahead")):
        network = growth.grown(network, wanted.width, wanted.layers)
    policy, critic = context.learner(network), context.learner(Critic())
    learners = {"policy": policy, "critic": critic}
    search_networks: dict[str, nn.Module] = {}
    if any(isinstance(each, lookahead.Settings) for each in context.settings.values()):
        for name, kind in {ROLLOUT_POLICY: RolloutPolicy, VALUES: ValueNetwork}.items():
            search_networks[name] = context.search_network(name, kind)
            learners[name] = context.learner(search_networks[name])

    def stage(settings: Any) -> Stage:
        if isinstance(settings, imitation.Settings):
            return imitation.Imitation(policy, settings)
        if isinstance(settings, drills.Settings):
            return drills.Drills(policy, settings)
        if isinstance(settings, lookahead.Settings):
            return lookahead.Lookahead(policy, learners[ROLLOUT_POLICY], learners[VALUES], settings)
        return ppo.Ppo(policy, critic, settings)

    stages = {name: stage(each) for name, each in context.settings.items()}
    known_rules = network.known_rules if isinstance(network, PublishedJassFormer) else {}
    # A browser downloads the refined network before the first card, and rounding costs no points.
    int8 = context.config.preset == "refine"
    return Plan(learners, stages, network, "best", search_networks, known_rules, int8)
