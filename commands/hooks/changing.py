"""PennMUSH's @command, and TinyMUX's @addcommand."""

from commands.core import extensions, finding, hooking
from commands.core.call import DENIED, Call, Refusal
from commands.core.command_table import NO_SUCH, ORDER, TAKE_PASSWORD, Rule
from commands.core.mush import Mush
from commands.core.registry import command
from commands.hooks.hooking import hook_lines, may_hook
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.objects import GOD

_MAKING = frozenset(("add", "alias", "clone", "delete"))
_SETTING = frozenset(("on", "off", "enable", "disable", "restrict"))
_MOST_ADDED = 100  # Attributes, for one command.


@extensions.STARTED
def _started(game: Mush) -> None:
    game.table.started()


def _add(call: Call, word: str) -> str:
    table = call.game.table
    if not table.is_free(word) and (key := table.find(word)):
        raise Refusal(f"Command {key.upper()} already exists.")
    table.add(word, call.switches.intersection(hooking.PARSING))
    return f"Command {word.upper()} added."


def _delete(call: Call, word: str) -> str:
    table = call.game.table
    if call.actor.id != GOD:
        raise Refusal(DENIED)
    if word not in table.words:
        built_in = "You can't delete built-in commands. @command/disable instead."
        raise Refusal(built_in if word in call.game.commands else NO_SUCH)
    gone = [other for other, (key, _) in table.words.items() if word in (other, key)]
    for other in gone:
        table.unname(other)
    table.rules.pop(word, None)
    return f"Removed {word.upper()}{' and aliases' if gone[1:] else ''} from command table."


def _make(call: Call, word: str) -> str:
    table, new = call.game.table, plain(call.right).strip().lower()
    if "add" in call.switches:
        return _add(call, word)
    if "delete" in call.switches:
        return _delete(call, word)
    if "alias" in call.switches:
        if not table.is_name(new):
            raise Refusal("I can't alias a command to that!")
        if not table.is_free(new):
            raise Refusal("Unable to set alias.")
        table.alias(word, new)
        return "" if "quiet" in call.switches else "Alias set."
    key = table.require(word)
    if not table.is_free(new):
        raise Refusal("Bad command name.")
    table.clone(key, new)
    return "Command cloned."


def _set(call: Call, key: str) -> None:
    table, switches = call.game.table, call.switches
    if "restrict" in switches:
        if not (restriction := plain(call.right).strip()):
            raise Refusal("How do you want to restrict the command?")
        table.restrict(key, restriction, call.actor)
    if switches & {"on", "enable"}:
        table.rule(key).disabled = False
    elif switches & {"off", "disable"}:
        if key == "@command":
            call.tell("@command is ALWAYS enabled.")
        else:
            table.rule(key).disabled = True


def _describe(call: Call, key: str) -> list[str]:
    game, rule = call.game, call.game.table.rules.get(key, Rule())
    found, parsing = game.table.command_of(key), hooking.parsing_of(game, key)
    roles = "|".join(f"ROLE^{duty.upper()}" for duty in found.duties) if found else ""
    lock = rule.lock or roles or ("FLAG^WIZARD" if found and found.wizard else "*UNLOCKED*")
    switches = {*found.switches} if found else set()
    if found and found.added and not {"noparse", "rsnoparse"} <= {*parsing}:
        switches.add("noeval")

    def side(listed: str, kept: str) -> str:
        return ", ".join(["Args"] * (listed in parsing) + ["Noparse"] * (kept in parsing))

    left, right = side("lsargs", "noparse"), side("rsargs", "rsnoparse")
    state, two = "Disabled" if rule.disabled else "Enabled", "eqsplit" in parsing
    return [
        f"Name       : {key.removeprefix(ORDER).upper()} ({state})",
        f"Flags      : {'Eqsplit' if two else ''}",
        f"Lock       : {lock}",
        *([f"Failure Msg: {rule.message}"] if rule.message else []),
        f"Switches   : {', '.join(sorted(switches)).upper()}".rstrip(),
        *([f"Leftside   : {left}", f"Rightside  : {right}"] if two else [f"Arguments  : {left}"]),
        *(hook_lines(game, key) if may_hook(call) else []),
    ]


