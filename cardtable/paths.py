"""This module locates the bundled assets (art and translations) and networks."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds both folders inside the package; a checkout has them beside it.
_HOME = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

ASSETS = _HOME / "assets"
MODELS = _HOME / "models"
