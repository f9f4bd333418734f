"""Defining roles, and handing out roles and single duties."""

import re
from typing import Any

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.mush import Mush, game_of
from commands.core.registry import command
from commands.core.reporting import report
from commands.functions.support import find
from mush.names import pick
from mush.text import listed, plain, table
from mush.world import permissions
from mush.world.duties import DUTIES, ROLES, Duty, duties_of
from mush.world.objects import Kind, Obj
from mush.world.online import is_hidden
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function

MOST_ROLES = 50
SHIPPED = {
    "approver": [Duty.APPROVE, Duty.SHEETS],
    "storyteller": [Duty.AWARD, Duty.GRANT, Duty.NPCS, Duty.SHEETS, Duty.FIGHTS],
    "moderator": [Duty.MODERATE],
}
EXPLAINED = {
    Duty.APPROVE: "Approve registrations, characters and new powers.",
    Duty.AWARD: "Award experience.",
    Duty.GRANT: "Grant powers and set characteristics.",
    Duty.NPCS: "Spawn and run NPCs.",
    Duty.SHEETS: "Read anyone's sheet.",
    Duty.FIGHTS: "Rule on fights, and read their logs.",
    Duty.MODERATE: "Disconnect and silence players.",
    Duty.BUILD: "Build with no quota, and join exits to any room.",
}

_NOTE = "roles"  # Of the world's: what wizards have defined, with no duties for a deleted role.
_NAME = re.compile(r"[a-z][a-z0-9_-]{1,23}")


def roles(game: Mush) -> dict[str, list[str]]:
    merged = {**SHIPPED, **game.world.note(_NOTE, {})}
    return {name: list(map(str, held)) for name, held in merged.items() if held}


def _titles(player: Obj) -> list[str]:
    """The roles and single duties that they were given."""
    return [*player.data.get(ROLES, ()), *player.data.get(DUTIES, ())]


def _words(text: str) -> list[str]:
    return plain(text).lower().replace(",", " ").split()


@command(
    "@role",
    "\n<player>=[!]<role or duty>...\n/define <role>=<duty>...\n/delete <role>",
    aliases=("@roles", "@duty"),
    switches=("define", "delete", "list"),
    wizard=True,
)
def role(call: Call) -> None:
    """List the roles and duties, or give them to a player. A ! takes one back.

    A change to a role reaches all who hold it. For example:
      @role Ann=storyteller
      @role Ann=!storyteller build
      @role/define judge=fights sheets
    """
    if len(call.switches & {"define", "delete", "list"}) > 1:
        raise call.misused()
    if "define" in call.switches:
        name, text = call.sides()
        chosen = {pick(word, {d.value: (d.value,) for d in Duty}, "duty") for word in _words(text)}
        if not chosen:
            raise call.misused()
        _define(call, name.lower(), [duty.value for duty in Duty if duty in chosen])
    elif "delete" in call.switches:
        if (name := call.left.lower()) not in roles(call.game):
            raise Refusal(f'There is no role "{name[:24]}". To list them, type: @role')
        _define(call, name, [])
    elif call.raw:
        name, text = call.sides()
        _assign(call, find_player(call.game, call.actor, name), _words(text))
    else:
        _list(call)


def _list(call: Call) -> None:
    commands = dict.fromkeys(call.game.commands.values())
    duties = [
        (duty.value, " ".join([about, *sorted(c.name for c in commands if duty in c.duties)]))
        for duty, about in EXPLAINED.items()
    ]
    defined = [(name, " ".join(held)) for name, held in roles(call.game).items()]
    call.show(table(["Role", "Duties"], defined, max_width=call.width))
    call.show(["", *table(["Duty", "Allows"], duties, max_width=call.width)])
    call.tell("To see who holds them: +staff")


def _define(call: Call, name: str, duties: list[str]) -> None:
    game, known = call.game, roles(call.game)
    if not _NAME.fullmatch(name) or name in (*Duty, "wizard"):
        raise Refusal("A role's name is one word of 2 to 24 letters, and is not a duty or wizard.")
    if name not in known and len(known) >= MOST_ROLES:
        raise Refusal(f"There are {MOST_ROLES} roles. Delete one first.")
    note = {**game.world.note(_NOTE, {}), name: duties}
    game.world.set_note(_NOTE, {key: held for key, held in note.items() if held or key in SHIPPED})
    change = f"The role {name} is " + (f"now: {listed(duties)}." if duties else "deleted.")
    for player in game.world.all_players():
        if name in player.data.get(ROLES, ()):
            _store(game, player, _titles(player))
            game.sessions.announce(player, change)
    game.audit(call.actor, name, f"@role: {change}")
    call.tell(change)


def _assign(call: Call, player: Obj, words: list[str]) -> None:
    game, before = call.game, _titles(player)
    choices = {name: (name,) for name in (*roles(game), *map(str, Duty))}
    held = dict.fromkeys(before)
    for word in words:
        name = pick(word.removeprefix("!"), choices, "role or duty")
        if not word.startswith("!"):
            held[name] = None
        elif name in held:
            del held[name]
        else:
            raise Refusal(f"{player.name} was not given {name}, but {listed(before) or 'nothing'}.")
    if held and permissions.is_guest(game, player):
        raise Refusal("A guest cannot be staff.")
    if held.keys() == set(before):
        raise Refusal(f"{player.name} already has that.")
    _store(game, player, list(held))
    now = listed(held) if held else "none"
    change = f"Changed {player.name}'s roles from {listed(before) or 'none'} to {now}."
    report(call, player, change, f"changes your roles to {now}. See: help staff")


def _store(game: Mush, player: Obj, titles: list[str]) -> None:
    known = roles(game)
    player.data[ROLES] = {name: known[name] for name in titles if name in known}
    player.data[DUTIES] = [name for name in titles if name in tuple(Duty)]
    game.world.save(player)


@command("+staff", harmless=True)
def staff(call: Call) -> None:
    """Who the staff are, what each can help with, and who is connected."""
    game, rows = call.game, []
    for player in game.world.all_players():
        if held := duties_of(player):
            titles = ["wizard"] if player.is_wizard else _titles(player) or sorted(held)
            here = player in game.sessions.online and not is_hidden(player)
            rows.append((player.name, ", ".join(titles), "connected" * here))
    call.show(table(["Name", "Roles", ""], sorted(rows), max_width=call.width))


def _holds(game: Mush, who: Obj, name: str) -> bool:
    name = name.strip().lower()
    return name in duties_of(who) or name in who.data.get(ROLES, ())


@function("hasrole", takes=Takes.PLAIN)
def has_role(f: Frame, player: str, name: str) -> str:
    """1 if they hold the role or the duty. A wizard holds every duty: hasrole(%#,approve)"""
    if name.strip().lower() not in (*roles(game_of(f)), *Duty):
        raise SoftError("#-1 NO SUCH ROLE")
    return str(int(_holds(game_of(f), find(f, player), name)))


extensions.LOCK_TESTS["ROLE"] = lambda game, who, obj, name: _holds(game, who, name)


@extensions.EXPORTING
def _export(game: Mush, player: Obj, held: dict[str, Any]) -> None:
    if player.kind is Kind.PLAYER and (titles := _titles(player)):
        held["roles"] = titles
