"""The tests need no PyTorch, never run on a person's own folders, and notice unfit packages."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import platformdirs
import pytest
from packaging.requirements import Requirement

from cardtable.storage.database import data_folder
from tests.support import run

ROOT = Path(__file__).parents[1]
DATA_FOLDER_AT_IMPORT = data_folder()
WITHOUT_TORCH = "sys.modules['torch'] = None"


def pytest_after(statement, *tests, require_torch=""):
    """Run pytest on the tests in a new Python, which executes the statement first."""
    code = f"import pathlib, sys, platformdirs, pytest; {statement}; sys.exit(pytest.main())"
    command = [sys.executable, "-c", code, "-q", "-pno:cacheprovider", *tests]
    env = os.environ | {"CARDTABLE_REQUIRE_TORCH": require_torch}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


@pytest.mark.parametrize("function", ["user_data_path", "user_documents_path"])
def test_the_tests_refuse_a_folder_that_they_cannot_move(function, tmp_path):
    own = tmp_path / "own"
    stuck = f"platformdirs.{function} = lambda *_, **__: pathlib.Path({str(own)!r})"
    result = pytest_after(stuck, "tests/test_other_systems.py")
    assert (result.returncode, result.stdout) == (pytest.ExitCode.USAGE_ERROR, "")
    assert f"refuse to run, because they would write to {own}" in result.stderr
    assert not own.exists()


def test_imports_and_each_test_have_temporary_folders(tmp_path):
    assert any(part.startswith("cardtable-tests-") for part in DATA_FOLDER_AT_IMPORT.parts)
    assert data_folder().is_relative_to(tmp_path)
    assert platformdirs.user_documents_path().is_relative_to(tmp_path)


def test_without_torch_the_training_tests_skip_and_say_how_to_get_it():
    example = "tests/test_bots_page.py::test_the_training_example_is_short_and_learns"
    result = pytest_after(WITHOUT_TORCH, "tests/training/test_nfsp.py", example)
    assert (result.returncode, "2 skipped" in result.stdout) == (0, True)
    assert result.stdout.count('pip install -e ".[train]"') == 2


def test_where_torch_is_required_its_absence_fails():
    result = pytest_after(WITHOUT_TORCH, "tests/training/test_nfsp.py", require_torch="1")
    assert result.returncode == pytest.ExitCode.USAGE_ERROR
    assert "training needs torch" in result.stderr


def test_the_dev_extra_names_no_torch():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = project["dependencies"] + project["optional-dependencies"]["dev"]
    named = {name for each in map(Requirement, lines) for name in (each.name, *each.extras)}
    assert not named & {"torch", "train"}


def test_the_installed_typer_reports_a_missing_argument():
    assert "Missing argument" in run("check").stderr
