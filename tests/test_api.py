import doctest
from pathlib import Path

import pytest

from cardtable import api
from cardtable.engine import viewer

README = Path(__file__).parents[1] / "README.md"


def test_the_readmes_examples():
    failed, tried = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert (failed, tried > 5) == (0, True)


def test_the_viewers_example():
    assert doctest.testmod(viewer) == (0, 1)


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in README.read_text("utf-8").splitlines() if "bin/pytest" in line)
    assert command in (README.parent / ".ci" / "run").read_text()


def test_a_refused_record_names_its_file_and_line(tmp_path):
    (file := tmp_path / "é.jsonl").write_text("\n{}\n")
    with pytest.raises(api.CardtableError, match=r"é\.jsonl, line 2: not a record"):
        list(api.read(file))


def test_a_missing_file_is_an_expected_failure(tmp_path):
    with pytest.raises(api.CardtableError, match=r"can't open .*gone"):
        list(api.read(tmp_path / "gone"))


def test_the_edition_may_be_a_number():
    assert repr(api.deal("loveletter", 2019)) == "<Hand of loveletter, 2019, moves made: 0>"
