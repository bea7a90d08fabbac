"""The preset and the stage of `cardtable train differenzler`."""

from typing import Any

from torch import nn

from cardtable.training.differenzler import qlearning
from cardtable.training.differenzler.network import Predictor
from cardtable.training.plans import Learn, Order, Plan, Preset, refuse_a_rival
from cardtable.training.run import Stage

_STAGES = {"qlearning": qlearning.Settings(hands=500_000)}
_CONTINUING: dict[str, dict[str, Any]] = {"qlearning": {"lr": 1e-3}}
PRESETS = {"default": Preset(Predictor, muon=True, stages=_STAGES, continuing=_CONTINUING)}


def plan(order: Order, network: nn.Module, settings: dict[str, Any], learn: Learn) -> Plan:
    """The Q network is also the player."""
    refuse_a_rival(order)
    learner = learn(network)
    stages: dict[str, Stage] = {"qlearning": qlearning.QLearning(learner, settings["qlearning"])}
    return Plan({"policy": learner}, stages, network, "best")
