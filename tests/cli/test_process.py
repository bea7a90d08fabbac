"""Ctrl-C and closed streams."""

import os
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

from cardtable.games import make_game
from cardtable.workers import Workers
from tests.support import COMMAND, random_match

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it needs signals and a shell")
RECORD = random_match(make_game("jass")).record.to_json() + "\n"


def test_two_ctrl_c_stop_a_review_and_its_workers():
    code = """if True:
        import os, signal
        from cardtable import cli
        from cardtable.coach.review import Review

        def press_twice(*given, **more):
            try:
                os.killpg(0, signal.SIGINT)
            finally:
                print("unwinding")
                os.killpg(0, signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        Review.collect = press_twice
        cli.main()
    """
    # The pipes close only when every process that shares them has gone.
    result = subprocess.run(
        [sys.executable, "-c", code, "review", "-", "--seat", "0"],
        input=RECORD,
        capture_output=True,
        text=True,
        start_new_session=True,
        timeout=60,
    )
    assert (result.returncode, result.stdout, result.stderr) == (130, "", "")


def test_ctrl_c_during_the_imports():
    code = """if True:
        import signal, sys
        from cardtable import cli

        def press(event, given):
            if event == "import" and given[0] == "typer":
                signal.raise_signal(signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.addaudithook(press)
        cli.main()
    """
    result = subprocess.run([sys.executable, "-c", code, "--version"], capture_output=True)
    assert (result.returncode, result.stdout, result.stderr) == (130, b"", b"")


def test_a_worker_is_deaf_to_ctrl_c_from_its_start(spawned_processes):
    with Workers(1) as workers:
        assert (
            signal.SIGINT in workers.submit(signal.pthread_sigmask, signal.SIG_BLOCK, []).result()
        )
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])


@pytest.mark.parametrize(
    ("line", "status", "errors"),
    [
        ("check - <&-", 1, "cardtable: standard input holds no record\n"),
        ("check - --json >&-", 0, ""),
        ("check gone 2>&-", 2, ""),
    ],
)
def test_a_closed_stream_is_the_null_device(line, status, errors):
    command = ["sh", "-c", f'"$@" {line}', "sh", *COMMAND]
    result = subprocess.run(command, input=RECORD, capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (status, "", errors)


@pytest.mark.parametrize(
    ("gone", "status", "words"), [("stdout", 1, "deals: 1/1"), ("stderr", 0, "random against")]
)
def test_a_pipe_that_nobody_reads(gone, status, words):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "arena", "jass", "random", "random", "--deals", "1"]
    result = subprocess.run(command, text=True, **{"stdout": PIPE, "stderr": PIPE, gone: writer})
    os.close(writer)
    (line,) = (result.stdout or result.stderr).splitlines()
    assert (result.returncode, line.startswith(words)) == (status, True)
