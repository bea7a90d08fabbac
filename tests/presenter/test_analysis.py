"""The analysis board, without a window or a browser."""

from concurrent.futures import Future

import pytest
from msgspec.structs import replace

from cardtable.coach.analyses.code import analysis_code, read_analysis
from cardtable.coach.analyses.tasks import TaskQueue
from cardtable.coach.analyses.tree import MOST_LINES, Analysis
from cardtable.engine.errors import RecordError
from cardtable.engine.record import parse_record
from cardtable.games import codes, make_game
from cardtable.games.jass.cards import CARD_NAMES, HEARTS, NO_CONTRACT
from cardtable.games.jass.telling.typed_cards import read_cards
from cardtable.games.jass.telling.words import card_name
from cardtable.language import LANGUAGES
from tests.boards import NINE, THREE_TRICKS, Inline, board, queue, typed, valued
from tests.games.test_partial_records import seen_by
from tests.support import TABLES, for_tables, random_match, viewer

card = CARD_NAMES.index


def tiles(presenter, state):
    rows = presenter.picker.rows
    return {CARD_NAMES[tile.card] for row in rows for tile in row if tile.state == state}


def moves(presenter):
    return presenter.situation.position.record.moves


def figures(panel):
    return [(row.move, row.value, row.error) for row in panel.rows]


def test_nine_cards_get_every_call_ranked_with_a_reason():
    presenter = typed("Shields 6 9 Under, Roses 8, C7 C10")
    assert (presenter.panel.title, len(tiles(presenter, "open"))) == ("Pick 3 more cards", 30)
    presenter.type("CK D10 DA")
    assert (len(presenter.panel.rows), presenter.panel.rows[0].value) == (7, "")
    panel = valued(presenter)
    assert (panel.title, panel.confirm) == ("Call Shields", "Play on: Shields ×2")
    reasons = {row.name: row.reason for row in panel.rows}
    assert reasons["Shields ×2"] == "3 trumps, Puur, Nell, 1 side Ace"
    assert reasons["Undenufe ×3"] == "1 sure winner, 2 possible ones"
    assert "partner" in reasons["Push"]
    assert panel.rows[0].bar[1] > panel.rows[0].bar[0] > panel.rows[-1].bar[1]
    presenter.select(presenter.analysis.game.read_move("clubs", 0))
    assert sorted(presenter.preview.lifted) == [*map(card, ["C7", "C10", "CK"])]
    presenter.pick(card("HA"))
    assert "nine cards already" in presenter.notice


def test_who_calls_decides_what_is_asked():
    presenter = typed(NINE)
    presenter.answer("caller", 1)
    assert "Push" not in [row.name for row in presenter.panel.rows]
    presenter.answer("caller", 2)
    presenter.answer("first", 1)
    assert (presenter.panel.title, presenter.is_waiting) == ("What did Right call?", False)
    presenter.type("push")
    presenter.type("roses")
    assert presenter.diagram.source == "Left called"
    assert presenter.picker.title == "Which card did Right play?"


def test_the_score_and_the_rules_reach_the_seats_view():
    presenter = typed(NINE)
    presenter.set_figures(["2’400", ""])
    presenter.set_rules(make_game("jass", "schieber", None, {"multipliers": {"spades": 4}}))
    assert presenter.situation.position.view(0).totals.tolist() == [[2400, 0]]
    assert presenter.panel.rows[0].name == "Shields ×4"
    presenter.set_figures(["lots", "0"])
    assert (presenter.notice, presenter.score) == ("Type whole numbers.", "2400 : 0")
    presenter.set_rules(make_game("jass", "schieber-simple"))
    assert "No match can stand like that" in presenter.panel.text


def test_coiffeur_offers_only_the_free_rows():
    presenter = typed(NINE, game=make_game("coiffeur"))
    for row in (0, 2, 3, 6, 7):
        presenter.answer("ours", row)
    presenter.set_figures(["900", "0"])
    assert presenter.situation.position.view(0).totals.tolist() == [[900, 0]]
    names = {row.name for row in presenter.panel.rows}
    assert names == {"Pass", "Roses ×2", "Obenabe ×5", "Undenufe ×6"}
    presenter.set_figures(["900", "1"])
    assert "No match can stand like that" in presenter.panel.text


