"""Flags, powers, types and permissions."""

import re
from collections.abc import Callable, Iterable

from commands.attributes import flag_views
from commands.attributes.attribute_flagging import signed_words
from commands.attributes.flag_views import KINDS, attribute_flags, has_flag, holds_power
from commands.attributes.flagging import grant
from commands.attributes.functions.attribute_values import NOT_VISIBLE
from commands.attributes.locking import lock_type, locks_on, read_key
from commands.attributes.mux_examining import ATTRIBUTE_LETTERS
from commands.core.call import Refusal
from commands.core.mush import executor_of, game_of
from commands.core.naming import object_name
from commands.functions.support import NOT_FOUND, find, refusals
from mush.world import attributes, permissions
from mush.world.accounts import name_problem, password_problem
from mush.world.flags import FLAGS, POWERS, Flag, attribute_flag_named, tables
from mush.world.flags import known as known_to
from mush.world.locks import BadKey
from mush.world.objects import GOD, Kind, Obj
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function
from softcode_compat.values import flag

_PLAIN = Takes.PLAIN


def _rows(f: Frame, table: str) -> tuple[Flag, ...]:
    return known_to(game_of(f).world, table).rows


def _target(f: Frame, spec: str, penn: str = NOT_VISIBLE) -> tuple[Obj, list[Flag] | None]:
    """The object, and for obj/attr that attribute's flags."""
    where, slash, name = spec.partition("/")
    game, obj, name = game_of(f), find(f, where, penn), name.strip().upper()
    if not slash:
        return obj, None
    found = attributes.find(game.world, obj, name)
    if not (found and permissions.can_read(game, executor_of(f), obj, name, found)):
        raise SoftError("#-1")
    return obj, attribute_flags(found[1].flags)


@function("flags", takes=_PLAIN)
def flags(f: Frame, object_: str = "") -> str:
    """The letters of the flags on an object or obj/attr. With no argument, all that there are."""
    if not object_:
        return "".join(flag_views.letter_of(game_of(f), known) for known in _rows(f, FLAGS))
    obj, held = _target(f, object_)
    if held is None:
        return flag_views.letters(game_of(f), executor_of(f), obj)
    if f.mux:
        names = {known.name for known in held}
        return "".join(letter for name, letter in ATTRIBUTE_LETTERS.items() if name in names)
    return "".join(known.letter for known in held)


@function("lflags", takes=_PLAIN)
def lflags(f: Frame, object_: str = "") -> str:
    """As flags(), by name."""
    if not object_:
        return " ".join(sorted(known.name for known in _rows(f, FLAGS)))
    obj, held = _target(f, object_)
    if held is None:
        return " ".join(flag_views.flag_names(game_of(f), executor_of(f), obj))
    return " ".join(known.name for known in held)


@function("hasflag", takes=_PLAIN)
def hasflag(f: Frame, object_: str, name: str) -> str:
    """1 if an object, or obj/attr, has the flag."""
    obj, held = _target(f, object_)
    if held is None:
        return flag(has_flag(game_of(f), executor_of(f), obj, name))
    return flag(attribute_flag_named(name, abbreviated=True) in [known.name for known in held])


def _declare_tests(word: str, combine: Callable[[Iterable[bool]], bool]) -> None:
    def by_name(f: Frame, object_: str, names: str) -> str:
        game, me, obj = game_of(f), executor_of(f), find(f, object_, "0", "0")
        wanted = f.budget.paced(set(signed_words(names)))
        return flag(combine(has_flag(game, me, obj, name) == on for name, on in wanted))

    def by_letter(f: Frame, object_: str, letters: str) -> str:
        if letters.endswith("!"):
            raise SoftError("0" if f.mux else "#-1 INVALID FLAG")
        return by_name(f, object_, " ".join(re.findall(r"!?\S", letters)))

    def by_power(f: Frame, object_: str, powers: str) -> str:
        obj = find(f, object_, "0")
        return flag(
            combine(holds_power(game_of(f), obj, name) == on for name, on in signed_words(powers))
        )

    for name, run, what in (
        ("flags", by_letter, "flag letters"),
        ("lflags", by_name, "flags"),
        ("lpowers", by_power, "powers"),
    ):
        run.__doc__ = f"1 if the object has {combine.__name__} of these {what}. A ! reverses one."
        function(word + name, takes=_PLAIN)(run)


_declare_tests("and", all)
_declare_tests("or", any)


@function("powers", takes=_PLAIN, mux=(1, 1))
def powers(f: Frame, object_: str = "", power: str | None = None) -> str:
    """An object's powers, or all that there are. With a power, as @power."""
    if not object_:
        return " ".join(sorted(known.name for known in _rows(f, POWERS)))
    obj = find(f, object_, NOT_VISIBLE)
    if power is None:
        names = " ".join(flag_views.power_names(obj))
        return names.lower() if f.mux else names
    with refusals(f, ""):
        grant(game_of(f), executor_of(f), obj, power)
    return ""


