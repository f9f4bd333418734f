"""The game's Mudlet package, and the offer that makes Mudlet install it."""

import functools
from importlib.resources import files

from mush.net.web_files import File, zipped

PATH = "/segment.mpackage"


@functools.cache
def package() -> File:
    return zipped(files("mush_data") / "clients" / "mudlet")


def offer(web_url: str) -> dict[str, str]:
    """The data of `Client.GUI`. Mudlet downloads again whenever the version differs."""
    return {"version": package().digest, "url": web_url.strip().rstrip("/") + PATH}
