"""An old game's connect screen, messages of the day, and help and news files."""

from commands.account.screens import ATTRIBUTE, SCREENS
from commands.core.mush import Mush
from commands.help.files import HelpFile, HelpFiles, Readers
from mush.importing.dump import Dump
from mush.importing.folder import Directive, Folder
from mush.importing.markup import from_mux

_HELP_DIRECTIVES = ("help_command", "ahelp_command", "helpfile", "raw_helpfile")
_RESTRICTING = ("restrict_command", "access")
_PENN_SCREENS = {
    "connect": "connect_file", "newuser": "newuser_file", "motd": "motd_file",
    "wizmotd": "wizmotd_file", "guest": "guest_file", "register": "register_create_file",
    "quit": "quit_file",
}  # fmt: skip
_MUX_SCREENS = _PENN_SCREENS | {"wizmotd": "wizard_motd_file"}
_RANKS = {
    "staff": Readers.STAFF, "admin": Readers.ADMIN, "royalty": Readers.ADMIN,
    "wizard": Readers.WIZARD, "god": Readers.GOD,
}  # fmt: skip


def store_screens(game: Mush, dump: Dump, folder: Folder) -> None:
    screens = {}
    for name, option in (_MUX_SCREENS if game.mux else _PENN_SCREENS).items():
        usual = "create_reg" if game.mux and name == "register" else name
        usual = f"{'text' if game.mux else 'txt'}/{usual}.txt"
        file = folder.value(option, usual if folder.holds(usual) else "")
        if ATTRIBUTE.fullmatch(file):
            screens[name] = file
        elif file and (text := _tidy(folder.text(file) or "")).strip():
            screens[name] = text.rstrip("\n")
    game.world.set_note(SCREENS, screens)
    dump.carried["screen"] += len(screens)


def _tidy(text: str) -> str:
    return from_mux(text.replace("\r\n", "\n"))


def parse_help(text: str, staff_topics: bool | None) -> HelpFile:
    """Lines that start with & name the text below them.

    PennMUSH marks staff's topics with a second &. With `staff_topics`, only those are taken; if
    it is False, only the others.
    """
    file = HelpFile()
    entries: list[tuple[list[str], list[str]]] = []
    for line in text.removesuffix("\n").split("\n"):
        if line.startswith("&"):
            if not entries or entries[-1][1]:
                entries.append(([], []))
            name = " ".join(line[1:].split())
            if staff_topics is None:
                entries[-1][0].append(name)
            elif name.startswith("&") == staff_topics:
                entries[-1][0].append(name.removeprefix("&"))
        elif entries:
            entries[-1][1].append(line)
    for names, lines in entries:
        if any(names):
            for name in filter(None, names):
                file.topics.setdefault(name, len(file.texts))
            file.texts.append(_tidy("\n".join(lines)))
    return file


def store_help(game: Mush, dump: Dump, folder: Folder) -> list[Directive]:
    """Returns the lines of the configuration that are not about help files."""
    files: dict[str, HelpFile] = {}
    named = {}
    for line in folder.directives:
        if line.name in _HELP_DIRECTIVES and len(words := line.value.split(None, 1)) == 2:
            named[words[0].lower()] = line.name, words[1]
    for name, (kind, path) in named.items():
        if text := folder.text(f"{path}.txt" if game.mux else path):
            for_staff = kind == "ahelp_command"
            file = files[name] = parse_help(text, None if game.mux else for_staff)
            file.readers = Readers.ADMIN if for_staff else Readers.ALL
            file.evaluated = kind == "helpfile"
    rest = []
    for line in folder.directives:
        name, *words = line.value.partition('"')[0].lower().split() or [""]
        if line.name not in _RESTRICTING or name not in named:
            rest += [] if line.name in _HELP_DIRECTIVES else [line]
        elif {"nobody", "disabled"} & {*words}:
            files.pop(name, None)
            dump.report.note("Help file was disabled, so left out", name)
        elif name in files:
            ranks = [rank for word, rank in _RANKS.items() if word in words]
            files[name].readers = ranks[0] if ranks else Readers.WIZARD
            if not ranks:
                dump.report.note("Help file's restriction not known, so it is for wizards", name)
    for name, file in files.items():
        if file.topics:
            game.part(HelpFiles).save(name, file)
            dump.carried["help file"] += 1
    return rest
