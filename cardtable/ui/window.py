"""This module wraps the operating system's window: its size, position and full-screen mode.

Sizes are in points, which on a high-density screen are several pixels each.
"""

import ctypes
import os
import sys

import pygame
from pygame import Event

from cardtable.storage.settings import WindowGeometry
from cardtable.ui.kit import surfaces
from cardtable.ui.kit.display_list import DisplayList
from cardtable.ui.kit.surfaces import Size

SIZE, SMALLEST = (1280, 800), (640, 400)
_BARS = 80
"""This much height is left for the title bar and the system's own bars."""
_INVALIDATING = (
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWSHOWN,
)
"""After these events, the whole window must be painted again."""


def desktop_sizes() -> list[Size]:
    """Return the screens' sizes in points. On Windows alone, SDL gives them in pixels."""
    scale = 1.0
    if sys.platform == "win32":
        scale = ctypes.windll.user32.GetDpiForSystem() / 96
    return [(round(w / scale), round(h / scale)) for w, h in pygame.display.get_desktop_sizes()]


def first_size(desktop: Size) -> Size:
    """Return a new window's size: grown by quarters on a large screen, shrunk on a small one."""
    grown = int(3 * min(desktop[0] / SIZE[0], desktop[1] / SIZE[1])) / 4
    scale = min(max(grown, 1), desktop[0] / SIZE[0], (desktop[1] - _BARS) / SIZE[1])
    return max(round(SIZE[0] * scale), SMALLEST[0]), max(round(SIZE[1] * scale), SMALLEST[1])


def _can_return(last: WindowGeometry, desktops: list[Size]) -> bool:
    """Return whether the screens are the same, and the window's middle is within their reach."""
    if last.desktops != desktops or min(last.size) < 1:
        return False
    for axis in (0, 1):
        reach = sum(desktop[axis] for desktop in desktops)
        middle = last.position[axis] + last.size[axis] // 2
        if last.size[axis] > reach or not desktops[0][axis] - reach < middle < reach:
            return False
    return True


class Window:
    """Opens where it was `last` left, if that place is still there."""

    def __init__(self, last: WindowGeometry | None, size: Size | None = None) -> None:
        pygame.display.init()
        pygame.display.set_allow_screensaver(True)
        driver = pygame.display.get_driver()
        # Without a display SDL would open a window that nobody can see or close.
        if driver == "offscreen" and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("no display was found")
        if driver == "x11":
            # SDL would pass each finished picture through OpenGL, which only costs time and memory.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        desktops = desktop_sizes()
        last = last if last and not size and _can_return(last, desktops) else None
        self._maximised, self._full_screen = bool(last and last.maximised), False
        self.sdl = pygame.Window(
            "cardtable",
            last.size if last else size or first_size(desktops[0]),
            last.position if last else pygame.WINDOWPOS_CENTERED,
            resizable=True,
            allow_high_dpi=True,
        )
        if last:
            # X11 has put the frame's corner there, and the window would creep down at each launch.
            self.sdl.position = last.position
        self.sdl.minimum_size = SMALLEST
        self.sdl.set_icon(surfaces.art("menu/logo", (64, 64)))
        self._shown: DisplayList | None = None
        self._normal_geometry = self.sdl.position, self.sdl.size
        if self._maximised:
            self.sdl.maximize()

    def set_full_screen(self, wanted: bool) -> None:
        """Switch to or from full screen, at the desktop's own resolution."""
        self._full_screen, self._shown = wanted, None
        if wanted:
            self.sdl.set_fullscreen(desktop=True)
        else:
            self.sdl.set_windowed()

    def follow(self, events: list[Event]) -> None:
        """Note when a full repaint is due, and the window's geometry while it fills no screen."""
        for event in events:
            if event.type in _INVALIDATING:
                self._shown = None
            if event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED):
                self._maximised = event.type == pygame.WINDOWMAXIMIZED
        moved = any(each.type in (pygame.WINDOWMOVED, pygame.WINDOWSIZECHANGED) for each in events)
        if moved and not (self._maximised or self._full_screen):
            self._normal_geometry = self.sdl.position, self.sdl.size

    @property
    def placement(self) -> WindowGeometry:
        """Return the geometry to open with next time, with the last size that filled no screen."""
        return WindowGeometry(*self._normal_geometry, self._maximised, desktop_sizes())

    @property
    def pixel_density(self) -> float:
        """Return the pixel density, which converts the mouse's position from points to pixels."""
        return self.sdl.get_surface().width / self.sdl.size[0]

    @property
    def canvas_size(self) -> Size:
        """Return the size to draw at, in pixels.

        A window manager may ignore the minimum size. Only a corner of the frame then shows.
        """
        surface = self.sdl.get_surface()
        return max(surface.width, SMALLEST[0] // 2), max(surface.height, SMALLEST[1] // 2)

    def show(self, display_list: DisplayList) -> None:
        """Put a finished frame on the screen."""
        before, self._shown = self._shown, display_list
        if display_list.paint(self.sdl.get_surface(), before):
            self.sdl.flip()


def alert(text: str) -> None:
    """Show an error in the system's own message box, for when our window can't be had."""
    pygame.display.message_box("cardtable", text, "error")
