"""A Schieber player that gets its moves over HTTP from a bot written with the library jass-kit.

jass-kit allows some undertrumps (a trump below one that is already in the trick) that our rules
forbid. Its servers come in two dialects, which name their routes differently.
"""

from contextlib import closing
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import msgspec
import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.errors import BotError, SetupError
from cardtable.games.jass import tricks
from cardtable.games.jass.calls import SLALOM
from cardtable.games.jass.cards import CARD_NAMES, STRENGTHS, suit_of
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber import kit_protocol
from cardtable.games.jass.schieber.game import Schieber
from cardtable.players import bots

_MOST_BYTES = 100_000


class KitBot(bots.RemoteBot):
    """Asks the bot for each move, and replaces a forbidden undertrump by the lowest legal card."""

    def __init__(self, url: str, game: Schieber) -> None:
        self.url, self.game, self._dialect = url, game, 0
        multipliers = game.rules.multipliers
        if not all(multipliers[:SLALOM]) or any(multipliers[SLALOM:]):
            raise SetupError(
                "a jass-kit bot needs the six plain contracts alone; "
                f"try the rules {kit_protocol.RULES}"
            )
        try:
            status, _body = self._request("GET", "", None, 0)
        except BotError as error:
            raise SetupError(str(error)) from None
        if status != 200:
            raise SetupError(f"there is no bot at {url}: its server answers with status {status}")

    def _request(self, method: str, route: str, body: object, row: int) -> tuple[int, bytes]:
        """Return the answer's status and body, or raise a BotError for that row of the batch."""
        import http.client  # few need these, and they are slow to load

        from cardtable.tls import client_context

        try:
            parts = urlsplit(self.url)
            kind: Any = http.client.HTTPConnection
            if parts.scheme == "https":
                kind = partial(http.client.HTTPSConnection, context=client_context())
            with closing(kind(parts.netloc, timeout=bots.SECONDS_A_MOVE)) as connection:
                data = None if body is None else msgspec.json.encode(body)
                headers = {"content-type": "application/json"}
                connection.request(method, parts.path.rstrip("/") + route or "/", data, headers)
                response = connection.getresponse()
                return response.status, response.read(_MOST_BYTES)
        except TimeoutError:
            what = f"gave no answer within {bots.SECONDS_A_MOVE:g} seconds"
        except (OSError, ValueError, http.client.HTTPException) as error:
            what = f"can't be reached: {getattr(error, 'strerror', None) or error}"
        raise bots.failure(self.url, what, row)

    def _ask(self, key: str, seen: dict[str, Any], row: int) -> str:
        """Return the name of the bot's move.

        After a 404 it tries the older dialect, and keeps to it.
        """
        route = kit_protocol.ROUTES[key][self._dialect]
        status, body = self._request("POST", f"/{route}", seen, row)
        if status == 404 and not self._dialect:
            self._dialect = 1
            return self._ask(key, seen, row)
        try:
            given = (msgspec.json.decode(body) if status == 200 else {})[key]
            return kit_protocol.TRUMPS[int(given)] if key == "trump" else str(given)
        except (msgspec.DecodeError, LookupError, TypeError, ValueError):
            text = body[:200].decode(errors="replace").strip()
            what = f"gave no {key}, but status {status}: {text}"
            raise bots.failure(self.url, what, row) from None

    def _move(self, view: View, row: int) -> int:
        contract = int(view.contract[row])
        key = "trump" if contract < 0 else "card"
        text = self._ask(key, kit_protocol.observation(view, row), row)
        low_trumps = int(tricks.UNDERTRUMPS[view.situation[row]] & view.hand[row])
        card = CARD_NAMES.index(text) if text in CARD_NAMES else None
        if card is None or view.legal[row, card] or not low_trumps >> card & 1:
            return bots.legal_move(self.game, view, row, self.url, text)
        self.replaced_moves += 1
        legal = view.legal[row].nonzero()[0].tolist()
        return int(min(legal, key=lambda c: (suit_of(c) == contract, STRENGTHS[contract, c])))

    def choose(self, view: View, rng: Rng) -> Array:
        return np.array([self._move(view, row) for row in range(len(view))])
