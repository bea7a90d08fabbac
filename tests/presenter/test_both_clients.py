"""The window and the pages draw one presenter, and must show and offer the same.

No list of facts is kept here. The facts are the fields of a game's picture and the sentences of
its telling, whatever they are at the time, so a new one that only one client draws fails a test.
"""

import ast
import html
import re
from collections import deque
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache, partial
from itertools import takewhile
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from jinja2 import FileSystemBytecodeCache, UndefinedError

import cardtable.games
from cardtable.engine.batch import Batch
from cardtable.engine.telling import EarlierHands
from cardtable.engine.viewer import Viewer
from cardtable.games import GAMES, make_game
from cardtable.ui.screens.table.result import DialogButton
from cardtable.ui.screens.table.scene import TableScene
from cardtable.web import forms, pages
from tests.support import jass, love_letter, play_on, random_match
from tests.ui.tour import SHEET, TURNING
from tests.web.forms import Page
from tests.web.seats import at_the_end_of, every_beat, page, visiting

MELDS = ["S6 S7 S8 S9 HJ SJ CJ DJ HA", "", "C6 C7 C8 HK HQ"]
BURIED = "chancellor, return king priest, priest 0"
HANDS = {
    "jass": [
        play_on(jass(MELDS, "push hearts", "schieber", first=2, totals=[1200, 80])),
        play_on(jass([], "slalom_undenufe", "schieber", options=TURNING)),
    ],
    "coiffeur": [
        play_on(jass([], "pass pass", "ten", game="coiffeur", sheet=SHEET)),
        play_on(jass([], "pass pass pass guschti_obenabe", "ten", 1, game="coiffeur")),
    ],
    "differenzler": [
        random_match(make_game("differenzler", "secret")),
        play_on(random_match(make_game("differenzler", "open"), seed=1).next_hand(1)),
    ],
    "loveletter": [
        play_on(love_letter("chancellor priest", "priest baron king spy", BURIED, "2019")),
        play_on(love_letter("priest king", "handmaid", "priest 1", totals=[1, 2])),
        *(random_match(make_game("loveletter", "classic", 4), seed=seed) for seed in (1, 5)),
        random_match(make_game("loveletter", "classic", 2), seed=29),  # the aside card is drawn
    ],
}
TRIES = 10
UNDRAWN = {
    # The score sheet, the result, the list of moves or the captions are worked out from these.
    *("over", "winners", "log", "turns", "hands_left"),
    # These only tell how cards move.
    *("gathering", "returning"),
}
NOT_IN_THIS_GAME = {
    "coiffeur": {"first", "earlier"},
    "differenzler": {"caller", "turned", "stood_in"},
}
WINDOWS_WORDING = {
    # The pages show these by a ring, a place or a picture.
    *("Choosing trump", "Choosing…", "Thinking…", "To play", "Led: {suit}", "Takes the trick"),
    *("Winning the trick", "Opponent", "Draw pile"),
    *("Knows yours", "You know", "This round", "The other side took {points} here."),
    # These count the person's own cards, or label a control that the pages don't have.
    *("{count} card you can play", "Trumps: {count}.", "Each side plays each row once."),
    *("Call {choice}", "Predict {count} point"),
}
PAGES_WORDING = {
    *("You take the trick", "{name} takes the trick", "Trick {number}", "The call", "Predictions"),
    *("You choose", "{name} chooses", "Not called", "Ten", "Choose"),
    *("Total", "Before", "In play"),
}


class Clients:
    """A browser's session, and a window that draws the very same presenter."""

    def __init__(self, sitter, session):
        self.sitter, self.session, self.presenter = sitter, session, session.presenter
        self.scene = TableScene(sitter.app, session.table)
        self.scene.presenter, self.scene.offers = (
            self.presenter,
            lambda record: [
                DialogButton(
                    "go on", self.scene.teller.viewer.say(self.presenter.result.go_on), print
                )
            ],
        )
        vars(self.scene.board.viewer).update(vars(self.presenter.teller.viewer))

    def window(self):
        app = self.sitter.app
        app.scenes[1:] = [self.scene]
        if self.presenter.result:
            self.scene.finish(self.presenter.result)
        self.scene.board.sprites.jump()
        app._draw()
        return app.frame

    def window_looks(self):
        """Pictures are kept and reused, so equal strokes are equal pixels."""
        return self.window().display_list._strokes

    def window_text(self):
        """With Schieber's list of hands, which opens on a click."""
        texts = list(self.window().texts)
        if slate := self.scene.controls.all.get("slate"):
            slate.action()
            texts += self.window().texts
            slate.action()
        return " ".join(texts)

    def pages(self):
        """The table and its score sheet. The list of moves is left out, as it would tell all."""
        sheet = re.sub(r'<ol class="log">.*</ol>', "", page(self.session, show="log"), flags=re.S)
        return html.unescape(page(self.session) + sheet)

    def pages_looks(self):
        """What can be seen of them: words, pictures and classes, but no labels or hidden text."""
        shown = re.sub(r'<aside class="notices".*?</aside>', "", self.pages(), flags=re.S)
        return re.sub(r' (alt|aria-\w+|data-\w+|id)="[^"]*"', "", shown)

    def that_show(self, picture, changed):
        """Returns the clients in which the two pictures look different."""
        self.presenter.result, found = None, set()
        for client, looks in (("window", self.window_looks), ("pages", self.pages_looks)):
            self.presenter.picture = picture
            before = looks()
            self.presenter.picture = changed
            # A picture that no game can reach may not be drawn at all.
            with suppress(LookupError, TypeError, ValueError, AssertionError, UndefinedError):
                found |= {client} if looks() != before else set()
        return found


