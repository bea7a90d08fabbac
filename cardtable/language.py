"""The language of the words on screen. Commands and records stay in English."""

import gettext

_catalogue = gettext.NullTranslations()


def _(text: str) -> str:
    return _catalogue.gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def N_(text: str) -> str:  # noqa: N802  (the name that extractors look for)
    """Marks a text that is translated later, where it is shown."""
    return text
