"""Taking commands away from a player or a place."""

from commands.core import finding
from commands.core.call import DENIED, Call, Refusal
from commands.core.registry import command
from commands.core.restrictions import DISABLE, ICMD, ICMD_OFF, IGNORE, icmd_name
from mush.text import plain
from mush.world.objects import GOD, Kind, Obj

_FOR_PLAYERS = ("disable", "ignore", "check", "clear", "on", "off")
_FOR_PLACES = {"droom": "disable", "iroom": "ignore", "lroom": "check", "croom": "clear"}


def _listing(obj: Obj) -> str:
    held = ", ".join(f"{name} ({how}d)" for name, how in obj.data.get(ICMD, {}).items())
    off = ", turned off" if ICMD_OFF in obj.data else ""
    return f"@icmd on {obj.title}({obj.ref}){off}: {held or 'nothing'}"


def _target(call: Call, switch: str) -> Obj:
    if switch in _FOR_PLACES:
        obj = call.find(call.left)
        if obj.kind not in (Kind.ROOM, Kind.THING):
            raise Refusal("That is not a room or a thing.")
    elif (obj := finding.find_player(call.game, call.actor, call.left)).id == GOD:
        raise Refusal("The first wizard keeps every command.")
    return obj


def _amended(call: Call, obj: Obj, how: str) -> dict[str, str]:
    game, held = call.game, dict(obj.data.get(ICMD, {}))
    if not (words := [plain(word).strip().lower() for word in call.arguments]):
        raise call.misused()
    for word in words:
        typed = word.removeprefix("!")
        if (name := icmd_name(game, typed)) is None and typed not in held:
            raise Refusal(f"There is no command called {typed[:40]}, so nothing was changed.")
        held = {
            old: was
            for old, was in held.items()
            if (icmd_name(game, old) or old) != (name or typed)
        }
        if word == typed:
            held[name or typed] = how
    return held


@command(
    "@icmd",
    "<player>=[!]<command>,...\n/ignore <player>=[!]<command>,...\n/check <player>\n/clear <player>"
    "\n/off <player>\n/on <player>\n/droom <place>=[!]<command>,..."
    "\n/iroom <place>=[!]<command>,...\n/lroom <place>\n/croom <place>\n/lallroom",
    switches=(*_FOR_PLAYERS, *_FOR_PLACES, "lallroom"),
    wizard=True,
)
def icmd(call: Call) -> None:
    """Take commands from a player and all that they own. Only the first wizard can.

    A disabled command is refused. With /ignore it is as if there were none, so that a $-command can
    take its place. A ! gives one back. The prefixes " : ; \\ and & count as commands of their own,
    and go covers exits. /droom, /iroom, /lroom and /croom disable, ignore, list and clear for
    everyone in a place or a zone, and /lallroom lists what holds here.
    """
    game, (switch, *others) = call.game, call.switches - {"noeval"} or {"disable"}
    if call.actor.id != GOD:
        raise Refusal(DENIED)
    if switch == "lallroom":
        here = call.find("here")
        call.show(_listing(obj) for obj in (here, game.world.get(here.zone)) if obj)
        return
    if others or not call.left:
        raise call.misused()
    obj, action = _target(call, switch), _FOR_PLACES.get(switch, switch)
    if action != "check":
        if action in (DISABLE, IGNORE):
            obj.data[ICMD] = _amended(call, obj, action)
        if action == "clear" or not obj.data.get(ICMD):
            obj.data.pop(ICMD, None)
        obj.data.pop(ICMD_OFF, None)
        if action == "off":
            obj.data[ICMD_OFF] = True
        game.world.save(obj)
        game.audit(call.actor, obj.name, _listing(obj))
    call.tell(_listing(obj))