def through_every_beat(sitter, game):
    for match in HANDS[game]:
        room, session = visiting(match, 0)
        session.flush()
        clients = Clients(sitter, session)
        for _ in every_beat(match, room, session):
            yield clients
        assert session.presenter.result


def facts(picture):
    """By name: each field of the picture, and of a view within it."""
    found = {field.name: getattr(picture, field.name) for field in fields(picture)}
    for name in [name for name, value in found.items() if isinstance(value, Batch)]:
        found |= {f"{name}.{part}": array for part, array in vars(found.pop(name)).items()}
    return found


def with_fact(picture, name, value):
    name, _dot, part = name.partition(".")
    return replace(
        picture, **{name: replace(getattr(picture, name), **{part: value}) if part else value}
    )


@pytest.mark.parametrize("game", GAMES)
def test_both_clients_show_every_field_of_the_picture(sitter, game):
    """A client shows a field if it looks different when nothing but that field is changed."""
    moments = [
        (each, each.presenter.picture)
        for each in through_every_beat(sitter, game)
        if not each.presenter.result
    ]
    known = [facts(picture) for _clients, picture in moments]
    if "earlier" in known[0]:
        match, names = HANDS[game][0], moments[0][0].session.table.names
        known += [known[0] | {"earlier": EarlierHands(match.game, 0, [match.record], [names])}]
    for flag in known[0].keys() & {"points_hidden", "winner_hidden", "stood_in"}:
        known += [known[0] | {flag: True}]
    shown, dice = {name: set() for name in known[0]}, np.random.default_rng(0)
    for name in shown:
        texts = [repr(each[name]) for each in known]
        donors = {text: each[name] for text, each in zip(texts, known, strict=True)}
        # A fact is most likely to be in sight at the moment when it has just changed.
        changes = [at for at in range(1, len(moments)) if texts[at] != texts[at - 1]]
        for at in [*changes[:TRIES], *dice.integers(len(moments), size=TRIES)] * (len(donors) > 1):
            clients, picture = moments[at]
            other = dice.choice([text for text in donors if text != texts[at]])
            shown[name] |= clients.that_show(picture, with_fact(picture, name, donors[other]))
            if len(shown[name]) == 2:
                break
    excused = UNDRAWN | NOT_IN_THIS_GAME.get(game, set())
    # A view has much that a picture has too, so its fields need only be shown by both or neither.
    needed = {name for name in shown if shown[name] or "." not in name} - excused
    assert {name: shown[name] for name in needed if len(shown[name]) < 2} == {}
    assert len(needed) > 8


@cache
def sentences_of_the_telling():
    trees = (
        ast.parse(path.read_text("utf-8"))
        for path in Path(cardtable.games.__file__).parent.glob("**/telling/*.py")
    )
    return {
        node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)
    }


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """Return a store of compiled templates, so that loading one again takes no time."""
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.mark.parametrize("game", GAMES)
def test_both_clients_say_every_sentence_of_the_telling(sitter, monkeypatch, compiled, game):
    said = []

    def noting(translate, at):
        def noted(*arguments, **words):
            said.append((arguments[at], sentence := translate(*arguments, **words)))
            return sentence

        return noted

    def sentences_in(draw):
        said.clear()
        text = draw()
        return {key for key, sentence in set(said) if sentence in text} & sentences_of_the_telling()

    monkeypatch.setattr(Viewer, "say", noting(Viewer.say, 1))
    monkeypatch.setattr(Viewer, "counted", noting(Viewer.counted, 1))
    monkeypatch.setitem(pages.TEMPLATES.globals, "say", noting(pages.TEMPLATES.globals["say"], 0))
    monkeypatch.setattr(pages.TEMPLATES, "bytecode_cache", compiled)
    pages.TEMPLATES.cache.clear()  # a loaded template has its own copy of the globals
    in_window, on_pages = set(), set()
    try:
        for clients in through_every_beat(sitter, game):
            in_window |= sentences_in(clients.window_text)
            on_pages |= sentences_in(clients.pages_looks)
    finally:
        pages.TEMPLATES.cache.clear()
    assert (in_window - on_pages - WINDOWS_WORDING, on_pages - in_window - PAGES_WORDING) == (
        set(),
        set(),
    )
    assert len(in_window & on_pages) > 15


