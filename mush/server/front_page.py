"""The web client's first page, with the game's own name and welcome."""

import html
import re

from commands.account.screens import screen
from commands.core.mush import Mush
from mush.net.web.files import File
from mush.settings import GameSettings
from mush.text import plain

_OWN = re.compile(r"(<(\w+)[^>]* data-own=\"(name|heading|welcome)\">)[^<]*")
_WORD = re.compile(r"[^\W\d_]{2,}")
_LONGEST_WELCOME = 600


def front_page(game: Mush, shipped: File) -> File:
    """Each element that the page marks `data-own` gets the game's text."""
    name, welcome = game.settings.game.name, _welcome(game)
    if name == GameSettings().name and not welcome:
        return shipped
    own = {"name": name, "heading": name, "welcome": welcome}
    page = _OWN.sub(lambda found: found[1] + html.escape(own[found[3]]), shipped.body.decode())
    return File(page.encode(), shipped.media_type)


def _welcome(game: Mush) -> str:
    """The welcome screen, or else the first paragraph of the connect screen that is not art."""
    if own := screen(game, "welcome"):
        return plain(own)
    for paragraph in plain(screen(game, "connect")).split("\n\n"):
        lines = (line.strip() for line in paragraph.split("\n"))
        prose = [each for each in lines if 2 * len("".join(_WORD.findall(each))) > len(each)]
        if prose and "<name>" not in paragraph:
            return "\n".join(prose)[:_LONGEST_WELCOME]
    return ""
