"""This module lists the settings and the aids that the window and the app offer."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cardtable.engine.telling import SPEEDS
from cardtable.games import GAMES, preferences
from cardtable.language import LANGUAGES, N_, _
from cardtable.storage.settings import Settings

AIDS = N_("Aids and club conditions")
ALL_AIDS = {True: N_("With all aids"), False: N_("As at a club")}
"""These label the buttons that switch all aids on or off."""
WINDOW_ONLY = "look", "reduced_motion", "full_screen", "auto_review"
_GUIDE = "guide"


class Row(NamedTuple):
    """Holds a setting's name, and in the current language its title and its values' labels."""

    name: str
    title: str
    labels: Mapping[Any, str]

    @property
    def is_switch(self) -> bool:
        """Tell whether the setting is either on or off."""
        return set(self.labels) == {False, True}


def _switch(name: str, title: str) -> Row:
    return Row(name, title, {False: _("Off"), True: _("On")})


def _preference_rows(aids: bool) -> list[Row]:
    """Return the rows of the games' own settings that are aids, or of those that aren't."""
    return [
        Row(name, _(each.title), {value: _(text) for value, text in each.choices.items()})
        for name, each in preferences().items()
        if each.is_aid == aids
    ]


def general_rows() -> list[Row]:
    """Return the settings that are no aids, without the name and the portrait."""
    return [
        Row("language", _("Language"), {"": _("System"), **LANGUAGES}),
        Row("look", _("Look"), {"modern": _("Modern"), "classic": _("Classic")}),
        Row("speed", _("Speed"), {speed: _(name) for speed, name in SPEEDS.items()}),
        _switch("sound", _("Sound")),
        _switch("reduced_motion", _("Reduced motion")),
        _switch("full_screen", _("Full screen")),
        _switch("play_forced", _("Play a forced card for me")),
        _switch("auto_review", _("Review every hand")),
        *_preference_rows(aids=False),
        _switch(_GUIDE, _("Guide for a first hand")),
    ]


def _helping_rows() -> list[Row]:
    return [
        _switch("card_marks", _("Trumps and points marked on my cards")),
        _switch("hints", _("Hints and take-backs")),
        *_preference_rows(aids=True),
    ]


def aid_rows() -> list[Row]:
    """Return the aids that nobody has at a real table, and the drills for doing without them."""
    return [*_helping_rows(), _switch("drills", _("Stop a hand to ask what I have counted"))]


def value_of(settings: Settings, name: str) -> Any:
    """Return the chosen value in the row of that name. The guide is on while any game has one."""
    return bool(GAMES.keys() - settings.guided) if name == _GUIDE else settings.get(name)


def changes_for(name: str, value: object) -> dict[str, Any]:
    """Return the settings that change, by name, when that value is chosen in a row."""
    if name == _GUIDE:
        return {"guided": [] if value else list(GAMES), "tips_read": {}}
    return {name: value}


def changes_for_all_aids(on: bool) -> dict[str, Any]:
    """Return the settings that change, by name, when all aids are switched on or off."""
    return {row.name: on for row in _helping_rows()}
