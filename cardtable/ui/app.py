"""This module has the window's event loop and its stack of scenes.

A scene is a screen or a dialog, and only the top one gets input. The GUI is immediate-mode: a
scene's `draw` both paints it and declares its controls. A frame is drawn only when something has
set `App.dirty`.
"""

import math
import os
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import BrokenExecutor
from pathlib import Path

import pygame
from pygame import Event

from cardtable import language
from cardtable.art.theme import BODY, CORAL, INK, PAPER, STRONG
from cardtable.coach.review_queue import ReviewQueue
from cardtable.engine.errors import CardtableError
from cardtable.engine.game import AnyGame
from cardtable.engine.telling import AnyTeller, Sound
from cardtable.engine.viewer import Viewer
from cardtable.games import GAMES, teller_of
from cardtable.language import _
from cardtable.presenter.guard import InputGuard
from cardtable.presenter.profile import Profile
from cardtable.presenter.table import notice_seconds
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.ui.board import AnyBoard
from cardtable.ui.drawings import BOARDS
from cardtable.ui.kit import Action, Box, Frame, Point, around, sound, surfaces
from cardtable.ui.kit.controls import CONFIRM, REPEATING, Controls, latin_key
from cardtable.ui.kit.display_list import DisplayList
from cardtable.ui.kit.widgets import chip
from cardtable.ui.window import SIZE, Window

_FRAME_SECONDS, _IDLE_SECONDS, _POLL_SECONDS = 1 / 60, 1 / 40, 1 / 110
"""These are the seconds of a step that draws, of one that doesn't, and between looks for input."""
_DOUBLE_CLICK = 0.4
TIME_TO_PAINT = 0.003
"""Each frame may spend this many seconds on rendering new images of cards."""
_PRESSES = pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN


def _system_languages() -> list[str]:
    # gettext's own variable comes first, which SDL doesn't look at first.
    asked = [code[:2] for code in os.environ.get("LANGUAGE", "").split(":")]
    return asked + [locale["language"] for locale in pygame.system.get_pref_locales()]


class Scene:
    """A scene is one screen. Subclasses override `draw` and the event hooks that they need."""

    is_dialog = False

    def __init__(self, app: "App") -> None:
        self.app, self.controls = app, Controls()

    def draw(self, ui: Frame) -> None:
        """Paint the scene and declare its controls. This is called only when a frame is due."""
        raise NotImplementedError

    def tick(self) -> None:
        """Update the scene. This is called in every step of the loop while the scene is on top."""

    def prepare(self) -> None:
        """Spend a few milliseconds on what later frames will need, while nothing moves."""

    def tick_covered(self) -> None:
        """Update the scene while it is covered, as an online table must since others play on."""

    def scroll(self, steps: int) -> None:
        """Handle the wheel, or Page Up and Page Down. Positive steps go down."""

    def escape(self) -> None:
        """Handle Esc. A scene may first undo something half done."""
        self.leave()

    def leave(self) -> None:
        """Go back at the person's wish. A scene may ask first."""
        self.close()

    def close(self) -> None:
        """Take the scene off the stack with all above it, without asking."""
        self.app.close(self)

    def hidden_by_screen(self) -> None:
        """React to another screen, not a dialog, having opened above this one."""

    def uncovered(self) -> None:
        """React to being on top again."""

    def reviewed(self) -> None:
        """React to a move's verdict having come in from the background review."""

    def recover(self) -> bool:
        """Get past an unexpected error on this screen, and return whether it can stay open."""
        return False

    def closed(self) -> None:
        """Clean up after the scene has left the stack."""


class Dialog(Scene):
    """A dialog is a modal scene that leaves the screen beneath it in sight."""

    is_dialog = True


