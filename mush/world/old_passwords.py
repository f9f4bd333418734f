"""Password hashes that came from PennMUSH or TinyMUX. Each lasts until its first login."""

import base64
import ctypes
import ctypes.util
import hashlib
import hmac
import ipaddress
import re
import struct
import threading
from collections.abc import Callable
from functools import cache

_CONVERTED = "$P6H$$"  # How TinyMUX marks a hash that it was given from PennMUSH.
_PENN = re.compile(r"(?:1:(\w+):|2:(\w+):(\w\w))([0-9a-fA-F]+):[0-9]+", re.ASCII)
_MUX = re.compile(r"\$([A-Z][A-Z0-9]+)\$([^$]*)\$([A-Za-z0-9+/]+=*)")
_SHA0 = re.compile(r"XX[0-9]{2,20}")
_CRYPT = re.compile(r"[./\w]{13}|_[./\w]{19}|\$(?:1|2[abxy]|5|6|y)\$[./\w$=]+", re.ASCII)
_HASH_LIKE = re.compile(r"\$|XX|[0-9]+:\w+:")
PUBLISHED = "potrzebie"  # Of #1, in every new TinyMUX.
_WORD = 0xFFFFFFFF
_crypting = threading.Lock()  # crypt() answers in one shared buffer.


def matches(stored: str, password: str) -> bool:
    """A client of the old game may have sent its accents either way."""
    spellings = {password.encode(errors="replace")}
    if password and max(password) <= "\xff":
        spellings.add(password.encode("latin-1"))
    return bool(password) and any(_matches(stored, secret) for secret in spellings)


def is_unsafe_from(address: str, password: str) -> bool:
    """Whether this is TinyMUX's published password, given from another machine."""
    if password != PUBLISHED:
        return False
    try:
        return not ipaddress.ip_address(address).is_loopback
    except ValueError:
        return True


def can_check(stored: str) -> bool:
    """Whether some password could match here. An empty one never does."""
    return bool(_trials(stored, b"?")) and not _matches(stored, b"")


def is_clear(stored: str) -> bool:
    """Both servers take what is plainly not a hash to be the password itself."""
    return bool(stored.strip()) and not (_HASH_LIKE.match(stored) or _CRYPT.fullmatch(stored))


def _matches(stored: str, secret: bytes) -> bool:
    trials = _trials(stored, secret)
    return any(hmac.compare_digest(want.encode(), got.encode()) for want, got in trials)


def _trials(stored: str, secret: bytes) -> list[tuple[str, str]]:
    """For each way to read the hash: what it holds, and what this password gives."""
    stored, trials = stored.removeprefix(_CONVERTED), []
    if found := _PENN.fullmatch(stored):
        if digest := _digest(found[1] or found[2], (found[3] or "").encode() + secret):
            trials.append((found[4].lower(), digest.hex()))
    elif (found := _MUX.fullmatch(stored)) and (
        digest := _digest(found[1], found[2].encode() + secret)
    ):
        trials.append((found[3], base64.b64encode(digest).decode()))
    if _SHA0.fullmatch(stored):
        start = sha0(secret)[:8]  # Two words, in the byte order of the machine that hashed them.
        trials += [(stored, "XX{}{}".format(*struct.unpack(f"{end}2I", start))) for end in "<>"]
    if _CRYPT.fullmatch(stored) and (crypt := _platform_crypt()) and b"\0" not in secret:
        with _crypting:
            result = crypt(secret, stored.encode())
        if result and len(result) == len(stored):
            trials.append((stored, result.decode("latin-1")))
    return trials


def _digest(algorithm: str, data: bytes) -> bytes | None:
    if algorithm.lower() == "sha":
        return sha0(data)
    try:
        return hashlib.new(algorithm.lower(), data).digest()
    except (ValueError, TypeError):
        return None


@cache
def _platform_crypt() -> Callable[[bytes, bytes], bytes | None] | None:
    """Python 3.13 has no crypt module."""
    try:
        crypt = ctypes.CDLL(ctypes.util.find_library("crypt")).crypt
    except (OSError, AttributeError):
        return None
    crypt.argtypes, crypt.restype = (ctypes.c_char_p, ctypes.c_char_p), ctypes.c_char_p
    return crypt


def sha0(data: bytes) -> bytes:
    """The withdrawn forerunner of SHA-1, which OpenSSL no longer has."""
    state = [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0]
    padded = data + b"\x80" + bytes((55 - len(data)) % 64) + struct.pack(">Q", len(data) * 8)
    for block in struct.iter_unpack(">16I", padded):
        words = list(block)
        while len(words) < 80:
            words.append(words[-3] ^ words[-8] ^ words[-14] ^ words[-16])
        a, b, c, d, e = state
        for step, word in enumerate(words):
            mixed = (
                (b & c | ~b & d) + 0x5A827999,
                (b ^ c ^ d) + 0x6ED9EBA1,
                (b & c | b & d | c & d) + 0x8F1BBCDC,
                (b ^ c ^ d) + 0xCA62C1D6,
            )[step // 20]
            total = (a << 5 | a >> 27) + mixed + e + word
            a, b, c, d, e = total & _WORD, a, (b << 30 | b >> 2) & _WORD, c, d
        state = [(old + new) & _WORD for old, new in zip(state, (a, b, c, d, e), strict=True)]
    return struct.pack(">5I", *state)
