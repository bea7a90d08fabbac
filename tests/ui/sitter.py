"""This test driver acts as a person at the real window, with a clock that the test advances."""

from unittest.mock import patch

import pygame

from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from cardtable.ui import launch
from cardtable.ui.screens.study.match import MatchScene
from cardtable.ui.screens.table.guide import start_guide
from cardtable.ui.screens.table.result import ResultDialog


class Sitter:
    def __init__(self, store, size=(1280, 800), **settings):
        self.app, self.store = launch.at_menu(store, size), store
        self.overflows = set()
        for name, value in ({"auto_review": False} | settings).items():
            self.app.change(name, value)
        self.wait(0)

    def close(self):
        self.app.quit()
        self.app.window.sdl.destroy()

    @property
    def scene(self):
        return self.app.scenes[-1]

    @property
    def texts(self):
        return " | ".join(self.app.frame.texts)

    @property
    def controls(self):
        return self.scene.controls.all

    @property
    def focus(self):
        return self.scene.controls.focus

    def guide(self, scene):
        """Give the scene a guide, even if its game has had one."""
        with patch.multiple(self.app.settings, guided=[], tips_read={}):
            start_guide(self.app, scene.presenter)

    def wait(self, seconds=3.0):
        self.app.step(pygame.event.get(), self.app.now + seconds)
        self.overflows.update(self.app.frame.overflows)

    def until(self, condition, pause=0.0):
        """Step until the condition holds. `pause` is real time for other processes."""
        for _ in range(6000):
            if condition():
                return
            pygame.time.wait(round(1000 * pause))
            self.wait()
        raise AssertionError(f"still waiting at {type(self.scene).__name__}: {self.texts}")

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def look(self):
        """Take the time that a person needs to see what is asked."""
        while self.app.guard.wary:
            self.wait(0.25)

    def press(self, *names, mod=0, blindly=False):
        for name in names:
            key = pygame.key.key_code(name)
            if name in ("return", "space") and not blindly:
                self.look()
            self.post(pygame.KEYDOWN, key=key, mod=mod, unicode=name if len(name) == 1 else "")
            self.post(pygame.KEYUP, key=key, mod=0)
            self.wait(0.01)

    def hold(self, name, repeats):
        key = pygame.key.key_code(name)
        self.look()
        for _ in range(repeats):
            self.post(pygame.KEYDOWN, key=key, mod=0, unicode="")
            self.wait()
        self.post(pygame.KEYUP, key=key, mod=0)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.wait(0.01)

    def click(self, key, across=None):
        """Click a control, at its left edge if it is a card, which its neighbour may cover."""
        control, scale = self.controls[key], self.app.frame.scale
        across = (0.2 if control.row == "hand" else 0.5) if across is None else across
        pos = (control.box.x + across * control.box.w) * scale, control.box.centery * scale
        self.look()
        self.click_at(pos)
        return pos

    def click_at(self, pos):
        self.post(pygame.MOUSEMOTION, pos=pos)
        self.post(pygame.MOUSEBUTTONDOWN, pos=pos, button=1)
        self.post(pygame.MOUSEBUTTONUP, pos=pos, button=1)
        self.wait(0.01)

    def sit(self, setup, deal=None):
        self.app.open(
            scene := MatchScene(self.app, LocalTable.new(setup, self.store, deal), guided=False)
        )
        self.wait(0)
        return scene

    def sit_at(self, match, level="easy"):
        table = self.sit(Setup.of(match.game).changed(level=level, seed=1), match.record)
        self.my_turn()
        return table

    def host(self, setup=None):
        """Host a table, and return its invitation."""
        if setup:
            self.app.change("game", setup.game)
            self.app.change("setups", {setup.game: setup})
        self.click("online")
        assert "accept connections from the network" in self.texts
        self.click("host")
        self.until(lambda: "start" in self.controls, 0.01)
        return self.scene.invitation_url

    def join(self, invitation):
        self.click("online")
        self.type(invitation)
        self.press("return")

    @property
    def at_result(self):
        return isinstance(self.scene, ResultDialog)

    @property
    def interrupted(self):
        """Whether Enter would answer a dialog or the guide."""
        return self.scene.is_dialog or "tip" in self.controls

    def my_turn(self, pause=0.0):
        """Wait for the person's turn, a dialog or a tip, and return whether the turn came."""
        self.until(lambda: self.interrupted or self.scene.turn, pause)
        return not self.interrupted

    def play_hand(self):
        """Play the hand to its result with Enter alone."""
        while not self.at_result:
            self.my_turn()
            if not self.at_result:
                self.press("return")
                self.wait(0.5)

    def picture(self):
        """Return the window's image once all motion has ended."""
        for _ in range(4):
            self.app.dirty = True
            self.app.now += 0.25
            self.app._draw()
        self.overflows.update(self.app.frame.overflows)
        self.app.frame.display_list.paint(
            picture := pygame.Surface(self.app.frame.display_list.size), None
        )
        return picture

    def watch(self, match, seat):
        """Return an image of the table as that seat sees it, with nobody moving."""
        table = LocalTable(Setup.of(match.game), match, None, seat)
        table.levels = [None] * match.game.players
        self.app.open(scene := MatchScene(self.app, table, guided=False))
        for _ in range(5):
            self.wait()
        picture = self.picture()
        scene.close()
        return picture
