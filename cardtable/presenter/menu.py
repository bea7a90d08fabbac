"""This module words the entries of the window's menu and of the app's start page."""

from collections.abc import Collection
from typing import NamedTuple

from cardtable.coach import course
from cardtable.coach.study_summary import StudySummary
from cardtable.coach.trend import recent_change, settled_at
from cardtable.engine.telling import AnyTeller
from cardtable.engine.viewer import Viewer
from cardtable.games import GAMES
from cardtable.language import _
from cardtable.presenter.standing import standing
from cardtable.storage.rows import StoredHand
from cardtable.storage.settings import Settings
from cardtable.storage.store import Store
from cardtable.tables.match import Match


def _is_begun(hand: StoredHand) -> bool:
    """Tell whether the person has played in the match of which this is the latest hand."""
    match = hand.match
    return hand.number > 1 or bool(
        Match.at(match.setup.make_game(), hand.record).choices(match.seat)
    )


def _hand_to_continue(store: Store, game: str) -> StoredHand | None:
    """Return the latest hand of the game's unfinished match. An untouched match hides no other."""
    newest = hand = store.hand_to_continue(game)
    while hand and (earlier := store.hand_to_continue(game, hand.match.id)) and not _is_begun(hand):
        hand = earlier
    return hand if hand and hand is not newest and _is_begun(hand) else newest


def hands_to_continue(store: Store, games: Collection[str]) -> list[StoredHand]:
    """Return the latest hand of each game's unfinished match, the newest match first."""
    hands = filter(None, (_hand_to_continue(store, game) for game in games))
    return sorted(hands, key=lambda hand: -hand.match.id)


def chosen_first(hands: list[StoredHand], game: str) -> list[StoredHand]:
    """Return the hands with that game's first, and the others in their order."""
    return sorted(hands, key=lambda hand: hand.match.setup.game != game)


def continue_detail(teller: AnyTeller, store: Store, hand: StoredHand) -> str:
    """Return the game and the score of the hand's unfinished match."""
    return f"{teller.menu_name} · {standing(teller, store, hand.match)}"


def replay_detail(teller: AnyTeller, hand: StoredHand, mistakes: int | None) -> str:
    """Return a finished hand's game and score, and its count of mistakes if it has a review."""
    from cardtable.presenter.history import mistakes_note  # it would delay a newcomer's start page

    facts = teller.menu_name, teller.standing(hand.score or []), mistakes_note(mistakes)
    return " · ".join(filter(None, facts))


class Tile(NamedTuple):
    """Holds the texts of one way to study a game."""

    name: str
    """This is "learn", "daily", "puzzles" or "progress"."""
    icon: str
    title: str
    detail: str
    note: str
    """This is a short text at the tile's foot."""
    steps: tuple[bool, ...] = ()
    """This tells for each chapter, or for each of the last days, whether it is done."""
    badge: str = ""
    """This says what is waiting for the person."""


def _learn(settings: Settings, game: str) -> Tile:
    chapters, left = GAMES[game].course, course.unfinished(settings, game)
    detail = _(left[0].title) if left else _("You have finished the course")
    done = _("{part} of {whole}").format(part=len(chapters) - len(left), whole=len(chapters))
    steps = tuple(each not in left for each in chapters)
    return Tile("learn", "learn", _("Learn"), detail, done, steps)


def _daily(summary: StudySummary, viewer: Viewer) -> Tile:
    is_begun, streak = summary.deal_is_begun, summary.streak
    detail = _("Begun, and waiting for you") if is_begun else _("The same cards for everyone")
    days = viewer.counted("{count} day", "{count} days", streak) if streak else ""
    return Tile("daily", "calendar", _("Today’s deal"), detail, days, tuple(summary.week))


def _puzzles(summary: StudySummary) -> Tile:
    rating, due = summary.puzzle_rating, summary.due
    rated = f"{_('Puzzle rating')} {rating.value:.0f}"
    detail = _("Find the best move") if rating.missing else rated
    tile = Tile("puzzles", "puzzle", _("Puzzles"), detail, _("By rating, by theme or as a run"))
    if not due:
        return tile
    from cardtable.presenter.puzzle_hub import minutes_for  # it would delay a newcomer's start page

    minutes = _("about {count} min").format(count=minutes_for(due))
    return tile._replace(note=minutes, badge=f"{due} {_('due today')}")


def _progress(summary: StudySummary) -> Tile:
    ratings, change = summary.ratings, summary.change
    note = _("Provisional rating") if len(ratings.hands) else _("No rated hands yet")
    if change is not None:
        note = recent_change(round(change), settled_at(ratings))
    return Tile("progress", "chart", _("Progress"), _("Your rating and weak spots"), note)


def study_tiles(summary: StudySummary, settings: Settings, teller: AnyTeller) -> list[Tile]:
    """Return the tiles for the teller's game. One without a course or a review has fewer."""
    package = GAMES[game := teller.game.name]
    tiles = [_learn(settings, game)] if package.course else []
    tiles.append(_daily(summary, teller.viewer))
    return tiles + ([_puzzles(summary), _progress(summary)] if package.review_model else [])


def rating_label(summary: StudySummary) -> str:
    """Return the person's rating with its error, or "" before the first rated hand."""
    if not (rating := summary.ratings.at()):
        return ""
    name = _("Provisional") if summary.ratings.provisional else _("Rating")
    return f"{name} {rating.value:.0f} ± {rating.error:.0f}"


def sparkline(values: list[float], width: float, height: float) -> list[tuple[float, float]]:
    """Return the points of a small chart of ratings, in which a slight change stays flat."""
    lowest, pitch = min(values), (width - 4) / (len(values) - 1)
    scale = (height - 6) / max(max(values) - lowest, 20)
    return [(2 + pitch * at, height - 3 - scale * (v - lowest)) for at, v in enumerate(values)]
