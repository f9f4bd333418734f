"""Attributes of the form `$pattern:actions` and `^pattern:actions`."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from commands.core.precedence import Trust, starter_actions
from mush.world import attributes, locks
from mush.world.objects import NOTHING, Kind, Obj
from softcode_compat import regexes, wildcards
from softcode_compat.errors import SoftError

if TYPE_CHECKING:
    from commands.core.mush import Mush

COMMAND, LISTEN = "$", "^"

_PENN_FORM = re.compile(r"[$^]((?:\\.|[^:\\])*):(.*)", re.DOTALL)
_MUX_FORM = re.compile(r"[$^]([^:]*):(.*)", re.DOTALL)
_LONGEST_START = 12
# The plain characters that an anchored regexp opens with, but for one that may be absent.
_REGEXP_START = re.compile(
    r"(?:\(\?[is]+\))?\^((?:(?:\\[+./]|[a-z0-9@/_ ])(?![?*{]|\\[QE]|\(\?#))*)", re.I | re.A
)
_REGEXP_ATOM = re.compile(r"\\.|\[\^?\]?(?:\\.|[^]\\])*\]", re.DOTALL)
_REGEXP_GROUP = re.compile(r"\([^()]*\)")
_REGEXP_ODDITY = re.compile(r"\\[Qc]|\(\?[a-z]*[x#]|\[:|\(\*")


class Pattern(NamedTuple):
    kind: str
    name: str
    pattern: str
    actions: str
    flags: frozenset[str]
    holder: int


class Hit(NamedTuple):
    obj: Obj
    pattern: Pattern
    args: tuple[str, ...]
    named: dict[str, str] | None


class _Index:
    """One object's own patterns, by what a line must begin with to match them."""

    def __init__(self, game: "Mush", obj: Obj) -> None:
        form = _MUX_FORM if game.mux else _PENN_FORM
        self.patterns = [
            Pattern(text[0], name, parts[1].replace("\\:", ":"), parts[2], flags, obj.id)
            for name, (text, _, flags) in sorted(obj.attributes.items())
            if text.startswith((COMMAND, LISTEN))
            and (parts := form.fullmatch(text))
            and not ("no_eval" in flags or attributes.flagged(obj, name, "no_command"))
        ]
        self._by_start: dict[str, list[Pattern]] = {}
        for pattern in self.patterns:
            key = pattern.kind + _start_of(pattern)[:_LONGEST_START]
            self._by_start.setdefault(key, []).append(pattern)
        self._sizes = sorted(set(map(len, self._by_start)))

    def starting(self, lines: Iterable[str]) -> list[Pattern]:
        """In order of name. Each line is in lower case, with the kind of pattern before it."""
        starts = {line[:size] for line in lines for size in self._sizes}
        found = [pattern for start in starts for pattern in self._by_start.get(start, ())]
        return sorted(found) if len(found) > 1 else found


def _start_of(pattern: Pattern) -> str:
    if "regexp" not in pattern.flags:
        return wildcards.start_of(pattern.pattern)
    found = None if _has_choice(pattern.pattern) else _REGEXP_START.match(pattern.pattern)
    return found[1].replace("\\", "").lower() if found else ""


def _has_choice(regexp: str) -> bool:
    """Whether it may have a | outside every group, and so another start."""
    if "|" not in regexp:
        return False
    bare, count = _REGEXP_ATOM.sub("", regexp), 1
    while count:
        bare, count = _REGEXP_GROUP.subn("", bare)
    return "|" in bare or _REGEXP_ODDITY.search(regexp) is not None


def _own(game: "Mush", obj: Obj) -> _Index:
    if obj.patterns is None:
        obj.patterns = _Index(game, obj)
    return obj.patterns  # type: ignore[no-any-return]


def _all(
    game: "Mush", obj: Obj, kind: str, chosen: Callable[[_Index], list[Pattern]]
) -> Iterator[Pattern]:
    yield from chosen(_own(game, obj))
    if obj.parent != NOTHING and (kind == COMMAND or "LISTEN_PARENT" in obj.flags):
        line = attributes.lineage(game.world, obj)
        for depth, parent in enumerate(line[1:], 1):
            for pattern in chosen(_own(game, parent)):
                found = attributes.find(game.world, obj, pattern.name)
                if found is None or found[0] is not parent:
                    continue
                if attributes.BRANCH not in pattern.name or not any(
                    attributes.flagged(child, pattern.name, "no_command") for child in line[:depth]
                ):
                    yield pattern


def fit(
    game: "Mush", obj: Obj, pattern: str, flags: frozenset[str], text: str
) -> tuple[tuple[str, ...], dict[str, str] | None] | None:
    """What %0 and the rest would be, and a regexp's named groups; None if it does not match."""
    if "regexp" not in flags:
        found = wildcards.captures(pattern, text, "case" in flags)
        return None if found is None else (found, None)
    try:
        match = regexes.search(game.runner.frame(obj), pattern, text, "case" in flags)
    except SoftError:
        return None
    if match is None:
        return None
    groups = regexes.captures_of(match)
    return tuple(value for key, value in groups.items() if key.isdigit()), groups


