"""This module reads Jass cards as people type them, such as "Rosen Puur", "as de pique" or "HJ".

It knows the names of both decks, in the viewer's language and in English. Case and accents make no
difference, and a word may be cut short as long as it stays unique.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from cardtable.engine.errors import RecordError
from cardtable.engine.viewer import Person, Viewer
from cardtable.games.jass import cards
from cardtable.games.jass.cards import JACK, NINE, card_of
from cardtable.games.jass.notation import CARDS
from cardtable.games.jass.telling import words

_Meaning = tuple[str, int]
"""A word means a "suit", a "rank", or a rank of "trumps", each with its number."""
_JOINING_WORDS = {"of", "and", "und", "de", "et", "di", "e"}
_SUIT_SIGNS = "♠♥♣♦"
_OTHER_NAMES: dict[_Meaning, str] = {
    ("suit", cards.SPADES): "pik schaufeln",
    ("suit", cards.CLUBS): "treff",
    ("suit", cards.DIAMONDS): "karo eichle",
    ("rank", JACK): "unter",
    ("rank", cards.ACE): "as sau",
    ("trumps", JACK): "puur buur bauer bour",
    ("trumps", NINE): "nell nall",
}
"""Players use these too, whatever the language of their screen."""
_SHORTEST_PREFIX = 3


def _plain(text: str) -> str:
    """Return the text in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe"))
    return "".join(each for each in letters if not unicodedata.combining(each))


def _vocabulary(language: str) -> dict[str, _Meaning]:
    known = {word: meaning for meaning, names in _OTHER_NAMES.items() for word in names.split()}
    known |= {sign: ("suit", suit) for suit, sign in enumerate(_SUIT_SIGNS)}
    for code in ("en", language):
        for deck in words.DECK.choices:
            viewer = Viewer(Person(code, preferences={words.DECK.name: deck}))
            for suit in range(4):
                known[_plain(words.contract_name(viewer, suit))] = "suit", suit
            for rank in range(9):
                name = words.rank_name(viewer, rank)
                for word in (name, name.replace("ö", "oe"), words.corner(viewer, rank)):
                    known[_plain(word)] = "rank", rank
    return known


def _meaning(word: str, known: Mapping[str, _Meaning]) -> _Meaning | None:
    if word in known:
        return known[word]
    fitting = {meaning for name, meaning in known.items() if name.startswith(word)}
    return fitting.pop() if len(fitting) == 1 and len(word) >= _SHORTEST_PREFIX else None


def _cards_in(phrase: str, known: Mapping[str, _Meaning], trumps: int) -> Iterator[int | None]:
    """Yield the cards of a phrase, and None for a word that belongs to no card.

    A suit holds for the ranks that wait before it or, if none do, for those that follow.
    """
    suit, used = None, True
    waiting: list[_Meaning] = []
    for word in re.findall(rf"\b[shcd](?:10|[6-9jqka])\b|[^\W\d_]+|\d+|[{_SUIT_SIGNS}]", phrase):
        if word in CARDS:
            yield CARDS[word]
        elif word in _JOINING_WORDS:
            continue
        elif (meaning := _meaning(word, known)) is None:
            yield None
        elif meaning[0] != "suit" and suit is not None:
            yield card_of(suit, meaning[1])
            used = True
        elif meaning[0] != "suit":
            waiting.append(meaning)
        elif waiting:
            yield from (card_of(meaning[1], rank) for _kind, rank in waiting)
            waiting.clear()
        else:
            yield from [] if used else [None]
            suit, used = meaning[1], False
    # The Puur and the Nell need no suit once there are trumps.
    for kind, rank in waiting:
        yield card_of(trumps, rank) if kind == "trumps" and 0 <= trumps < 4 else None
    if not used:
        yield None


def read_cards(viewer: Viewer, text: str, contract: int) -> list[int]:
    """Return the cards that the text names, in order, or raise a RecordError with an example."""
    known, found = _vocabulary(viewer.person.language), list[int]()
    for phrase in filter(str.strip, re.split("[,;]", text)) if text.strip(" ,;") else [text]:
        read = [*_cards_in(re.sub(r"\bd['’]", "", _plain(phrase)), known, contract)]
        if not read or None in read:
            example = words.card_name(viewer, card_of(cards.HEARTS, JACK), cards.HEARTS)
            problem = viewer.say(
                "Which card is “{text}”? Type a suit and a rank, such as “{example}” or “HJ”.",
                text=phrase.strip()[:24],
                example=example,
            )
            raise RecordError(problem)
        found += [card for card in read if card is not None]
    return found
