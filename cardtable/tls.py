"""Whom a client trusts."""

import os
import ssl

import truststore


def client_context() -> ssl.SSLContext:
    """The system's own authorities, unless `SSL_CERT_FILE` names others.

    Python's default finds none at all in python.org's build for macOS.
    """
    if os.environ.get("SSL_CERT_FILE"):
        return ssl.create_default_context()
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