@command(
    "@command",
    "<command>\n/add[/noparse][/eqsplit][/lsargs][/rsargs][/rsnoparse] <name>"
    "\n/alias <command>=<name>\n/clone <command>=<name>\n/delete <name>"
    '\n/disable <command>\n/enable <command>\n/restrict <command>=<lock or words>[" <message>]',
    switches=(*_MAKING, *_SETTING, *hooking.PARSING, "quiet"),
)
def change(call: Call) -> None:
    """Show a command or a combat order, or as a wizard, change it until the game next stops.

    /add makes a command that does nothing until it has an @hook/override. An alias shares its
    command's hooks and restrictions, and a clone has its own. Only the first wizard can /delete.
    A disabled command is left to $-commands. /restrict takes a lock, or words: flags, powers,
    admin, god, nobody, noguest, nogagged, nofixed and noplayer. A wizards' command stays theirs.
    """
    game, word = call.game, call.left.lower()
    if not word:
        raise Refusal("You must specify a command.")
    if call.switches & _MAKING:
        if not call.actor.is_wizard:
            raise Refusal(DENIED)
        call.tell(_make(call, word))
        game.table.save()
        return
    key = game.table.require(word)
    if call.actor.is_wizard and call.switches & _SETTING:
        _set(call, key)
        game.table.save()
    if "quiet" not in call.switches:
        call.show(_describe(call, key))


def _source(call: Call) -> str:
    game, (where, _, name) = call.game, plain(call.right).partition("/")
    if not attributes.is_valid_name(name := name.strip().upper()):
        raise Refusal("No such attribute.")
    obj = finding.match(game, call.actor, where.strip())
    if (found := attributes.find(game.world, obj, name)) is None:
        raise Refusal("No such attribute.")
    if not permissions.can_read(game, call.actor, obj, name, found):
        raise Refusal(DENIED)
    return f"{obj.ref}/{name}"


@command("@addcommand", "<name>=<object>/<attribute>", wizard=True)
def addcommand(call: Call) -> None:
    """Make a $-command a command of the game's, until it next stops. Only the first wizard can.

    It works everywhere, whatever the object's locks, and what is typed is not evaluated. One name
    may have several attributes. A built-in command that it replaces is then called __<name>.
    """
    table, word = call.game.table, "".join(call.left.lower().split())
    table.require_first_wizard(call)
    replaced = not table.is_free(word) and table.find(word)
    if word.startswith("__") or not (replaced or table.is_free(word)):
        raise Refusal("That is not a valid command name.")
    source, key = _source(call), replaced or word
    old, added = table.command_of(key), table.rules.get(key, Rule()).added
    if old and replaced and old.name in TAKE_PASSWORD:
        raise Refusal("A command that takes a password cannot be replaced.")
    if source in added:
        raise Refusal(f"{word} already added.")
    if len(added) >= _MOST_ADDED:
        raise Refusal(f"A command can have at most {_MOST_ADDED} attributes.")
    if not replaced:
        table.name(word, word)
    elif old and not (added or old.added):
        table.clone(key, f"__{word}")
    table.rule(key).added.insert(0, source)
    table.save()
    call.game.audit(call.actor, word, f"@addcommand: Added {source} to {word}.")
    call.tell(f"Command {word} added.")


@command("@delcommand", "<name>[=<object>/<attribute>]", wizard=True)
def delcommand(call: Call) -> None:
    """Undo an @addcommand, for one attribute or for all. Only the first wizard can."""
    table = call.game.table
    table.require_first_wizard(call)
    if not call.left:
        raise Refusal("Sorry.")
    source, key = _source(call) if call.right else None, table.find(call.left) or ""
    rule = table.rules.get(key, Rule())
    if not rule.added or (source and source not in rule.added):
        raise Refusal("Command not found in command table.")
    rule.added = [each for each in rule.added if source and each != source]
    if not rule.added and table.words.get(key) == (key, ""):
        for word in [word for word, (other, _) in table.words.items() if other == key]:
            table.unname(word)
        del table.rules[key]
    table.save()
    call.game.audit(call.actor, key, f"@delcommand: Took {source or 'all code'} from {key}.")
    call.tell("Done.")


@command("@listcommands", "[<name>]", wizard=True, harmless=True)
def listcommands(call: Call) -> None:
    """List what @addcommand has added. Only the first wizard can."""
    table, word = call.game.table, call.left.lower()
    table.require_first_wizard(call)
    rules = {key: rule for key, rule in table.rules.items() if not word or key == table.find(word)}
    lines = [f"{key}: {source}" for key, rule in rules.items() for source in rule.added]
    nothing = f"{word} not found" if word else "No added commands found"
    call.show(lines or [f"{nothing} in command table."])
