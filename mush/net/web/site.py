"""The web port's plain HTTP side: a fixed set of files, and the game's own pages."""

from collections.abc import Callable
from typing import Any

from twisted.web.resource import Resource
from twisted.web.server import Site

from mush.net.web.files import File, Pages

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
# A page that the game makes holds players' words, so it runs no script and loads nothing.
_MADE = "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'; frame-ancestors 'none'"


class FileSite(Site):
    """Serves files from a table, so no requested path ever reaches the file system."""

    noisy = False

    def __init__(
        self,
        reactor: Any,
        files: dict[str, File],
        pages: Pages | None = None,
        front_page: Callable[[File], File] | None = None,
    ) -> None:
        super().__init__(_Files(files, pages, front_page), timeout=None, reactor=reactor)

    def log(self, request: Any) -> None:
        """There is no access log."""


class _Files(Resource):
    isLeaf = True

    def __init__(
        self, files: dict[str, File], pages: Pages | None, front_page: Callable[[File], File] | None
    ) -> None:
        super().__init__()
        self._files, self._pages, self._front_page = files, pages, front_page

    def render(self, request: Any) -> bytes:
        request.channel.persistent = False
        for name, value in _ALWAYS.items():
            request.setHeader(name, value)
        file = self._files.get(path := request.path.decode("latin-1"))
        if file is None and self._pages and (page := self._pages(path)):
            request.setHeader("Cache-Control", "no-store")
            request.setHeader("Content-Security-Policy", _MADE)
            if page[1] == "application/json":
                request.setHeader("Content-Disposition", "attachment")
            return _answer(request, 200, page[1], page[0])
        if file is None:
            return _answer(request, 404, _PLAIN, b"There is no such page. The game is at /\n")
        if self._front_page and file is self._files.get("/"):
            file = self._front_page(file)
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
