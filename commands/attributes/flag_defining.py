"""@flag and @power: showing what there is, and adding a game's own."""

import re

import attrs

from commands.attributes.flag_views import KINDS, MUX_NAMES, letter_of
from commands.attributes.flagging import grant
from commands.attributes.selecting import name_test
from commands.core.call import DENIED, Call, Refusal
from commands.core.registry import command
from mush.text import plain
from mush.world import flags
from mush.world.flags import FLAGS, POWERS, Flag, Setter, Viewer
from mush.world.objects import GOD, Kind

_NAME = re.compile(r"[A-Z0-9_][A-Z0-9_.`'-]{1,63}")
_CHANGES = ("add", "alias", "letter", "type", "restrict", "delete", "disable", "enable")
_USAGE = """/list [<pattern>]
/add <name>=[<letter>],[<types>],[<who may set it>],[<who may clear it>]
/alias <name>=<alias>
/letter <name>=[<letter>]
/type <name>=<types>
/restrict <name>=<who may set it>[,<who may clear it>]
/delete <name>
/disable <name>
/enable <name>
/decompile [<pattern>]"""
_VIEWERS = {"odark": Viewer.OWNER, "mdark": Viewer.STAFF, "dark": Viewer.STAFF}
_WORDS = (*Setter, *_VIEWERS, "log", "event")  # The last two restrict nothing.


def _label(table: str) -> str:
    return table.removesuffix("s")


def _named(call: Call, table: str) -> Flag:
    if (flag := flags.known(call.game.world, table).find(call.left)) is None:
        raise Refusal(f"No such {_label(table)}.")
    return flag


def _describe(call: Call, table: str) -> None:
    game = call.game
    if "decompile" in call.switches:
        _decompile(call, table)
        return
    if "list" in call.switches or not call.left:
        test, known = name_test(game, call.left or "*"), flags.known(game.world, table).rows
        rows = {flag.name: letter_of(game, flag) for flag in known if test(flag.name)}
        listed = [f"{name} ({rows[name]})" if rows[name] else name for name in sorted(rows)]
        call.tell(f"{table.capitalize()}: {', '.join(listed)}")
        return
    flag = _named(call, table)
    fields = {
        "Name": flag.name,
        "Character": letter_of(game, flag),
        "Aliases": " ".join(flag.aliases),
        "Type(s)": " ".join(kind.name for kind in flag.kinds),
        "Perms": _strictest(table, flag.set_by),
        "ResetPrms": _strictest(table, flag.cleared_by),
    }
    if flag.name in flags.tables().labels or flag.name.upper() not in flags.index(table):
        fields["Effect"] = "None, but that softcode and locks can test for it."
    call.show(f"{field:>9}: {value}" for field, value in fields.items())


def _decompile(call: Call, table: str) -> None:
    game, verb = call.game, call.command.name
    test, lines = name_test(game, call.left or "*"), [f"@@ {table.capitalize()}:"]
    for flag in sorted(flags.known(game.world, table).rows, key=lambda flag: flag.name):
        if test(flag.name):
            hidden = {Viewer.OWNER: " odark", Viewer.STAFF: " mdark"}.get(flag.seen_by, "")
            kinds = " ".join(kind.name for kind in flag.kinds)
            rules = f"{flag.set_by}{hidden},{flag.cleared_by}"
            lines.append(f"{verb}/add {flag.name}={letter_of(game, flag)},{kinds},{rules}")
            lines += [f"{verb}/alias {flag.name}={alias}" for alias in flag.aliases]
    call.show(lines)


def _switch(call: Call, table: str, off: bool) -> None:
    world, label = call.game.world, _label(table)
    flag = flags.known(world, table).disabled.get(call.left.upper()) or _named(call, table)
    if flag.disabled == off:
        raise Refusal(f"That {label} is {'already' if off else 'not'} disabled.")
    if flag.name.upper() in flags.index(table):
        raise Refusal(f"Only a {label} that this game added can be disabled.")
    flags.define(world, table, attrs.evolve(flag, disabled=off))
    call.tell(f"{label.capitalize()} {flag.name} {'disabled' if off else 'enabled'}.")


def _strictest(table: str, *setters: Setter) -> Setter:
    least = Setter.WIZARD if table == POWERS else Setter.ANY
    return max((least, *setters), key=list(Setter).index)


def _new_name(call: Call, table: str, text: str) -> str:
    name = text.upper()
    if not _NAME.fullmatch(name) or name in KINDS or flags.opposite_of(name):
        raise Refusal(f"That is no name for a {_label(table)}. Use 2 to 64 letters, digits or _.")
    if (known := flags.known(call.game.world, table)).find(name) or name in known.disabled:
        raise Refusal(f"There is already a {_label(table)} called {name}.")
    return name


def _letter(call: Call, table: str, flag: Flag, letter: str) -> str:
    if len(letter) > 1 or letter == "!" or letter in [kind.name[0] for kind in Kind]:
        raise Refusal("A letter is one character, and not ! or a type's letter.")
    for other in flags.known(call.game.world, table).rows if letter else ():
        shares = other.name != flag.name and not set(other.kinds).isdisjoint(flag.kinds)
        if shares and letter_of(call.game, other) == letter:
            raise Refusal(f"That letter conflicts with {other.name}.")
    return letter


