"""Records in which some seats' cards are unknown."""

import json

import pytest

from cardtable import api
from cardtable.analysis.advice import advise
from cardtable.analysis.check import check
from cardtable.coach.analyses.tree import Analysis
from cardtable.engine import referee
from cardtable.engine.record import parse_record
from cardtable.engine.viewer import Viewer
from cardtable.games import GAMES, game_of, make_game, teller_of
from cardtable.games.jass.cards import CARD_NAMES
from cardtable.games.jass.notation import read_hands
from cardtable.games.jass.partnership.melds import melds_in
from cardtable.games.jass.schieber.computer.determinization import sample_deals
from cardtable.tables.match import Match
from tests.support import TABLES, for_tables, random_match, replies, rng, run

MINE = "SA SK S8 S6 H10 H6 C8 D10 D7"


def seen_by(match, seat, ply=99):
    """Return the record as the seat can write it down, with all the melds that were announced."""
    fields = json.loads(match.record.with_moves(match.record.moves[:ply]).to_json())
    fields["hands"] = [hand if s == seat else None for s, hand in enumerate(fields["hands"])]
    if match.game.name == "jass":
        held = [
            melds_in(hand, match.game.rules.schieber_melds) for hand in read_hands(match.record)
        ]
        fields["melds"] = [[CARD_NAMES[c] for m in melds for c in m.cards] for melds in held]
    return fields


def mine(moves, **more):
    hands = [MINE.split(), None, None, None]
    fields = {"game": "jass", "rules": "schieber", "first": 0, "hands": hands}
    return fields | {"moves": moves.split()} | more


def refusal(fields):
    with pytest.raises(api.CardtableError) as caught:
        api.from_record(fields)
    return str(caught.value)


@for_tables([TABLES[index] for index in (0, 2, 12, 14, 15, 16)])
def test_a_seat_sees_the_same_as_with_all_cards_known(game):
    """A seeded player's numbers come from the view's bytes, so those must be equal too."""
    for seat in range(3):
        full = random_match(game, seed=seat)
        for ply in (6, 19, full.ply)[seat:]:
            record = parse_record(seen_by(full, seat, ply))
            partial = Match.at(game, record)
            for at in range(ply + 1):
                assert partial.view(seat, at).to_bytes() == full.view(seat, at).to_bytes()


@pytest.mark.parametrize(
    ("name", "player"),
    [("jass", "master"), ("jass", "easy"), ("coiffeur", "hard"), ("differenzler", "hard")],
)
def test_the_advice_is_that_for_the_full_record(name, player):
    full = random_match(make_game(name), seed=3)
    plies = full.choices(1)[-2:]
    whole = [full.rewound(ply).record for ply in plies]
    partly = [parse_record(seen_by(full, 1, ply)) for ply in plies]
    assert advise([*partly, *whole], player, 5) == 2 * advise(whole, player, 5)


@for_tables([TABLES[index] for index in (0, 2, 14, 16)])
def test_an_unknown_seat_may_play_all_that_it_really_could(game):
    full = random_match(game, 30, seed=7)
    whole, partly = check([full.record, parse_record(seen_by(full, 0))])
    assert partly | {"legal": None} == whole | {"legal": None}
    for state, real, possible in zip(full.states, whole["legal"], partly["legal"], strict=False):
        assert real == possible if state.turn[0] == 0 else set(real) <= set(possible)


def test_a_record_without_any_hand_is_whole_once_all_is_played():
    full = random_match(make_game("coiffeur"), seed=2)
    record = parse_record(seen_by(full, None))
    assert check([record]) == check([full.record])
    assert api.from_record(seen_by(full, None)).view(2)["moves"][-1]["move"] == record.moves[-1]


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("hearts SA SA", "already been played"),
        ("hearts SA SK", "in another player’s hand"),
        ("hearts SA C6 S7 S9 SK S10", "In trick 1 this player didn’t follow suit"),
        ("hearts SA S7 S9 S10 SK SJ SQ C6 D10 D6 D8 D9 C8 HJ H7 C9 DA DK", "4 this player under"),
        ("hearts SA C6 C7 C9", "no deal of the unseen cards fits"),
        ("hearts SA S7 S9 S10 C6", "not in the player's hand"),
        ("push H7", "must be called before"),
    ],
)
def test_the_card_that_fits_no_deal_is_named(moves, reason):
    *before, last = moves.split()
    api.from_record(mine(" ".join(before)))
    said = refusal(mine(moves))
    assert said.startswith(f"move {len(before) + 1}, '{last}': ")
    assert reason in said


