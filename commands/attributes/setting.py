"""Setting and clearing attributes."""

from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING

from commands.attributes import ears
from commands.core import hearing
from commands.core.call import DENIED, Call, Refusal
from commands.core.registry import command
from commands.core.staff import audit_override
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.accounts import name_problem
from mush.world.objects import Kind, Obj
from softcode_compat import regexes
from softcode_compat.errors import SoftError
from softcode_compat.scanning import split

if TYPE_CHECKING:
    from commands.core.mush import Mush

_STAFF_ROOM = 4  # A wizard's objects hold this many times as much.
_MOST_ALIASES = 100  # Whatever max_aliases says.


def confirm(game: "Mush", who: Obj, penn: str, mux: str, about: Obj) -> None:
    """As `Call.confirm`, for code that functions share."""
    if not ("QUIET" in who.flags or ("QUIET" in about.flags and about.owner == who.id)):
        hearing.notify(game, who, mux if game.mux else penn, who)


def set_attribute_flags(game: "Mush", obj: Obj, name: str, flags: frozenset[str]) -> None:
    obj.attributes[name] = obj.attributes[name]._replace(flags=flags)
    game.world.save(obj)


def _check_aliases(game: "Mush", player: Obj, text: str) -> None:
    aliases = [alias.strip() for alias in text.split(";") if alias.strip()]
    chosen = game.options.number("max_aliases")
    if len(aliases) > (most := _MOST_ALIASES if chosen < 0 else min(chosen, _MOST_ALIASES)):
        raise Refusal(f"A player has at most {most} aliases.")
    for alias in aliases:
        if problem := name_problem(game, alias, player):
            raise Refusal(f"'{plain(alias)[:40]}' is not a valid alias. {problem}")


def _within_limit(game: "Mush", who: Obj, name: str, text: str) -> str:
    """The value to store, as @attribute/limit or /enum allows it."""
    if (rule := game.world.note(attributes.LIMITS, {}).get(name)) is None:
        return text
    if "limit" in rule:
        with suppress(SoftError):  # A limit that cannot be tried allows nothing.
            if regexes.search(game.runner.frame(who), rule["limit"], text, cased=False):
                return text
        raise Refusal("Attribute value does not match the /limit regexp.")
    choices: list[str] = rule["enum"].split(rule["delimiter"])
    typed = text.upper()
    fitting = [choice for choice in choices if choice.upper() == typed]
    fitting += [choice for choice in choices if choice.upper().startswith(typed)]
    if not (typed and fitting):
        raise Refusal(f"Value for {name} needs to be one of: {rule['enum']}")
    return fitting[0]


def write_attribute(game: "Mush", who: Obj, obj: Obj, name: str, text: str | None) -> None:
    """The one way for commands and functions to set an attribute, or with None to clear it."""
    if not permissions.can_write(game, who, obj, name):
        raise Refusal(DENIED)
    audit_override(game, who, obj, f"@set: {'Cleared' if text is None else 'Set'} {name} on")
    if text is None:
        attributes.remove(game.world, obj, name)
        return
    if name == "ALIAS" and obj.kind is Kind.PLAYER:
        _check_aliases(game, obj, text)
    longest = game.engine.limits.buffer
    kept = _within_limit(game, who, name, text[:longest])
    limits = game.settings.building
    times = _STAFF_ROOM if permissions.owner_of(game, obj).is_wizard else 1
    most = (limits.attributes * times, limits.attribute_characters * times)
    attributes.store(game.world, obj, name, kept, who.owner, most, game.mux)
    if len(text) > longest:
        game.sessions.tell(who, f"An attribute holds {longest:,} characters: the rest is cut.")


def assign(
    game: "Mush", who: Obj, obj: Obj, name: str, text: str | None, quiet: bool = False
) -> None:
    """Set or clear an attribute, and say so. TinyMUX has no empty attributes."""
    clears = not text and (game.mux or not game.options.on("empty_attrs"))
    if clears and not attributes.has_leaves(obj, name):
        text = None
    absent = text is None and name not in obj.attributes
    with ears.announcing(game, obj) if obj.hears or name == "LISTEN" else nullcontext():
        write_attribute(game, who, obj, name, text)
    if absent and not game.mux:
        raise Refusal("No such attribute to reset.")
    if not (quiet or attributes.flagged(obj, name, "quiet")):
        done = "Cleared" if text is None else "Set"
        confirm(game, who, f"{obj.title}/{name} - {done}.", "Set.", obj)


@command("&", "<attribute> <object>=<value>\n<attribute> <object>")
def set_attribute(call: Call) -> None:
    """Set an attribute, as in &hp me=30, or with no = clear it.

    Typed, the value is stored as it is. Run from code, it is evaluated first.
    """
    written, _, rest = call.raw.partition(" ")
    if "[" in written or "(" in written:  # A space in a function's arguments does not end it.
        written, *more = split(call.raw, " ", 1, mux=call.game.mux)
        rest = "".join(more)
    call.raw = rest
    name, obj = plain(call.evaluate(written)).upper(), call.find(call.left)
    text = call.raw_right if call.session or call.raw_right is None else call.right
    assign(call.game, call.actor, obj, attributes.full_name(name), text)


@command("@alias", "<object>=<alias>[;<alias>...]\n<object>")
def alias(call: Call) -> None:
    """Give something other names, or with no = take them away.

    A player's aliases follow the rules for names, and work for page and for logging in.
    """
    obj, text = call.find(call.left), plain(call.right).strip()
    write_attribute(call.game, call.actor, obj, "ALIAS", text or None)
    call.confirm("Alias set." if text else "Alias removed.", about=obj)
