"""Taking commands away from a player or a place."""

from commands.core import finding
from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.core.restrictions import DISABLE, ICMD, ICMD_OFF, IGNORE, icmd_name
from mush.text import plain
from mush.world.objects import GOD, Kind, Obj

_DONE = "@icmd: Done."
_FOR_PLAYERS = ("disable", "ignore", "check", "clear", "on", "off")
_FOR_PLACES = {"droom": "disable", "iroom": "ignore", "lroom": "check", "croom": "clear"}


def _held(obj: Obj) -> str:
    held = obj.data.get(ICMD, {})
    return "".join(f" {1 if how == DISABLE else 2}:{name}" for name, how in held.items())


def _listing(obj: Obj) -> list[str]:
    title = "CmdCheck attribute is" if obj.kind is Kind.PLAYER else "Location CmdCheck attribute is"
    lines = [f"{title}:", _held(obj)] if _held(obj) else [f"{title} empty."]
    if obj.kind is Kind.PLAYER:
        active = _held(obj) and ICMD_OFF not in obj.data
        lines.insert(0, f"CmdCheck is {'' if active else 'not '}active.")
    return lines


def _around(call: Call) -> list[str]:
    here, lines = call.find("here"), []
    for mark, obj in (("      ---", here), ("*     z--", call.game.world.get(here.zone))):
        if obj and _held(obj):
            lines += [f"{mark} At {obj.name}({obj.ref}) :", _held(obj)]
    nothing = "@icmd: Location - No icmds found at current location."
    return ["Scanning all locations and zones from your current location:", *(lines or [nothing])]


def _target(call: Call, switch: str) -> Obj:
    if switch in _FOR_PLACES:
        obj = call.find(call.left)
        if obj.kind not in (Kind.ROOM, Kind.THING):
            raise Refusal("@icmd: Bad Location.")
    elif (obj := finding.find_player(call.game, call.actor, call.left)).id == GOD:
        raise Refusal("@icmd: Bad player.")
    return obj


def _amend(call: Call, obj: Obj, word: str, how: str) -> str:
    held, typed = obj.data.setdefault(ICMD, {}), word.removeprefix("!")
    if (name := icmd_name(call.game, typed)) is None and typed not in held:
        return "Bad command"
    same = [old for old in held if (icmd_name(call.game, old) or old) == (name or typed)]
    if word == typed:
        if same:
            return "Command already present"
        held[name] = how
        return "Set"
    for old in same:
        del held[old]
    return "Cleared" if same else "Command not present"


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
    game.table.require_first_wizard(call)
    if switch == "lallroom":
        call.show([*_around(call), _DONE])
        return
    if others or not call.left:
        raise call.misused()
    obj, action = _target(call, switch), _FOR_PLACES.get(switch, switch)
    if action == "check":
        call.show([*_listing(obj), _DONE])
        return
    said = ["Activated" if action == "on" else "All cleared"]
    if action in (DISABLE, IGNORE):
        said = [_amend(call, obj, plain(word).strip().lower(), action) for word in call.arguments]
    if action == "clear" or not obj.data.get(ICMD):
        obj.data.pop(ICMD, None)
    obj.data.pop(ICMD_OFF, None)
    if action == "off":
        obj.data[ICMD_OFF] = True
    game.world.save(obj)
    game.audit(call.actor, obj.name, f"@icmd/{switch}:{_held(obj)}")
    where = " Location -" if switch in _FOR_PLACES else ""
    call.show([*(f"@icmd:{where} {each}." for each in said), _DONE])
