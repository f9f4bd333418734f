"""Global functions that are written in softcode."""

import json
import re
from collections.abc import Callable
from contextlib import nullcontext

import attrs

from commands.core.call import DENIED, Call, Refusal
from commands.core.extensions import part
from commands.core.host import routine_of
from commands.core.mush import Mush, executor_of, game_of
from commands.core.registry import command
from mush.text import plain, table
from mush.world import attributes, permissions
from mush.world.objects import GOD, NOTHING, Obj
from mush.world.saved import Contents
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.functions.registers import localized
from softcode_compat.library import MANY, Function
from softcode_compat.values import strict_integer

_RECORD = "function"
_NAME = re.compile(r"[A-Z0-9_.`#@!?~|&*+/<>'-]{1,64}")
_MOST = 5000
_LOCALIZE = "localize"
_CALLERS: dict[str, Callable[[Mush, Obj], bool]] = {
    "nobody": lambda game, who: False,
    "god": lambda game, who: who.id == GOD,
    "wizard": lambda game, who: who.is_wizard,
    "admin": lambda game, who: permissions.is_privileged(who),
    "noguest": lambda game, who: not permissions.is_guest(game, who),
    "nogagged": lambda game, who: not permissions.is_bound_by(game, who, "GAGGED"),
    _LOCALIZE: lambda game, who: True,
}


@attrs.frozen
class Definition:
    """With no object, it is a built-in function that has been deleted."""

    obj: int = NOTHING
    attribute: str = ""
    least: int = 0
    most: int = MANY
    restrictions: tuple[str, ...] = attrs.field(default=(), converter=tuple[str, ...])
    as_caller: bool = False


@part
class Globals:
    def __init__(self, game: Mush, contents: Contents) -> None:
        self._game = game
        self.defined: dict[str, Definition] = {}
        for name, body in contents.records.get(_RECORD, {}).items():
            self._install(name, Definition(**json.loads(body)))

    def set(self, name: str, definition: Definition | None) -> None:
        """None puts back what the server has by that name, if anything."""
        self._install(name, definition)
        self._game.world.changes.record(
            _RECORD, name, lambda: attrs.asdict(definition) if definition else None
        )

    def _install(self, name: str, definition: Definition | None) -> None:
        engine = self._game.engine
        if definition is None:
            self.defined.pop(name, None)
            engine.define(name, engine.builtins.get(name))
        else:
            self.defined[name] = definition
            deleted = definition.obj == NOTHING
            engine.define(name, None if deleted else self._function(name, definition))

    def _function(self, name: str, definition: Definition) -> Function:
        world, attribute = self._game.world, definition.attribute

        def run(f: Frame, *argument: str) -> str:
            """This game's own function, made with @function."""
            if not all(
                _CALLERS[word](game_of(f), executor_of(f)) for word in definition.restrictions
            ):
                raise SoftError(PERMISSION_DENIED)
            obj = world.get(definition.obj)
            if obj is None or (found := attributes.find(world, obj, attribute)) is None:
                raise SoftError(f"#-1 @FUNCTION ({name}) MISSING ATTRIBUTE")
            runner = executor_of(f) if definition.as_caller else obj
            if "HALT" in runner.flags:  # Or the caller would be handed its code.
                raise SoftError(f"#-1 @FUNCTION ({name}) IS HALTED")
            with localized(f) if _LOCALIZE in definition.restrictions else nullcontext():
                return f.call(routine_of(runner, attribute, found[1]), argument)

        return Function(name, run, definition.least, definition.most)


def _restrictions(written: str, held: tuple[str, ...] = ()) -> tuple[str, ...]:
    words = set(held)
    for word in written.lower().split():
        if word.removeprefix("!") not in _CALLERS:
            raise Refusal(f"The restrictions are: {' '.join(_CALLERS)}")
        words = words - {word[1:]} if word.startswith("!") else words | {word}
    return tuple(sorted(words))


