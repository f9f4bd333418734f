"""Reading and changing the options that PennMUSH and TinyMUX games have."""

from commands.code.global_functions import DIRECTIVES as _FOR_FUNCTIONS
from commands.code.global_functions import Globals
from commands.core import command_table
from commands.core.call import DENIED, Call, Refusal
from commands.core.mush import Mush, executor_of, game_of
from commands.core.naming import LONGEST_NAME
from commands.core.registry import command
from commands.core.shell import PAUSED
from mush.text import plain
from mush.world import attributes, flags, option_table, sites
from mush.world.objects import GOD, NOTHING, Obj
from mush.world.option_table import Option, Value, known
from mush.world.options import SAME
from softcode_compat import wildcards
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function

_NOT_YOURS = "You can't remake the world in your image."
_NOT_SET = "Couldn't set that option."
_ROOMS = ("player_start", "player_starting_home", "base_room", "default_home")


def _value(game: Mush, name: str) -> Value:
    """What is in force, which for a few options is not what they were set to."""
    settings, master = game.settings, game.master_room
    name = SAME.get(name, name)
    facts: dict[str, Value] = {
        "port": settings.server.port,
        "ssl_port": settings.server.tls_port or 0,
        "use_ws": settings.server.web,
        "queue_entry_cpu_time": settings.softcode.cpu_ms,
        "function_recursion_limit": game.engine.limits.recursion,
        "max_parents": min(game.options.number("max_parents"), attributes.MOST_PARENTS),
        "master_room": master.id if master else NOTHING,
        "player_creation": sites.registration(game)[0] is sites.Registration.OPEN,
        "object_name_len": LONGEST_NAME,
        "segment_seconds": f"{game.segment_seconds:g}",
    }
    if name in _ROOMS and name not in game.options.chosen:
        return game.start_room.id
    return facts.get(name, game.options.value(name))


def shown(game: Mush, option: Option) -> str:
    return option.shown(_value(game, option.name), game.mux)


def _may_read(who: Obj, option: Option) -> bool:
    return {"any": True, "wizard": who.is_wizard, "god": who.id == GOD}.get(option.reader, False)


def _readable(game: Mush, who: Obj) -> list[Option]:
    return [option for option in known(game.mux).values() if _may_read(who, option)]


@function("config", takes=Takes.PLAIN)
def config(f: Frame, option: str = "") -> str:
    """An option's value, or with no argument, the names of them all. See also: @config"""
    game, me, name = game_of(f), executor_of(f), option.lower()
    if not name:
        return " ".join(each.name for each in _readable(game, me))
    if name in ("segment_seconds", "object_name_len"):
        return str(_value(game, name))
    found = known(f.mux).get(name)
    if found and _may_read(me, found):
        return shown(game, found)
    if not f.mux:
        return "#-1 NO SUCH CONFIG OPTION"
    return "#-1 PERMISSION DENIED" if found else "#-1 NO MATCH"


def _with_flags(game: Mush, name: str, text: str) -> str:
    """A list of default flags. PennMUSH adds to it, and TinyMUX replaces it."""
    if not game.mux and not text.startswith("!"):
        return " ".join(dict.fromkeys([*game.options.text(name).split(), *text.lower().split()]))
    if not game.mux:
        gone = text.lower().replace("!", "").split()
        return " ".join(word for word in game.options.text(name).split() if word not in gone)
    for word in text.split():
        if not (flags.known(game.world).find(word) or flags.opposite_of(word)):
            raise Refusal(f"Entry {word} not found")
    return text


def _change(call: Call, name: str, text: str, save: bool = False) -> None:
    """Raises `ValueError` for a bad value."""
    game, option = call.game, known(call.game.mux)[name]
    if option.kind == "dbref" and (dbref := option.parse(text)) not in (None, NOTHING):
        if dbref not in game.world.objects:
            raise ValueError(f"there is no object #{dbref}")
    elif name.endswith("_flags") and option.kind == "text":
        text = _with_flags(game, name, text)
    game.options.change(name, text, save)
    game.apply_options()
    if name == "player_creation":
        state = sites.Registration.OPEN if game.options.on(name) else sites.Registration.CLOSED
        sites.set_registration(game, state, "")
    game.audit(call.actor, name, f"{'saved' if save else 'set'} the option as {text}")


