"""The guide for a first hand, which shows each of a game's tips once."""

from collections.abc import Callable, Iterable, Mapping

from cardtable.engine.telling import Tip
from cardtable.language import N_, _, current_language

GOT_IT, SKIP = N_("Got it"), N_("Skip the guide")
PAUSED = N_("Paused for the tip")


class Guide:
    """Keeps track of the tips that have been read. `tip` is the one to show, until dismissed."""

    def __init__(
        self,
        pointers: Mapping[str, str],
        on_end: Callable[[], object] = lambda: None,
        read: Iterable[str] = (),
        on_read: Callable[[list[str]], object] = lambda titles: None,
    ) -> None:
        """`pointers` has the client's untranslated sentence for each value of `Tip.points_to`.

        `read` has the untranslated titles of the tips that were read before, and `on_read` gets
        them all whenever there is another.
        """
        self._pointers, self.on_end, self._on_read = pointers, on_end, on_read
        self.tip: Tip | None = None
        self._read, self._title = set(read), ""
        self._due: float | None = None
        self._language = current_language.get()

    @property
    def is_tip_to_come(self) -> bool:
        """Whether a tip only waits for its delay to pass."""
        return self._due is not None and not self.tip

    def follow(self, tips: Iterable[Tip], now: float, delay: float) -> bool:
        """Show the first unread tip after a delay, and return whether one is shown or to come."""
        if self._language != (language := current_language.get()):
            self._language, self.tip = language, None
        if self.tip:
            return True
        if (tip := next((each for each in tips if each.title not in self._read), None)) is None:
            self._due = None
            return False
        if self._due is None:
            self._due = now + delay
        if now >= self._due:
            pointer = self._pointers.get(tip.points_to)
            text = f"{tip.text} {_(pointer)}" if pointer else tip.text
            self.tip, self._title = Tip(_(tip.title), text), tip.title
        return True

    def dismiss(self) -> None:
        """Take the current tip away for good."""
        if self.tip:
            self._read.add(self._title)
            self._on_read(sorted(self._read))
        self.tip = None
