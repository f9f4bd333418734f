"""The web port's plain HTTP side: a fixed set of files, and nothing else."""

import hashlib
import io
import zipfile
from collections.abc import Iterator
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath
from typing import Any

import attrs
from twisted.web.resource import Resource
from twisted.web.server import Site

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}
_PLAIN = "text/plain; charset=utf-8"
_ALWAYS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; manifest-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Connection": "close",
    "Server": "Segment",
}


@attrs.frozen
class File:
    body: bytes
    media_type: str
    digest: str = attrs.field(init=False)

    @digest.default
    def _hash_body(self) -> str:
        return hashlib.sha256(self.body).hexdigest()[:16]


def page_files(folder: Traversable) -> dict[str, File]:
    """By URL path. Hidden files, and kinds that a page has no use for, are left out."""
    files = {
        f"/{path}": File(body, _TYPES[suffix])
        for path, body in _walk(folder)
        if (suffix := PurePosixPath(path).suffix) in _TYPES
    }
    if index := files.get("/index.html"):
        files["/"] = index
    return files


def zipped(folder: Traversable) -> File:
    """The same files always give the same bytes, so the digest can serve as a version."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as package:
        for path, body in _walk(folder):
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o644 << 16
            package.writestr(entry, body, zipfile.ZIP_DEFLATED)
    return File(archive.getvalue(), "application/zip")


def _walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir() if folder.is_dir() else (), key=lambda e: e.name):
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.read_bytes()


class FileSite(Site):
    """A request is looked up in a table, so no path ever reaches the file system."""

    noisy = False

    def __init__(self, reactor: Any, files: dict[str, File]) -> None:
        super().__init__(_Files(files), timeout=None, reactor=reactor)

    def log(self, request: Any) -> None:
        """There is no access log."""


class _Files(Resource):
    isLeaf = True

    def __init__(self, files: dict[str, File]) -> None:
        super().__init__()
        self._files = files

    def render(self, request: Any) -> bytes:
        request.channel.persistent = False
        for name, value in _ALWAYS.items():
            request.setHeader(name, value)
        file = self._files.get(request.path.decode("latin-1"))
        if file is None:
            return _answer(request, 404, _PLAIN, b"There is no such page. The game is at /\n")
        tag = f'"{file.digest}"'
        request.setHeader("ETag", tag)
        if tag.encode() in (request.getHeader(b"If-None-Match") or b""):
            return _answer(request, 304, file.media_type, file.body)
        return _answer(request, 200, file.media_type, file.body)


def _answer(request: Any, status: int, media_type: str, body: bytes) -> bytes:
    """Twisted leaves the body out for HEAD and for 304."""
    request.setResponseCode(status)
    request.setHeader("Content-Type", media_type)
    return body