def _directive(call: Call, name: str, save: bool = False) -> bool:
    """Carry out a line such as restrict_command. False if it is not one."""
    game, line = call.game, f"{name} {plain(call.right).strip()}"
    if name in _FOR_FUNCTIONS:
        game.part(Globals).apply(line)  # Which is always stored.
    elif name in command_table.DIRECTIVES:
        game.table.apply(line)
        game.table.save()
        if save:
            command_table.keep(game.world, [line])
    else:
        return False
    game.audit(call.actor, name, f"{'saved' if save else 'applied'} the line {line[:200]}")
    return True


def _set(call: Call, save: bool) -> None:
    if not call.actor.is_wizard or (save and call.actor.id != GOD):
        raise Refusal(_NOT_YOURS)
    if call.game.paused:
        raise Refusal(PAUSED)
    if not (name := call.left.lower()):
        raise Refusal("What did you want to set?")
    if call.game.mux:
        call.game.table.require_first_wizard(call)
    if not _directive(call, name, save):
        option = known(call.game.mux).get(name)
        if option is None or call.raw_right is None or (option.static and not call.game.mux):
            raise Refusal(_NOT_SET)
        try:
            _change(call, name, plain(call.right), save)
        except ValueError as error:
            raise Refusal(f"{_NOT_SET[:-1]}: {error}.") from None
    call.tell("Option set and saved." if save else "Option set.")


def _listing(call: Call, wanted: str) -> list[str]:
    game, options = call.game, _readable(call.game, call.actor)

    def rows(chosen: list[Option]) -> list[str]:
        return [f" {option.name:<40} {shown(game, option)}" for option in chosen]

    held = {option.group for option in options} | {"compile"}
    groups = {} if game.mux else {g: s for g, s in option_table.penn_groups().items() if g in held}
    kinds = [f" {name:<15} {about}" for name, about in groups.items()]
    if not (wanted or game.mux):
        return ["Use: @config/list <type of options> where type is one of:", *kinds]
    if group := next((name for name in groups if name.startswith(wanted)), None):
        return [groups[group], *rows([option for option in options if option.group == group])]
    found = [option for option in options if option.name.startswith(wanted)]
    found = found or [o for o in options if wildcards.matches(f"*{wanted}*", o.name)]
    if game.mux and not found:
        raise Refusal("No option has such a name. Type @config for the list.")
    return rows(found) or ["I only know the following types of options:", *kinds]


@command(
    "@config",
    "[<group or option>]\n/set <option>=<value>\n/save <option>=<value>",
    switches=("list", "lowercase", "set", "save"),
    harmless=True,
)
def configure(call: Call) -> None:
    """List or change the options that config() reads.

      /set   a wizard changes one until the server restarts
      /save  #1 changes one, and it is stored with the game

    An option that lists default flags gains the flag given, or with !<flag> loses it.
    """
    if call.switches & {"set", "save"}:
        _set(call, "save" in call.switches)
    else:
        call.show(_listing(call, plain(call.text).strip().lower()))


@command("@admin", "<option>=<value>", wizard=True)
def admin(call: Call) -> None:
    """Change an option until the server restarts. Only #1 may. To keep it, use @config/save."""
    option = known(call.game.mux).get(call.left)
    if call.actor.id != GOD or (option and option.static):
        raise Refusal(DENIED)
    if _directive(call, call.left):
        call.confirm("Set.")
        return
    if option is None or option.group == "globals":
        raise Refusal(f"Config directive {call.left} not found")
    try:
        _change(call, option.name, plain(call.right))
    except ValueError as error:
        wrong = option.kind == "switch"
        raise Refusal(f"Value {call.right} not found" if wrong else f"Not set: {error}.") from None
    call.confirm("Set.")


def _turn(call: Call, on: bool) -> None:
    game, name = call.game, plain(call.text).strip().lower()
    if game.mux:
        name = next((g for g in option_table.mux_globals() if name and g.startswith(name)), "")
        if not name:
            raise Refusal("I don't know about that flag.")
    elif not ((option := known(False).get(name)) and _may_read(call.actor, option)):
        raise Refusal("No such option.")
    elif option.kind != "switch":
        raise Refusal("That isn't an on/off option.")
    _change(call, name, "yes" if on else "no")
    call.tell("Enabled." if on else "Disabled.")


@command("@enable", "<option>", wizard=True)
def enable(call: Call) -> None:
    """Turn an option on until the server restarts. See also: @disable, @config"""
    _turn(call, True)


@command("@disable", "<option>", wizard=True)
def disable(call: Call) -> None:
    """Turn an option off until the server restarts. With logins off, only staff may connect.

    In the TinyMUX dialect it takes logins, guests, building or interpret, which is the queue.
    """
    _turn(call, False)
