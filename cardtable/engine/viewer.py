"""This module describes the person who looks at a table: their language, settings and seat.

A game's teller, which puts the game into words, translates every sentence through a `Viewer`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardtable.language import LazyText, catalogue


class Preference(NamedTuple):
    """Describes a game's own setting. It is stored under its name, which must never change."""

    name: str
    title: str
    choices: Mapping[Any, str]
    default: Any
    defaults_by_language: Mapping[str, Any] = {}
    """This has what a newcomer expects instead of the default, by language."""
    is_aid: bool = False
    """This is set if it switches on a help that nobody has at a real table."""

    def default_for(self, language: str) -> Any:
        """Return the choice that a newcomer who speaks that language starts with."""
        return self.defaults_by_language.get(language, self.default)


@dataclass
class Person:
    """Holds the settings of someone at a screen. A change shows at once at all their tables."""

    language: str = "en"
    name: str = ""
    preferences: Mapping[str, Any] = field(default_factory=dict)
    portrait: int = 0
    """This is the number of their portrait, or 0 before they have chosen one."""
    friends: Mapping[str, int] = field(default_factory=dict)
    """These are the portraits of the people whom they have met online, by name."""
    speed: str = "normal"
    """This says how long the pauses at a table last, as a key of `telling.PACE`."""
    play_forced: bool = False
    """If this is true, a move is made for them when it is their only legal one."""


@dataclass
class Viewer:
    """Stands for a person in the seat `me`, and words sentences from their point of view.

    >>> Viewer(Person("de"), ["", "Reto"]).says(1, "You take the trick", "{name} takes the trick")
    'Reto macht den Stich'
    """

    person: Person = field(default_factory=Person)
    names: Sequence[str] = ()
    me: int = 0
    absent: set[int] = field(default_factory=set)
    """These are the seats whose people have lost their connection."""
    portraits: Sequence[int] = ()
    """An online table gives these out, by seat. Elsewhere they follow from the names."""
    computers: set[int] = field(default_factory=set)
    """These seats are marked as computers', at a table that has other people too."""
    left: set[int] = field(default_factory=set)
    """These seats among the `absent` have been given up."""
    overrides: Mapping[str, Any] = field(default_factory=dict)
    """These preferences hold in place of the person's own, by name."""

    def say(self, text: str | LazyText, /, **words: object) -> str:
        """Translate a text and fill its gaps with `words`. Without any, the gaps are left open.

        A word that depends on the viewer, such as a card's name, may be a function of the viewer.
        """
        if isinstance(text, LazyText):
            return self.say(text.text, **text.words)
        text = catalogue(self.person.language).gettext(text)
        return self.filled(text, words) if words else text

    def filled(self, text: str, words: Mapping[str, object]) -> str:
        """Return a text that is already translated, with these words in its gaps."""
        return text.format(**{k: w(self) if callable(w) else w for k, w in words.items()})

    def says(self, seat: int, of_me: str, of_other: str, **words: object) -> str:
        """Translate `of_me` for the viewer's seat, or else `of_other`, which may use {name}."""
        return self.say(of_me if seat == self.me else of_other, name=self.names[seat], **words)

    def counted(self, one: str, many: str, count: int) -> str:
        """Translate the singular or the plural, and fill in {count}."""
        return catalogue(self.person.language).ngettext(one, many, count).format(count=count)

    def prefers(self, preference: Preference) -> Any:
        """Return the person's choice for a preference, or its default."""
        own = self.person.preferences.get(preference.name, preference.default)
        return self.overrides.get(preference.name, own)

    def place(self, seat: int) -> int:
        """Return how many seats after the viewer's a seat comes, in playing order."""
        return (seat - self.me) % len(self.names)

    def seat_at(self, place: int) -> int:
        """Return the seat that comes so many places after the viewer's, in playing order."""
        return (self.me + place) % len(self.names)

    def name(self, seat: int) -> str:
        """Return a seat's name for a list or a sentence, in which the viewer is "You"."""
        return self.say("You") if seat == self.me else self.names[seat]

    def title(self, seat: int) -> str:
        """Return the text on a seat's name plate, which says if its person is away."""
        if seat in self.left:
            return self.say("{name} (has left)", name=self.names[seat])
        if seat in self.absent:
            return self.say("{name} (away)", name=self.names[seat])
        return (seat == self.me and self.person.name) or self.name(seat)
