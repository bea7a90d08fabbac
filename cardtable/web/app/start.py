"""This module shows the app's start page, and the pages for the rules and for a friend's code.

With an empty store, the start page depends on neither the date nor chance, since a copy of it is
shown while the app loads.
"""

from typing import Any
from urllib.parse import urlencode

from cardtable.coach.review_queue import mistakes_in
from cardtable.coach.study_summary import StudySummary
from cardtable.engine.errors import RecordError
from cardtable.engine.telling import AnyTeller
from cardtable.engine.viewer import Viewer
from cardtable.games import GAMES, teller_of
from cardtable.language import LANGUAGES
from cardtable.players.roster import LEVELS
from cardtable.presenter import friends_code, levels, menu
from cardtable.storage.rows import StoredHand
from cardtable.storage.settings import Setup
from cardtable.web import forms
from cardtable.web.analysis_address import PATH as ANALYSIS
from cardtable.web.app.app import App, Fields, Redirect, Screen
from cardtable.web.app.match import address_of, new_match

_RULE_PAGES = "configure", "rules"
_SCREEN_OF_TILE = {"learn": "course"}
"""The other tiles have their screen's name."""
_SPARKLINE = 56, 20


def _spelt_out(setup: Setup) -> Setup:
    """Return the set-up's rules and level with no default left open, so that two compare."""
    return Setup.of(setup.make_game()).changed(level=setup.level)


class StartScreen(Screen):
    """Lets the person begin or continue a match, and leads to all other screens."""

    def __init__(self, app: App, argument: str) -> None:
        super().__init__(app, argument)
        self._typed = self._fault = ""
        self._mistakes: dict[int, int] = {}
        """This has the count of a reviewed hand by its id, since counting loads the review."""

    @property
    def _setup(self) -> Setup:
        return self.app.settings.setup_for(self.app.settings.game)

    def page(self, query: Fields) -> str | Redirect:
        app, show = self.app, query.get("show", "")
        known: dict[str, Any] = {"level": self._setup.level, "form_id": app.store.match_count()}
        if show == "code":
            known |= {"typed": self._typed, "fault": self._fault}
            return app.render("app/code", said=friends_code, **known)
        self._typed = self._fault = ""
        if show in _RULE_PAGES:
            return app.render(show, tables=(), **known)
        drawings = {game: app.drawing(game) for game in GAMES}
        chosen = drawings[app.settings.game]
        entries = self._matches() | self._study(chosen.teller)
        asks = levels.is_first_launch(app.settings, app.store)
        welcome = levels.welcome_question(chosen.teller.game) if asks else ""
        known |= {"drawings": drawings, "welcome": welcome, "levels": levels}
        known["level_of"] = {game: app.settings.setup_for(game).level for game in GAMES}
        return app.render("app/start", chosen, **known, **entries)

    def _teller(self, hand: StoredHand) -> AnyTeller:
        match = hand.match
        return teller_of(match.setup.make_game(), Viewer(self.app.person, me=match.seat))

    def _matches(self) -> dict[str, Any]:
        """Return the address and the facts of each unfinished match, and of the last hand."""
        store, replay = self.app.store, None
        waiting = menu.chosen_first(menu.hands_to_continue(store, GAMES), self.app.settings.game)
        unfinished = [
            (f"match-{hand.match.id}", menu.continue_detail(self._teller(hand), store, hand))
            for hand in waiting
        ]
        if last := store.last_hand():
            if last.id not in self._mistakes and (count := mistakes_in(store, last)) is not None:
                self._mistakes[last.id] = count
            detail = menu.replay_detail(self._teller(last), last, self._mistakes.get(last.id))
            replay = f"hand-{last.id}?show=replay", detail
        return {"unfinished": unfinished, "replay": replay}

    def _study(self, teller: AnyTeller) -> dict[str, Any]:
        summary = StudySummary(self.app.store, game := teller.game.name)
        tiles = menu.study_tiles(summary, self.app.settings, teller)
        points = menu.sparkline(summary.series, *_SPARKLINE) if summary.series else []
        return {
            "tiles": {f"{_SCREEN_OF_TILE.get(t.name, t.name)}-{game}": t for t in tiles},
            "rating": menu.rating_label(summary),
            "sparkline": " ".join(f"{x:.1f},{y:.1f}" for x, y in points),
        }

    def submit(self, query: Fields, form: Fields) -> Redirect | None:
        app = self.app
        if "code" in form:
            return self._open_code(form)
        if form.get("language") in LANGUAGES:
            app.profile.change("language", form["language"])
        self._choose(form)
        if form.get("has_played") == "False":
            app.profile.change_all(levels.for_a_newcomer(app.settings))
            return Redirect(f"course-{app.settings.game}")
        if "has_played" in form:
            app.profile.change("has_played", True)
        if "play" in form:
            return self._match_begun_by(form) or new_match(app, self._setup)
        return Redirect(f"?show={form['show']}") if form.get("show") in _RULE_PAGES else None

    def _choose(self, form: Fields) -> None:
        """Save the form's game, level and rules. What is unchanged still follows the language."""
        app = self.app
        if form.get("game") in GAMES.keys() - {app.settings.game}:
            app.profile.change("game", form["game"])
        changes = {name: form[name] for name in ("rules", "rule") if name in form}
        if (level := forms.level_in(form, app.settings.game, "")) in LEVELS:
            changes["level"] = level
        setup = forms.changed_setup(app.drawing().teller, self._setup, changes)
        if setup != self._setup:
            app.profile.choose_setup(setup.changed(options=setup.make_game().options))

    def _match_begun_by(self, form: Fields) -> Redirect | None:
        """Lead to the match that this form began when it was first sent, if there is one.

        A form's id is the count of matches when its page was made.
        """
        store = self.app.store
        if form.get("form_id") == str(store.match_count() - 1):
            for match in store.matches(0, 1):
                is_alike = _spelt_out(match.setup) == _spelt_out(self._setup)
                if (is_alike or "code" in form) and match.won is None and not match.day:
                    return Redirect(f"match-{match.id}")
        return None

    def _open_code(self, form: Fields) -> Redirect | None:
        app, code = self.app, form["code"]
        try:
            if friends_code.is_analysis(code):
                return Redirect(f"{ANALYSIS}?{urlencode({'a': code, 'received': ''})}")
            return self._match_begun_by(form) or Redirect(
                address_of(friends_code.table_for(code, app.settings, app.store))
            )
        except RecordError as error:
            self._typed, self._fault = code, str(error)
            return None