def hits(game: "Mush", obj: Obj, kind: str, text: str, raw: str | None = None) -> list[Hit]:
    """The patterns that fit the text, or if set `no_parse`, the text before it was evaluated.

    Matching is the object's owner's expense, so that a costly pattern hurts nobody else.
    """
    if "HALT" in obj.flags or (kind == COMMAND and "NO_COMMAND" in obj.flags):
        return []
    if obj.parent == NOTHING and not _own(game, obj).patterns:
        return []
    starts = (wildcards.folded(line[:_LONGEST_START]) for line in (text, raw or text))
    lines = [kind + start for start in starts]
    patterns = list(_all(game, obj, kind, lambda index: index.starting(lines)))

    def search() -> list[Hit]:
        found = []
        for pattern in patterns:
            game.runner.check()
            line = raw if raw and "no_parse" in pattern.flags else text
            if fitted := fit(game, obj, pattern.pattern, pattern.flags, line):
                found.append(Hit(obj, pattern, *fitted))
        return found

    return (game.runner.on_account(obj, search) or []) if patterns else []


def allowed(game: "Mush", actor: Obj, hit: Hit) -> bool:
    """Whether they pass TinyMUX's Use locks: the object's, and each parent's up to the pattern."""
    for obj in attributes.lineage(game.world, hit.obj) if game.mux else ():
        if not locks.passes(game, actor, obj, "Use"):
            return False
        if obj.id == hit.pattern.holder:
            break
    return True


def run(game: "Mush", hit: Hit, enactor: Obj) -> None:
    name = f"{hit.obj.ref}/{hit.pattern.name}"
    game.runner.enqueue(
        hit.obj, hit.pattern.actions, enactor, args=hit.args, named_args=hit.named, attribute=name
    )


def _matches_own(game: "Mush", actor: Obj) -> bool:
    on = game.options.on
    return on("match_own_commands") and (
        on("player_match_own_commands") or actor.kind is not Kind.PLAYER
    )


def _circles(game: "Mush", actor: Obj) -> Iterator[list[Obj]]:
    """Where commands are looked for: close by, in the zones, then in the master room."""
    world = game.world
    place = world.get(actor.location) or actor
    close = dict.fromkeys([*world.attentive(place.id), place, *world.attentive(actor.id), actor])
    if game.mux and not _matches_own(game, actor):
        del close[actor]
    yield [*close]
    for zone in dict.fromkeys((world.get(place.zone), world.get(actor.zone))):
        if zone is not None:
            yield list(world.attentive(zone.id)) if zone.kind is Kind.ROOM else [zone]
    if (master := game.master_room) is not None and master is not place:
        yield [*world.attentive(master.id), *[master] * game.mux]


def _is_concealed(game: "Mush", actor: Obj, obj: Obj) -> bool:
    return obj.location == actor.location and game.conceals(obj, actor)


def any_command(game: "Mush", actor: Obj, line: str) -> bool:
    """Whether some $-command in reach fits the line."""
    return any(
        hits(game, obj, COMMAND, line) and not _is_concealed(game, actor, obj)
        for circle in _circles(game, actor)
        for obj in circle
    )


def _is_global(game: "Mush", actor: Obj, obj: Obj) -> bool:
    """Whether the actor reaches it through the master room, where TinyMUX passes over parents."""
    master = game.master_room
    if master is None or master.id not in (obj.id, obj.location):
        return False
    return actor.location != master.id


def commands_on(game: "Mush", actor: Obj, obj: Obj, line: str, raw: str | None = None) -> list[Hit]:
    """One object's $-commands that match, if its locks let the actor use them."""
    matched = hits(game, obj, COMMAND, line, raw)
    if matched and game.mux and _is_global(game, actor, obj):
        matched = [hit for hit in matched if hit.pattern.name in obj.attributes]
    kinds = ("Command",) if game.mux else ("Command", "Use")
    if matched and all(locks.passes(game, actor, obj, kind) for kind in kinds):
        return [hit for hit in matched if allowed(game, actor, hit)]
    return []


def commands_for(
    game: "Mush", actor: Obj, line: str, trust: Trust = None, raw: str | None = None
) -> list[Hit]:
    """The $-commands that match, in the nearest circle that has any."""
    for circle in _circles(game, actor):
        found = []
        for obj in circle:
            if trust is None or trust(obj):
                matched = commands_on(game, actor, obj, line, raw)
                if matched and not _is_concealed(game, actor, obj):
                    found += matched
        if len(found) > 1:
            found = [hit for hit in found if hit.pattern.actions not in starter_actions()] or found
        if found:
            return found
    return []


def has_own_commands(game: "Mush", actor: Obj) -> bool:
    """Whether any $-command is in reach, apart from the starter world's."""
    return any(
        pattern.kind == COMMAND and pattern.actions not in starter_actions()
        for circle in _circles(game, actor)
        for obj in circle
        if not _is_concealed(game, actor, obj)
        for pattern in _all(game, obj, COMMAND, lambda index: index.patterns)
    )


def run_commands(
    game: "Mush", actor: Obj, line: str, trust: Trust = None, raw: str | None = None
) -> bool:
    """Queue the $-commands that match, and say whether any did."""
    found = commands_for(game, actor, line, trust, raw)
    for hit in found:
        run(game, hit, actor)
    return bool(found)
