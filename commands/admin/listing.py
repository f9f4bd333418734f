"""@list and list(): the names that the server knows."""

from commands.account.motd import list_motd, motd_of
from commands.admin import option_lists
from commands.attributes.flag_views import letter_of
from commands.core.call import Call, Refusal
from commands.core.mush import Mush, executor_of, game_of
from commands.core.registry import all_commands, command
from mush.text import plain
from mush.world import attributes, flags, permissions
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function

_KINDS = ("functions", "commands", "attribs", "locks", "flags", "powers")
_MOTDS = {"motd": "connect", "wizmotd": "wizard", "downmotd": "down", "fullmotd": "full"}


def _kind(text: str) -> str | None:
    text = text.strip().lower().replace("attributes", "attribs")
    return next((kind for kind in _KINDS if text and kind.startswith(text)), None)


def _names(game: Mush, kind: str, origin: str) -> str:
    """`origin` is builtin, local or all."""
    if kind in (flags.FLAGS, flags.POWERS):
        rows = {row.name: letter_of(game, row) for row in flags.known(game.world, kind).rows}
        return ", ".join(f"{name} ({rows[name]})" if rows[name] else name for name in sorted(rows))
    usual: set[str]
    if kind == "functions":
        usual, every = set(game.engine.builtins), set(game.engine.functions)
    elif kind == "commands":
        usual = {each.name for each in all_commands().values()}
        every = {each.name for each in game.commands.values()}
    elif kind == "attribs":
        usual = every = {*attributes.standard_flags(), *game.world.note(attributes.ACCESS, {})}
    else:
        usual = every = set(flags.tables().locks)
    chosen = {"builtin": usual, "local": every - usual}.get(origin, every)
    return " ".join(sorted(map(str.upper, chosen)))


@function("list", takes=Takes.PLAIN, only=Dialect.PENN)
def list_function(f: Frame, option: str, origin: str = "all") -> str:
    """What @list shows, or the motd. The origin of functions and commands is builtin or local."""
    game, option, origin = game_of(f), option.lower(), origin.lower()
    if origin not in ("builtin", "local", "all"):
        return "#-1"
    if option == "motd" or (option in _MOTDS and permissions.is_privileged(executor_of(f))):
        return motd_of(game, _MOTDS[option])
    if option and "@functions".startswith(option):
        return _names(game, "functions", "local")
    return _names(game, kind, origin) if (kind := _kind(option)) else "#-1"


@command(
    "@list",
    "<what>\n/<what>",
    switches=(*_KINDS, "motd", "lowercase", "builtin", "local"),
    harmless=True,
)
def list_command(call: Call) -> None:
    """List the functions, commands, attribs, locks, flags or powers, or show the motd.

    /builtin and /local choose among functions and commands, and /lowercase does not shout.
    In the TinyMUX dialect it also lists options, costs, default_flags and globals.
    """
    wanted = next(iter(call.switches & {*_KINDS, "motd"}), plain(call.text))
    if wanted.strip().lower() == "motd":
        list_motd(call)
        return
    if call.game.mux and option_lists.show(call, wanted.strip().lower()):
        return
    if (kind := _kind(wanted)) is None:
        raise Refusal("I don't understand what you want to @list.")
    names = _names(call.game, kind, next(iter(call.switches & {"builtin", "local"}), "all"))
    call.tell(f"{kind.capitalize()}: {names.lower() if 'lowercase' in call.switches else names}")
