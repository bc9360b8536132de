"""Encryption at rest, and keyed hashes for look-up."""

import hmac
import os
from typing import Final

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

_NONCE: Final = 12


class Cipher:
    """AES-256-GCM and HMAC-SHA-256, under two keys derived from the operator's secret."""

    def __init__(self, secret: str) -> None:
        self._secret = secret
        keys = HKDF(SHA256(), 64, salt=None, info=b"caicai storage 1").derive(secret.encode())
        self._aead, self._hash_key = AESGCM(keys[:32]), keys[32:]

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return Cipher, (self._secret,)  # For a worker process.

    def seal(self, data: bytes) -> bytes:
        """Encrypt."""
        nonce = os.urandom(_NONCE)
        return nonce + self._aead.encrypt(nonce, data, None)

    def open(self, sealed: bytes) -> bytes:
        """Decrypt."""
        return self._aead.decrypt(sealed[:_NONCE], sealed[_NONCE:], None)

    def seal_text(self, text: str) -> bytes:
        """Encrypt a text."""
        return self.seal(text.encode("utf-8", "surrogatepass"))

    def open_text(self, sealed: bytes) -> str:
        """Decrypt a text."""
        return self.open(sealed).decode("utf-8", "surrogatepass")

    def digest(self, text: str) -> bytes:
        """A hash that cannot be computed, or guessed from, without the secret."""
        return hmac.digest(self._hash_key, text.encode("utf-8", "surrogatepass"), "sha256")[:16]

    def number(self, text: str) -> int:
        """`digest`, as a positive number that fits a 64-bit column."""
        return int.from_bytes(self.digest(text)[:8]) >> 1