def test_differenzler_ranks_predictions_and_asks_for_no_secret_one():
    presenter = typed(NINE, game=make_game("differenzler"))
    presenter.answer("trump", HEARTS)
    presenter.answer("first", 2)
    panel = valued(presenter)
    assert (presenter.diagram.contract, len(panel.rows)) == ("Roses", 7)
    assert panel.title == f"Predict {panel.rows[0].name.split()[0]}"
    presenter.type("33")
    assert presenter.picker.title == "Which card did Across play?"
    presenter.take_back()
    assert presenter.panel.rows == panel.rows


def test_the_dealer_shows_a_trump_that_it_can_hold():
    presenter = typed(NINE, game=make_game("differenzler", "open"))
    assert presenter.situation.deal.shown == "S7"
    presenter.answer("first", 1)
    assert [each.label for each in presenter.fields[1].options] == ["6", "9", "U"]
    assert presenter.panel.title == "What did Right predict?"


def test_the_picker_offers_what_the_seat_can_hold_and_says_why_not():
    presenter = typed(NINE, "Shields", THREE_TRICKS, "CQ C6")
    assert tiles(presenter, "played") == {*THREE_TRICKS.split(), "CQ", "C6"}
    assert tiles(presenter, "impossible") == {"SA", "S6", "C7", "C10", "CK", "D10", "DA"}
    assert presenter.diagram.plates[2].note == "Without Shields"
    for name, why in {"SA": "trick 2", "S6": "in your hand", "SJ": "already been played"}.items():
        presenter.pick(card(name))
        assert why in presenter.notice
    presenter.type("CA DA")
    assert presenter.notice == "Ace of Acorns: You must follow suit or trump."
    assert moves(presenter)[-1] == "C6"


def test_each_own_turn_has_values_and_the_panel_keeps_them():
    presenter = typed(NINE, "Shields", THREE_TRICKS, "CQ C6 CA")
    panel = valued(presenter)
    assert (presenter.best, presenter.blocked) == (card("S6"), {card("D10"), card("DA")})
    assert panel.deduction.steps
    presenter.pick(card("C10"))
    assert [row.name for row in presenter.panel.rows if row.is_played] == ["Banner of Bells"]
    assert (figures(presenter.panel), presenter.best) == (figures(panel), None)
    assert presenter.panel.text.startswith("Banner of Bells – ")
    assert "That costs" in presenter.panel.text
    presenter.play(card("S6"), presenter.panel.ply)
    assert [line[-1] for line in presenter.analysis.lines] == [card("C10"), card("S6")]


def test_a_side_line_leaves_the_main_one_as_it_is():
    kept = []
    presenter = typed(NINE, "Shields", THREE_TRICKS, keep=lambda *both: kept.append(both))
    main, before = presenter.analysis.moves, len(kept)
    presenter.step(-4)
    assert len(kept) == before
    presenter.type("DA D6 D7 D8 D10")
    assert (presenter.analysis.lines[0], kept[-1]) == (main, (presenter.analysis, False))
    titles = [(each.title, each.note) for each in presenter.chapters[3:]]
    assert titles == [("Trick 3", "Right +21"), ("Side line", "You +11"), ("Trick 4", "Right")]
    presenter.go(0, 9)
    presenter.pick(card("DA"))
    assert (presenter.analysis.line, len(presenter.analysis.lines)) == (1, 2)
    presenter.promote_line()
    presenter.go(1, 99)
    assert presenter.analysis.moves == main
    presenter.delete_line()
    assert (presenter.analysis.line, presenter.analysis.ply, presenter.can_step[1]) == (0, 9, True)
    presenter.pick(card("C7"))
    presenter.take_back()
    assert len(presenter.analysis.lines) == 1
    presenter.new_hand()
    assert kept[-1][1]


