"""This module loads an .onnx network that somebody has trained with their own code.

Such a network reads the public observation of `engine.plain`, and not a game's own features. Its
first output has a logit for each move. docs/bots.md describes both.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from cardtable.engine import plain
from cardtable.engine.batch import Array
from cardtable.engine.errors import ModelError
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.record import tidy
from cardtable.players.network import Network, open_session, run_session


class OwnNetwork(Network):
    """Runs a user's network. It needs no metadata, and none of its legal moves is ruled out."""

    def __init__(self, path: Path, game: AnyGame) -> None:
        self.path, self.game, self.session = path, game, open_session(path)
        self.metadata = self.session.get_modelmeta().custom_metadata_map
        self.samples = tidy(self.metadata.get("play", "")) == "sample"
        state = game.deal(3, np.random.default_rng(0))
        width = plain.observation(game, view := game.view(state, state.turn)).shape[1]
        needed = (
            f"the network file {path} must take float32 [batch size, {width}] and give "
            f"[batch size, {game.move_count}] for {game.title}"
        )
        # A network that squeezes its output loses the batch axis only for a single row.
        for some in (view, view.take([0])):
            try:
                logits = self.run(some)[0]
            except ModelError:
                raise
            except Exception as error:  # onnxruntime's errors share no narrower base
                raise ModelError(f"{needed}: {error}") from error
            if logits.shape != some.legal.shape:
                shape = list(logits.shape) if logits.ndim > 1 else "one axis"
                raise ModelError(f"{needed}, but for a batch of {len(some)} it gives {shape}")

    def run(self, view: SeatView) -> list[Array]:
        first_output = [self.session.get_outputs()[0].name]
        (logits,) = run_session(self.session, plain.observation(self.game, view), first_output)
        if np.isnan(logits).any():
            raise ModelError(f"the network file {self.path} gives answers that aren't numbers")
        # A legal move must stay ahead of the illegal ones, however low its logit.
        return [np.nan_to_num(logits.astype(np.float32), posinf=1e30, neginf=-1e30)]


def load_network(name: str, game: AnyGame, loader: Callable[[Path, Any], Network]) -> Network:
    """Open the .onnx file at the path `name`.

    If its metadata shows that our trainers have written it, the game's `loader` opens it.
    """
    path = Path(name).expanduser()
    is_ours = "feature_version" in open_session(path).get_modelmeta().custom_metadata_map
    return loader(path, game) if is_ours else OwnNetwork(path, game)
