"""This module plays the table's sound effects in the window."""

from contextlib import suppress
from functools import cache

import pygame

from cardtable.art.sounds import RATE, waveform
from cardtable.engine.telling import Sound


@cache
def _has_device() -> bool:
    with suppress(pygame.error):
        pygame.mixer.init(RATE, -16, 1, buffer=1024, allowedchanges=0)
    return pygame.mixer.get_init() is not None


@cache
def _sound(effect: Sound) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=waveform(effect).tobytes())


def play(effect: Sound) -> None:
    """Start a sound and return at once. Without a sound device nothing happens."""
    if _has_device():
        _sound(effect).play()
