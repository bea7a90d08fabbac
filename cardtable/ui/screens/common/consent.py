"""A bot is a user's own program, so the window asks before it runs one that a saved match names."""

from collections.abc import Callable

from cardtable.language import _
from cardtable.players.bots import is_trusted, trust
from cardtable.storage.settings import Setup
from cardtable.ui.app import App
from cardtable.ui.screens.common.question import Question, nothing


def with_consent(app: App, setup: Setup, action: Callable[[], object]) -> None:
    """Call the action, but first ask about any bot in the set-up that is not yet trusted."""
    bots = {name for name in (setup.level, setup.partner) if name and not is_trusted(name)}
    if not bots:
        action()
        return

    def agree() -> None:
        for name in bots:
            trust(name)
        action()

    text = _("This match has a bot, which can do all that you can. Run it only if you trust it:")
    answers = {_("Cancel"): nothing, _("Run it"): agree}
    question = Question(app, _("Run this bot?"), "\n".join([text, *sorted(bots)]), answers)
    question.usual = 0
    app.open(question)
