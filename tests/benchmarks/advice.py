"""Whether the review's advice holds: python -m tests.benchmarks.advice GAME [DECISIONS] [FIRST]

For each move that the review flags, the move played and the best one are made on the cards really
held, and players that the review doesn't model finish both lines. The mean difference is what the
advice gains. FIRST is the first hand's number; the styles were chosen on hands before the default.

Schieber's moves are people's, and need CARDTABLE_CORPUS. A move that the network would make itself
is seldom flagged, and is skipped to save time. With --calls, only Schieber's calls are taken, and
each is also made on other deals of the unseen cards, since one deal's luck swamps a call's gain.
"""

import sys
from collections import defaultdict
from itertools import count, islice
from types import SimpleNamespace

import numpy as np

from cardtable.coach.confirmation import clustered_margin
from cardtable.coach.evaluation import first_stage, second_stage
from cardtable.coach.lessons import explained
from cardtable.engine import referee
from cardtable.engine.verdict import MISTAKES
from cardtable.games import game_of, make_game, make_player, review_model_of
from cardtable.games.jass.schieber.computer.determinization import sample_deals
from cardtable.games.loveletter.computer.dominated_moves import undominated
from cardtable.games.loveletter.computer.style_model import LoveLetterStyleModel
from cardtable.games.loveletter.rules.cards import CARD, FIRST_RETURN, RETURNED
from cardtable.players.base import decide, play_hands, random_argmax
from cardtable.search.styles import Style, StylePosterior
from cardtable.tables.match import Match
from tests.benchmarks.people import human_records

UNMODELLED = defaultdict(lambda: ("easy", "medium"), loveletter=("easy", "amateur"))
REPEATS = defaultdict(lambda: 8, loveletter=500)
"""Each line is finished so often, since scripts break ties at random, and a pile is shuffled."""
CALLS_ALONE, REDEALS = "--calls" in sys.argv, 300


class Amateur:
    """Plays its lower Love Letter card, with any sane target and guess, as no style does."""

    def choose(self, view, rng):
        given_up = np.append(CARD[:FIRST_RETURN], RETURNED[FIRST_RETURN:].sum(1))
        return random_argmax(-given_up, undominated(view), rng)


class KnownPlayer(LoveLetterStyleModel):
    """Has one style, which is a given player's, so it weighs deals by their true chances."""

    styles, tempering, proposals = (Style((1,), slips=1e-4),), 1.0, 1000

    def __init__(self, game, player, rng, tries=12):
        def logits(view):
            moves = player.choose(view.take(np.arange(len(view)).repeat(tries)), rng)
            counts = np.eye(game.move_count, dtype=np.int8)[moves].reshape(len(view), tries, -1)
            return np.log(counts.sum(1) + 1e-9)

        self.game, self.policies = game, [logits]


def hands(game, players, first):
    """Yield records, each with the names of those who finish its lines."""
    if game.name == "jass":
        yield from ((record, [*players]) for record in human_records()[first:])
        return
    for seed in count(first):
        match, name = Match.new(game, seed), [*players][seed % len(players)]
        while not match.hand_over:
            match = match.after(decide(players[name], match.view(match.turn), seed))
        yield match.record, [name]


def decisions(game, players, first):
    network = make_player("hard", game).network
    for hand, (record, names) in enumerate(hands(game, players, first)):
        rules = game_of(record)
        for state, text in zip(referee.positions(rules, record), record.moves, strict=False):
            view, move = rules.view(state, state.turn), rules.read_move(text, int(state.turn[0]))
            is_wanted = view.legal.sum() > 1 and (move >= 36 or not CALLS_ALONE)
            if is_wanted and move != network.logits(view).argmax():
                yield SimpleNamespace(
                    hand=hand, game=rules, state=state, view=view, move=move, names=names
                )


def gain(game, view, deals, verdict, player, rng):
    """Return the best move's mean lead over the played one, when the player finishes the deals."""
    moves = np.repeat([verdict.best.move, verdict.played], len(deals))
    lines = game.step(type(deals).joined([deals, deals]), moves)
    ends = play_hands(game, lines, [player], np.zeros((len(lines), game.players), int), rng)
    best, played = review_model_of(game).result(view, ends).reshape(2, -1).mean(1)
    return best - played


def gains(d, verdict, player, rng):
    """Return the gain on the real cards and, in Love Letter, on all that the moves leave open."""
    real = d.state.take(np.zeros(REPEATS[d.game.name], int))
    deals = [real]
    if d.game.name == "loveletter":
        model = KnownPlayer(d.game, player, rng)
        fitting = StylePosterior(model, d.view, rng).sample(len(real)).deals
        deals = [model.reshuffled(real, rng), fitting]
    elif CALLS_ALONE:
        deals.append(sample_deals(d.view, REDEALS, rng))
    return [gain(d.game, d.view, each, verdict, player, rng) for each in deals]


def summary(rows):
    """Return the two stages' claims and the gains, each with its share of both claims."""
    hand, before, now, *gained = np.transpose([[r.hand, r.before, r.now, *r.gains] for r in rows])

    def share(gains, claims):
        ratio = gains.mean() / claims.mean()
        error = clustered_margin(gains - ratio * claims, hand) / claims.mean()
        return f"{ratio:.0%} ± {error:.0%}"

    return f"{len(rows)} moves, first stage {before.mean():.1f}, now {now.mean():.1f}" + "".join(
        f"; {cards} {each.mean():.1f} ± {clustered_margin(each, hand):.1f} "
        f"({share(each, before)} of the first, {share(each, now)} of now)"
        for cards, each in zip(("real cards", "all fitting"), gained, strict=False)
    )


def report(rows, names):
    for title, chosen in {
        "flagged by the first stage": [r for r in rows if r.first.faulty],
        "flagged now": (flagged := [r for r in rows if r.second.faulty]),
        "flagged now, cards alone": [r for r in flagged if r.card],
        "mistakes and blunders now": [r for r in flagged if r.second.grade in MISTAKES],
        **{
            f"flagged now, among {name}": [
                SimpleNamespace(**vars(r) | {"gains": r.by[name]}) for r in flagged if name in r.by
            ]
            for name in names
        },
    }.items():
        if chosen:
            print(f"  {title}: {summary(chosen)}", flush=True)


def main(name, most=600, first=4000):
    game, rows, rng = make_game(name), [], np.random.default_rng(1)
    players = {n: Amateur() if n == "amateur" else make_player(n, game) for n in UNMODELLED[name]}
    for done, d in enumerate(islice(decisions(game, players, int(first)), int(most)), 1):
        before = first_stage(d.game, d.view, d.move, 1)
        now = explained(d.game, d.view, second_stage(d.game, d.view, before, 1))
        if before.chosen.faulty or now.chosen.faulty:
            by = {each: gains(d, now, players[each], rng) for each in d.names}
            row = SimpleNamespace(hand=d.hand, first=before.chosen, second=now.chosen, by=by)
            row.before, row.now = row.first.loss, row.second.loss
            row.card = name == "loveletter" or d.move < 36
            row.gains = np.mean([*by.values()], 0)
            rows.append(row)
        if done % 100 == 0 or done == int(most):
            print(f"{name}, after {done} decisions in {d.hand + 1} hands")
            report(rows, players)


if __name__ == "__main__":
    main(*(word for word in sys.argv[1:] if word != "--calls"))
