"""This module has the words that fill the gaps of Love Letter's lessons.

A phrase is a function of the viewer, so one sentence reads rightly for every seat: "your card" for
its holder, and "Reto’s card" for the others. A card's name comes with its article, so French and
Italian must not put "de", "à", "di" or the like before it.
"""

from collections.abc import Callable, Sequence

from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.telling.words import the
from cardtable.language import N_

Phrase = Callable[[Viewer], str]

_SUBJECTS = (
    *(N_("The Spy"), N_("The Guard"), N_("The Priest"), N_("The Baron"), N_("The Handmaid")),
    *(N_("The Prince"), N_("The Chancellor"), N_("The King"), N_("The Countess")),
    N_("The Princess"),
)
_PLURALS = (
    *(N_("Spies"), N_("Guards"), N_("Priests"), N_("Barons"), N_("Handmaids")),
    *(N_("Princes"), N_("Chancellors")),
)


def card(number: int) -> Phrase:
    """Return a card's name as the object of a sentence."""
    return lambda viewer: the(viewer, number)


def subject(number: int) -> Phrase:
    """Return a card's name as the subject within a sentence, which differs in German."""
    return lambda viewer: (text := viewer.say(_SUBJECTS[number]))[0].lower() + text[1:]


def plural(number: int) -> Phrase:
    """Return the plural, without an article, of a card that the deck has more than once."""
    return lambda viewer: viewer.say(_PLURALS[number])


def either(numbers: Sequence[int]) -> Phrase:
    """Return the cards as objects, joined by commas and a last "or"."""
    return _joined(N_("{cards} or {last}"), numbers)


def both(numbers: Sequence[int]) -> Phrase:
    """Return the cards as objects, joined by commas and a last "and"."""
    return _joined(N_("{cards} and {last}"), numbers)


def _joined(text: str, numbers: Sequence[int]) -> Phrase:
    def joined(viewer: Viewer) -> str:
        *first, last = (the(viewer, number) for number in numbers)
        return viewer.say(text, cards=", ".join(first), last=last) if first else last

    return joined


def name(seat: int) -> Phrase:
    """Return the name of a seat that is not the reader's."""
    return lambda viewer: viewer.names[seat]


def card_of(seat: int) -> Phrase:
    """Return the words for the card in a seat's hand."""
    return lambda viewer: viewer.says(seat, "your card", "{name}’s card")


def holds(seat: int, numbers: Sequence[int]) -> Phrase:
    """Return the clause, for after a colon, that a seat holds one of these cards."""
    return lambda v: v.says(seat, "you hold {cards}", "{name} holds {cards}", cards=either(numbers))


def knows(seat: int, number: int) -> Phrase:
    """Return the clause, for after a colon, that a seat knows where this card is."""
    return lambda v: v.says(
        seat, "you know who has {card}", "{name} knows who has {card}", card=card(number)
    )


def gave(seat: int, number: int) -> Phrase:
    """Return the start of a sentence, that a seat lost this card to a King's swap."""
    return lambda v: v.says(
        seat,
        "You handed {card} over in a King’s swap",
        "{name} handed {card} over in a King’s swap",
        card=card(number),
    )
