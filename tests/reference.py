"""Writes docs/reference/commands.md from the code: `python -m tests.reference`."""

import importlib
import inspect
import re
from pathlib import Path

import click
import tomlkit

from commands.core.registry import PREFIXES, all_commands
from mush.cli import main as shell
from mush.engine.order_syntax import usage
from mush.modes import MODE_NAMES, load_mode
from tests import automated

PAGE = Path(__file__).parent.parent / "docs" / "reference/commands.md"
REWRITE = ".venv/bin/python -m tests.reference"

INTRODUCTION = f"""\
# Commands

<!-- Generated from the code by `{REWRITE}`. Do not edit. -->

Every [command](#commands-in-the-game), each mode's [orders](#orders), and what `mush` does
[in the shell](#in-the-shell). In the game, `help NAME` says more about each, and `help functions`
lists softcode's functions. `<this>` stands for your own words, and `[this]` may be left out.
"""


def code(text):
    return "`" + text.replace("|", r"\|") + "`"


def codes(words):
    return ", ".join(map(code, words))


def summary(text):
    """The first paragraph, up to any example, with nothing that Markdown would take as markup."""
    paragraph = re.split(r"\n[\n ]", inspect.cleandoc(text))[0]
    return re.sub(r"([\\*_<|\[\]$])", r"\\\1", " ".join(paragraph.split()))


def table(title, columns, rows):
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join([title, "", *(f"| {' | '.join(line)} |" for line in lines), ""])


def command_row(command):
    notes = [summary(command.help)]
    shown = set(re.findall(r"/(\w+)", command.usage + summary(command.help)))
    if switches := [f"/{switch}" for switch in sorted({*command.switches} - shown)]:
        notes.append(f"Switches: {codes(switches)}.")
    prefixes = [key for key, name in PREFIXES.items() if name == command.name != key]
    if others := [*command.aliases, *prefixes]:
        notes.append(f"Also {codes(others)}.")
    if command.wizard:
        notes.append("**Wizards only.**")
    elif command.duties:
        notes.append(f"**{command.audience}**")
    return ["<br>".join(map(code, command.forms)), " ".join(notes)]


def command_tables():
    families = {}
    for command in sorted(set(all_commands().values()), key=lambda each: each.name.lower()):
        families.setdefault(command.family, []).append(command_row(command))
    for family, rows in sorted(families.items()):
        about = summary(importlib.import_module(f"commands.{family}").__doc__)
        title = family.upper() if len(family) == 2 else family.capitalize()
        yield table(f"### {title}\n\n{about}", ["Type", "To"], rows)


def order_rows(mode):
    for _, verb in sorted({verb.name: verb for verb in mode.verbs.values()}.items()):
        also = f" Also {codes(map(str.upper, verb.aliases))}." if verb.aliases else ""
        yield [code(usage(verb)), summary(verb.summary) + also]


def order_tables():
    """Modes that have the very same orders share a table."""
    modes = {}
    for name in MODE_NAMES:
        modes.setdefault(tuple(map(tuple, order_rows(load_mode(name)))), []).append(name)
    for rows, names in modes.items():
        yield table(f"### {' and '.join(names).capitalize()} orders", ["Order", "Does"], rows)


def shell_rows():
    for name in shell.list_commands(click.Context(shell)):
        command = shell.get_command(click.Context(shell), name)
        arguments = command.collect_usage_pieces(click.Context(command))[1:]
        options = [each for each in command.params if isinstance(each, click.Option)]
        flags = [max(option.opts, key=len) for option in options if not option.hidden]
        yield [code(" ".join(["mush", name, *arguments])), summary(command.help), codes(flags)]


def reference():
    return "\n".join(
        [
            INTRODUCTION,
            "## Commands in the game\n",
            *command_tables(),
            "## Orders\n\nThese are the shipped ones.",
            "[A game's own data](../build/data.md) can add more.\n",
            *order_tables(),
            table(
                "## In the shell\n\n`--help` after any of these explains its options.",
                ["Command", "Does", "Options"],
                shell_rows(),
            ),
        ]
    )


MEANINGS = PAGE.parents[2] / "mush/folder/meanings.toml"


def meanings():
    """The last column of the settings page as plain text, for the file that `mush init` writes."""
    page = PAGE.with_name("settings.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+\.\w+)` \| .+? \| (.+) \|$", page, re.M)
    bare = {
        key: re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", text).replace("`", "") for key, text in rows
    }
    return f"# Made from docs/reference/settings.md by: {REWRITE}\n{tomlkit.dumps(bare)}"


if __name__ == "__main__":
    MEANINGS.write_text(meanings(), encoding="utf-8")
    PAGE.write_text(reference(), encoding="utf-8")
    automated.PAGE.write_text(automated.automated(table), encoding="utf-8")