def test_a_line_too_many_is_refused():
    presenter = typed(NINE, "Shields", "SJ")
    for name in sorted(tiles(presenter, "open"))[: MOST_LINES + 1]:
        presenter.play(card(name), 2)
    assert (len(presenter.analysis.lines), "no room" in presenter.notice) == (MOST_LINES, True)


def test_a_changed_hand_names_the_card_that_no_longer_fits_and_loses_none():
    presenter = typed(NINE, "Shields", THREE_TRICKS)
    presenter.go(0, 0)
    presenter.pick(card("DA"))
    presenter.pick(card("S10"))
    assert presenter.problem.startswith("Trick 1, Partner: Banner of Shields doesn’t fit.")
    presenter.step(99)
    presenter.pick(card("SA"))
    presenter.step(99)
    assert (presenter.problem, moves(presenter)[3:5], len(moves(presenter))) == (
        "",
        ["SA", "S8"],
        13,
    )


def test_a_shown_meld_scores_and_belongs_to_its_seat():
    presenter = typed(NINE, "Shields", "SJ S7 S10 S8")
    presenter.ask_for_melds(1)
    presenter.type("Roses Ober King")
    presenter.pick(card("H6"))
    assert presenter.picker.hint == "Some of these are in no meld yet"
    presenter.pick(card("H6"))
    presenter.type("HK HA")
    assert (presenter.picker.hint, tiles(presenter, "picked")) == ("Meld 20", {"HQ", "HK", "HA"})
    presenter.pick(card("S10"))
    assert "another player" in presenter.notice
    presenter.ask_for_melds(None)
    assert presenter.situation.position.view(0).score.tolist() == [[60, 40]]
    presenter.type("H8 HA HK")
    assert "has shown that card" in presenter.notice


def test_an_entered_hand_gets_the_values_of_its_full_record():
    full = random_match(make_game("jass", "schieber"), seed=3)
    ply, partly = full.choices(1)[-1], parse_record(seen_by(full, 1))
    entered, whole = (board(Analysis.of(each, 1, ply)) for each in (partly, full.record))
    assert entered.situation.is_entered
    assert figures(valued(entered)) == figures(valued(whole))


@for_tables([TABLES[index] for index in (0, 10, 12, 15)])
def test_in_a_replay_any_seat_can_move_and_a_level_can_play_on(game):
    match = random_match(game, seed=1)
    ply = max(match.choices(1), default=None) or match.choices(0)[-1]
    presenter = board(Analysis.of(match.record, 2, ply), names=["Ada", "Bo"])
    panel, mover = valued(presenter), int(match.states[ply].turn[0])
    assert {row.move for row in panel.rows} == {*match.view(mover, ply).legal[0].nonzero()[0]}
    assert f"what {['Ada', 'Bo'][mover]} knew" in panel.footnote
    assert all(row.reason for row in panel.rows)
    presenter.play(next(row.move for row in panel.rows if not row.is_played))
    presenter.play_on("easy")
    valued(presenter)
    assert (presenter.situation.position.turn, presenter.analysis.line) == (-1, 1)
    assert [each.is_shown for each in presenter.chapters].count(True) == 1
    again = board(read_analysis(presenter.code))
    assert (moves(again), again.analysis.lines) == (moves(presenter), presenter.analysis.lines)
    assert (
        again.situation.position.state.to_bytes() == presenter.situation.position.state.to_bytes()
    )


def test_a_ranking_sharpens_and_a_new_position_goes_first():
    tasks = queue(passes=4)
    one = typed(NINE, "Shields", THREE_TRICKS, "CQ C6 CA", tasks=tasks, asker=1)
    seen = []
    for _ in range(3):
        tasks.tick()
        seen.append(one.panel.rows[0].error)
    other = typed(NINE, "Shields", THREE_TRICKS, "CQ C6 C8", tasks=tasks, asker=2)
    for _ in range(3):
        tasks.tick(most_steps=1)
    assert (bool(other.best is not None), one.is_waiting, seen[0]) == (True, True, "")
    assert int(valued(one).rows[0].error[2:]) < int(seen[1][2:])


