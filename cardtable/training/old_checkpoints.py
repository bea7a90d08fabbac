"""Converts a checkpoint from before 0.3.0, which has no format number, to today's names.

A checkpoint holds a run's `recipe` (its options, and each stage's settings), the state of its
`learners` (networks with their optimisers), and the state of its `stages`. Only keys differ,
and two presets, whose runs go on with the settings that they began with.
"""

from typing import Any

_SETTINGS = {
    "rate": "lr",
    "critic_rate": "critic_lr",
    "q_rate": "q_lr",
    "policy_rate": "policy_lr",
    "final_rate": "final_lr_share",
    "entropy": "entropy_coef",
    "final_entropy": "final_entropy_coef",
    "routine": "min_sample_chance",
    "clip": "clip_coef",
    "max_divergence": "target_kl",
    "belief": "belief_coef",
    "usual": "script_shaping",
    "expected": "convention_shaping",
    "q_reuse": "q_replay_ratio",
    "policy_reuse": "policy_replay_ratio",
    "best_response": "anticipatory",
    "explore": "epsilon",
    "final_explore": "final_epsilon",
    "explore_rounds": "epsilon_rounds",
    "courtesy": "convention_cost",
}
_STAGE_STATE = {"judge": "target", "founder": "initial"}
_LIGHT_SHAPING = {"scripted": 0.06, "script_shaping": 0.4, "convention_shaping": 3.0}
_EARLIER_DEFAULTS: dict[tuple[str, str], dict[str, dict[str, float]]] = {
    ("jass", "default"): {
        "anchor": {"hands": 0},
        "ppo": {"hands": 680_000, "warm_up": 4_096, "final_entropy_coef": 0.018, **_LIGHT_SHAPING},
        "league": {
            "hands": 160_000,
            "entropy_coef": 0.018,
            "final_entropy_coef": 0.01,
            **_LIGHT_SHAPING,
        },
        "drills": {"random_hands": 16_000, "habit": 5.0, "script": 0.0, "lr": 2e-4},
    },
    ("loveletter", "refine"): {
        "lookahead": {
            "rounds": 1_200_000,
            "warm_up": 120_000,
            "minibatch": 1_536,
            "policy_replay_ratio": 0.6,
            "q_lr": 1.5e-3,
            "policy_lr": 1e-3,
            "value_lr": 3e-3,
            "anticipatory": 0.4,
            "epsilon": 0.08,
            "final_epsilon": 0.04,
            "reservoir": 600_000,
            "seat_width": 0,
        },
        "beliefs": {"rounds": 300_000, "lr": 3e-3},
        **{later: {"rounds": 0} for later in ("average", "balance", "values")},
    },
}


def _renamed(values: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    return {names.get(key, key): value for key, value in values.items()}


def convert(saved: dict[str, Any]) -> dict[str, Any]:
    """Return the checkpoint under today's names."""
    recipe, stages = dict(saved["recipe"]), {}
    for name, state in saved["stages"].items():
        # "trace" was the λ of every method, and only PPO has a clipping range.
        trace = "gae_lambda" if "clip" in recipe[name] else "td_lambda"
        recipe[name] = _renamed(recipe[name], _SETTINGS | {"trace": trace})
        stages[name] = _renamed(state, _STAGE_STATE)
    learners = _renamed(saved["learners"], {"judge": "critic" if recipe["game"] == "jass" else "q"})
    defaults = _EARLIER_DEFAULTS.get((recipe["game"], recipe["preset"]), {})
    return saved | {"recipe": recipe, "learners": learners, "stages": stages, "defaults": defaults}
