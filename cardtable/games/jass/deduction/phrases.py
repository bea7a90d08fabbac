"""This module builds the sentences of a lesson from phrases, which depend on who reads them.

A phrase is a function of the viewer, so it can be a word of a `LazyText`. A step's sentence is a
clue and a deduction, and each is a whole clause that can be translated alone. A card's name comes
with its article, so French and Italian must not put "de", "à", "di" or the like before it.
"""

from collections.abc import Callable

from cardtable.engine.lesson import capitalised
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.telling.words import card_name, contract_name, short_name
from cardtable.language import N_, LazyText

Phrase = Callable[[Viewer], str]

_WITH_ARTICLE = {
    N_("Six"): N_("the {Six}"),
    N_("Seven"): N_("the {Seven}"),
    N_("Eight"): N_("the {Eight}"),
    N_("Nine"): N_("the {Nine}"),
    N_("Ten"): N_("the {Ten}"),
    N_("Jack"): N_("the {Jack}"),
    N_("Queen"): N_("the {Queen}"),
    N_("King"): N_("the {King}"),
    N_("Ace"): N_("the {Ace}"),
    N_("Banner"): N_("the {Banner}"),
    N_("Under"): N_("the {Under}"),
    N_("Ober"): N_("the {Ober}"),
    N_("Puur"): N_("the {Puur}"),
    N_("Nell"): N_("the {Nell}"),
}
"""A card's whole name fills the gap, whose rank decides the article."""
_FROM_TWO = (
    *(N_("two"), N_("three"), N_("four"), N_("five")),
    *(N_("six"), N_("seven"), N_("eight"), N_("nine")),
)


def say(text: str, **words: object) -> Phrase:
    """Return a phrase that is the same for every seat."""
    return lambda viewer: viewer.say(text, **words)


def says(seat: int, of_me: str, of_other: str, **words: object) -> Phrase:
    """Return a phrase about a seat, which may be the reader's own. `of_other` may use {name}."""
    return lambda viewer: viewer.says(seat, of_me, of_other, **words)


def card(number: int, contract: int) -> Phrase:
    """Return a card's name with its article, such as "the Puur of Roses"."""

    def name(viewer: Viewer) -> str:
        rank = short_name(viewer, number, contract)
        gap = next(each for each in _WITH_ARTICLE if viewer.say(each) == rank)
        return viewer.say(_WITH_ARTICLE[gap], **{gap: card_name(viewer, number, contract)})

    return name


def suit(number: int) -> Phrase:
    """Return a suit's name."""
    return lambda viewer: contract_name(viewer, number)


def number(count: int) -> Phrase:
    """Return a count from two to nine as a word. Less needs a sentence of its own."""
    return lambda viewer: viewer.say(_FROM_TWO[count - 2]) if count > 1 else str(count)


def deduction(clue: Phrase, conclusion: Phrase) -> LazyText:
    """Return a step's sentence, with what follows from the clue in bold."""
    return LazyText("{clue}, *{conclusion}.*", clue=capitalised(clue), conclusion=conclusion)


def sentences(*phrases: Phrase) -> LazyText:
    """Return whole sentences as one text, each with a capital letter."""
    return LazyText("{whole}", whole=lambda v: " ".join(capitalised(each)(v) for each in phrases))
