"""This module translates texts with gettext, from the .po files in assets/locale.

The language is a context variable, so one process can serve readers of several languages at once.
"""

import gettext
from contextvars import ContextVar
from functools import cache
from io import BytesIO

from cardtable.paths import ASSETS

LANGUAGES = {"en": "English", "de": "Deutsch", "fr": "Français", "it": "Italiano"}
current_language = ContextVar("current_language", default="en")
"""This is the language of whoever the thread or task serves, for labels and for errors."""


def first_known(*wanted: str) -> str:
    """Return the first of these language codes that has a translation, or else English."""
    return next((code for code in wanted if code in LANGUAGES), "en")


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    """Return that language's translations, which are compiled when they are first needed."""
    if code == "en":
        return gettext.NullTranslations()
    import polib

    compiled = polib.pofile(str(ASSETS / "locale" / f"{code}.po"), encoding="utf-8").to_binary()
    return gettext.GNUTranslations(BytesIO(compiled))


def _(text: str) -> str:
    """Return the text in the current language."""
    return catalogue(current_language.get()).gettext(text)


def N_(text: str) -> str:  # noqa: N802  (the name that extractors look for)
    """Mark a text for the catalogues, and return it as it is.

    It is translated where it is shown.
    """
    return text


class LazyText:
    """Holds a sentence and the words for its placeholders, until the reader's language is known."""

    def __init__(self, text: str, **words: object) -> None:
        self.text, self.words = text, words

    def __str__(self) -> str:
        return _(self.text).format(**self.words)