@function("haspower", takes=_PLAIN)
def haspower(f: Frame, object_: str, power: str) -> str:
    """1 if the object has been granted the power."""
    return flag(holds_power(game_of(f), find(f, object_, NOT_VISIBLE), power))


@function("hastype", takes=_PLAIN)
def hastype(f: Frame, object_: str, types: str) -> str:
    """1 if the object is of any of these types: PLAYER, ROOM, THING, EXIT."""
    obj, words = find(f, object_, NOT_VISIBLE), types.upper().split()
    known = (*KINDS, "GARBAGE")
    if not words or not all(any(kind.startswith(word) for kind in known) for word in words):
        raise SoftError("#-1 NO SUCH TYPE")
    return flag(any(obj.kind.name.startswith(word) for word in words))


@function("bittype", takes=_PLAIN)
def bittype(f: Frame, object_: str = "me") -> str:
    """A rank: 0 guest, 1 mortal, 2 head, 3 staff, 4 royalty, 5 wizard, 7 the first wizard."""
    obj = find(f, object_ or "me")
    owner = permissions.owner_of(game_of(f), obj)
    held = obj.flags | owner.flags if "TRUST" in obj.flags else obj.flags
    ranks = (
        (7, obj.id == GOD),
        (5, "WIZARD" in held),
        (4, "ROYALTY" in held),
        (3, "STAFF" in held or holds_power(game_of(f), obj, "BUILDER")),
        (2, "HEAD" in held or "IMMORTAL" in held),
        (0, permissions.is_guest(game_of(f), obj)),
    )
    return str(next((rank for rank, holds in ranks if holds), 1))


@function("controls", takes=_PLAIN)
def controls(f: Frame, object_: str, victim: str) -> str:
    """1 if the object controls the victim, or may set victim/attribute."""
    game, me, (where, slash, name) = game_of(f), executor_of(f), victim.partition("/")
    who = find(f, object_, "#-1 ARG1 NOT FOUND", "#-1 NOT FOUND (ARG1)")
    what = find(f, where, "#-1 ARG2 NOT FOUND", "#-1 NOT FOUND (ARG2)")
    if not (f.mux or any(permissions.can_examine(game, me, obj) for obj in (who, what))):
        raise SoftError("#-1 PERMISSION DENIED")
    if slash:
        return flag(permissions.can_write(game, who, what, attributes.full_name(name)))
    return flag(permissions.controls(game, who, what))


@function("visible", takes=_PLAIN)
def visible(f: Frame, object_: str, victim: str) -> str:
    """1 if the object may examine the victim, or read victim/attribute."""
    game, me, (where, slash, name) = game_of(f), executor_of(f), victim.partition("/")
    who, what = (
        find(f, object_, NOT_VISIBLE, f"{NOT_FOUND} (ARG1)"),
        find(f, where, "0", f"{NOT_FOUND} (ARG2)", quiet=True),
    )
    if not slash:
        return flag(permissions.can_examine(game, who, what))
    found = attributes.find(game.world, what, name := name.strip().upper())
    # The asker too, or this would tell them which hidden attributes exist.
    return flag(found and all(permissions.can_read(game, o, what, name, found) for o in (who, me)))


@function("valid", takes=_PLAIN, mux=(2, 2))
def valid(f: Frame, category: str, text: str, target: str = "me") -> str:
    """1 if the text would do as a name, attrname, playername, password, command, function,
    flag, qreg, lockkey or locktype."""
    game, word = game_of(f), bool(re.fullmatch(r"[^\s%\[\]\\]{1,64}", text))
    tests: dict[str, Callable[[], object]] = {
        "name": lambda: _accepted(lambda: object_name(text, Kind.THING)),
        "attrname": lambda: attributes.is_valid_name(text.upper(), f.mux),
        "playername": lambda: not name_problem(game, text, find(f, target)),
        "password": lambda: not password_problem(text, game.settings.limits.shortest_password),
        "command": lambda: word and "/" not in text,
        "function": lambda: word,
        "flag": lambda: word and len(text) > 1,
        "qreg": lambda: re.fullmatch(r"[\w.-]{1,64}", text),
        "lockkey": lambda: _accepted(lambda: read_key(game, executor_of(f), text)),
        "locktype": lambda: lock_type(text) in (*tables().locks, *locks_on(find(f, target))),
    }
    if f.mux and not (category and text):
        return "0"
    if (test := tests.get(category.strip().lower())) is None:
        raise SoftError("#-1")
    return flag(text and test())


def _accepted(check: Callable[[], object]) -> bool:
    try:
        check()
    except (Refusal, BadKey):
        return False
    return True
