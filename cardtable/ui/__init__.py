"""This package is the desktop client, a pygame window.

`app` has the event loop, `kit` the GUI toolkit, `screens` what all games share, and `drawings` each
game's table. `launch` has the entry points.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")

import pygame

from cardtable.engine.errors import CardtableError

if not getattr(pygame, "IS_CE", False):
    raise CardtableError(
        "the package pygame has replaced pygame-ce, which cardtable needs; run "
        "'pip uninstall pygame pygame-ce' and then 'pip install pygame-ce'"
    )
