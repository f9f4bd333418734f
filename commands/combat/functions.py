"""What softcode may know of fighters and fights."""

from commands.core.finding import by_ref, fogged, is_near
from commands.core.mush import executor_of, game_of
from commands.functions.support import find
from commands.hero import hero_view, may_read_sheet
from mush.combat.consent import may_watch, policy_of
from mush.combat.missions.fight import MissionFight
from mush.combat.room_fight import RoomFight
from mush.engine.count import segment_of, turn_of
from mush.engine.fight import Fight
from mush.engine.inputs import FighterId
from mush.engine.shown import Looks
from mush.game import armoury
from mush.rules.hero.catalog import Stat
from mush.rules.hero.view import Seen, View, seen
from mush.world import permissions
from mush.world.objects import NOTHING, Obj
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function

_DENIED = "#-1 PERMISSION DENIED"


def _in_sight(f: Frame, obj: Obj) -> bool:
    game = game_of(f)
    hidden = "DARK" in obj.flags and game.fighters.fight_of(obj) is None
    beside = permissions.place_of(executor_of(f)) == obj.location
    return beside and game.is_present(obj) and not (hidden or game.hides(obj, executor_of(f)))


def _view(f: Frame, name: str, visible: bool = False) -> View:
    """`visible` says that only what an onlooker sees will be read."""
    game, obj = game_of(f), find(f, name)
    if not (may_read_sheet(game, executor_of(f), obj) or (visible and _in_sight(f, obj))):
        raise SoftError(_DENIED)
    if not game.fighters.can_fight(obj):
        raise SoftError("#-1 NO SHEET")
    if not (visible or game.paused):
        game.recovery.mend(obj)
    return hero_view(game, obj)


def _seen(f: Frame, name: str) -> Seen:
    return seen(_view(f, name, visible=True).me)


def _fight_in(f: Frame, room: int) -> RoomFight | None:
    """The executor's or enactor's mission there, or else the room's fight, or its only mission."""
    fighters = game_of(f).fighters
    for obj in (executor_of(f), game_of(f).world.get(f.enactor)):
        if obj and (mission := fighters.seated(obj)) and mission.room == room:
            return mission
    played = [each for each in fighters.missions(room) if not each.suspended]
    return fighters.room_fights.get(room) or (played[0] if len(played) == 1 else None)


def _fighter(f: Frame, name: str, visible: bool = False) -> tuple[Fight, FighterId]:
    """A mission's fighter here, by name; a seated player's chosen one; or else the object."""
    game, me = game_of(f), executor_of(f)
    room_fight = _fight_in(f, permissions.place_of(me))
    cast = room_fight.fight.members() if isinstance(room_fight, MissionFight) else ()
    who = next((who for who in cast if who.casefold() == name.strip().casefold()), None)
    if room_fight is None or who is None or not _may_know(f, room_fight, who, visible=True):
        obj = find(f, name)
        room_fight = game.fighters.seated(obj)
        if room_fight is None:
            _view(f, name, visible)
            return game.fighters.holder(obj), obj.ref
        who = game.fighters.controlled(obj).who
    if not _may_know(f, room_fight, who, visible):
        raise SoftError(_DENIED)
    return room_fight.fight, who


def _may_know(f: Frame, room_fight: RoomFight, who: FighterId, visible: bool) -> bool:
    game, me = game_of(f), executor_of(f)
    seat = room_fight.seats.get(me.id, [])
    if who in seat or permissions.controls(game, me, game.world.objects[room_fight.room]):
        return True
    beside = permissions.place_of(me) == room_fight.room and may_watch(me, room_fight)
    return visible and beside and room_fight.fight.sees(next(iter(seat), None), who)


def _looks(f: Frame, name: str) -> Looks:
    fight, who = _fighter(f, name, visible=True)
    return fight.looks(who)


def _room(f: Frame, name: str) -> Obj:
    room, me = find(f, name or "here"), executor_of(f)
    if permissions.place_of(me) != room.id and not permissions.controls(game_of(f), me, room):
        raise SoftError(_DENIED)
    return room


def _now(f: Frame) -> int:
    room_fight = _fight_in(f, permissions.place_of(executor_of(f)))
    return room_fight.fight.now if room_fight else game_of(f).fighters.now


@function("characteristic", takes=Takes.PLAIN)
def characteristic(f: Frame, fighter: str, name: str) -> str:
    """A characteristic such as DEX, with any powers added. You must be able to read the sheet."""
    stats = _view(f, fighter).me.derived.stats
    if (key := name.strip().upper()) not in Stat.__members__:
        raise SoftError("#-1 NO SUCH CHARACTERISTIC")
    return str(stats[Stat[key]])


