"""The preset and the stage of `cardtable train differenzler`."""

from cardtable.training.differenzler import qlearning
from cardtable.training.differenzler.network import QNetwork
from cardtable.training.plans import Plan, Preset, RunContext

_STAGES = {"qlearning": qlearning.Settings(hands=500_000)}
_CONTINUING = {"qlearning": {"lr": 1e-3}}
PRESETS = {"default": Preset(QNetwork, muon=True, stages=_STAGES, continuing=_CONTINUING)}


def plan(context: RunContext) -> Plan:
    """Plan the one stage. Its Q network is also the exported player."""
    context.refuse_against()
    learner = context.learner(context.network)
    stages = {"qlearning": qlearning.QLearning(learner, context.settings["qlearning"])}
    return Plan({"policy": learner}, stages, context.network, "best")
