"""What Windows and macOS do differently, brought about on any system."""

import errno
import io
import os
import ssl
import sys
import threading
from unittest.mock import Mock

import pytest
import truststore

from cardtable import tls, workers
from cardtable.cli import output
from cardtable.engine.errors import ModelError
from cardtable.players import network
from cardtable.storage import record_files


def test_a_pipe_that_calls_itself_seekable_is_answered_before_it_closes():
    class Pipe(io.BufferedReader):
        def seekable(self):
            return True

    reading, writing = os.pipe()
    os.write(writing, b'{"game": "jass"}\n')
    with Pipe(io.FileIO(reading)) as pipe:
        found = []
        values = record_files._values(pipe)
        reader = threading.Thread(target=lambda: found.extend([next(values), next(values)]))
        reader.start()
        reader.join(5)
        in_time = list(found)
        os.close(writing)
        reader.join()
    assert [each is None for each in in_time] == [False, True]


@pytest.mark.parametrize(("code", "closed"), [(errno.EINVAL, True), (errno.ENOSPC, False)])
def test_an_invalid_argument_on_the_output_is_a_closed_pipe(code, closed, monkeypatch):
    monkeypatch.setattr(sys, "stdout", Mock(**{"write.side_effect": OSError(code, "no")}))
    with pytest.raises(OSError) as raised:
        output.say("text")
    assert isinstance(raised.value, BrokenPipeError) == closed


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(workers, "sys", Mock(platform="win32"))
    with workers.Workers(64) as pool:
        assert pool._max_workers == 61


def test_telemetry_is_switched_off_by_a_call(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", runtime := Mock())
    network._runtime.__wrapped__()
    runtime.disable_telemetry_events.assert_called_once()


def test_a_missing_visual_cpp_runtime_is_named(monkeypatch):
    failing = Mock(**{"find_spec.side_effect": ImportError("DLL load failed")})
    monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
    monkeypatch.setattr(sys, "meta_path", [failing])
    monkeypatch.setattr(network, "sys", Mock(platform="win32"))
    with pytest.raises(ModelError) as raised:
        network._runtime.__wrapped__()
    monkeypatch.undo()
    assert "Visual C++ Redistributable" in str(raised.value)


def test_certificates_come_from_the_system_unless_a_file_is_named(monkeypatch, tmp_path):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    assert isinstance(context := tls.client_context(), truststore.SSLContext)
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "own.pem"))
    assert not isinstance(tls.client_context(), truststore.SSLContext)