def test_a_failed_step_is_told_and_not_repeated():
    class Failing(Inline):
        def submit(self, job):
            (future := Future()).set_exception(MemoryError())
            return future

    presenter = typed(NINE, tasks=TaskQueue(1, Failing))
    presenter.tasks.tick()
    with pytest.raises(MemoryError):
        presenter.tasks.tick()
    assert (valued(presenter).title, presenter.tasks.tick()) == ("The review was stopped.", False)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_can_be_typed_as_the_screen_names_it(language):
    for deck in ("swiss", "french"):
        reader = viewer(language, deck=deck)
        text = ", ".join(card_name(reader, each, HEARTS) for each in range(36))
        assert read_cards(viewer(language), text, NO_CONTRACT) == [*range(36)]


@pytest.mark.parametrize(
    ("language", "text", "cards"),
    [
        ("de", "Rosen Puur", "HJ"),
        ("de", "hj,h10 SA", "HJ H10 SA"),
        ("de", "Eichel Ass Koenig 7 schelle u", "DA DK D7 CJ"),
        ("de", "Nell und Buur", "H9 HJ"),
        ("fr", "as et roi de coeur; dame d'ecu", "HA HK SQ"),
        ("it", "♠ asso, re di picche", "SA SK"),
        ("de", "Rosen", None),
        ("de", "Ass", None),
        ("de", "Sch Ass", None),
        ("de", "Rosen 5", None),
        ("en", "", None),
    ],
)
def test_typed_cards(language, text, cards):
    if cards:
        assert read_cards(viewer(language), text, HEARTS) == [*map(card, cards.split())]
    else:
        with pytest.raises(RecordError, match="HJ"):
            read_cards(viewer(language), text, HEARTS)


def test_a_code_holds_all_and_survives_a_chat():
    presenter = typed(NINE, game=make_game("jass", "schieber", None, {"target": 1500}))
    presenter.set_figures(["1200", "980"])
    presenter.type("Shields")
    presenter.ask_for_melds(3)
    presenter.type("D6 D7 D8")
    presenter.ask_for_melds(None)
    presenter.type(THREE_TRICKS)
    presenter.play(card("DA"), 9)
    code = presenter.code
    assert len(typed(NINE).code) < 30 < len(code) < 130
    for sent in (
        f"“{code.lower().replace('-', '–').replace('0', 'o')}”.",
        code.replace("-", "-\n", 3),
        f"Schau mal: {code} - was meinst du?",
        f"https://example.org/analysis?a={code}&n1=Reto",
    ):
        assert read_analysis(sent) == presenter.analysis
    wrong = "A" if code[7] != "A" else "B"
    for broken in (code[:-6], code[:7] + wrong + code[8:], "", "Ü" * 40, "0" * 25, "Z" * 9000):
        with pytest.raises(RecordError, match="not the code"):
            read_analysis(broken)


def test_no_code_with_a_right_checksum_breaks_the_board():
    code = typed(NINE, "Shields", THREE_TRICKS).code
    number, opened = codes.number_in(code, 20), 0
    for bit in range(3, number.bit_length(), 3):
        try:
            presenter = board(read_analysis(codes.spelt(number ^ 1 << bit, 20, 25)))
        except RecordError:
            continue
        opened += bool(presenter.panel.title and presenter.picker and presenter.diagram)
        assert all(each.title for each in (*presenter.chapters, *presenter.fields))
    assert opened > 20
    with pytest.raises(RecordError, match="newer cardtable"):
        read_analysis(codes.spelt(number + 1, 20, 25))


def test_a_record_without_a_known_seat_can_be_stepped_through():
    record = parse_record(seen_by(random_match(make_game("coiffeur"), 9), None))
    presenter = board(read_analysis(analysis_code(Analysis.of(replace(record, melds=7), 0, 99))))
    assert (moves(presenter), presenter.diagram.hand, presenter.is_waiting) == (
        record.moves,
        [],
        False,
    )