def test_only_the_puur_may_be_held_back():
    hand = api.from_record(mine("hearts H6 C6 HA H8"))
    after = hand.play("CA").play("C7").play("C8")
    assert [move for move in after.legal_moves if move[0] == "H"] == ["HJ"]
    assert after.play("HJ").record["hands"][1:] == [None] * 3


def test_a_seat_has_no_melds_but_those_listed():
    moves = "hearts D7 D6 D8 D9"
    listed = mine(moves, melds=[None, ["C9", "C10", "CJ"], [], []])
    assert api.from_record(listed).view(0)["announced"] == [0, 20, 0, 0]
    assert api.from_record(listed).score[1] - api.from_record(mine(moves)).score[1] == 20
    assert "has shown that card" in refusal(listed | {"moves": [*moves.split(), "C9"]})
    assert "in this player’s meld" in refusal(
        listed | {"moves": [*moves.split(), "C7", "C8", "CQ"]}
    )
    assert "must be played first" in refusal(listed | {"moves": [*moves.split(), "C7", "C8", "S7"]})


def test_a_meld_that_was_kept_quiet_scores_nothing_and_stops_no_search():
    record = parse_record(mine("hearts SA S9 S7 C6 SK S10 SQ C7 S8 SJ C9 CJ"))
    match = Match.at(game_of(record), record)
    assert match.view(0).announced.tolist() == [[0, 0, 0, 0]]
    assert len(sample_deals(match.view(0), 8, rng())) == 8


def test_stoeck_counts_once_it_is_played_or_shown():
    near = {"totals": [0, 2490], "options": {"melds": False}}
    hand = api.from_record(mine("hearts SA S7 S9 S10", **near))
    assert (hand.turn, hand.view(0)["stoeck"]) == (0, None)
    shown = api.from_record(hand.record | {"melds": [[], [], [], ["HK", "HQ"]]})
    assert (shown.match_winners, shown.view(0)["stoeck"]) == ([1, 3], 3)
    assert api.from_record(mine("hearts H6 HK H7 H8 HQ H9 HJ H10")).view(0)["stoeck"] == 1


@pytest.mark.parametrize(
    ("melds", "said"),
    [
        ([[], ["C6", "C7"], [], []], "C6 is in no meld of seat 1"),
        ([[], ["C6", "C7", "C8"], [], []], "seat 1 shows C8, but seat 0 holds it"),
        ([["HJ", "HQ", "HK"], [], [], []], "seat 0 shows HJ"),
        ([[], ["HJ", "HQ", "HK"], ["HQ", "HK", "HA"], []], "seat 2 shows HQ"),
        ([[], ["X"], [], []], "'X' in 'melds' is no card"),
        ([[]], "each of the four seats"),
        ("S6", "not lists of cards"),
    ],
)
def test_impossible_melds_are_refused(melds, said):
    assert said in refusal(mine("", melds=melds))


def test_the_dealer_holds_the_card_that_it_shows():
    fields = mine("", game="differenzler", rules="open", shown="CA")
    hand = api.from_record(fields | {"moves": [*["predict 40"] * 4, "C8"]})
    assert "CA" not in hand.legal_moves
    assert "CA" in hand.play("C6").play("C7").legal_moves
    assert "seat 3 shows SA" in refusal(fields | {"shown": "SA"})


def test_an_unknown_seat_gets_no_view_and_no_advice():
    hand = api.from_record(mine("hearts SA"))
    for ask in (hand.view, hand.advise, lambda: hand.view(2)):
        with pytest.raises(api.CardtableError, match=r"cards of seat \d are unknown"):
            ask()
    (answer,) = advise([record := parse_record(hand.record)], "easy", 1)
    assert "cards of seat 1 are unknown" in str(answer)
    assert referee.positions(game_of(record), record)[-1].turn[0] == 1


def test_the_review_takes_the_known_seat_alone():
    others = mine("hearts", hands=[None, MINE.split(), None, None])
    text = "\n".join(map(json.dumps, [mine("hearts S7 S9 S10 SA", first=1), others]))
    known, unknown = replies(run("review", "-", "--seat", 0, "--json", text=text))
    assert [each["index"] for each in known["decisions"]] == [4]
    assert "cards of seat 0 are unknown" in unknown["error"]


def test_a_card_that_is_listed_in_two_melds_opens_on_the_analysis_board():
    jacks_and_a_run = ["SJ", "HJ", "CJ", "DJ", "HJ", "HQ", "HK"]
    record = parse_record(mine("spades", melds=[[], jacks_and_a_run, [], []]))
    entry = GAMES["jass"].entry(teller_of(game_of(record), Viewer()))
    deal = entry.deal(Analysis.of(record, 0, 1).draft)
    assert sorted(deal.melds[1]) == sorted(set(jacks_and_a_run))
