"""The language of the words on screen. Commands and records stay in English."""

import gettext
from io import BytesIO

from cardtable.paths import ASSETS

LANGUAGES = {"en": "English", "de": "Deutsch", "fr": "Français", "it": "Italiano"}

_catalogue = gettext.NullTranslations()


def choose(*wanted: str) -> str:
    """Takes the first of these languages that there is, or English, and returns it."""
    global _catalogue
    code = next((code for code in wanted if code in LANGUAGES), "en")
    if code == "en":
        _catalogue = gettext.NullTranslations()
        return code
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    with (ASSETS / "locale" / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    _catalogue = gettext.GNUTranslations(BytesIO(compiled.getvalue()))
    return code


def _(text: str) -> str:
    return _catalogue.gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def N_(text: str) -> str:  # noqa: N802  (the name that extractors look for)
    """Marks a text that is translated later, where it is shown."""
    return text


class Later:
    """A sentence that is translated when it is shown, for what arises before a window opens."""

    def __init__(self, text: str, **words: object) -> None:
        self.text, self.words = text, words

    def __str__(self) -> str:
        return _(self.text).format(**self.words)
