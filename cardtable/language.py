"""Translation. A language belongs to whoever reads, so one process can speak several at once."""

import gettext
from contextvars import ContextVar
from functools import cache
from io import BytesIO

from cardtable.paths import ASSETS

LANGUAGES = {"en": "English", "de": "Deutsch", "fr": "Français", "it": "Italiano"}
spoken = ContextVar("spoken", default="en")
"""The language of whoever this thread or task serves, for a client's own labels and for errors."""


def first_known(*wanted: str) -> str:
    """The first of these language codes that has a translation, or English."""
    return next((code for code in wanted if code in LANGUAGES), "en")


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    """That language's translations, compiled when they are first needed."""
    if code == "en":
        return gettext.NullTranslations()
    import polib

    compiled = polib.pofile(str(ASSETS / "locale" / f"{code}.po"), encoding="utf-8").to_binary()
    return gettext.GNUTranslations(BytesIO(compiled))


def _(text: str) -> str:
    return catalogue(spoken.get()).gettext(text)


def N_(text: str) -> str:  # noqa: N802  (the name that extractors look for)
    """Marks a text that is translated later, where it is shown."""
    return text


class LazyText:
    """A sentence and the words for its gaps, from code that doesn't know who will read it."""

    def __init__(self, text: str, **words: object) -> None:
        self.text, self.words = text, words

    def __str__(self) -> str:
        return _(self.text).format(**self.words)
