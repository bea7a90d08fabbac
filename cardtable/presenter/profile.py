"""One person's settings, kept in step with their store, their language and their `Person`."""

from collections.abc import Callable, Mapping, Sequence

from cardtable import language
from cardtable.engine.viewer import Person
from cardtable.presenter.guide import Guide
from cardtable.storage.settings import Setup, defaults_by_language
from cardtable.storage.store import Store


class Profile:
    """Holds the settings of the window or of the app. A change is saved at once."""

    def __init__(self, store: Store, system_languages: Callable[[], Sequence[str]]) -> None:
        """`system_languages` returns the codes of those that the device asks for, best first."""
        self.store, self.settings = store, store.settings()
        self._system_languages = system_languages
        self._chosen = set(store.saved_settings())
        self.person = Person(preferences=self.settings.preferences)
        self._update_person()
        self._choose_language()

    def change(self, name: str, value: object) -> None:
        """Change a setting or a game's preference, and save it."""
        self._chosen.add(name)
        self._set(name, value)
        if name == "language":
            self._choose_language()

    def change_all(self, changes: Mapping[str, object]) -> None:
        """Change several settings, which are given by name."""
        for name, value in changes.items():
            self.change(name, value)

    def choose_setup(self, setup: Setup) -> None:
        """Make that set-up the usual one for its game."""
        self.change("setups", self.settings.setups | {setup.game: setup})

    def guide(self, game: str, pointers: Mapping[str, str]) -> Guide | None:
        """Return the game's guide from where it was left, or None if it was seen or skipped."""
        settings = self.settings
        if game in settings.guided:
            return None
        ended = lambda: self.change("guided", [*settings.guided, game])
        read = lambda titles: self.change("tips_read", settings.tips_read | {game: titles})
        return Guide(pointers, ended, settings.tips_read.get(game, ()), read)

    def _set(self, name: str, value: object) -> None:
        if name in self.settings.preferences:
            self.settings.preferences[name] = value
        else:
            setattr(self.settings, name, value)
        self._update_person()
        self.store.save_settings(self.settings, name)

    def _update_person(self) -> None:
        person, settings = self.person, self.settings
        person.name, person.portrait = settings.name, settings.portrait
        person.friends, person.speed = settings.friends, settings.speed
        person.play_forced = settings.play_forced

    def _choose_language(self) -> None:
        chosen = language.first_known(self.settings.language, *self._system_languages())
        self.person.language = chosen
        language.current_language.set(chosen)
        expected = {} if self.store.match_count() else defaults_by_language(chosen)
        for name, value in expected.items():
            if name not in self._chosen and self.settings.get(name) != value:
                self._set(name, value)
