"""The game's Mudlet package, and the offer that makes Mudlet install it."""

import functools
from importlib.resources import files

from mush.net.web.files import File, zipped
from mush.settings import ServerSettings

PATH = "/segment.mpackage"


@functools.cache
def package() -> File:
    return zipped(files("mush_data") / "clients" / "mudlet")


def is_named(client: object) -> bool:
    """Whether a name from `Core.Hello` or TTYPE is Mudlet's. Its version may follow."""
    return isinstance(client, str) and client.lower().partition(" ")[0] == "mudlet"


def offer(hello: object, server: ServerSettings) -> dict[str, str] | None:
    """The `Client.GUI` that answers a `Core.Hello`. Mudlet downloads again on a new version."""
    client = hello.get("client") if isinstance(hello, dict) else None
    if not (server.web and server.web_url and is_named(client)):
        return None
    return {"version": package().digest, "url": server.web_url.strip().rstrip("/") + PATH}
