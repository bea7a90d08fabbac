"""Asking before a bot that is named in a saved match is run."""

from collections.abc import Callable

from cardtable.language import _
from cardtable.players.bots import is_trusted, trust
from cardtable.storage.settings import Setup
from cardtable.ui.app import App
from cardtable.ui.screens.common.question import Question, nothing


def with_consent(app: App, setup: Setup, action: Callable[[], object]) -> None:
    """At once, unless the set-up has a bot that the person has not yet agreed to."""
    bots = {name for name in (setup.level, setup.partner) if name and not is_trusted(name)}
    if not bots:
        action()
        return

    def agree() -> None:
        for name in bots:
            trust(name)
        action()

    text = _("This match has a bot, which can do all that you can. Run it only if you trust it:")
    question = Question(
        app,
        _("Run this bot?"),
        "\n".join([text, *sorted(bots)]),
        {_("Cancel"): nothing, _("Run it"): agree},
    )
    question.usual = 0
    app.open(question)
