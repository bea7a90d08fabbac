"""The analysis board, without a window or a browser."""

from concurrent.futures import Future

import pytest
from msgspec.structs import replace

from cardtable.coach.analyses.code import analysis_code, read_analysis
from cardtable.coach.analyses.tasks import TaskQueue
from cardtable.coach.analyses.tree import MOST_LINES, Analysis
from cardtable.engine.errors import RecordError
from cardtable.engine.record import parse_record
from cardtable.engine.verdict import Verdict
from cardtable.games import codes, make_game
from cardtable.games.jass.cards import CARD_NAMES, HEARTS, NO_CONTRACT
from cardtable.games.jass.telling.typed_cards import read_cards
from cardtable.games.jass.telling.words import card_name
from cardtable.language import LANGUAGES
from tests.boards import NINE, STRONG, THREE_TRICKS, Inline, board, queue, typed, valued
from tests.games.test_partial_records import seen_by
from tests.support import TABLES, for_tables, love_letter, random_match, viewer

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
    first, second = (row.name for row in panel.rows[:2])
    assert {first, second} == {"Shields ×2", "Push"}  # they are too close for a fixed order
    assert (panel.title, panel.confirm) == (f"{first} or {second}", f"Play on: {first}")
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
    assert panel.confirm == f"Play on: {panel.rows[0].name}"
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
    assert "This move costs" in presenter.panel.text
    assert "So: trump with the Six of Shields." in presenter.panel.text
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


@pytest.mark.parametrize(
    "clear",
    [
        lambda presenter: presenter.answer("caller", 1),
        lambda presenter: presenter.set_rules(make_game("coiffeur")),
        lambda presenter: (presenter.new_hand(), presenter.new_hand()),
        lambda presenter: (presenter.go(1, 99), presenter.delete_line()),
    ],
)
def test_whatever_takes_cards_off_the_board_can_be_undone(clear):
    presenter = typed(NINE, "Shields", THREE_TRICKS)
    presenter.play(card("DA"), 9)
    presenter.go(0, 0)
    whole = presenter.analysis
    clear(presenter)
    assert presenter.analysis.lines != whole.lines
    presenter.restore()
    assert (presenter.analysis.draft, presenter.analysis.lines) == (whole.draft, whole.lines)
    assert presenter.earlier is None


def test_the_earlier_answer_brings_the_play_back_until_a_card_is_entered():
    presenter = typed(NINE, "Shields", THREE_TRICKS)
    lines = presenter.analysis.lines
    for caller in (1, 2, 0):
        presenter.answer("caller", caller)
    assert presenter.analysis.lines == lines
    presenter.answer("caller", 1)
    presenter.type("Roses")
    assert presenter.earlier.lines == lines
    presenter.type("D6")
    assert presenter.earlier is None


@pytest.mark.parametrize(
    ("ply", "name", "cards", "problem"),
    [
        (4, "SA", "SJ S7 S10 SA S9 SQ SK H6 H8 HA H7 H10", ""),
        (2, "SQ", "SJ SQ S10 S8 S9 S7 SK H6 H8 HA H7 H10", ""),
        (10, "H9", "SJ S7 S10 S8 S9 SQ SK H6 H8 H9 H7 H10", ""),
        (2, "SK", "SJ SK S10 S8 S9 SQ SK H6 H8 HA H7 H10", "Trick 2, Partner: King of Shields"),
    ],
)
def test_correcting_one_card_keeps_the_later_ones(ply, name, cards, problem):
    presenter = typed(NINE, "Shields", THREE_TRICKS)
    presenter.play(card(name), ply)
    presenter.promote_line()
    assert [CARD_NAMES[each] for each in presenter.analysis.lines[0][1:]] == cards.split()
    assert presenter.problem.partition(" doesn’t fit")[0] == problem


def test_after_a_correction_each_seat_keeps_its_cards_though_another_leads():
    presenter = typed(NINE, "Shields", THREE_TRICKS, "CQ C6 CA C7")
    presenter.play(card("HK"), 11)
    presenter.promote_line()
    presenter.play(card("H9"), 10)
    presenter.promote_line()
    presenter.step(99)
    assert moves(presenter)[9:] == ["H8", "H9", "HK", "H10", "C6", "CA", "C7", "CQ"]


