"""Facts about the server."""

import time

from commands.account.who_list import WhoList
from commands.core.mush import executor_of, game_of
from commands.functions.support import find, refusals
from commands.help import reading
from commands.help.files import HelpFiles
from commands.talk.emitter import Emitter
from softcode_compat import wildcards
from softcode_compat.code import Code
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function
from softcode_compat.values import strict_integer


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


@function("restarts")
def restarts(f: Frame) -> str:
    """How many times the game has rebooted since the server was started."""
    return str(game_of(f).part(WhoList).reboots)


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


def _entries(f: Frame, file: str) -> dict[str, str]:
    """A help file's texts, by topic."""
    name = file.strip().lower()
    own = game_of(f).part(HelpFiles).get(name)
    if own is None and name != "help":
        raise SoftError("#-1 NO SUCH FILE")
    if own and not own.is_open_to(executor_of(f)):
        raise SoftError(PERMISSION_DENIED)
    entries = {topic: own.texts[at] for topic, at in own.topics.items()} if own else {}
    if name == "help":
        entries |= {each.name: each.help for each in game_of(f).commands.values()}
        entries |= {f"{each.name}()": each.help for each in f.engine.builtins.values()}
        entries |= reading.topics()
    return dict(sorted((topic.upper(), text) for topic, text in entries.items()))


def _fits(f: Frame, pattern: str, text: str) -> bool:
    f.budget.check()
    return wildcards.matches(pattern, text)


@function("textentries", takes=Takes.PLAIN, only=Dialect.PENN)
def textentries(f: Frame, file: str, pattern: str, separator: str = " ") -> str:
    """The topics of a help file whose names fit a wildcard pattern."""
    return separator.join(topic for topic in _entries(f, file) if _fits(f, pattern, topic))


@function("textsearch", takes=Takes.PLAIN, only=Dialect.PENN)
def textsearch(f: Frame, file: str, pattern: str, separator: str = " ") -> str:
    """The topics of a help file whose text holds a wildcard pattern."""
    entries = _entries(f, file).items()
    return separator.join(topic for topic, text in entries if _fits(f, f"*{pattern}*", text))


@function("benchmark", takes=Takes.CODE, only=Dialect.PENN)
def benchmark(f: Frame, expression: Code, times: Code, tell: Code | None = None) -> str:
    """Evaluate something many times, and give the average, least and most microseconds.

    With an object to tell, it is sent them, and the result is the expression's.
    """
    count = strict_integer(times.run(f))
    if count is None or count < 1:
        raise SoftError("#-1 ARGUMENT MUST BE POSITIVE INTEGER")
    hearer = find(f, tell.run(f)) if tell else None
    result, took = "", []
    for _ in range(count):
        f.budget.check()
        began = time.perf_counter_ns()
        result = expression.run(f)
        took.append((time.perf_counter_ns() - began) // 1000)
    report = f"Average: {sum(took) / count:.2f}   Min: {min(took)}   Max: {max(took)}"
    if hearer is None:
        return report
    with refusals(f):
        Emitter(game_of(f), executor_of(f)).pemit([hearer], report)
    return result
