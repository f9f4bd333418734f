"""Facts about the server."""

import time

from commands.account.who_list import WhoList
from commands.core.mush import game_of
from commands.help import reading
from commands.help.files import HelpFiles
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function


def _started(f: Frame) -> float:
    return game_of(f).part(WhoList).started_at


@function("mudname")
def mudname(f: Frame) -> str:
    """The game's name."""
    return game_of(f).settings.game.name


@function("mudurl")
def mudurl(f: Frame) -> str:
    """The address of the game's website, if it has one."""
    return game_of(f).settings.game.url


@function("starttime", "restarttime")
def starttime(f: Frame) -> str:
    """When the server last started."""
    return time.ctime(_started(f))


@function("startsecs", "restartsecs", only=Dialect.MUX)
def startsecs(f: Frame) -> str:
    """When the server last started, as secs() gives it."""
    return str(int(_started(f)))


@function("uptime", takes=Takes.PLAIN)
def uptime(f: Frame, event: str = "upsince") -> str:
    """When the server last started, as secs() gives it; -1 for any event but upsince or reboot."""
    return str(int(_started(f))) if event.lower() in ("", "upsince", "reboot") else "-1"


@function("textfile", takes=Takes.PLAIN)
def textfile(f: Frame, file: str, entry: str) -> str:
    """The text of a help topic, command or function. The file is help, or one of @helpfile's."""
    game, name = game_of(f), file.strip().lower()
    own = game.part(HelpFiles).get(name)
    if own and not own.is_open_to(game.world.objects[f.executor]):
        return "#-1 NOT FOUND" if f.mux else "#-1 PERMISSION DENIED"
    if own and (topic := own.starting(entry.strip() or "help", f.mux)):
        return own.text(f, topic)
    if own and name != "help":
        return "#-1 TOPIC DOES NOT EXIST" if f.mux else f"No entry for '{entry}'."
    if file.strip().lower() != "help":
        return "#-1 NOT FOUND" if f.mux else "#-1 NO SUCH FILE"
    name, commands = entry.strip().lower(), game_of(f).commands
    if name in reading.topics():
        return reading.topics()[name]
    if name in commands:
        return "\n".join([*commands[name].forms, "", commands[name].help])
    if found := f.engine.builtins.get(name.removesuffix("()").upper()):
        return f"{found.usage}\n\n{found.help}"
    return f"No entry for '{entry}'."