@function("vitals", takes=Takes.PLAIN)
def vitals(f: Frame, fighter: str, gauge: str = "") -> str:
    """Current STUN, BODY and END, or one such as stun or maxstun. A mission has its own gauges."""
    fight, who = _fighter(f, fighter)
    values = fight.vitals(who)
    wanted = gauge.lower().split() or [name for name in values if f"max{name}" in values]
    if any(name not in values for name in wanted):
        raise SoftError("#-1 NO SUCH GAUGE")
    return " ".join(str(values[name]) for name in wanted)


@function("grants", takes=Takes.PLAIN)
def grants(f: Frame, fighter: str, name: str = "") -> str:
    """A fighter's maneuvers, powers, skills and weapons, or the level of one: 0 if lacking."""
    derived = _view(f, fighter).me.derived
    if not (key := name.strip().lower()):
        return " ".join(derived.grants)
    if key not in derived.book.grantable:
        raise SoftError("#-1 NO SUCH GRANT")
    return str(derived.grants.get(key, 0))


@function("fighttarget", takes=Takes.PLAIN)
def fight_target(f: Frame, fighter: str) -> str:
    """The dbref of a fighter's target, or #-1. You must be able to read the sheet."""
    fight, who = _fighter(f, fighter)
    return fight.target_of(who) or f"#{NOTHING}"


@function("nextphase", takes=Takes.PLAIN)
def next_phase(f: Frame, fighter: str) -> str:
    """The segment of a fighter's next Phase: this one if it is in hand, and 0 if they are down."""
    return str(_view(f, fighter).next_phase or 0)


@function("fightspecies", takes=Takes.PLAIN)
def fight_species(f: Frame, fighter: str) -> str:
    """A fighter's species. Anyone in the room may ask."""
    return _seen(f, fighter).species


@function("fightstate", takes=Takes.PLAIN)
def fight_state(f: Frame, fighter: str) -> str:
    """ok, stunned, out or dead, followed by bleeding if they are. Anyone in the room may ask."""
    looks = _looks(f, fighter)
    return looks.state + " bleeding" * ("bleeding" in looks.conditions)


@function("fightside", takes=Takes.PLAIN)
def fight_side(f: Frame, fighter: str) -> str:
    """A fighter's side, or their dbref if they are on their own. Anyone in the room may ask."""
    return _looks(f, fighter).side


@function("maneuver", takes=Takes.PLAIN)
def maneuver(f: Frame, fighter: str) -> str:
    """The maneuver that a fighter has in force, if any. Anyone in the room may ask."""
    return _looks(f, fighter).maneuver or ""


@function("wielding", takes=Takes.PLAIN)
def wielding(f: Frame, fighter: str) -> str:
    """The kind of weapon in a fighter's hand, if any. Anyone in the room may ask."""
    fight, who = _fighter(f, fighter, visible=True)
    if by_ref(game_of(f), executor_of(f), who) is None:
        return fight.looks(who).weapon or ""
    return _seen(f, fighter).weapon or ""


@function("weaponkind", takes=Takes.PLAIN)
def weapon_kind(f: Frame, thing: str) -> str:
    """The kind of weapon that a thing close by is, such as knife; nothing if it is none."""
    obj, me = find(f, thing), executor_of(f)
    if not (is_near(game_of(f), me, me, obj) or permissions.can_examine(game_of(f), me, obj)):
        raise SoftError(_DENIED)
    return armoury.weapon_key(obj) or ""


@function("fighters", takes=Takes.PLAIN)
def fighters(f: Frame, room: str = "") -> str:
    """The dbrefs of those in the fight here, or in a room that you control: a mission's players."""
    game, me = game_of(f), executor_of(f)
    room_fight = _fight_in(f, _room(f, room).id)
    going_on = room_fight is not None and not room_fight.idle
    members = (room_fight.objects() or room_fight.players()) if room_fight and going_on else ()
    return " ".join(obj.ref for obj in members if not fogged(game, me, obj))


@function("combatkind", takes=Takes.PLAIN)
def combat_kind(f: Frame, room: str = "") -> str:
    """safe, consent, open or mock: for here, or for a room that you control."""
    return policy_of(_room(f, room)).value


@function("segment")
def segment(f: Frame) -> str:
    """The segment, from 1 to 12."""
    return str(segment_of(_now(f)))


@function("fightturn")
def fight_turn(f: Frame) -> str:
    """The Turn, counted from the game's first."""
    return str(turn_of(_now(f)))
