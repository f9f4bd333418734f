"""Help comes from each command's docstring, the mode's verbs, and the files in `topics`."""

import contextlib
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path

from commands.character.careers import mode_here
from commands.character.purchases import help_on_purchase
from commands.core.call import Call, Refusal
from commands.core.registry import PREFIXES, Command, all_commands, command
from commands.help.files import HelpFiles, answer
from commands.help.fitting import first_steps, fitted, own_topics
from commands.help.markdown import markdown_lines
from mush import plugins, tasks
from mush.datafile import read_text
from mush.engine.fight import Mode
from mush.engine.order_syntax import usage
from mush.engine.verbs import ArgumentKind
from mush.folder.texts import topic_name
from mush.modes import LEFT_OUT, MODE_NAMES
from mush.names import suggestion, which
from mush.text import heading, listed, paint, plain, table, wrap
from mush.world import attributes
from softcode_compat.library import Function


def topics(off: Collection[str] = ()) -> Mapping[str, str]:
    """The text of each topic, by name. A plugin's takes the place of a built-in one."""
    return _topics_in(*(f for f in plugins.features() if f.name not in off), *plugins.folders())


@cache
def _topics_in(*folders: Path) -> Mapping[str, str]:
    files = (file for folder in folders for file in folder.glob("topics/[!.]*.md"))
    return {file.stem.lower(): read_text(file).rstrip().lstrip("\n") for file in files}


@command("help", "[<command or topic>]", harmless=True)
def read_help(call: Call) -> None:
    """Read about a command or a topic. help commands lists every command, and help functions
    every function. For a function that shares its name with a command, add (): help say()

    An order is explained as this room's rule set has it. For another's, put its name first.
    If the game has a help file of its own, its topics come first: see @help and @helpfile.
    """
    game, wanted = call.game, plain(call.raw).strip()
    if (file := game.part(HelpFiles).get("help")) is None or not file.is_open_to(call.actor):
        read_built_in(call)
        return
    if not file.named(wanted or "help"):
        with contextlib.suppress(Refusal):
            read_built_in(call)
            return
    call.tell(answer(game, call.frame, "help", file, wanted))


@command("+help", "[<command or topic>]", aliases=("@help",), harmless=True)
def read_built_in(call: Call) -> None:
    """Read this server's own help, even where the game's help file has a topic of that name."""
    functions = {f"{key.lower()}()": found for key, found in call.game.engine.functions.items()}
    standard = [f"@{attribute.lower()}" for attribute in attributes.standard_flags()]
    names = _names(call)
    wanted = plain(call.raw).lower().strip()
    own_pages = own_topics(call.game)
    wanted = topic_name(wanted) if topic_name(wanted) in own_pages else wanted
    if not {wanted, f"+{wanted}", f"@{wanted}"} & {*names}:  # Some names have a slash in them.
        wanted = wanted.partition("/")[0].strip() or "start"
    first, _, rest = wanted.partition(" ")
    if first in MODE_NAMES and rest:
        modes, wanted = [call.game.mode_named(first)], rest.strip()
        names, functions, standard = [], {}, []
    else:
        modes = [mode_here(call.game, call.actor)]
        local = {*names, *modes[0].verbs, *modes[0].glossary, *functions, *standard}
        if not {wanted, f"+{wanted}", f"@{wanted}"} & local:  # Only then are the others loaded.
            if own := help_on_purchase(call, wanted):
                call.show([heading(f"help {wanted}", call.width), *own, heading("", call.width)])
                return
            modes = tasks.aside(lambda: _modes(call))
    verbs = {word: mode for mode in reversed(modes) for word in mode.verbs}
    glossary = {word: text for mode in reversed(modes) for word, text in mode.glossary.items()}
    spelled = {f"@{wanted}", f"+{wanted}"} & {*names}
    nearby = [*names, *modes[0].verbs]
    if (wanted in glossary or wanted in verbs) and not spelled:
        nearby.append(wanted)
    name = _resolve(wanted, nearby, [*functions, *standard], [*verbs])
    if name in own_pages:
        body = markdown_lines(own_pages[name], call.width)
    elif name == "commands":
        body = _index(call)
    elif name == "functions":
        body = _function_index(functions, call.width)
    elif name in functions:
        about = functions[name]
        body = [*wrap(paint(about.usage, "bold"), call.width), "", *_flowed(about.help, call.width)]
    elif name in names and name in topics(call.game.off):
        text = topics(call.game.off)[name]
        if name == "start":
            text = text.replace("{first steps}", "\n\n".join(first_steps(call.game)))
            text = text.replace("\n\n\n\n", "\n\n")
        body = _flowed(fitted(call.game, text, {*names}), call.width)
        if name in MODE_NAMES and (mode := call.game.mode_named(name)).career is not None:
            rows = [("Orders", " ".join(_orders(mode))), ("Also", " ".join(sorted(mode.glossary)))]
            body += ["", *table([], rows, max_width=call.width)]
    elif name in names:
        body = _about_command(call, all_commands()[name])
    elif name in verbs:
        body = _about_verb(call, verbs[name], name)
    elif name in glossary:
        body = wrap(glossary[name], call.width)
    else:
        body = _about_attribute(name[1:].upper(), call.width)
    call.show([heading(f"help {name}", call.width), *body, heading("", call.width)])


def _names(call: Call) -> list[str]:
    return ["commands", "functions", *_topic_names(call), *_commands(call)]


