"""An old game's options, restrictions and aliases."""

from commands.core.mush import Mush
from mush.importing.dump import Dump
from mush.importing.folder import Directive


def store(game: Mush, dump: Dump, lines: list[Directive]) -> None:
    for name in dict.fromkeys(line.name for line in lines):
        dump.report.note("Configuration not carried", name)
