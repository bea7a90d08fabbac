"""The menu and the lobby use these to set up a match: its rule set, house rules and levels.

A rule set is a named variant of a game, and a house rule changes one of its options.
"""

from collections.abc import Callable
from functools import partial

from cardtable.art.theme import BODY, INK, NAME, ON_PAPER, PAPER, SMALL, WHITE
from cardtable.engine.telling import Rule
from cardtable.language import _
from cardtable.players.roster import LEVELS
from cardtable.storage.settings import Setup
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Box, Control, Frame, columns
from cardtable.ui.kit.widgets import button, choice, dialog, label, stepper
from cardtable.ui.screens.common.rules import RulesDialog

_Change = Callable[[Setup], object]


def draw_levels(
    ui: Frame, key: str, box: Box, title: str, level: str, choose: Callable[[str], object]
) -> None:
    """Draw a choice among the computer's four levels, with its `title` above the box."""
    label(ui, title, (box.x, box.y - 16), box.w)
    choice(ui, key, box, {each: _(name) for each, name in LEVELS.items()}, level, choose)


def draw_rule_set(
    ui: Frame, box: Box, app: App, setup: Setup, change: _Change, partner: bool = True
) -> None:
    """Draw a button that sums up the rules, and opens the dialog to change them."""
    teller = app.teller(setup.make_game())
    label(ui, _("Rule set"), (box.x, box.y - 16), box.w)
    show = lambda: app.open(SetupDialog(app, setup, change, partner))
    hovered = ui.control(Control("rules", box, show))
    ui.box(box, ON_PAPER.panel if hovered else WHITE, 10, ON_PAPER.line, 1.5)
    x = box.x + 28 + ui.text(teller.rules_name, (box.x + 18, box.centery), NAME, INK, width=150)
    summary = _("House rules") if teller.game.options else teller.summary()
    ui.text(summary, (x, box.centery), SMALL, ON_PAPER.quiet, width=box.right - x - 38)
    ui.icon("down", (box.right - 24, box.centery), INK, 16)


class SetupDialog(Dialog):
    """Edits a set-up. It passes every change on at once, so closing it undoes nothing."""

    def __init__(self, app: App, setup: Setup, change: _Change, partner: bool) -> None:
        """`partner` says whether a partner's level may be set apart."""
        super().__init__(app)
        self.setup, self._change, self.partner = setup, change, partner

    def change(self, setup: Setup) -> None:
        """Pass a set-up on, with only the options that differ. Raise if they are invalid."""
        game = setup.make_game()
        self.setup = setup.changed(options=game.options)
        self._change(self.setup)

    def choose(self, rule_set: str) -> None:
        """Switch to that rule set, without the house rules."""
        self.change(self.setup.under(rule_set))

    def step(self, rule: Rule, step: int) -> None:
        """Set a house rule to its next value for 1, and to the one before for -1."""
        self.change(self.setup.changed(**rule.step(step)))

    def switch(self, rule: Rule, state: str) -> None:
        """Set a house rule to the `state` that was clicked: On or Off in the person's language."""
        if state != rule.shown:
            self.step(rule, 1)

    def draw(self, ui: Frame) -> None:
        app, teller = self.app, self.app.teller(game := self.setup.make_game())
        rules, partnered = teller.house_rules(), self.partner and game.in_teams
        pitch = min(48, 560 / max(len(rules), 1))
        height = max(pitch * len(rules), 84 * len(teller.rule_sets) + 96 * partnered)
        box = dialog(ui, 900, 204 + height, teller.menu_name, self.close)
        left, right = columns(box, 2, 40)
        label(ui, _("Rule set"), (left.x, left.y + 4), left.w)
        place = Box(left.x, left.y + 22, left.w, 74)
        for key, (name, description) in teller.rule_sets.items():
            hovered = ui.control(Control(("rule set", key), place, partial(self.choose, key)))
            chosen = key == game.rule_set
            ui.box(place, INK if chosen else ON_PAPER.raised if hovered else ON_PAPER.panel, 10)
            colour = PAPER if chosen else INK
            ui.text(_(name), (place.x + 16, place.y + 20), NAME, colour, width=place.w - 60)
            words = Box(place.x + 16, place.y + 32, place.w - 32, 38)
            ui.paragraph(_(description), words, SMALL, colour)
            if chosen:
                ui.icon("check", (place.right - 24, place.y + 20), PAPER)
            place = place.move(0, 84)
        ui.controls.prefer(("rule set", game.rule_set))
        if partnered:
            level = self.setup.partner or self.setup.level
            pick = lambda level: self.change(self.setup.changed(partner=level))
            place = Box(left.x, place.y + 40, left.w, 46)
            draw_levels(ui, "partner", place, _("My partner"), level, pick)

        label(ui, _("House rules") if rules else "", (right.x, right.y + 4), right.w)
        for row, rule in enumerate(rules):
            place = Box(right.right - 190, right.y + 22 + pitch * row, 190, pitch - 6)
            ui.text(rule.name, (right.x, place.centery), BODY, INK, width=right.w - 200)
            if rule.is_switch:
                states = {state: state for state in (_("Off"), _("On"))}
                choice(ui, rule.name, place, states, rule.shown, partial(self.switch, rule))
            else:
                stepper(ui, rule.name, place, rule.shown, partial(self.step, rule))
        place = Box(box.x, box.bottom - 46, 240, 46)
        read = lambda: app.open(RulesDialog(app, game))
        button(ui, "read", place, _("Read the rules"), read, "book")
        button(ui, "done", place.move(box.w - 240, 0), _("Done"), self.close, kind="dark")
