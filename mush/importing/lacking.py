"""The functions and commands that a game's code uses, and that this server lacks."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from commands.channels.model import Channel
from commands.core.mush import Mush
from mush.world import attributes
from mush.world.objects import Kind

_PATTERN = re.compile(r"[$^]((?:\\.|[^:\\])*+):", re.DOTALL)
_ESCAPE = re.compile(r"[%\\].", re.DOTALL)
# Anywhere but after a bracket, a capital or an ending such as (s) is a sign of prose.
_CALL = re.compile(
    r"\[ *+([A-Za-z_]\w*+)(?=\()|(?:^|[(,={]|(?:^|[;{]) *+(?:think|th|say|@[a-z/]++) )"
    r" *+([a-z_][a-z0-9_]*+)(?=\((?!(?:s|es|ies|ren)\)))"
)
_MARK = re.compile(r"[][(){},;=]")
_COMMAND = re.compile(r" *+(@?[A-Za-z][A-Za-z_]*+)(?=[ /;}]|$)")
_DEFINED = re.compile(
    r"@(?:fun[a-z]*+|command/(?:add|alias|clone)|addcommand)(?:/\w++)*+"
    r" ++([^\s=]++) *+=? *+([@+\w]*+)",
    re.IGNORECASE,
)
_WORD = re.compile(r"@?[a-z][a-z_]*")
_PARTS = re.compile(r"[._`-]")
# Their arguments are commands too.
_BRANCHING = ("@sw", "@sel", "@dol", "@if", "@wait", "@fo", "@break", "@assert", "@skip")


def functions_in(code: str) -> set[str]:
    return {(a or b).upper() for a, b in _CALL.findall(code)}


def commands_in(actions: str) -> Iterator[str]:
    """The first word of each command in an action list, and in the lists inside it."""
    groups: list[tuple[bool, bool]] = []  # Outside each open group, the two below.
    listing, branching = True, False  # Whether this is an action list; and one that branches.
    at, starts, sure = 0, True, True
    while True:
        if starts and (found := _COMMAND.match(actions, at)) and (sure or found[1][0] == "@"):
            yield (word := found[1].lower())
            branching, starts = branching or word.startswith(_BRANCHING), False
        if (mark := _MARK.search(actions, at)) is None:
            return
        if mark[0] in "([{":
            groups.append((listing, branching))
            starts = starts and mark[0] == "{" and not actions[at : mark.start()].strip()
            listing, branching = starts, False
        elif mark[0] in ")]}":
            listing, branching = groups.pop() if groups else (listing, branching)
            starts = False
        else:
            sure = mark[0] == ";"
            branching = branching and not sure
            starts = listing and (sure or branching)
        at = mark.end()


def _is_actions(name: str, code: str) -> bool:
    standard = attributes.standard_flags()
    caused = name[0] == "A" and name in standard and f"O{name[1:]}" in standard
    return caused or name in ("STARTUP", "ACONNECT", "ADISCONNECT", "AHEAR") or code[:1] == "@"


def find(game: Mush, channels: list[Channel]) -> dict[str, list[int]]:
    """The objects that use each, by a name such as sql() or @http."""
    functions: dict[str, dict[int, None]] = {}
    commands: dict[str, dict[int, None]] = {}
    own = {alias for c in channels for member in c.members.values() for alias in member.aliases}
    defined: set[str] = set()
    endings: set[str] = set()  # Of attributes' names, from which code may make @functions.
    for obj in game.world.objects.values():
        if obj.kind is Kind.EXIT:
            own.update(name.lower() for name in obj.names)
        for name, attribute in obj.attributes.items():
            code = attribute.value
            endings.update((name, *(name[m.end() :] for m in _PARTS.finditer(name[:64]))))
            if pattern := _PATTERN.match(code):
                code = code[pattern.end() :]
                own.update(
                    _WORD.findall(pattern[1].lower())[:1] if attribute.value[0] == "$" else ()
                )
            defined.update(word.upper() for pair in _DEFINED.findall(code) for word in pair)
            code = _ESCAPE.sub("%%", code)
            for function in functions_in(code):
                functions.setdefault(function, {})[obj.id] = None
            for command in commands_in(code) if pattern or _is_actions(name, code) else ():
                commands.setdefault(command, {})[obj.id] = None
    if any(re.search(r"[#%\[(]", name) for name in defined):
        defined |= endings
    words = sorted({*game.commands, *(f"@{name.lower()}" for name in attributes.standard_flags())})

    def is_command(word: str) -> bool:
        following = "".join(words[(at := bisect_left(words, word)) : at + 1])
        if word[0] == "@" and (following.startswith(word) or attributes.standard_named(word[1:])):
            return True
        return following == word or word in own or word.upper() in defined

    known = defined | {*game.engine.builtins, *game.engine.functions}
    lacking = {f"{name.lower()}()": users for name, users in functions.items() if name not in known}
    lacking |= {word: users for word, users in commands.items() if not is_command(word)}
    return {name: sorted(users) for name, users in sorted(lacking.items())}
