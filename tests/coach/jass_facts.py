"""Finds the facts of Schieber's and Coiffeur's lessons in many hands, beside the real cards."""

import dataclasses
import random
from collections import Counter
from typing import NamedTuple

import numpy as np

from cardtable.engine.batch import pick
from cardtable.games import make_player, review_model_of
from cardtable.games.jass.cards import cards_in
from cardtable.games.jass.coiffeur.coach import row_facts
from cardtable.games.jass.deduction import hidden_cards, open_trick, own_cards
from cardtable.games.jass.deduction.base import JassFact
from cardtable.games.jass.partnership.coach import call_facts, team_facts
from cardtable.games.jass.schieber.coach import call_facts as schieber_facts
from tests.support import rng


def kinds_in(*modules):
    names = [module.__name__ for module in modules]
    found = (each for module in modules for each in vars(module).values() if isinstance(each, type))
    kinds = (each for each in dict.fromkeys(found) if each.__module__ in names)
    return [each for each in kinds if issubclass(each, JassFact) and each.step is not JassFact.step]


OF_CARDS = kinds_in(hidden_cards, open_trick, own_cards, team_facts)
OF_CALLS = {
    "jass": kinds_in(call_facts, schieber_facts),
    "coiffeur": kinds_in(call_facts, row_facts),
}
KINDS = {*OF_CARDS, *OF_CALLS["jass"], *OF_CALLS["coiffeur"]}


class Position(NamedTuple):
    game: object
    state: object
    history: list
    """This has the seat and the move of each earlier ply."""

    @property
    def view(self):
        return self.game.view(self.state, self.state.turn)


def played_positions(game, level, hands, each=1, seed=0):
    """Return so many positions of each of the hands that a level, or "random", plays."""
    dice, player = rng(seed), level != "random" and make_player(level, game)
    states, moves = [game.deal(hands, dice)], []
    while not (state := states[-1]).finished.all():
        live, move = np.flatnonzero(~state.finished), np.zeros(hands, int)
        view = game.view(state, state.turn.clip(0)).take(live)
        move[live] = player.choose(view, dice) if player else pick(view.legal, dice)
        moves.append(move)
        states.append(game.step(state, move))
    turns, moves = np.array([state.turn for state in states[:-1]]).T, np.array(moves).T
    for row in range(hands):
        history = [*zip(turns[row].tolist(), moves[row].tolist(), strict=True)]
        for ply in dice.choice((turns[row] >= 0).sum() - 4, each, replace=False):
            yield Position(game, states[ply].take([row]), history[:ply])


def facts_of(position, dice):
    """Try each kind of fact with a few random fields, and return those that the view bears out."""
    k = review_model_of(position.game).knowledge(view := position.view)
    own, out, calls = cards_in(k.hand), cards_in(k.out), range(10)
    if position.game.name == "jass":
        calls = view.offers[0].nonzero()[0].tolist()
    values = {"seat": k.others, "suit": range(4), "team": range(2), "call": calls, "other": calls}
    values |= {"card": own, "own": own, "cheaper": own, "move": getattr(k, "choices", None)}
    for kind in OF_CALLS[position.game.name] if k.contract < 0 else OF_CARDS:
        is_theirs = issubclass(kind, hidden_cards.Melded | hidden_cards.Placed)
        names = [field.name for field in dataclasses.fields(kind)[1:]]
        choices = [out if is_theirs and name == "card" else values[name] for name in names]
        tries = (kind.find(k, *map(dice.choice, choices)) for _ in range(3 if names else 1))
        yield from filter(None, [next(filter(None, tries), None)])


def checked(positions):
    """Count the facts by their kind, whether they claim to be certain, and whether they hold."""
    dice, counts = random.Random(0), Counter()
    for position in positions:
        for fact in facts_of(position, dice):
            counts[type(fact), fact.certain, bool(fact.holds(position.state))] += 1
    return counts
