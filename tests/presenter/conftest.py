from tests.ui.conftest import sitter  # noqa: F401
