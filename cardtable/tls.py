"""This module decides which certificate authorities a client trusts."""

import os
import ssl

import truststore


def client_context() -> ssl.SSLContext:
    """Return a TLS context that trusts the system's authorities, or those in `SSL_CERT_FILE`.

    Python's default context finds none at all in python.org's build for macOS.
    """
    if os.environ.get("SSL_CERT_FILE"):
        return ssl.create_default_context()
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