def _definition(call: Call) -> Definition:
    given = [plain(argument).strip() for argument in call.arguments]
    if given and "/" in given[0]:
        given[:1] = given[0].split("/", 1)
    where, attribute, least, most, restrictions = (given + [""] * 5)[:5]
    if not attributes.is_valid_name(attribute := attribute.upper()):
        raise call.misused()
    obj, game = call.controlled(where), call.game
    found = attributes.find(game.world, obj, attribute)
    if found and not permissions.can_read(game, call.actor, obj, attribute, found):
        raise Refusal(DENIED)
    as_caller = game.mux and "privileged" not in call.switches
    if as_caller and not call.actor.is_wizard:  # It would run with the rights of whoever calls it.
        raise Refusal(DENIED)
    counts = strict_integer(least or "0"), strict_integer(most or str(MANY))
    if counts[0] is None or counts[1] is None or not 0 <= counts[0] <= abs(counts[1]):
        raise Refusal("The least and most arguments must be whole numbers, in that order.")
    held = (_LOCALIZE,) if "preserve" in call.switches else ()
    limits = _restrictions(restrictions, held)
    return Definition(obj.id, attribute, counts[0], abs(counts[1]), limits, as_caller)


def _list(call: Call, defined: dict[str, Definition]) -> None:
    rows = []
    for name, each in sorted(defined.items()):
        obj = call.game.world.get(each.obj)
        visible = obj is not None and permissions.can_examine(call.game, call.actor, obj)
        source = f"#{each.obj}/{each.attribute}" if visible else ""
        rows.append((name, source if obj else "(deleted)", " ".join(each.restrictions)))
    lines = table(["Function", "Attribute", "Restrictions"], rows) if rows else []
    call.show([*lines, f"{len(rows)} global functions."])


@command(
    "@function",
    "[<name>]\n<name>=<object>/<attribute>\n<name>=<object>,<attribute>[,<least>,<most>[,<restrictions>]]"
    "\n/delete <name>\n/restore <name>\n/restrict <name>=<restrictions>",
    switches=("preserve", "privileged", "delete", "restore", "restrict", "list"),
)
def define(call: Call) -> None:
    """List this game's own functions, or make an attribute into one. That takes a wizard or the
    Functions power. It is kept over a restart, and runs as its object; in TinyMUX, as its caller,
    unless /privileged. A wizard may replace or /delete a built-in function, and /restore it.

    /preserve keeps the caller's registers as they were. The restrictions are nobody, god, wizard,
    admin, noguest, nogagged and localize; a ! before one lifts it.
    """
    functions, name, switches = call.game.part(Globals), call.left.upper(), call.switches
    changing = call.raw_right is not None or switches & {"delete", "restore"}
    if not changing:
        _list(call, {key: each for key, each in functions.defined.items() if name in ("", key)})
        return
    old, built_in = functions.defined.get(name), name in call.game.engine.builtins
    holder = call.game.world.get(old.obj) if old else None
    foreign = built_in or (holder and not permissions.controls(call.game, call.actor, holder))
    if not (call.actor.is_wizard if foreign else permissions.has_power(call.actor, "FUNCTIONS")):
        raise Refusal(DENIED)
    if switches & {"delete", "restore"}:
        if not (built_in or (old and "delete" in switches)):
            raise Refusal("No such function.")
        functions.set(
            name, Definition() if built_in and "delete" in switches and not holder else None
        )
        done = "deleted" if "delete" in switches else "restored"
        call.confirm(f"Function {done}.", f"Function {name} {done}.")
    elif "restrict" in switches:
        if old is None:
            raise Refusal("Only a function made with @function can be restricted.")
        limits = _restrictions(plain(call.right), old.restrictions)
        functions.set(name, attrs.evolve(old, restrictions=limits))
        call.confirm("Restrictions modified.")
    else:
        if not _NAME.fullmatch(name):
            raise Refusal("Invalid function name.")
        if old is None and len(functions.defined) >= _MOST:
            raise Refusal(f"A game can have at most {_MOST} global functions.")
        functions.set(name, _definition(call))
        call.confirm(f"Function {'updated' if holder else 'added'}.", f"Function {name} defined.")
