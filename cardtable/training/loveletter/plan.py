"""The presets and stages of `cardtable train loveletter`."""

import copy
from dataclasses import replace
from typing import Any

from cardtable.engine.errors import SetupError
from cardtable.games import make_player
from cardtable.games.loveletter.computer.search_model import VALUES
from cardtable.training import nfsp
from cardtable.training.layers import embed_in
from cardtable.training.loveletter import balance, beliefs, lookahead, network, values
from cardtable.training.loveletter.environments import varied_environments
from cardtable.training.plans import Plan, Preset, RunContext
from cardtable.training.stage import Stage

_DEFAULT = {"nfsp": nfsp.Settings(rounds=4_000_000), "beliefs": beliefs.Settings(rounds=150_000)}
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
_LOOKAHEAD = lookahead.Settings(
    rounds=1_200_000,
    warm_up=60_000,
    batch=1_536,
    minibatch=1_024,
    policy_replay_ratio=0.5,
    q_lr=2e-3,
    policy_lr=6e-4,
    value_lr=1.5e-3,
    anticipatory=0.2,
    epsilon=0.04,
    final_epsilon=0.02,
    td_lambda=0.5,
    reservoir=800_000,
    recency=1.0,
    target_period=1,
    seat_width=96,
)
_REFINE = {
    "lookahead": _LOOKAHEAD,
    # The average of responses that were learnt at a high rate keeps their noise. So the policy
    # starts again from the last response, and averages only those that follow at a low rate.
    "average": replace(
        _LOOKAHEAD,
        rounds=160_000,
        warm_up=0,
        q_lr=2e-4,
        policy_lr=4e-5,
        value_lr=2e-4,
        final_lr_share=0.2,
        epsilon=0.02,
        scripted=0.06,
    ),
    "balance": balance.Settings(rounds=64_000),
    # Search needs values and beliefs that fit the final policy, so that is frozen from here on.
    "values": values.Settings(rounds=120_000),
    "beliefs": beliefs.Settings(rounds=200_000, batch=2_048, steps=24, lr=1.5e-3),
}
# Going on from a file, the Q network and the reservoir are rebuilt first.
_CONTINUING = {"nfsp": {"warm_up": 300_000, "policy_lr": 5e-4}}
PRESETS = {
    "default": Preset(
        network.PolicyWithBeliefs, muon=True, stages=_DEFAULT, continuing=_CONTINUING
    ),
    "refine": Preset(network.PolicyWithBeliefs, muon=True, stages=_REFINE),
    "published": Preset(
        network.PublishedNfsp, muon=False, stages={"nfsp": _PUBLISHED}, continuing=_CONTINUING
    ),
}


def _widened(small: network.PolicyWithBeliefs, seat_width: int) -> network.PolicyWithBeliefs:
    if seat_width <= small.shape["seat_width"]:
        return small
    large = network.PolicyWithBeliefs(**small.shape | {"seat_width": seat_width, "by_card": True})
    embed_in(small, large)
    return large


def plan(context: RunContext) -> Plan:
    """Plan NFSP or its lookahead, then the beliefs; or with `--against`, a best response alone."""
    game, against, whole = context.config.game, context.config.against, context.network
    looking_ahead = [s for s in context.settings.values() if isinstance(s, lookahead.Settings)]
    if isinstance(whole, network.PolicyWithBeliefs):
        q_network = network.NfspNetwork()
        if looking_ahead:
            whole = _widened(whole, looking_ahead[0].seat_width)
        if looking_ahead or "balance" in context.settings:
            q_network = copy.deepcopy(whole.policy)
        parts = {"policy": whole.policy, "q": q_network, "beliefs": whole.beliefs}
    else:
        parts = {"policy": whole, "q": network.PublishedNfsp(dropout=0.0)}
    learners = {name: context.learner(part) for name, part in parts.items()}
    policy, q = learners["policy"], learners["q"]
    envs = varied_environments(str(whole.feature_version))
    if against:
        if "nfsp" not in context.settings:
            raise SetupError("--against needs the stage nfsp, which this run doesn't have")
        encode, opponent = game.encoders[str(whole.feature_version)], make_player(against, game)
        envs = [nfsp.Environment(game, encode, game.deal, game.payoff, opponent=opponent)]
        response = nfsp.Nfsp(policy, q, envs, context.settings["nfsp"])
        return Plan(learners, {"nfsp": response}, q.network, "best")
    search_networks = {}
    if looking_ahead or "values" in context.settings:
        search_networks[VALUES] = context.search_network(VALUES, network.ValueNetwork)
        learners[VALUES] = context.learner(search_networks[VALUES])

    def stage(settings: Any) -> Stage:
        if isinstance(settings, lookahead.Settings):
            return lookahead.Lookahead(policy, q, learners[VALUES], envs, settings)
        if isinstance(settings, balance.Settings):
            return balance.Balance(policy, q.network, envs, settings)
        if isinstance(settings, values.Settings):
            return values.PolicyEvaluation(learners[VALUES], policy.network, envs, settings)
        if isinstance(settings, nfsp.Settings):
            return nfsp.Nfsp(policy, q, envs, settings)
        return beliefs.Supervised(learners["beliefs"], policy.network, envs, settings)

    stages = {name: stage(each) for name, each in context.settings.items()}
    return Plan(learners, stages, whole, "sample", search_networks)