class App:
    """Runs the loop, and holds what all scenes share: the window, the store and the settings."""

    def __init__(self, store: Store, size: tuple[int, int] | None = None) -> None:
        self.store, self.profile = store, Profile(store, _system_languages)
        self.settings, self.person = self.profile.settings, self.profile.person
        self.reviews = ReviewQueue(store)
        self.window = Window(self.settings.window, size)
        pygame.font.init()
        if self.settings.full_screen:
            self.window.set_full_screen(True)
        pygame.key.start_text_input()
        pygame.key.set_repeat(350, 50)
        self.scenes: list[Scene] = []
        self.now = 0.0
        """This is the time of the current step, in seconds."""
        self.dirty = True
        """This is true if the frame must be drawn again."""
        self.time_to_paint = math.inf
        self.shortcuts: dict[int, Action] = {}
        self._mouse: Point = (-1, -1)
        self.guard = InputGuard(same_spot=12)
        self.ask_to_quit: Callable[[], object] = self.quit
        """This is called if the window is closed while something is unsaved."""
        self.open_progress: Callable[[str], object] = lambda game: None
        """This opens a game's Progress. That screen leads to lessons, so they can't import it."""
        self.add_file: Callable[[Path], object] = lambda path: None
        """This is called with a file that has been dropped on the window."""
        self._last_click: tuple[Point, float] = (-1, -1), 0
        self._held: set[int] = set()
        self._size = (0, 0)
        self._notice = "", 0.0
        self._unsaved = False
        self.frame = self._new_frame()

    def open(self, scene: Scene) -> None:
        """Put the scene on top. Those beneath it stay as they are."""
        if self.scenes:
            scene.controls.by_keyboard = self.scenes[-1].controls.by_keyboard
            self.scenes[-1].controls.release()
        for below in () if scene.is_dialog else self.scenes:
            below.hidden_by_screen()
        self.scenes.append(scene)
        self.dirty = True

    def close(self, scene: Scene) -> None:
        """Close the scene and all above it."""
        while scene in self.scenes:
            self.scenes.pop().closed()
        if self.scenes:
            self.scenes[-1].uncovered()
        self.dirty = True

    def uncover(self, scene: Scene) -> None:
        """Close all that lies above the scene."""
        for above in self.scenes[self.scenes.index(scene) + 1 :][:1]:
            self.close(above)

    def quit(self) -> None:
        """Close every scene without asking, and save the window's geometry."""
        if self.scenes:
            self.close(self.scenes[0])
            self.reviews.close()
            self.change("window", self.window.placement)
            self.store.db.flush(at_once=True)

    def tell(self, text: str) -> None:
        """Show a notice for about as long as it takes to read, in place of any other."""
        self._notice, self.dirty = (text, self.now + notice_seconds(text)), True

    def withdraw(self, text: str) -> None:
        """Take that notice away early, if it is still shown."""
        if self._notice[0] == text:
            self._notice, self.dirty = ("", 0), True

    def play(self, effect: Sound | None) -> None:
        """Play a sound, unless it is None or the sound is off."""
        if effect and self.settings.sound:
            sound.play(effect)

    def change(self, name: str, value: object) -> None:
        """Change a setting and save it."""
        self.profile.change(name, value)
        self.dirty = True
        if name == "full_screen":
            self.window.set_full_screen(bool(value))

    @property
    def games(self) -> list[str]:
        """Return the games that the window can draw, in the order of the menu."""
        return [game for game in GAMES if game in BOARDS]

    @property
    def usual_setup(self) -> Setup:
        """Return the set-up that a new match of the chosen game would have."""
        games, chosen = self.games, self.settings.game
        return self.settings.setup_for(chosen if chosen in games else games[0])

    def teller(self, game: AnyGame, seat: int = 0) -> AnyTeller:
        """Return the game's teller, which puts it into words, for use away from a table."""
        return teller_of(game, Viewer(self.person, me=seat))

    def board(self, game: AnyGame, names: Sequence[str] = (), seat: int = 0) -> AnyBoard:
        """Return a Board that draws the game's table as this person sees it from that seat."""
        return self.board_for(teller_of(game, Viewer(self.person, names, seat)))

    def board_for(self, teller: AnyTeller) -> AnyBoard:
        """Return a Board that draws what this teller tells."""
        return BOARDS[teller.game.name](teller)

    def run(self) -> None:
        """Step in real time, at up to 60 frames a second, until the last scene is closed."""
        started, self.time_to_paint = time.perf_counter() - self.now, TIME_TO_PAINT
        while self.scenes:
            began = time.perf_counter()
            self.rest(began, self.step(pygame.event.get(), began - started))

    def rest(self, began: float, drew: bool) -> None:
        """Sleep until the step after the one that `began` then is due, or until there is input."""
        until = began + (_FRAME_SECONDS if drew else _IDLE_SECONDS)
        if self.scenes and not drew:
            self.scenes[-1].prepare()
        while (left := until - time.perf_counter()) > 0 and not pygame.event.peek(_PRESSES):
            time.sleep(min(left, _POLL_SECONDS))

    def step(self, events: Iterable[Event], now: float) -> bool:
        """Handle the events, update the scenes and draw if need be. Return whether it drew."""
        self.now, drew, events = now, False, list(events)
        language.current_language.set(self.person.language)
        self.guard.tick(now)
        self.window.follow(events)
        for event in events:
            if not self.scenes:
                break
            # An event must meet the controls that the one before it has left.
            if self.dirty and event.type in _PRESSES:
                self._draw()
            try:
                self._handle(event)
            except CardtableError as error:
                self.tell(str(error))
        try:
            for scene in self.scenes[:-1]:
                if scene in self.scenes:
                    scene.tick_covered()
            if self.scenes:
                self.scenes[-1].tick()
            if self.reviews.tick() and self.scenes:
                self.scenes[-1].reviewed()
                self.dirty = True
        except (CardtableError, BrokenExecutor) as error:
            self.tell(str(error))
        self._flush_store()
        if self._notice[0] and now > self._notice[1]:
            self._notice, self.dirty = ("", 0), True
        if self.scenes and (drew := self.dirty):
            self._draw()
            self.window.show(self.frame.display_list)
        return drew

    def _flush_store(self) -> None:
        self.store.db.flush()
        if self._unsaved != self.store.db.unsaved:
            self._unsaved, self.dirty = self.store.db.unsaved, True
        if notices := self.store.notices:
            self.tell("\n".join(map(str, notices)))
            notices.clear()

    def _handle(self, event: Event) -> None:
        scene = self.scenes[-1]
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            zoom = self.window.pixel_density / self.frame.scale
            self._mouse = event.pos[0] * zoom, event.pos[1] * zoom
        if event.type == pygame.MOUSEMOTION:
            self.dirty |= scene.controls.mouse_moved(self._mouse)
            return
        self.dirty = True
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.store.db.flush(at_once=True)
            (self.ask_to_quit if self.store.db.unsaved else self.quit)()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(scene.controls)
        elif event.type == pygame.MOUSEBUTTONUP:
            scene.controls.release()
        elif event.type == pygame.DROPFILE:
            self.add_file(Path(event.file))
        elif event.type == pygame.MOUSEWHEEL:
            scene.scroll(-event.y)
        elif event.type == pygame.TEXTINPUT:
            if scene.controls.key(event):
                self.guard.deliberate()
        elif event.type == pygame.KEYUP:
            self._held.discard(latin_key(event))
        elif event.type == pygame.KEYDOWN:
            self._key(scene, Event(event.type, event.dict | {"key": latin_key(event)}))

    def _click(self, controls: Controls) -> None:
        (where, when), under = self._last_click, controls.at(self._mouse)
        if self.guard.counts(self._mouse, not under or under.harmless):
            self._last_click = self._mouse, self.now
            controls.press(self._mouse, where == self._mouse and self.now < when + _DOUBLE_CLICK)

    def _key(self, scene: Scene, event: Event) -> None:
        # A held key must not play a hand away, or flick a switch to and fro.
        if event.key in self._held and event.key not in REPEATING:
            return
        self._held.add(event.key)
        controls, focus = scene.controls, scene.controls.focus
        harmless = focus in controls.all and controls.all[focus].harmless
        if event.key in CONFIRM and not self.guard.counts("confirm", harmless):
            return
        if controls.key(event):
            if controls.focus != focus and event.key in REPEATING:
                self.guard.deliberate()
            return
        if event.key == pygame.K_ESCAPE:
            scene.escape()
        elif event.key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            scene.scroll(1 if event.key == pygame.K_PAGEDOWN else -1)
        elif action := self.shortcuts.get(pygame.K_F1 if event.unicode == "?" else event.key):
            action()

    def _new_frame(self) -> Frame:
        size = self.window.canvas_size
        if size != self._size:
            self._size = size
            surfaces.clear_cache(size)
        scale = min(size[0] / SIZE[0], size[1] / SIZE[1])
        return Frame(DisplayList(size), scale, self.now, self.settings)

    def _draw(self) -> None:
        """Record a frame: the top screen, its dialogs, and then any tooltip and notice."""
        ui = self.frame = self._new_frame()
        ui.time_to_paint = self.time_to_paint
        bottom = max(index for index, scene in enumerate(self.scenes) if not scene.is_dialog)
        for scene in self.scenes[bottom:]:
            ui.controls, ui.on_top = scene.controls, scene is self.scenes[-1]
            scene.controls.clear()
            scene.draw(ui)
        self.dirty = ui.controls.settle(self._mouse) or ui.moving
        self.guard.show((self.scenes[-1], ui.controls.question))
        if self._unsaved:
            chip(ui, _("Not saved"), (ui.area.centerx, ui.area.bottom - 16), CORAL, icon="save")
        if ui.tip:
            text, owner = ui.tip
            box = around((owner.centerx, owner.bottom + 22), ui.measure(text, STRONG) + 20, 28)
            box.clamp_ip(ui.area.inflate(-12, -12))
            ui.box(box, INK, 8, "#FFFFFF30")
            ui.text(text, box.center, STRONG, PAPER, "centre")
        if text := self._notice[0]:
            width = min(ui.measure(text, BODY) + 1, 720)
            height = ui.height_of(text, BODY, width)
            words = Box(ui.area.centerx - width / 2, ui.notice_top, width, height)
            ui.box(words.inflate(40, 22), INK, 12, "#FFFFFF40", blur=8)
            ui.paragraph(text, words, BODY, PAPER, "centre")
