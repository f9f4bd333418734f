"""An object's flags and powers, as someone sees them."""

from collections.abc import Collection

from commands.core.mush import Mush
from mush.world import flags, permissions
from mush.world.flags import POWERS, Flag, Viewer
from mush.world.objects import GOD, Kind, Obj
from mush.world.online import sees_online

KINDS = {kind.name: kind for kind in Kind}
MUX_NAMES = "flag_names"  # A note of the world's: what TinyMUX's @flag has renamed.

_PUBLIC_FLAGS = frozenset(("LINK_OK", "JUMP_OK", "CHOWN_OK", "DESTROY_OK", "ABODE"))
# TinyMUX's flags that say that an object has an attribute. Only #1 sees them.
_MUX_MARKS = {f"HAS_{name}": name for name in ("DAILY", "FORWARDLIST", "LISTEN", "STARTUP")}


def _holds(game: Mush, who: Obj, obj: Obj, flag: Flag) -> bool:
    staff, own = permissions.sees_all(who), who.owner == obj.owner
    if flag.name == "CONNECTED":
        return sees_online(game, who, obj)
    seen = staff or flag.seen_by is Viewer.ANY or (own and flag.seen_by is Viewer.OWNER)
    return seen and flag.name in obj.flags


def seen_flags(game: Mush, who: Obj, obj: Obj) -> list[Flag]:
    """In the order of the table, or in TinyMUX by name."""
    seen = [flag for flag in flags.known(game.world).rows if _holds(game, who, obj, flag)]
    if game.mux:
        seen.sort(key=lambda flag: flags.tables().mux_names.get(flag.name, flag.name))
    return seen


def flag_names(game: Mush, who: Obj, obj: Obj) -> list[str]:
    renamed = flags.tables().mux_names | game.world.note(MUX_NAMES, {}) if game.mux else {}
    return [renamed.get(flag.name, flag.name) for flag in seen_flags(game, who, obj)]


def letter_of(game: Mush, flag: Flag) -> str:
    return flags.tables().mux_letters.get(flag.name, flag.letter) if game.mux else flag.letter


def letters(game: Mush, who: Obj, obj: Obj) -> str:
    """The type's letter comes first. TinyMUX has none for a thing."""
    kind = "" if game.mux and obj.kind is Kind.THING else obj.kind.name[0]
    return kind + "".join(letter_of(game, flag) for flag in seen_flags(game, who, obj))


def labelled(game: Mush, who: Obj, obj: Obj) -> str:
    """As in Widget(#12Tn), for one who may examine it, link to it or the like."""
    name = obj.name if game.mux else obj.title
    if _PUBLIC_FLAGS.isdisjoint(obj.flags) and not permissions.can_examine(game, who, obj):
        return name
    return f"{name}({obj.ref}{letters(game, who, obj)})"


def has_flag(game: Mush, who: Obj, obj: Obj, text: str) -> bool:
    """By name, alias, type or letter."""
    word = text.strip()
    if len(word) == 1:
        return word in letters(game, who, obj)
    if word.upper() in KINDS:
        return obj.kind is KINDS[word.upper()]
    if game.mux and (attribute := _MUX_MARKS.get(word.upper())):
        return who.id == GOD and bool(obj.text(attribute))
    if opposite := flags.opposite_of(word):
        return opposite not in obj.flags
    flag = flags.known(game.world).find(word, abbreviated=True)
    return flag is not None and _holds(game, who, obj, flag)


def holds_power(game: Mush, obj: Obj, text: str) -> bool:
    """Whether it was granted. A wizard needs none."""
    power = flags.known(game.world, POWERS).find(text, abbreviated=True)
    return power is not None and power.name.upper() in obj.data.get(POWERS, ())


def power_names(obj: Obj) -> list[str]:
    """The standard ones, then the world's own."""
    held, usual = obj.data.get(POWERS, ()), flags.standard(POWERS)
    own = [name for name in held if name not in usual.index]
    return [power.name for power in usual.rows if power.name.upper() in held] + own


def attribute_flags(held: Collection[str]) -> list[Flag]:
    return [flag for flag in flags.tables().attribute_flags if flag.name in held]
