"""Digests, ciphers and the encodings of the web."""

import base64
import hashlib
import hmac
import zlib
from itertools import cycle
from urllib.parse import parse_qsl, quote, unquote_to_bytes

from softcode_compat import lists
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function
from softcode_compat.values import printable, truth

_INVALID = "#-1 INVALID ARGUMENT"
# By OpenSSL's names. The SHAKEs are left out because they have no fixed length.
_DIGESTS = {
    name.upper().replace("_", "-").replace("2B", "2B512").replace("2S", "2S256"): name
    for name in sorted(hashlib.algorithms_available)
    if not name.startswith("shake")
}
_PRINTABLE = range(32, 127)


def _encoded(f: Frame, text: str) -> bytes:
    """PennMUSH holds text as Latin-1, so its digests are of those bytes."""
    latin = not f.mux and max(text, default="") <= "\xff"
    return text.encode("latin-1" if latin else "utf-8", "replace")


def _decoded(raw: bytes) -> str:
    try:
        return printable(raw.decode())
    except UnicodeDecodeError:
        return printable(raw.decode("latin-1"))


def _algorithm(name: str) -> str:
    try:
        return hashlib.new(_DIGESTS[name.upper()]).name
    except (KeyError, ValueError):
        raise SoftError("#-1 UNSUPPORTED DIGEST TYPE") from None


@function("digest", takes=Takes.PLAIN, greedy=True)
def digest(f: Frame, algorithm: str, text: str | None = None) -> str:
    """The text's hash in hexadecimal, as in digest(sha256,text). digest(list) names them all."""
    if text is None and not f.mux:
        if algorithm != "list":
            raise SoftError(_INVALID)
        return " ".join(_DIGESTS)
    hashed = hashlib.new(_algorithm(algorithm), _encoded(f, text or "")).hexdigest()
    return hashed.upper() if f.mux else hashed


@function("hmac", takes=Takes.PLAIN)
def hmac_(f: Frame, algorithm: str, key: str, text: str, encoding: str = "base16") -> str:
    """The text's signature under a key, in base16 or base64."""
    if encoding.lower() not in ("base16", "base64"):
        raise SoftError(_INVALID)
    signature = hmac.digest(_encoded(f, key), _encoded(f, text), _algorithm(algorithm))
    return signature.hex() if encoding.lower() == "base16" else base64.b64encode(signature).decode()


@function("sha0", only=Dialect.PENN)
def sha0(f: Frame, text: str) -> str:
    """Withdrawn: it gives an error, as in PennMUSH with a current OpenSSL. Use digest()."""
    raise SoftError("#-1 NOT SUPPORTED")


@function("sha1", greedy=True)
def sha1(f: Frame, text: str = "") -> str:
    """The text's SHA-1 hash, in upper-case hexadecimal."""
    return digest(f, "sha1", text).upper()


@function("crc32")
def crc32(f: Frame, *texts: str) -> str:
    """The CRC-32 checksum of the texts, joined."""
    return str(zlib.crc32(_encoded(f, "".join(texts))))


@function("encode64", takes=Takes.PLAIN, greedy=True)
def encode64(f: Frame, text: str) -> str:
    """The text in base 64."""
    return base64.b64encode(_encoded(f, text)).decode()


@function("decode64", takes=Takes.PLAIN, greedy=True)
def decode64(f: Frame, encoded: str) -> str:
    """The text that encode64() was given. Control characters become ?."""
    try:
        return _decoded(base64.b64decode(encoded))
    except ValueError:
        raise SoftError("#-1 CONVERSION ERROR") from None


def _shifted(text: str, password: str, direction: int) -> str:
    first, size = _PRINTABLE.start, len(_PRINTABLE)
    shifts = [ord(letter) - first for letter in password if ord(letter) in _PRINTABLE]
    if not shifts:
        return text
    codes = (code - first for code in map(ord, text) if code in _PRINTABLE)
    return "".join(
        chr(first + (code + direction * shift) % size) for code, shift in zip(codes, cycle(shifts))
    )


@function("encrypt", takes=Takes.PLAIN, mux=(2, 2))
def encrypt(f: Frame, text: str, password: str, in_base64: str = "") -> str:
    """ASCII text scrambled by a password. It is a puzzle, and keeps nothing secret."""
    scrambled = _shifted(text, password, 1)
    return encode64(f, scrambled) if truth(f, in_base64) else scrambled


@function("decrypt", takes=Takes.PLAIN, mux=(2, 2))
def decrypt(f: Frame, text: str, password: str, in_base64: str = "") -> str:
    """The text that encrypt() was given."""
    return _shifted(decode64(f, text) if truth(f, in_base64) else text, password, -1)


@function("urlencode", takes=Takes.PLAIN, greedy=True)
def urlencode(f: Frame, text: str) -> str:
    """The text made safe for a URL, with %20 for a space."""
    return quote(text, safe="", errors="replace")


@function("urldecode", takes=Takes.PLAIN, greedy=True)
def urldecode(f: Frame, encoded: str) -> str:
    """The text that urlencode() was given. Control characters become ?."""
    return _decoded(unquote_to_bytes(encoded.encode(errors="replace")))


@function("formdecode", takes=Takes.PLAIN)
def formdecode(f: Frame, form: str, name: str = "", output_separator: str = " ") -> str:
    """A field's values in form data like a=1&b=2, or with no name, the names of its fields."""
    fields = parse_qsl(form, keep_blank_values=True)
    found = (value if name else key for key, value in fields if name in ("", key))
    return lists.joined(f, map(printable, found), output_separator)
