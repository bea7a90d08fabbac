"""Each game is drawn by a subpackage of its name, whose `board.py` defines BOARD."""

from importlib import import_module
from pkgutil import iter_modules

from cardtable.ui.board import AnyBoard

BOARDS: dict[str, type[AnyBoard]] = {
    folder.name: import_module(f"{__name__}.{folder.name}.board").BOARD
    for folder in iter_modules(__path__)
}