def with_losses(presenter, losses, error):
    """Return the panel as if the named moves had these losses, and all others a great one."""
    valued(presenter)
    ranking, game = presenter._ranking, presenter.analysis.game
    given = {game.read_move(name, int(ranking.view.seat[0])): loss for name, loss in losses.items()}
    options = [
        replace(each, loss=given.get(each.move, 90), loss_error=error, unclear=False)
        for each in ranking.verdict.options
    ]
    options = [replace(each, grade="mistake" if each.loss > 20 else "good") for each in options]
    ranking.verdict = Verdict(sorted(options, key=lambda each: each.loss), None, [])
    return presenter.panel


def steps(panel):
    return " ".join(text for step in panel.deduction.steps for text, _bold in step.spans)


def test_a_push_is_weighed_against_the_call_that_the_cards_suggest():
    presenter = typed(STRONG)
    panel = with_losses(presenter, {"push": 0, "obenabe": 12, "hearts": 14}, error=2)
    assert ("five Roses" in steps(panel), "×3" in steps(panel)) == (True, True)
    assert panel.deduction.reason.endswith("Roses ×1 would cost 14 points on average.")
    panel = with_losses(presenter, {"push": 0, "hearts": 14}, error=18)
    assert (panel.title, panel.deduction.advice) == (
        "Push or Roses ×1",
        "Equally good: Push, Roses ×1",
    )
    assert [row.tag for row in panel.rows[:3]] == ["As good", "As good", ""]


def test_a_match_that_is_won_by_declaring_is_told():
    presenter = typed(STRONG)
    presenter.set_figures(["2480", "2490"])
    panel = with_losses(presenter, {"obenabe": 0}, error=1)
    first, told = panel.rows[0], panel.deduction
    assert (panel.title, first.value) == ("Call Roses", "Win")
    assert first.reason == told.advice == "Stöck wins the match at once."
    assert "20, where 20 are missing" in told.reason
    s = presenter.situation
    presenter.set_figures(["2479", "2490"])
    view = presenter.situation.position.view(0)
    roses, obenabe = (s.game.read_move(name, 0) for name in ("hearts", "obenabe"))
    assert s.entry.win_at_once(view, roses) is None
    assert not s.entry.win_at_once(view, obenabe).is_sure


def test_a_prediction_far_from_the_rule_of_thumb_says_so():
    presenter = typed(STRONG.replace("C8", "C7"), game=make_game("differenzler"))
    reason = with_losses(presenter, {"predict 0": 0}, error=1).deduction.reason
    assert "less than the rule of thumb" in reason or "gives 31, but" in reason
    assert presenter.panel.title == "Predict 0"
    assert reason.endswith("31 points would cost 90 points on average.")


def test_equal_cards_have_no_winner_and_a_worse_one_says_what_it_loses():
    presenter = typed(NINE, "Shields", THREE_TRICKS, "CQ C6 CA C10")
    panel = with_losses(presenter, {"C7": 0, "C10": 0, "CK": 4}, error=0)
    assert (panel.title, panel.selected) == ("2 equally good moves", card("C10"))
    assert [(row.is_best, row.reason) for row in panel.rows[2:]] == [
        (False, "That costs 4 points on average."),
        (False, "That costs 90 points on average."),
    ]
    assert with_losses(presenter, {"S6": 0}, error=0).title == "Best: Six of Shields"


def test_on_another_seats_turn_only_the_person_is_you():
    match = love_letter("priest guard handmaid", "king baron guard countess", "priest 1")
    presenter = board(Analysis.of(match.record, 0, 1), names=["", "Reto", "Mara"])
    panel = valued(presenter)
    assert "Guard on you: Princess?" in [row.name for row in panel.rows]
    assert presenter.chapters[0].marks[0].text == "You: Priest on Reto"
    presenter.select(panel.rows[-1].move)
    assert "Seat" not in steps(panel) + steps(presenter.panel)
    record = random_match(make_game("loveletter", "classic", 3), seed=5).record
    presenter = board(Analysis.of(record, 0, 1), names=["", "Reto", "Mara"])
    panel = with_losses(presenter, {"guard 0 princess": 0}, error=1)
    assert panel.text.startswith("Guard on you: King? – This move costs")
    record = random_match(make_game("jass"), seed=1).record
    assert board(Analysis.of(record, 0, 99)).situation.viewer.names[1:3] == ["Right", "Partner"]


def test_another_seats_move_on_itself_has_its_name():
    match = love_letter("priest guard handmaid", "king prince guard countess", "priest 1")
    rows = board(Analysis.of(match.record, 0, 1), names=["", "Reto", "Mara"]).panel.rows
    assert {"Prince on Reto", "Prince on you"} < {row.name for row in rows}


