"""Keeps a hosted table off the network."""

from cardtable.ui.screens.online import join as online
from cardtable.ui.screens.online import lobby
from tests.online.wire import free_port


def host_on_loopback(monkeypatch):
    monkeypatch.setattr(lobby, "EVERY_NETWORK", "127.0.0.1")
    monkeypatch.setattr(lobby, "local_address", lambda: "127.0.0.1")
    monkeypatch.setattr(online, "PORT", free_port())
