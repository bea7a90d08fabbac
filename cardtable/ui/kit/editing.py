"""This module edits a text field's one line: its caret, selection, keys and clipboard."""

import re
from dataclasses import dataclass

import pygame
from pygame import Event


@dataclass
class Editor:
    """Holds a text of at most `limit` characters. Positions lie between characters, from 0."""

    text: str
    limit: int
    caret: int
    anchor: int
    """The selection lies between this and the caret."""
    first_shown: int = 0
    """A text that is too long for its field is scrolled to this position."""

    @property
    def selection(self) -> slice:
        """Return the selected slice of the text, which is empty at the caret if there is none."""
        return slice(*sorted((self.anchor, self.caret)))

    def move(self, place: int, selecting: bool = False) -> None:
        """Put the caret there, or as near as it can go. `selecting` leaves the anchor behind."""
        self.caret = min(max(place, 0), len(self.text))
        self.anchor = self.anchor if selecting else self.caret

    def select_all(self) -> None:
        """Select the whole text, with the caret at its end."""
        self.anchor, self.caret = 0, len(self.text)

    def write(self, typed: str) -> None:
        """Replace the selection, leaving out what can't be printed or doesn't fit."""
        before, after = self.text[: self.selection.start], self.text[self.selection.stop :]
        # Line breaks go, so that a link that was wrapped is whole again. Any other space is " ".
        typed = re.sub(r"\s", " ", "".join(typed.splitlines()))
        typed = "".join(filter(str.isprintable, typed))[: max(self.limit - len(before + after), 0)]
        self.text = before + typed + after
        self.move(len(before + typed))

    def _beside(self, step: int, by_word: bool) -> int:
        """Return the position a character or word right of the caret, or left for a step of -1."""
        rest = self.text[self.caret :] if step > 0 else self.text[: self.caret][::-1]
        word = re.match(r"\W*\w*", rest) if by_word else None
        return self.caret + step * (word.end() if word else 1)

    def take(self, event: Event) -> bool:
        """Apply a key or typed text, and return whether it was meant for the field."""
        if event.type == pygame.TEXTINPUT:
            self.write(event.text)
            return True
        key, shift, alt = event.key, event.mod & pygame.KMOD_SHIFT, event.mod & pygame.KMOD_ALT
        # Windows reports AltGr, which types letters, as Ctrl and Alt.
        command = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and not alt
        selected, by_word = self.text[self.selection], bool(command or alt)
        if key in (pygame.K_LEFT, pygame.K_RIGHT) and self.text:
            step = 1 if key == pygame.K_RIGHT else -1
            edge = self.selection.stop if step > 0 else self.selection.start
            self.move(edge if selected and not shift else self._beside(step, by_word), shift)
        elif key in (pygame.K_HOME, pygame.K_END):
            self.move(0 if key == pygame.K_HOME else len(self.text), shift)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if not selected:
                self.move(self._beside(1 if key == pygame.K_DELETE else -1, by_word), True)
            self.write("")
        elif command and key == pygame.K_a:
            self.select_all()
        elif command and key in (pygame.K_c, pygame.K_x):
            if selected:
                pygame.scrap.put_text(selected)
            if key == pygame.K_x:
                self.write("")
        elif (command and key == pygame.K_v) or (shift and key == pygame.K_INSERT):
            self.write(pygame.scrap.get_text().strip())
        else:
            # The letter itself follows as text, and must not set off a shortcut.
            return bool(event.unicode) and bool(event.unicode.isprintable())
        return True
