"""This module reads typed Jass cards and calls, such as "Rosen Puur", "HJ" or "atout pique".

It knows the names of both decks, in every language. The viewer's and English come first. Case and
accents make no difference, and a word may be cut short as long as it stays unique.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache

from cardtable.engine.errors import RecordError
from cardtable.engine.viewer import Person, Viewer
from cardtable.games.jass import cards
from cardtable.games.jass.cards import JACK, NINE, card_of
from cardtable.games.jass.notation import CARDS
from cardtable.games.jass.telling import words
from cardtable.language import LANGUAGES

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
_WORD = re.compile(rf"\b[shcd](?:10|[6-9jqka])\b|[^\W\d_]+|\d+|[{_SUIT_SIGNS}]", re.IGNORECASE)
_AROUND_A_CALL = "i ich je j io trump trumps trumpf atout briscola call is ist isch sage an a d en"
_PUSH = -1
_OTHER_CALLS = {
    _PUSH: "push pass schieben schiebe schieb geschoben gschobe chibre chibrer passe passo passa",
    cards.OBENABE: "obenabe obeabe oben obe",
    cards.UNDENUFE: "undenufe undeufe unnenufe unten unde",
}


def _plain(text: str) -> str:
    """Return the text in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe"))
    return "".join(each for each in letters if not unicodedata.combining(each))


@cache
def _spellings(language: str) -> dict[str, _Meaning]:
    """Return the words for suits and ranks as they are written, with their meanings."""
    known = {word: meaning for meaning, names in _OTHER_NAMES.items() for word in names.split()}
    known |= {sign: ("suit", suit) for suit, sign in enumerate(_SUIT_SIGNS)}
    for code in ("en", language):
        for deck in words.DECK.choices:
            viewer = Viewer(Person(code, preferences={words.DECK.name: deck}))
            for suit in range(4):
                known[words.contract_name(viewer, suit)] = "suit", suit
            for rank in range(9):
                name = words.rank_name(viewer, rank)
                for word in (name, name.replace("ö", "oe"), words.corner(viewer, rank)):
                    known[word] = "rank", rank
    return known


@cache
def _vocabulary(language: str) -> dict[str, _Meaning]:
    return {_plain(word): meaning for word, meaning in _spellings(language).items()}


def _meanings(word: str, language: str) -> set[_Meaning]:
    """Return what a word means in a language or, failing that, what it may be short for."""
    if word in (known := _vocabulary(language)):
        return {known[word]}
    is_long_enough = len(word) >= _SHORTEST_PREFIX
    return {each for name, each in known.items() if is_long_enough and name.startswith(word)}


def _meaning(word: str, language: str) -> _Meaning | None:
    """Return a word's one meaning in that language or else in the others, or None."""
    fitting = _meanings(word, language) or {m for each in LANGUAGES for m in _meanings(word, each)}
    return fitting.pop() if len(fitting) == 1 else None


def _words(text: str) -> list[str]:
    """Return the words of a text as they were typed, without those that only join others."""
    found = _WORD.findall(re.sub(r"\b[dD]['’]", "", unicodedata.normalize("NFC", text)))
    return [word for word in found if _plain(word) not in _JOINING_WORDS]


def _cards_in(
    phrase: Sequence[str], language: str, trumps: int, suits_lead: bool
) -> Iterator[int | str]:
    """Yield the cards of a phrase, and any word that belongs to no card.

    A suit holds for the ranks that wait before it. It holds for those that follow if none waits, or
    if `suits_lead`. Once there are trumps, the Puur and the Nell need no suit.
    """
    suit, unused, has_trumps = None, "", 0 <= trumps < 4
    waiting: list[tuple[str, _Meaning]] = []
    for word in phrase:
        if (plain := _plain(word)) in CARDS:
            yield CARDS[plain]
        elif (meaning := _meaning(plain, language)) is None:
            yield word
        elif meaning[0] == "trumps" and has_trumps and suits_lead and not unused:
            yield card_of(trumps, meaning[1])
        elif meaning[0] != "suit" and suit is not None:
            yield card_of(suit, meaning[1])
            unused = ""
        elif meaning[0] != "suit":
            waiting.append((word, meaning))
        elif waiting:
            yield from (card_of(meaning[1], rank) for _word, (_kind, rank) in waiting)
            suit, waiting = meaning[1] if suits_lead else None, []
        else:
            yield from filter(None, [unused])
            suit, unused = meaning[1], word
    for word, (kind, rank) in waiting:
        yield card_of(trumps, rank) if kind == "trumps" and has_trumps else word
    yield from filter(None, [unused])


def _refusal(viewer: Viewer, word: str) -> RecordError:
    """Return the error for a word that is in no card, with the word that may have been meant."""
    language, text = viewer.person.language, word[:24]
    spelt = {_plain(each): each for each in _spellings(language)}
    is_unknown = word.isalpha() and not _meaning(_plain(word), language)
    if is_unknown and (close := get_close_matches(_plain(word), spelt, 1, 0.7)):
        meant = spelt[close[0]].capitalize()
        return RecordError(viewer.say("“{text}”: did you mean “{meant}”?", text=text, meant=meant))
    problem = viewer.say(
        "Which card is “{text}”? Type a suit and a rank, such as “{example}”.",
        text=text,
        example=words.card_name(viewer, card_of(cards.HEARTS, JACK), cards.HEARTS),
    )
    return RecordError(problem)


def read_cards(viewer: Viewer, text: str, contract: int) -> list[int]:
    """Return the cards that the text names, in order, or raise a RecordError about one word."""
    language, found = viewer.person.language, list[int]()
    for phrase in filter(None, map(_words, re.split("[,;]", text))):
        for word in phrase:
            if _plain(word) not in CARDS and not _meaning(_plain(word), language):
                raise _refusal(viewer, word)
        readings = [[*_cards_in(phrase, language, contract, lead)] for lead in (True, False)]
        read = min(readings, key=lambda each: sum(isinstance(part, str) for part in each))
        for part in read:
            if isinstance(part, str):
                raise _refusal(viewer, part)
            found.append(part)
    if not found:
        raise _refusal(viewer, text.strip())
    return found


def read_call(viewer: Viewer, text: str) -> int | None:
    """Return the call that the text names, a negative number for a push, or else None."""
    named = [word for word in map(_plain, _words(text)) if word not in _AROUND_A_CALL.split()]
    for call, names in _OTHER_CALLS.items():
        if "".join(named) in names.split():
            return call
    meaning = _meaning(named[0], viewer.person.language) if len(named) == 1 else None
    return meaning[1] if meaning and meaning[0] == "suit" else None