def test_melds_and_stoeck_show_and_the_result_adds_them_up():
    presenter = typed(STRONG, "Roses")
    assert presenter.diagram.melds == ["You: Meld 20 · Stöck"]
    for seat, cards in ((1, "S6 S7 S8"), (2, "C9 C10 CJ CQ"), (3, "D9 D10")):
        presenter.ask_for_melds(seat)
        presenter.type(cards)
    presenter.ask_for_melds(None)
    assert presenter.notice == "Left: cards that are in no meld don’t count."
    presenter.type("HJ H7 HA H8 S10")
    presenter.type("D6")
    assert presenter.notice.endswith("Right has shown Six of Shields, and so can follow suit.")
    assert presenter.diagram.melds[1:] == ["Right: Meld 20, beaten", "Partner: Meld 50"]
    presenter.set_figures(["2400", "0"])
    assert dict(presenter.panel.sheet.lines)["Melds"] == [70, 0]
    assert presenter.panel.sheet.lines[-1] == ("Total, of 2500", [2501, 0])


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
def test_every_card_can_be_typed_as_any_screen_names_it(language):
    for deck in ("swiss", "french"):
        reader = viewer(language, deck=deck)
        text = ", ".join(card_name(reader, each, HEARTS) for each in range(36))
        for own in LANGUAGES:
            assert read_cards(viewer(own), text, NO_CONTRACT) == [*range(36)]


@pytest.mark.parametrize(
    ("language", "text", "cards"),
    [
        ("de", "Rosen Puur", "HJ"),
        ("en", "Eichel Ass König 7, as de pique", "DA DK D7 SA"),
        ("de", "hj,h10 SA", "HJ H10 SA"),
        ("de", "Eichel Ass Koenig 7 schelle u", "DA DK D7 CJ"),
        ("de", "Nell und Buur", "H9 HJ"),
        ("fr", "as et roi de coeur; dame d'ecu", "HA HK SQ"),
        ("it", "♠ asso, re di picche", "SA SK"),
        ("de", "Nell Rosen 10 Schellen 9 Schellen 6", "H9 H10 C9 C6"),
        ("de", "Puur Rosen 7", "HJ H7"),
        ("de", "Eichel 7 Puur", "D7 HJ"),
        ("de", "Eichel Buur", "DJ"),
        ("fr", "bour de coeur as de pique", "HJ SA"),
    ],
)
def test_typed_cards(language, text, cards):
    assert read_cards(viewer(language), text, HEARTS) == [*map(card, cards.split())]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Roses", "Which card is “Roses”"),
        ("Ace", "Which card is “Ace”"),
        ("Sc Ace", "“Sc”"),
        ("Roses 5", "Which card is “5”"),
        ("", "Which card"),
        ("Roses Puur Nell Ober 6 Acorns Kimg", "“Kimg”: did you mean “King”"),
        ("Shiels 7", "“Shiels”: did you mean “Shields”"),
    ],
)
def test_a_refusal_names_the_word_that_is_in_no_card(text, message):
    with pytest.raises(RecordError, match=message):
        read_cards(viewer("en"), text, HEARTS)


def test_a_call_can_be_typed_as_it_is_said():
    for language, text, move in (
        ("de", "Rosen Trumpf", "hearts"),
        ("de", "ich schiebe", "push"),
        ("de", "obe abe", "obenabe"),
        ("fr", "atout pique", "spades"),
        ("fr", "je chibre", "push"),
        ("it", "briscola cuori", "hearts"),
    ):
        assert moves(typed(NINE, text, language=language)) == [move]
    (presenter := typed(NINE)).type("Slalom")
    assert presenter.notice.startswith("“Slalom” can’t be called here.")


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
        *(f"Ruedi: {code}", f"{code}. Gruss", f"Hallo, Ruedi - {code} - Merci, Heinz"),
        f"Ruedi schrieb:\n> {code[:33]}\n> {code[33:]}\nDanke",
        f"Hallo{code[:33]}> {code[33:]}Gruss",  # a field of one line drops the line breaks
        f"Ruedi {code.replace('-', ' ')} Gruss",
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


def test_a_record_that_lacks_a_key_says_what_belongs_there():
    with pytest.raises(RecordError, match=r"needs 'rules' \(the name of that game's rule set"):
        parse_record({"game": "schieber", "first": 0})


def test_a_record_without_a_known_seat_can_be_stepped_through():
    record = parse_record(seen_by(random_match(make_game("coiffeur"), 9), None))
    presenter = board(read_analysis(analysis_code(Analysis.of(replace(record, melds=7), 0, 99))))
    assert (moves(presenter), presenter.diagram.hand, presenter.is_waiting) == (
        record.moves,
        [],
        False,
    )
