"""The preset and stages of `cardtable train coiffeur`."""

from cardtable.training.coiffeur import outlook, points
from cardtable.training.coiffeur.network import RowNetwork
from cardtable.training.plans import Plan, Preset, RunContext
from cardtable.training.stage import Stage

_STAGES = {"points": points.Settings(hands=80_000), "outlook": outlook.Settings(sheets=1_536_000)}
PRESETS = {"default": Preset(RowNetwork, muon=False, stages=_STAGES)}


def plan(context: RunContext) -> Plan:
    """Plan the two stages that learn to choose a row. The bundled JassFormer plays the cards."""
    context.refuse_against()
    network = context.network
    assert isinstance(network, RowNetwork)
    learners = {name: context.learner(network.get_submodule(name)) for name in _STAGES}
    network.to(context.device.torch_device)
    stages: dict[str, Stage] = {}
    if settings := context.settings.get("points"):
        stages["points"] = points.Regression(learners["points"], settings)
    if settings := context.settings.get("outlook"):
        stages["outlook"] = outlook.ValueIteration(network, learners["outlook"], settings)
    return Plan(learners, stages, network, "best")
