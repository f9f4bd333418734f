"""Writes the tables under "What is missing" in docs/build/softcode.md: `python -m tests.missing`.

It needs the lists of the real servers' names, which are kept beside the repository.
"""

import re
from pathlib import Path

from commands.core.call import NOEVAL
from mush.world import flags
from mush.world.option_table import known
from tests.table import Table

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs/build/softcode.md"
LISTS = ROOT.parent / "shared/softcode/gaps/missing-names.txt"

_TABLES = re.compile(r"(?<=<!-- missing: begin -->\n).*(?=<!-- missing: end -->)", re.DOTALL)
_LIST = re.compile(r"^(penn|mux) (\w+)[^:]*: \d+ of \d+ missing:(.*)$", re.MULTILINE)
_SERVERS = {"penn": "PennMUSH", "mux": "TinyMUX"}
# These exist, but only to say that they are disabled.
_DISABLED = ("sql", "sqlescape", "mapsql")


def _has(game, kind, name):
    if kind == "commands":
        return name in game.commands
    if kind == "switches":
        word, _, switch = name.replace("@malias/desc", "@malias/describe").partition("/")
        return word in game.commands and switch in (*game.commands[word].switches, NOEVAL)
    if kind == "functions":
        return name.upper() in game.engine.builtins and name not in _DISABLED
    if kind == "locks":
        return name in game.commands["@lock"].switches
    if kind == "config":
        return name in known(game.mux)
    return flags.known(game.world, kind).find(flags.opposite_of(name) or name) is not None


def tables():
    games = {dialect: Table(softcode__dialect=dialect).game for dialect in _SERVERS}
    rows = {dialect: [] for dialect in _SERVERS}
    for dialect, kind, names in _LIST.findall(LISTS.read_text(encoding="utf-8")):
        lacking = sorted({name for name in names.split() if not _has(games[dialect], kind, name)})
        cells = ", ".join(f"`{name}{'()' * (kind == 'functions')}`" for name in lacking)
        rows[dialect].append(f"| {kind.replace('config', 'options').title()} | {cells or 'None'} |")
    return (
        "".join(
            f"\n| In {server} | Missing |\n|---|---|\n" + "\n".join(rows[dialect]) + "\n"
            for dialect, server in _SERVERS.items()
        )
        + "\n"
    )


def page():
    """The page as it should be."""
    text, count = _TABLES.subn(lambda _: tables(), PAGE.read_text(encoding="utf-8"))
    assert count == 1
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