def _kinds(text: str) -> tuple[Kind, ...]:
    words = text.upper().replace(",", " ").split()
    if not set(words) <= {*KINDS, "ANY"}:
        raise Refusal(f"The types are: {' '.join(KINDS).lower()} any")
    return tuple(kind for kind in Kind if not words or kind.name in words or "ANY" in words)


def _restricted(table: str, flag: Flag, setting: str, clearing: str) -> Flag:
    sides = [setting.lower().split(), (clearing or setting).lower().split()]
    if unknown := [word for side in sides for word in side if word not in _WORDS]:
        raise Refusal(
            f"I cannot enforce {unknown[0][:20]}. The permissions are: {' '.join(_WORDS)}"
        )
    set_by, cleared_by = (_strictest(table, *(s for s in Setter if s in side)) for side in sides)
    viewers = (Viewer.ANY, *(viewer for word, viewer in _VIEWERS.items() if word in sides[0]))
    return attrs.evolve(flag, set_by=set_by, cleared_by=cleared_by, seen_by=viewers[-1])


def _changed(call: Call, table: str, change: str) -> Flag:
    given = [plain(argument).strip() for argument in call.arguments] + [""] * 4
    if change == "add":
        flag = Flag(_new_name(call, table, call.left), kinds=_kinds(given[1]))
        flag = attrs.evolve(flag, letter=_letter(call, table, flag, given[0]))
        return _restricted(table, flag, given[2], given[3])
    flag = _named(call, table)
    if change == "letter":
        return attrs.evolve(flag, letter=_letter(call, table, flag, given[0]))
    if not given[0]:
        raise call.misused()
    if change == "alias":
        return attrs.evolve(flag, aliases=(*flag.aliases, _new_name(call, table, given[0])))
    if change == "type":
        return attrs.evolve(flag, kinds=_kinds(" ".join(given)))
    return _restricted(table, flag, given[0], given[1])


def _delete(call: Call, table: str) -> None:
    world, name = call.game.world, _named(call, table).name.upper()
    if name in flags.index(table):
        raise Refusal(f"Only a {_label(table)} that this game added can be deleted.")
    for obj in world.objects.values():
        held = obj.flags if table == FLAGS else obj.data.get(POWERS, ())
        if name in held:
            held.remove(name)
            world.save(obj)
    flags.undefine(world, table, name)
    call.confirm(f"{_label(table).capitalize()} {name} deleted.")


def _change(call: Call, table: str) -> None:
    change, *others = call.switches.intersection(_CHANGES)
    if call.actor.id != GOD:
        raise Refusal(DENIED)
    if others or not call.left:
        raise call.misused()
    if change == "delete":
        _delete(call, table)
    elif change in ("disable", "enable"):
        _switch(call, table, change == "disable")
    else:
        flags.define(call.game.world, table, _changed(call, table, change))
        _describe(call, table)
    call.game.audit(call.actor, call.left, f"{call.command.name}/{change}: {call.raw}")


@command(
    "@power",
    f"<object>=[!]<power>...\n<power>\n{_USAGE}",
    switches=("list", "decompile", *_CHANGES),
)
def power(call: Call) -> None:
    """Grant one of a wizard's abilities, or with ! take it back. Only a wizard can.

    The first wizard can add powers for softcode to test, as @flag does flags.
    """
    if not call.switches.isdisjoint(_CHANGES):
        _change(call, POWERS)
    elif call.raw_right is None:
        _describe(call, POWERS)
    else:
        where, powers = call.sides()
        grant(call.game, call.actor, call.find(where), powers)


def _rename(call: Call) -> None:
    """TinyMUX's way to name a flag. Its earlier names go on working."""
    world, known = call.game.world, flags.known(call.game.world)
    if call.actor.id != GOD:
        raise Refusal(DENIED)
    if (flag := known.find(call.left)) is None:
        raise Refusal("Error: Bad flagname given or flag not found.")
    names = dict(world.note(MUX_NAMES, {}))
    if "remove" in call.switches:
        if names.pop(flag.name, None) != (name := call.left.upper()):
            raise Refusal("Error: You can't remove the present flag name from the hash table.")
        aliases = tuple(alias for alias in flag.aliases if alias.upper() != name)
        done = f"Flag name '{name}' removed from the hash table."
    else:
        name = names[flag.name] = _new_name(call, FLAGS, call.sides()[1])
        aliases, done = (*flag.aliases, name), "Flag name changed."
    flags.define(world, FLAGS, attrs.evolve(flag, aliases=aliases))
    world.set_note(MUX_NAMES, names)
    call.tell(done)


@command("@flag", f"<flag>\n{_USAGE}", switches=("list", "decompile", "remove", *_CHANGES))
def flag_(call: Call) -> None:
    """List the flags, or show what can have one and who can set it.

    The first wizard can add flags, as in @flag/add JAILED=,player,wizard, and make a standard one
    stricter. Who may set one is any, trusted, royalty, wizard or god. With odark as well, only its
    owner and staff see it, and with mdark only staff.

    In TinyMUX, @flag MARKER0=<name> renames a flag, and /remove <name> undoes that.
    """
    renaming = call.game.mux and call.raw_right is not None and not call.switches
    if renaming or "remove" in call.switches:
        _rename(call)
    elif call.switches.isdisjoint(_CHANGES):
        _describe(call, FLAGS)
    else:
        _change(call, FLAGS)
