"""The preset and stages of `cardtable train coiffeur`."""

from typing import Any

from torch import nn

from cardtable.training.coiffeur import outlook, points
from cardtable.training.coiffeur.network import Chooser
from cardtable.training.plans import Learn, Order, Plan, Preset, refuse_a_rival
from cardtable.training.run import Stage

_STAGES = {"points": points.Settings(hands=80_000), "outlook": outlook.Settings(sheets=1_536_000)}
PRESETS = {"default": Preset(Chooser, muon=False, stages=_STAGES)}


def plan(order: Order, network: nn.Module, settings: dict[str, Any], learn: Learn) -> Plan:
    """Only the choice of a row is trained. The bundled JassFormer plays the cards."""
    refuse_a_rival(order)
    assert isinstance(network, Chooser)
    learners = {"points": learn(network.points), "outlook": learn(network.outlook)}
    network.to(learners["points"].machine.device)
    stages: dict[str, Stage] = {}
    if "points" in settings:
        stages["points"] = points.Regression(learners["points"], settings["points"])
    if "outlook" in settings:
        stages["outlook"] = outlook.ValueIteration(
            network, learners["outlook"], settings["outlook"]
        )
    return Plan(learners, stages, network, "best")
