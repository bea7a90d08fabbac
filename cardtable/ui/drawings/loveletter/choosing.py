"""These Love Letter panels ask for a guess or a card to keep, or to confirm a losing move."""

from functools import partial

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER
from cardtable.engine.telling import HINT
from cardtable.games.loveletter.rules.cards import Move
from cardtable.games.loveletter.telling import choice as texts
from cardtable.games.loveletter.telling.choice import Choice, Question
from cardtable.games.loveletter.telling.words import card_name
from cardtable.ui.drawings.loveletter.faces import draw_portrait
from cardtable.ui.kit import Box, Control, Frame, around
from cardtable.ui.kit.widgets import button, chip


def draw_choice(ui: Frame, box: Box, choice: Choice) -> None:
    """Draw the panel for the open step of a move, if that step has one."""
    table_theme, ui.theme = ui.theme, ON_PAPER
    choice.aim = next((o for o in choice.offsets if ui.focused(("target", o))), choice.aim)
    if choice.fatal:
        _draw_warning(ui, around(box.center, 560, 172), choice, choice.fatal)
    elif question := choice.question():
        _draw_question(ui, box, choice, question)
    ui.theme = table_theme


def _draw_warning(ui: Frame, box: Box, choice: Choice, move: Move) -> None:
    """Ask whether the player really wants a move that knocks them out."""
    say = choice.viewer.say
    ui.box(box, theme.PAPER, 16, blur=14)
    ui.text(say(texts.FATAL), (box.x + 24, box.y + 36), theme.HEADING, theme.INK, width=510)
    ui.text(choice.warning(move), (box.x + 24, box.y + 68), theme.BODY, ON_PAPER.quiet, width=510)
    place = Box(box.x + 24, box.bottom - 68, 248, 44)
    button(ui, "cancel", place, say(texts.AGAIN), choice.cancel)
    button(ui, "fatal", place.move(264, 0), say(texts.ANYWAY), choice.play_anyway, kind="main")
    ui.controls.prefer("fatal", choice)


def _draw_question(ui: Frame, box: Box, choice: Choice, question: Question) -> None:
    """Draw a row of cards to pick from. A card whose note is None is ruled out."""
    viewer, (title, detail, notes, pick, first, hinted) = choice.viewer, question
    ui.box(box, theme.PAPER, 16, blur=14)
    ui.text(title, (box.x + 20, box.y + 30), theme.HEADING, theme.INK, width=box.w - 180)
    ui.text(detail, (box.x + 20, box.y + 56), theme.SMALL, ON_PAPER.quiet, width=box.w - 180)
    if choice.card is not None:
        place = Box(box.right - 140, box.y + 18, 120, 40)
        button(ui, "cancel", place, viewer.say(texts.CANCEL), choice.cancel)
    if pick:
        ui.controls.prefer(("pick", first if hinted is None else hinted), (choice, choice.card))
    step = min((box.w - 24) / len(notes), 104)
    for index, (card, note) in enumerate(notes.items()):
        x = box.centerx + step * (index - (len(notes) - 1) / 2)
        place = Box(x - step / 2 + 1, box.y + 76, step - 2, 130)
        if pick:
            ui.controls.add(Control(("pick", card), place, partial(pick, card), row="picks"))
        if focused := ui.focused(("pick", card)):
            ui.box(place, theme.INK, 10)
        colour = theme.PAPER if focused else ON_PAPER.quiet if note is None else theme.INK
        draw_portrait(ui, card, around((x, place.y + 40), 68), note is None)
        ui.disc((x - 24, place.y + 16), 22, theme.PAPER)
        value = str(choice.edition.values[card])
        ui.text(value, (x - 24, place.y + 16), theme.STRONG, theme.INK, "centre")
        name = card_name(viewer, card)
        ui.text(name, (x, place.y + 89), theme.STRONG, colour, "centre", place.w - 4)
        if card == hinted:
            chip(ui, viewer.say(HINT), (x, place.y + 112), theme.MINT, most=place.w - 4)
        elif note:
            fill = theme.GOLD if focused else ON_PAPER.panel
            chip(ui, note, (x, place.y + 112), fill, most=place.w - 2)
        elif note is None:
            text = viewer.say(texts.RULED_OUT)
            ui.text(text, (x, place.y + 112), theme.CAPTION, colour, "centre", place.w - 4)
