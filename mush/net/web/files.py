"""The files that the web port serves."""

import hashlib
import io
import zipfile
from collections.abc import Callable, Iterator
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath

import attrs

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

# Gives the body and media type for a path that names no file, or None.
Pages = Callable[[str], tuple[bytes, str] | None]


@attrs.frozen
class File:
    body: bytes
    media_type: str
    digest: str = attrs.field(init=False)

    @digest.default
    def _hash_body(self) -> str:
        return hashlib.sha256(self.body).hexdigest()[:16]


def page_files(folder: Traversable) -> dict[str, File]:
    """The files to serve, by URL path. Hidden ones and unused kinds are left out."""
    files = {
        f"/{path}": File(body, _TYPES[suffix])
        for path, body in _walk(folder)
        if (suffix := PurePosixPath(path).suffix) in _TYPES
    }
    if index := files.get("/index.html"):
        files["/"] = index
    return files


def zipped(folder: Traversable) -> File:
    """A zip archive. The same files give the same bytes, so its digest can be a version."""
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
