"""TLS around any protocol. OpenSSL is slow to load, so import this only when it is wanted."""

from pathlib import Path
from typing import Any

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from OpenSSL import SSL
from twisted.internet.interfaces import IOpenSSLContextFactory
from twisted.protocols.tls import TLSMemoryBIOFactory
from zope.interface import implementer

# For TLS 1.2. Those of TLS 1.3 are all good.
_CIPHERS = b"ECDHE+AESGCM:ECDHE+CHACHA20"


@implementer(IOpenSSLContextFactory)
class Credentials:
    """A PEM certificate, with any intermediates after it, and its key.

    Raises ValueError with a message for the operator.
    """

    def __init__(self, certificate: Path, key: Path) -> None:
        chain_pem, key_pem = _read(certificate), _read(key)
        try:
            leaf, *intermediates = x509.load_pem_x509_certificates(chain_pem)
        except ValueError as error:
            raise ValueError(f"{certificate} holds no PEM certificate") from error
        try:
            private: Any = load_pem_private_key(key_pem, None)
        except TypeError as error:
            raise ValueError(f"the key in {key} has a passphrase; remove it") from error
        except (ValueError, UnsupportedAlgorithm) as error:
            raise ValueError(f"{key} holds no PEM private key") from error
        if private.public_key() != leaf.public_key():
            raise ValueError(f"the key in {key} is not that of the certificate in {certificate}")
        context = self._context = SSL.Context(SSL.TLS_SERVER_METHOD)
        context.set_min_proto_version(SSL.TLS1_2_VERSION)
        context.set_options(SSL.OP_NO_COMPRESSION | SSL.OP_NO_RENEGOTIATION)
        context.set_mode(SSL.MODE_RELEASE_BUFFERS)
        context.set_cipher_list(_CIPHERS)
        try:
            context.use_certificate(leaf)
            for intermediate in intermediates:
                context.add_extra_chain_cert(intermediate)
            context.use_privatekey(private)
        except SSL.Error as error:
            raise ValueError(f"OpenSSL refuses {certificate}: {error}") from error

    def getContext(self) -> SSL.Context:
        return self._context


def secured(reactor: Any, inner: Any, credentials: Any) -> Any:
    """A factory that speaks TLS to the client, and plain bytes to the protocols of `inner`."""
    factory = TLSMemoryBIOFactory(credentials, False, inner, clock=reactor)
    factory.noisy = False
    return factory


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from error
