"""This module turns a page's form into a request to its table on the server."""

from collections.abc import Mapping

import msgspec

from cardtable.engine.errors import SetupError
from cardtable.engine.telling import AnyTeller
from cardtable.online import messages as m
from cardtable.online.client_state import ClientState
from cardtable.storage.settings import Setup
from cardtable.web.forms import changed_setup

_REQUESTS: dict[str, m.ClientMessage] = {
    "leave": m.Leave(),
    "back": m.Back(),
    "start": m.Start(),
    "draw": m.Draw(),
    "lobby": m.Lobby(),
}


def configure(table: ClientState, setup: Setup) -> None:
    """Ask the table for these rules, as only the host may."""
    try:
        table.request(m.Configure(m.Rules.of(setup)))
    except msgspec.ValidationError as error:
        raise SetupError(str(error)) from None


def apply(table: ClientState, teller: AnyTeller, form: Mapping[str, str]) -> None:
    """Send the table the request that the form stands for, if any. Its refusal is raised."""
    assert table.seating
    person = teller.viewer.person
    seats = {str(seat): seat for seat in range(table.game.players) if seat != table.seat}
    if asked := [request for name, request in _REQUESTS.items() if name in form]:
        # A second tap on Start, say, finds it done.
        if form.get("state", str(table.state)) == str(table.state):
            table.request(asked[0])
    elif phrases := [each for each in m.PHRASES if each == form.get("say")]:
        table.request(m.Say(phrases[0]))
    elif form.get("sit") in seats:
        table.request(m.Sit(seats[form["sit"]]))
    elif form.get("partner") in seats:
        table.request(m.Partner(seats[form["partner"]]))
    elif "free" in form:
        table.request(m.Free(form["free"]))
    elif "name" in form and not table.seating.playing:
        table.request(m.Introduce(person.name, person.portrait))
    elif {"game", "rules", "level", "rule"} & set(form):
        configure(table, changed_setup(teller, table.seating.rules.setup, form))
    elif table.is_idle:
        table.request(m.Back())
