"""Whom a hand is told to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardtable.language import LazyText, catalogue


class Preference(NamedTuple):
    """A setting that belongs to a game. It is stored under its name, which must never change."""

    name: str
    title: str
    choices: Mapping[Any, str]
    default: Any
    defaults_by_language: Mapping[str, Any] = {}
    """What a newcomer expects instead, by language."""


@dataclass
class Person:
    """Someone in front of a screen. A change here shows at once at all of their tables."""

    language: str = "en"
    name: str = ""
    preferences: Mapping[str, Any] = field(default_factory=dict)
    portrait: int = 0
    """The number of their own, or 0 before they have chosen one."""
    friends: Mapping[str, int] = field(default_factory=dict)
    """The portraits of those whom they have met online, by name."""
    speed: str = "normal"
    """How long the pauses at a table last, as a key of `telling.PACE`."""
    play_forced: bool = False
    """Whether a move is made for them when it is their only legal one."""


@dataclass
class Viewer:
    """A person at a seat. Every sentence of a game's telling is said through one.

    >>> Viewer(Person("de"), ["", "Reto"]).says(1, "You take the trick", "{name} takes the trick")
    'Reto macht den Stich'
    """

    person: Person = field(default_factory=Person)
    names: Sequence[str] = ()
    me: int = 0
    absent: set[int] = field(default_factory=set)
    """The seats whose people have lost their connection."""
    portraits: Sequence[int] = ()
    """By seat, at a table that gives them out. Elsewhere they follow from the names."""
    computers: set[int] = field(default_factory=set)
    """The seats to mark as theirs, at a table that has people too."""

    def say(self, text: str | LazyText, /, **words: object) -> str:
        """In the person's language. Without `words`, any gaps are left to be filled.

        A word that depends on the viewer, such as a card's name, may be a function of it.
        """
        if isinstance(text, LazyText):
            return self.say(text.text, **text.words)
        text = catalogue(self.person.language).gettext(text)
        return self.filled(text, words) if words else text

    def filled(self, text: str, words: Mapping[str, object]) -> str:
        """A translated text with these words in its gaps."""
        return text.format(**{k: w(self) if callable(w) else w for k, w in words.items()})

    def says(self, seat: int, of_me: str, of_other: str, **words: object) -> str:
        """The sentence that fits who does it. `of_other` may use {name}."""
        return self.say(of_me if seat == self.me else of_other, name=self.names[seat], **words)

    def counted(self, one: str, many: str, count: int) -> str:
        """The singular or the plural, with {count} filled in."""
        return catalogue(self.person.language).ngettext(one, many, count).format(count=count)

    def prefers(self, preference: Preference) -> Any:
        """The person's choice, or the default."""
        return self.person.preferences.get(preference.name, preference.default)

    def place(self, seat: int) -> int:
        """0 for the viewer, then on in playing order."""
        return (seat - self.me) % len(self.names)

    def seat_at(self, place: int) -> int:
        """The reverse of `place`."""
        return (self.me + place) % len(self.names)

    def name(self, seat: int) -> str:
        """As a list or a sentence has it, where the viewer is "You"."""
        return self.say("You") if seat == self.me else self.names[seat]

    def title(self, seat: int) -> str:
        """The name on the seat's plate."""
        if seat in self.absent:
            return self.say("{name} (away)", name=self.names[seat])
        return (seat == self.me and self.person.name) or self.name(seat)
