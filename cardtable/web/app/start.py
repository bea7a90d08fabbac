"""This module shows the app's start page."""

from cardtable.games import GAMES
from cardtable.players.roster import LEVELS
from cardtable.web.app.app import Fields, Redirect, Screen
from cardtable.web.app.match import new_match


class StartScreen(Screen):
    """Lets the person choose a game and begin a match."""

    def page(self, query: Fields) -> str | Redirect:
        app = self.app
        drawings = {game: app.drawing(game) for game in GAMES}
        level = app.settings.setup_for(app.settings.game).level
        return app.render("app/start", drawings=drawings, level=level)

    def submit(self, query: Fields, form: Fields) -> Redirect | None:
        app = self.app
        if form.get("game") in GAMES and form.get("level") in LEVELS:
            app.profile.change("game", form["game"])
            setup = app.settings.setup_for(form["game"]).changed(level=form["level"])
            app.profile.choose_setup(setup)
            return new_match(app, setup)
        return None