def window_inputs(clients):
    """One action for each click that the table takes."""
    ui = clients.window()
    ui.controls.clear()
    clients.scene.board.draw(ui, clients.presenter.picture, clients.presenter.turn)
    for each in list(ui.controls.all.values()):
        yield partial(each.grab, each.box.center, False) if each.grab else each.action


def page_inputs(clients):
    """One action for each way to fill in and send one of the page's forms."""
    tags = Page(SimpleNamespace(text=page(clients.session))).tags
    for name in ("holder", "panel"):
        start = next((at for at, tag in enumerate(tags) if tag.get("id") == name), len(tags))
        own = [*takewhile(lambda tag: tag["tag"] != "form", tags[start + 1 :])]
        own = [tag for tag in tags if tag.get("form", name if tag in own else None) == name]
        hidden = {tag["name"]: tag["value"] for tag in own if tag.get("type") == "hidden"}
        choices = []
        for tag in own:
            if tag.get("type") == "radio" and "disabled" not in tag:
                choices.append({tag["name"]: tag["value"]})
            elif tag.get("type") == "number":
                choices += [
                    {tag["name"]: str(n)} for n in range(int(tag["min"]), int(tag["max"]) + 1)
                ]
        buttons = [tag for tag in own if tag["tag"] == "button" and tag.get("type") != "button"]
        sent = [{tag["name"]: tag.get("value") or ""} for tag in buttons if "name" in tag]
        for form in sent + choices * any("name" not in tag for tag in buttons):
            yield partial(forms.apply, clients.session, hidden | form)


def moves_on_offer(clients, inputs):
    """Tries every input at every step of the turn, and returns the moves that come of it."""
    turn, made = clients.presenter.turn, set()
    clients.presenter.on_move = lambda move: (made.add(move), turn.cancel())
    steps, seen = deque([start := dict(vars(turn))]), set()
    while steps:
        vars(turn).clear()
        vars(turn).update(step := steps.popleft())
        for action in list(inputs(clients)):
            vars(turn).update(step)
            action()
            state = repr(
                [each for name, each in vars(turn).items() if name not in ("view", "refused")]
            )
            if state not in seen:
                seen.add(state)
                steps.append(dict(vars(turn)))
    vars(turn).clear()
    vars(turn).update(start)
    return made


@pytest.mark.parametrize("game", GAMES)
def test_both_clients_offer_every_legal_move_and_no_other(sitter, game):
    kinds = set()
    for clients in through_every_beat(sitter, game):
        if turn := clients.presenter.turn:
            legal = set(turn.view.legal[0].nonzero()[0].tolist())
            if (kind := (type(turn), len(legal))) not in kinds:
                kinds.add(kind)
                assert moves_on_offer(clients, window_inputs) == legal
                assert moves_on_offer(clients, page_inputs) == legal
    assert len(kinds) > 3


@pytest.mark.parametrize(
    ("match", "key", "reason"),
    [
        (jass(["S6 C6", "", "", "SA"], "hearts SA", first=3), ("move", 18), "must follow suit"),
        (love_letter("king baron guard", "countess"), ("hand", 0), "the Countess must be played"),
    ],
    ids=["jass", "loveletter"],
)
def test_both_clients_say_why_a_card_is_refused(sitter, match, key, reason):
    clients = Clients(sitter, at_the_end_of(match)[1])
    why = Page(SimpleNamespace(text=page(clients.session))).values("why")[0]
    in_window = clients.window().controls.all[key].action
    for ask in (in_window, partial(forms.apply, clients.session, {"why": why})):
        clients.presenter.turn.refused = None
        assert reason not in clients.window_text() + clients.pages_looks()
        ask()
        assert (reason in clients.window_text(), reason in clients.pages_looks()) == (True, True)


@pytest.mark.parametrize(
    "match",
    [
        jass(["HJ H9 HA HK HQ SA SK CA DA"], "hearts"),
        love_letter("princess baron king", "guard", "princess"),
    ],
    ids=["jass", "loveletter"],
)
@pytest.mark.parametrize("client", ["window", "pages"])
def test_both_clients_offer_to_skip_a_pause_and_to_hurry(sitter, match, client):
    room, session = visiting(match, 0)
    session.flush()
    clients, presenter = Clients(sitter, session), session.presenter

    def press(name):
        if client == "window":
            clients.window().controls.all[name].action()
        else:
            assert f'name="{name}"' in page(session)
            forms.apply(session, {name: ""})

    room.play(match.game.read_move(match.record.moves[0], 0))
    session.flush()
    assert presenter.pause_ends
    press("skip")
    assert not presenter.pause_ends
    session.flush(at_once=True)
    assert presenter.shortcut
    press("hurry")
    assert not presenter.shortcut
