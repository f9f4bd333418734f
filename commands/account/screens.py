"""A game's own connect screen, and the texts shown on the way in and out."""

import re

from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import command
from mush.folder import layout
from mush.text import listed, plain
from mush.world import permissions
from mush.world.objects import Obj

SCREENS = "screens"  # A note of the world's: the text of each, by name.
NAMES = layout.SCREENS
ATTRIBUTE = re.compile(r"(#[0-9]{1,10})/(\S+)")
# Screens by TinyMUX's names for their files.
_FILES = {
    "connect": "connect", "create_register": "register", "guest_motd": "guest", "motd": "motd",
    "newuser": "newuser", "quit": "quit", "register_connect": "register", "wizard_motd": "wizmotd",
}  # fmt: skip


def screen(game: Mush, name: str, player: Obj | None = None) -> str:
    """Its text, or "" if the game has none. One that names an attribute is evaluated."""
    text: str = game.world.note(SCREENS, {}).get(name) or game.texts.screens.get(name, "")
    if not (named := ATTRIBUTE.fullmatch(text)):
        return text
    if (holder := game.world.by_ref(named[1])) is None:
        return ""
    args = ("-1", player.ref if player else "#-1")

    def evaluate() -> str | None:
        return game.evaluate_attribute(holder, named[2].upper(), player or holder, args)

    return game.runner.budgeted(holder, evaluate) or ""


def hidden_files(game: Mush) -> list[str]:
    """A sentence for each file in the game's folder that a screen in the database wins over."""
    held = game.world.note(SCREENS, {})
    return [
        f"text/{name}.txt is hidden by the database's screen, until: @screen {name}="
        for name in game.texts.screens
        if held.get(name)
    ]


def on_login(game: Mush, player: Obj) -> list[str]:
    shown = {
        "motd": True,
        "wizmotd": player.is_wizard if game.mux else permissions.is_privileged(player),
        "guest": permissions.is_guest(game, player),
    }
    return [text for name in shown if shown[name] and (text := screen(game, name, player))]


@command("@screen", "[<name>[=<text>]]", wizard=True)
def set_screen(call: Call) -> None:
    """Show or set a text that players see on the way in or out. With no text it is removed.

    The names are connect, newuser, motd, wizmotd, guest, register (when no character may be
    made), quit, terms (agreed to before one is) and welcome (in the browser). One that is set here
    wins over the file in the game's folder. A text such as #12/CONNECT_SCREEN shows
    what that attribute evaluates to.
    """
    world, name = call.game.world, plain(call.left).strip().lower()
    held = world.note(SCREENS, {})
    if not name:
        call.tell(f"Screens that are set: {listed(filter(held.get, NAMES)) or 'none'}.")
    elif name not in NAMES:
        raise Refusal(f"A screen is one of {listed(NAMES, 'or')}.")
    elif call.raw_right is None:
        call.tell(
            held.get(name) or call.game.texts.screens.get(name) or f"There is no {name} screen."
        )
    else:
        world.set_note(SCREENS, {**held, name: call.right})
        call.game.audit(call.actor, name, f"@screen {name} changed")
        call.tell(f"Screen {name} {'set' if call.right else 'removed'}.")


@command("@list_file", "<name>", aliases=("@listfile",), wizard=True, harmless=True)
def list_file(call: Call) -> None:
    """Show a screen as players see it, by TinyMUX's name for it. See also: @screen"""
    word = call.left.lower()
    if (name := next((n for f, n in _FILES.items() if word and f.startswith(word)), None)) is None:
        raise Refusal(f"Unknown file.  Use one of: {' '.join(_FILES)}")
    call.tell(screen(call.game, name, call.actor) or f"There is no {name} screen.")