def _topic_names(call: Call) -> list[str]:
    shipped = (name for name in topics(call.game.off) if name not in LEFT_OUT)
    return [*shipped, *own_topics(call.game)]


def _commands(call: Call) -> dict[str, Command]:
    return {word: each for word, each in all_commands().items() if call.game.has(each.run)}


def _modes(call: Call) -> list[Mode]:
    """Every rule set, the room's first."""
    others = (call.game.mode_named(name) for name in MODE_NAMES)
    return list(dict.fromkeys([mode_here(call.game, call.actor), *others]))


def _orders(mode: Mode) -> list[str]:
    return sorted({verb.name.upper() for verb in mode.verbs.values()})


def _resolve(wanted: str, names: list[str], lesser: list[str], foreign: list[str]) -> str:
    """A part of a name is looked for in each list only if it fits nothing in those before."""
    for spelling in (wanted, f"+{wanted}", f"@{wanted}", PREFIXES.get(wanted)):
        if spelling in names:
            return spelling
    if (function := f"{wanted.partition('(')[0]}()") in lesser:
        return function
    if wanted[0] == "@" and (attribute := attributes.standard_named(wanted[1:])):
        return f"@{attribute.lower()}"
    found = _starting(wanted, names) or _starting(wanted.removesuffix("()"), lesser)
    found = found or _starting(wanted, foreign)
    if len(found) > 1:
        raise which(found)
    if not found:
        hint = suggestion(wanted, [*names, *lesser, *foreign]) or " Try: help commands"
        raise Refusal(f'There is no help on "{wanted[:40]}".{hint}')
    return found[0]


def _starting(wanted: str, names: list[str]) -> list[str]:
    return sorted({n for n in names if n.startswith(wanted) or n.lstrip("@+").startswith(wanted)})


def _flowed(text: str, width: int) -> list[str]:
    """Paragraphs are filled to the window. Indented lines are kept as they are."""
    lines: list[str] = []
    for paragraph in text.split("\n\n"):
        prose: list[str] = []
        for line in [*paragraph.split("\n"), " "]:
            if line.startswith(" "):
                lines += wrap(" ".join(prose), width) if prose else []
                lines.append(line.rstrip())
                prose = []
            else:
                prose.append(line)
    return lines[:-1]


def _about_command(call: Call, about: Command) -> list[str]:
    text = fitted(call.game, about.help, {*_names(call)})
    lines = [*(paint(form, "bold") for form in about.forms), "", *_flowed(text, call.width)]
    notes = [about.audience] * about.for_staff
    if about.aliases:
        notes.append(f"Also typed as {listed(about.aliases, 'or')}.")
    return [*lines, "", " ".join(notes)] if notes else lines


def _about_verb(call: Call, mode: Mode, word: str) -> list[str]:
    verb, width, usual = mode.verbs[word], call.width, mode is call.game.mode
    text, topic = verb.summary, "orders" if usual else mode.name
    if verb.free:
        text += " With no name it goes at your target."
    elif usual and verb.takes is ArgumentKind.OPPONENT:
        text += (
            " With no name it goes at your target; naming someone else first spends a Phase on"
            f" TARGET. {verb.name.upper()}/REPEAT makes it your standing order."
        )
    if verb.aliases:
        text += f" Also typed as {listed((alias.upper() for alias in verb.aliases), 'or')}."
    return [paint(usage(verb), "bold"), "", *wrap(text, width), "", f"See also: help {topic}"]


def _about_attribute(name: str, width: int) -> list[str]:
    standard = attributes.standard_flags()
    text = f"Sets the standard attribute {name}, as &{name} does. With no = it clears it."
    deed = name[1:] if name[0] in "OA" and name[1:] in standard else name
    if f"O{deed}" in standard and f"A{deed}" in standard:
        text += (
            f" {deed} is shown to whoever acts, O{deed} to the others there after the actor's"
            f" name, and A{deed} is an action list that the object runs."
        )
    if standard[name]:
        text += f" It starts with the flags {listed(sorted(standard[name]))}."
    form = paint(f"@{name.lower()} <object>[=<text>]", "bold")
    return [form, "", *wrap(text, width), "", "See also: help building"]


def _function_index(functions: Mapping[str, Function], width: int) -> list[str]:
    families: dict[str, list[str]] = {}
    for name, found in sorted(functions.items()):
        plugin = plugins.owner(module := found.run.__module__)
        family = module.removesuffix(".functions").rpartition(".")[2].replace("_", " ")
        family = plugin.name if plugin else family
        families.setdefault(family, []).append(name.removesuffix("()"))
    rows = [(paint(name, "bold"), " ".join(words)) for name, words in sorted(families.items())]
    return [*table([], rows, max_width=width), "", "To read about one: help add()"]


def _index(call: Call) -> list[str]:
    families: dict[str, dict[str, None]] = {}
    for found in _commands(call).values():
        if found.is_open_to(call.actor):
            families.setdefault(found.family, {})[found.name] = None
    for mode in _modes(call):
        family = "orders" if mode is call.game.mode else f"{mode.name} orders"
        families[family] = dict.fromkeys(_orders(mode))
    families["topics"] = dict.fromkeys(_topic_names(call))
    rows = [(paint(name, "bold"), " ".join(sorted(words))) for name, words in families.items()]
    return table([], rows, max_width=call.width)
