"""An old game's options, and its restrictions and aliases of commands and functions."""

import re
from collections.abc import Callable

from commands.code import global_functions
from commands.core import command_table
from commands.core.mush import Mush
from commands.core.refusal import Refusal
from mush.importing.dump import Dump
from mush.importing.folder import Directive
from mush.world import attributes, option_table
from mush.world.locks import BadKey

# These are about the old server's machine, or another part of the import reads them.
_ELSEWHERE = re.compile(
    r".*_(file|database|db|log|site|dir)|(sql|ssl|chunk|cache|(un)?compress)_.*|port|ip_addr(ess)?"
    r"|log_(wipe|max|size).*|use_chunk_system|attr_compression|reserve_alias|sendmail_prog"
    r"|bad_name|good_name|master_room|player_start|player_starting_room"
)
_RESTRICTING = ("restrict_command", "access", "restrict_function", "function_access")


def store(game: Mush, dump: Dump, lines: list[Directive]) -> None:
    options: dict[str, Directive] = {}
    unknown: dict[str, None] = {}
    kept: list[str] = []
    _store_functions(
        game, dump, [line for line in lines if line.name in global_functions.DIRECTIVES]
    )
    for line in lines:
        if line.name == "alias" and _is_short_form(*line.value.lower().split()[:2]):
            continue
        if line.name in command_table.DIRECTIVES:
            kept += _tried(dump, line, game.table.apply)
        elif line.name == "attr_cmd_access":
            for name in attributes.standard_flags():
                each = Directive("access", f"@{name.lower()} {line.value}", line.where)
                kept += _tried(dump, each, game.table.apply)
        elif _ELSEWHERE.fullmatch(line.name) or line.name in global_functions.DIRECTIVES:
            continue
        elif line.name not in option_table.known(game.mux):
            unknown[line.name] = None
        elif line.name.endswith("_flags") and line.name in options and not game.mux:
            options[line.name] = line._replace(value=f"{options[line.name].value} {line.value}")
        else:
            options[line.name] = line
    command_table.keep(game.world, kept)
    for line in options.values():
        try:
            game.options.change(line.name, line.value, save=True)
            dump.carried["option"] += 1
        except ValueError:
            if line.value:
                dump.report.note("Option's value not usable here, so left as usual", line.name)
    for name in unknown:
        dump.report.note("Configuration not carried", name)


def _store_functions(game: Mush, dump: Dump, lines: list[Directive]) -> None:
    """An alias that is a function of its own here is given its original's restrictions."""
    functions, builtins = game.part(global_functions.Globals), game.engine.builtins
    originals = {}
    for line in lines:
        names = line.value.upper().split()[:: 1 if game.mux else -1]
        if line.name == "function_alias" and len(names) == 2 and {*names} <= builtins.keys():
            originals[names[0]] = names[1]
        else:
            _tried(dump, line, functions.apply)
    for alias, original in originals.items():
        keys = [functions.key_of(name) for name in (alias, original)]
        if limits := {word for key in keys for word in functions.restrictions(key)}:
            for key in keys:
                functions.restrict(key, tuple(sorted(limits)))


def _is_short_form(alias: str = "", command: str = "") -> bool:
    """Whether both words set the same standard attribute already."""
    first, second = (
        word[:1] == "@" and attributes.standard_named(word[1:]) for word in (alias, command)
    )
    return bool(first) and first == second


def _tried(dump: Dump, line: Directive, apply: Callable[[str], None]) -> list[str]:
    """The line as it is to be kept, if it is. A restriction that is not understood still holds."""
    text, name = f"{line.name} {line.value}", "".join(line.value.split()[:1])
    restricting = line.name in _RESTRICTING
    try:
        apply(text)
    except (Refusal, BadKey):
        if not restricting:
            dump.report.note(
                f"The configuration's {line.name} left out", " ".join(line.value.split())
            )
            return []
        text = f"{line.name} {name} wizard"
        try:
            apply(text)
        except Refusal:
            dump.report.note("Restriction left out, as what it names is not here", name)
            return []
        dump.report.note("Restriction not understood, so what it names is for wizards", name)
    dump.carried["restriction"] += restricting
    return [text]
