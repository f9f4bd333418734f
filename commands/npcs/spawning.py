"""Making NPCs from templates, and taking them away."""

import re
from collections.abc import Collection

from commands.building.destroying import remove_all
from commands.core import hearing
from commands.core.call import Call, Refusal
from commands.core.finding import among
from commands.core.mush import Mush
from commands.core.registry import command
from commands.core.staff import require_impartial
from commands.hero import hero_view
from commands.npcs.making import bot_style
from commands.npcs.templates import Templates
from mush import tasks
from mush.combat.consent import STAFF_NPC
from mush.combat.templates import Template
from mush.game import armoury
from mush.rules.hero.sheet import Sheet
from mush.text import listed, plain
from mush.world import attributes, locks
from mush.world.duties import Duty
from mush.world.objects import GOD, Kind, Obj

MOST_AT_ONCE = 100
MOST_IN_ALL = 1000
ALL, NONE, PLAYERS = "all", "none", "players"

_SIDE = re.compile(r"[a-z][a-z0-9_-]{0,23}")
_COUNTED = re.compile(r"([+-]?[0-9]{1,9}) +(.+)")


def is_spawned(game: Mush, obj: Obj) -> bool:
    character = game.fighters.characters.get(obj)
    return character is not None and character.spawned


def side_of(game: Mush, obj: Obj) -> str:
    return game.fighters.status(obj).side


def named(npcs: Collection[Obj]) -> str:
    return listed(npc.name for npc in npcs) if len(npcs) <= 4 else f"{len(npcs)} NPCs"


def spawn(
    game: Mush,
    template: Template,
    name: str,
    place: Obj,
    owner: int,
    side: str | None,
    by_staff: bool = False,
) -> Obj:
    """Check the template with `require_usable` first."""
    world = game.world
    npc = world.create(Kind.THING, name, owner, place.id, place.id)
    npc.data[locks.LOCKS] = {"Basic": {"key": "#FALSE", "flags": []}}
    if by_staff:
        npc.data[STAFF_NPC] = True
    attributes.store(world, npc, "DESCRIBE", template.description, owner)
    for key, (text, flags) in sorted(template.attributes.items()):
        attributes.store(world, npc, key, text, owner, mux=game.mux)
        if flags is not None:
            npc.attributes[key] = npc.attributes[key]._replace(flags=frozenset(flags))
    npc.flags = npc.flags | set(template.flags)
    character = game.fighters.enlist(npc, {"side": side}, template.key)
    character.bot, character.spawned = template.bot, True
    game.fights.edit(npc, "sheet", template.sheet)
    game.fights.edit(npc, "restore")
    armoury.equip(game, npc)
    return npc


def require_usable(game: Mush, template: Template) -> None:
    """What a saved template names may since have left the rules."""
    book, sheet = hero_view(game, game.world.objects[GOD]).me.derived.book, template.sheet
    wanted = Sheet.from_json(sheet)
    gone = [key for key in (*wanted.grants, *wanted.learned) if key not in book.grantable]
    if gone := gone + [wanted.species] * (wanted.species not in book.species):
        raise Refusal(f"The template {template.key} needs {listed(gone)}, which the game lacks.")


def despawn(game: Mush, things: Collection[Obj]) -> None:
    """The weapons made for them go too, wherever they are. Whatever else they hold goes home."""
    going = {obj.id: obj for obj in things}
    everything = game.world.objects.values()
    going |= {obj.id: obj for obj in everything if obj.home in going and armoury.weapon_key(obj)}
    remove_all(game, going)


def chosen(call: Call, text: str) -> list[Obj]:
    """Spawned NPCs here: all, a side, or one by name. A dbref reaches one anywhere."""
    game, word = call.game, text.lower()
    here = [obj for obj in game.world.contents(call.actor.location) if is_spawned(game, obj)]
    found = here if word == ALL else [npc for npc in here if side_of(game, npc) == word]
    if not found and (one := game.world.by_ref(text) or among(text, here)):
        found = [one] if is_spawned(game, one) else []
    if not found:
        what = "" if word == ALL else f' or side called "{text[:40]}"'
        raise Refusal(f"There is no spawned NPC{what} here.")
    for npc in found:
        require_impartial(call, npc)
    return found


@command("@spawn", "[<count>] <template>[/<bot style>][=<side>]", duty=Duty.NPCS)
def spawn_command(call: Call) -> None:
    """Make up to 100 numbered NPCs here, from a @template.

    Their side is the template's key unless you name one. They fight back when attacked, and @sic
    sets them on someone. Those that die stay down until you @despawn them.
      @spawn 3 thug=red
      @spawn 2 trooper/defensive=blue
    """
    game, place = call.game, call.find("here")
    counted = _COUNTED.fullmatch(call.left)
    count, wanted = (int(counted[1]), counted[2]) if counted else (1, call.left)
    key, _, style = wanted.partition("/")
    if not key.strip():
        raise call.misused()
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refusal(f"You can spawn from 1 to {MOST_AT_ONCE} at once, not {count}.")
    template = game.part(Templates).find(key)
    bot = bot_style(call, style) if style.strip() else template.bot
    side = plain(call.right).strip().lower() or template.key
    if not _SIDE.fullmatch(side) or side in (ALL, NONE, PLAYERS):
        raise Refusal(f"A side is one word, such as red, and not {ALL}, {NONE} or {PLAYERS}.")
    living = sum(character.spawned for character in game.fighters.characters.values())
    if living + count > MOST_IN_ALL:
        raise Refusal(f"The game has {living} spawned NPCs, of at most {MOST_IN_ALL}.")
    require_usable(game, template)
    first, npcs = next_number(game, place, template.name), []
    for number in tasks.paced(range(first, first + count)):
        npc = spawn(
            game,
            template,
            f"{template.name} {number}",
            place,
            call.actor.owner,
            side,
            not call.actor.is_wizard,
        )
        game.fighters.characters[npc].bot = bot
        game.room_setup.take_place(npc)
        npcs.append(npc)
    who = npcs[0].name + (f" to {npcs[-1].name}" if count > 1 else "")
    change = f"Spawned {who}, on side {side}, with {f'the {bot}' if bot else 'no'} bot."
    game.audit(call.actor, template.key, f"@spawn: {change}")
    call.tell(change)
    arrival = f"{who} {'appear' if count > 1 else 'appears'}."
    hearing.notify_room(game, place.id, arrival, call.actor, (call.actor,))


def next_number(game: Mush, place: Obj, name: str) -> int:
    numbered = re.compile(re.escape(name) + r" ([0-9]{1,9})", re.IGNORECASE)
    taken = (numbered.fullmatch(obj.name) for obj in game.world.contents(place.id))
    return max((int(match[1]) for match in taken if match), default=0) + 1


@command("@despawn", "<npc>\n<side>\nall", duty=Duty.NPCS)
def despawn_command(call: Call) -> None:
    """Remove spawned NPCs from this room, with their weapons, even in mid-fight."""
    if not call.left:
        raise call.misused()
    game, npcs = call.game, chosen(call, call.left)
    who, place = named(npcs), npcs[0].location
    despawn(game, npcs)
    game.audit(call.actor, call.left, f"@despawn: Despawned {who}.")
    call.tell(f"Despawned {who}.")
    going = f"{who} {'vanish' if len(npcs) > 1 else 'vanishes'}."
    hearing.notify_room(game, place, going, call.actor, (call.actor,))
