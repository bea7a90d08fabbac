"""The presets and stages of `cardtable train loveletter`."""

from typing import Any

from torch import nn

from cardtable.games import make_player
from cardtable.games.loveletter.computer.search_model import VALUES
from cardtable.training import nfsp
from cardtable.training.loveletter import beliefs, lookahead
from cardtable.training.loveletter.network import Court, Courtier, PublishedNfsp, ValueNetwork
from cardtable.training.loveletter.tables import varied_tables
from cardtable.training.plans import Learn, Order, Plan, Preset, helper
from cardtable.training.run import Stage

_DEFAULT = {
    "nfsp": nfsp.Settings(rounds=4_000_000),
    "beliefs": beliefs.Settings(rounds=150_000),
}
_PUBLISHED = nfsp.Settings(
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
_REFINE = {
    "lookahead": lookahead.Settings(
        rounds=1_200_000,
        warm_up=120_000,
        batch=1_536,
        minibatch=1_536,
        q_lr=1.5e-3,
        policy_lr=1e-3,
        anticipatory=0.4,
        epsilon=0.08,
        final_epsilon=0.04,
        td_lambda=0.5,
        reservoir=600_000,
        recency=1.0,
        target_period=1,
    ),
    "beliefs": beliefs.Settings(rounds=300_000, batch=2_048, steps=24),
}
# Going on from a file, the Q network and the reservoir are rebuilt first.
_CONTINUING = {"nfsp": {"warm_up": 300_000, "policy_lr": 5e-4}}
PRESETS = {
    "default": Preset(Court, muon=True, stages=_DEFAULT, continuing=_CONTINUING),
    "refine": Preset(Court, muon=True, stages=_REFINE),
    "published": Preset(
        PublishedNfsp, muon=False, stages={"nfsp": _PUBLISHED}, continuing=_CONTINUING
    ),
}


def plan(order: Order, network: nn.Module, settings: dict[str, Any], learn: Learn) -> Plan:
    """NFSP and the beliefs or, against a player, a best response alone."""
    game, version = order.game, str(network.feature_version)
    if isinstance(network, Court):
        parts = {"policy": network.policy, "judge": Courtier(), "beliefs": network.beliefs}
    else:
        parts = {"policy": network, "judge": PublishedNfsp(dropout=0.0)}
    learners = {name: learn(part) for name, part in parts.items()}
    tables = varied_tables(version)
    if order.against:
        rival = make_player(order.against, game)
        tables = [nfsp.Table(game, game.encoders[version], game.deal, game.payoff, opponent=rival)]
    stages: dict[str, Stage] = {}
    if "nfsp" in settings:
        stages["nfsp"] = nfsp.Nfsp(learners["policy"], learners["judge"], tables, settings["nfsp"])
    if order.against:
        return Plan(learners, stages, parts["judge"], "best")
    helpers = {}
    if "lookahead" in settings:
        helpers[VALUES] = helper(order, VALUES, ValueNetwork)
        learners[VALUES] = learn(helpers[VALUES])
        three = learners["policy"], learners["judge"], learners[VALUES]
        stages["lookahead"] = lookahead.Lookahead(*three, tables, settings["lookahead"])
    if "beliefs" in settings:
        reader, policy = learners["beliefs"], parts["policy"]
        stages["beliefs"] = beliefs.Supervised(reader, policy, tables, settings["beliefs"])
    return Plan(learners, stages, network, "sample", helpers)
