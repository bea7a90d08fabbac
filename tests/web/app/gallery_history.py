"""The fullest pages of History, Progress and the daily deal."""

from datetime import date

from cardtable.coach import daily
from cardtable.games import make_game
from cardtable.storage.reviews import VerdictRow
from cardtable.storage.settings import Setup
from cardtable.tables.local import local_names
from tests.past import store_a_past
from tests.support import play_on, random_match


def stored_match(store, game="jass", hands=2, level="easy", begun=0, **rules):
    """Store so many hands played at random and, with `begun`, so many moves of another."""
    match = random_match(game := make_game(game, **rules))
    stored = store.add_match(Setup.of(game).changed(level=level), 0, local_names(game.players))
    for number in range(hands + bool(begun)):
        if number:
            match = play_on(match.next_hand(1), 99 if number < hands else begun)
        store.save_hand(stored, match.progress(0, assisted=number == 1), None)
    return stored


def pages(visitor):
    store = visitor.store
    yield "history-empty", visitor.open("history").html
    yield "progress-empty", visitor.open("progress-loveletter").html
    yield "daily-terms", visitor.open("daily-coiffeur").html
    store_a_past(store, random_match(make_game("jass")), 130)
    store_a_past(store, random_match(make_game("loveletter")), 3)
    yield "progress", visitor.open("progress-jass").html
    yield "progress-provisional", visitor.open("progress-loveletter").html
    for (hand,) in store.db.rows("SELECT hand FROM reports"):  # History's chart needs no verdict
        store.reviews.save(hand, VerdictRow(0, "", hand % 7, False))
    stored_match(store, "differenzler")
    match = stored_match(store, "loveletter", 3, "a_folder/somebodys_bot.py:play", 1, players=4)
    yield "history-bot", visitor.open(f"history-{match}").html
    yield "history-match", visitor.open(f"history-{stored_match(store, 'coiffeur')}").html
    visitor.open("history")
    yield "history", visitor.upload("cardtable-2027-01-01-120000-000000.jsonl", b"{}").html
    table = daily.table(store, Setup("jass"), date.today())
    store.save_hand(table.match_id, play_on(table.match).progress(0, True), table.match.record)
    yield "daily-comparison", visitor.open("daily-jass").html
