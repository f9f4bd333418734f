"""NPCs that flee when beaten, or chase through exits, and afterwards go back to their rooms."""

from collections.abc import Sequence
from contextlib import suppress

import attrs

from commands.combat.triggers import CombatTriggers
from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter_here
from commands.core.mush import Mush
from commands.core.records import Records
from commands.core.registry import command
from commands.core.staff import require_impartial
from commands.hero import hero_view
from commands.npcs.aggro import NpcAggro, is_up, standing_foes
from commands.npcs.spawning import ALL, chosen, is_spawned, named, side_of
from commands.place import rules
from commands.place.motion import move
from commands.place.moving import set_out
from mush.combat.consent import RoomPolicy, agreed, policy_around, policy_of
from mush.combat.listener import FightListener
from mush.combat.room_fight import RoomFight, WorldFight
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Event
from mush.engine.inputs import LEAVE, Order
from mush.rules.hero.endings import SURRENDER
from mush.rules.hero.events import Fled
from mush.text import plain
from mush.world import attributes, locks
from mush.world.duties import Duty
from mush.world.objects import GOD, Kind, Obj
from mush.world.saved import Contents

FLEE, PURSUE = "FLEE_AT", "PURSUE_FOR"  # Attributes: a percentage of STUN, and a count of rooms.
_MOST = {FLEE: 100, PURSUE: 20}
_STEP_SEGMENTS = 3  # From one room of a chase to the next.
_LINGER_SEGMENTS = 5 * SEGMENTS_PER_TURN


@attrs.define
class Errand:
    """Why an NPC is away from its room, or is about to be."""

    post: str  # The objid of the room that it goes back to.
    due: int  # When it takes its next step, on the game's count.
    quarry: str = ""  # An objid.
    trail: tuple[int, ...] = ()  # The rooms that the quarry has gone on to.
    rooms: int = 0  # How many it has followed them through.


ERRANDS = Records("npc_errand", Errand)  # By the NPC's objid.


def _setting(game: Mush, npc: Obj, name: str) -> int:
    if npc.kind is not Kind.THING:
        return 0
    text = attributes.value(game.world, npc, name).strip().removesuffix("%")
    return min(int(text), _MOST[name]) if text.isdecimal() and len(text) < 10 else 0


def _is_free(game: Mush, npc: Obj) -> bool:
    """Whether it can act, and nobody else decides for it."""
    summoned = game.fighters.characters[npc].bond is not None
    return is_up(game, npc) and not summoned and npc not in game.sessions.pilots


def _ways(game: Mush, npc: Obj) -> list[tuple[Obj, Obj]]:
    """The exits that it can see and pass, each with the room beyond. None leads to a mock room."""
    here = game.world.get(npc.location)
    if here is None or not locks.passes(game, npc, here, "Leave"):
        return []
    return [
        (way, room)
        for way in list(game.world.exits(here.id))
        if (room := game.world.get(way.home)) and room.kind is Kind.ROOM and room is not here
        if "DARK" not in way.flags and policy_of(room) is not RoomPolicy.MOCK
        if locks.passes(game, npc, way)
    ]


@extensions.part
class NpcErrands(FightListener):
    """Nothing leaves a mock room this way: there, a beaten NPC surrenders."""

    def __init__(self, game: Mush, _: Contents) -> None:
        self.game = game
        self._shaken: dict[Obj, None] = {}  # Those with `FLEE` who have been in a fight's news.
        self._left: dict[Obj, list[Obj]] = {}  # By whoever has just fled: the NPCs they fought.
        game.listeners.add(self)

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        game = self.game
        for event in events if isinstance(room_fight, WorldFight) else ():
            if (who := event.involves()) and (obj := game.world.by_ref(who)):
                if _setting(game, obj, FLEE):
                    self._shaken[obj] = None
            elif type(event) is Fled and room_fight and (obj := room_fight.obj(event.who or "")):
                fight = room_fight.fight
                self._left[obj] = [
                    npc
                    for npc in filter(room_fight.holds, room_fight.objects())
                    if fight.target_of(npc.ref) == obj.ref
                    or not game.room_rules.has_map(npc.location)
                ]

    def removed(self, obj: Obj) -> None:
        self._shaken.pop(obj, None)
        self._left.pop(obj, None)
        ERRANDS.of(self.game).pop(obj.objid, None)

    def ticked(self) -> None:
        if self._shaken or self._left or ERRANDS.of(self.game):
            self.game.runner.defer(self.game.world.objects[GOD], self._go_on)

    def _go_on(self) -> None:
        game, errands = self.game, ERRANDS.of(self.game)
        self._left.clear()
        for shaken in list(self._shaken):
            if not game.fighters.can_fight(shaken) or self._settles_nerve(shaken):
                self._shaken.pop(shaken, None)
        for objid, errand in list(errands.items()):
            if (npc := game.world.by_ref(objid)) is None or not game.fighters.can_fight(npc):
                errands.pop(objid, None)
            elif errand.due <= game.fighters.now and _is_free(game, npc):
                with suppress(Refusal):
                    self._step(npc, errand)

    def _settles_nerve(self, npc: Obj) -> bool:
        """Have it flee or give up, if it is beaten. False if it must be asked again."""
        game, room_fight = self.game, self.game.fighters.fight_of(npc)
        if room_fight is None or not _is_free(game, npc):
            return True
        me = hero_view(game, npc).me
        if me.stun * 100 > me.derived.max_stun * _setting(game, npc, FLEE):
            return True
        if room_fight.pause is not None or (me.queued and me.queued.verb == LEAVE):
            return False
        game.part(NpcAggro).set(npc, None)
        mock = policy_around(game, npc) is RoomPolicy.MOCK
        if mock or me.restrained or not (ways := _ways(game, npc)):
            game.orders.give(npc, Order(npc.ref, SURRENDER))
            return True
        way, _ = min(ways, key=lambda found: policy_of(found[1]) is RoomPolicy.SAFE)
        self._note(npc, _LINGER_SEGMENTS)
        game.part(CombatTriggers).cue(npc, "AFLEE", npc, way.ref)
        game.orders.ask_to_leave(npc, way.ref)
        return True

    def _note(self, npc: Obj, wait: int, quarry: str = "", *trail: int, rooms: int = 0) -> None:
        errands = ERRANDS.of(self.game)
        known = errands.get(npc.objid)
        post = known.post if known else self.game.world.objects[npc.location].objid
        errands[npc.objid] = Errand(post, self.game.fighters.now + wait, quarry, trail, rooms)

    def follow(self, quarry: Obj, came_from: int) -> None:
        """Put on their trail the NPCs whom they have walked away from."""
        game, errands = self.game, ERRANDS.of(self.game)
        fought, foes = self._left.pop(quarry, []), game.part(NpcAggro).foes
        chasing = {k: errand for k, errand in errands.items() if errand.quarry == quarry.objid}
        for objid, errand in chasing.items():
            if len(errand.trail) < _MOST[PURSUE]:
                errands[objid] = attrs.evolve(errand, trail=(*errand.trail, quarry.location))
        if policy_of(game.world.get(came_from)) is RoomPolicy.MOCK or not is_up(game, quarry):
            return
        for npc in game.world.contents(came_from):
            if npc.objid in chasing or npc not in game.fighters.characters:
                continue
            hunts = npc in foes and quarry in standing_foes(game, quarry.location, foes[npc])
            if (hunts or npc in fought) and _setting(game, npc, PURSUE) and _is_free(game, npc):
                beaten = npc.objid in errands and game.fighters.status(npc).queued == LEAVE
                if side_of(game, npc) != side_of(game, quarry) and not beaten:
                    self._note(npc, _STEP_SEGMENTS, quarry.objid, quarry.location)

    def _step(self, npc: Obj, errand: Errand) -> None:
        game = self.game
        quarry = game.world.by_ref(errand.quarry) if errand.quarry else None
        if quarry and not (game.fighters.can_fight(quarry) and game.is_present(quarry)):
            quarry = None
        if quarry and not is_up(game, quarry):
            quarry = None
        if game.fighters.fight_of(npc):  # It does not break off one fight to find another.
            still = (errand.quarry,) if quarry and quarry.location == npc.location else ()
            self._note(
                npc, _STEP_SEGMENTS if still else _LINGER_SEGMENTS, *still, rooms=errand.rooms
            )
        elif not errand.quarry:
            self._go_back(npc, errand)
        elif quarry and quarry.location == npc.location and self._may_fight(npc, quarry):
            game.part(NpcAggro).set(npc, quarry.ref)
            self._note(npc, _STEP_SEGMENTS, errand.quarry, rooms=errand.rooms)
        elif quarry and (way := self._way_on(npc, quarry, errand)):
            self._note(
                npc, _STEP_SEGMENTS, errand.quarry, *errand.trail[1:], rooms=errand.rooms + 1
            )
            game.part(CombatTriggers).cue(npc, "APURSUE", quarry, quarry.ref, way.ref)
            set_out(game, npc, way.ref)
        else:
            self._note(npc, _LINGER_SEGMENTS)

    def _may_fight(self, npc: Obj, quarry: Obj, room: Obj | None = None) -> bool:
        policy = policy_of(room) if room else policy_around(self.game, npc)
        if policy is RoomPolicy.CONSENT:
            return agreed(self.game.fighters, npc, quarry)
        return policy is RoomPolicy.OPEN

    def _way_on(self, npc: Obj, quarry: Obj, errand: Errand) -> Obj | None:
        """The exit to the trail's next room, if it could attack its quarry there."""
        if not errand.trail or errand.rooms >= _setting(self.game, npc, PURSUE):
            return None
        for way, room in _ways(self.game, npc):
            if room.id == errand.trail[0] and self._may_fight(npc, quarry, room):
                return way
        return None

    def _go_back(self, npc: Obj, errand: Errand) -> None:
        game = self.game
        del ERRANDS.of(game)[npc.objid]
        post = game.world.by_ref(errand.post)
        if post and post.id != npc.location and rules.fits(game, npc, post):
            move(game, npc, post)


@extensions.MOVED
def _moved(game: Mush, obj: Obj, came_from: int) -> None:
    if obj.location != came_from and game.fighters.is_active(obj):
        game.part(NpcErrands).follow(obj, came_from)


def _set(call: Call, name: str, what: str, done: str, undone: str) -> None:
    game, (who, amount) = call.game, call.sides()
    text = plain(amount).strip().lower().removesuffix("%").replace("off", "0")
    if not (text.isdecimal() and len(text) < 4 and int(text) <= _MOST[name]):
        raise Refusal(f'Give {what} from 0 to {_MOST[name]}, not "{amount[:20]}".')
    here = [obj for obj in game.world.contents(call.actor.location) if is_spawned(game, obj)]
    if who.lower() in (ALL, *(side_of(game, npc) for npc in here)):
        npcs = chosen(call, who)
    else:
        npcs = [find_fighter_here(game, call.actor, who)]
    for npc in npcs:
        if call.controlled(npc.ref).kind is not Kind.THING:
            raise Refusal(f"{npc.name} is not an NPC.")
        require_impartial(call, npc)
    for npc in npcs:
        attributes.store(game.world, npc, name, str(int(text)), call.actor.owner)
    change = f"{named(npcs)} will {done.format(int(text)) if int(text) else undone}."
    game.audit(call.actor, who, f"{call.command.name}: {change}")
    call.tell(change)


@command("@flee", "<npc, side or all>=<percent or off>", duty=Duty.NPCS)
def flee(call: Call) -> None:
    """Have NPCs here run for an exit once they are down to this much of their STUN.

    One that is held, cornered or in a mock room surrenders instead. It sets their FLEE_AT.
      @flee red=30
    """
    _set(call, FLEE, "a percentage", "flee at {}% of STUN", "fight to the end")


@command("@pursue", "<npc, side or all>=<rooms or off>", duty=Duty.NPCS)
def pursue(call: Call) -> None:
    """Have NPCs here chase a foe who walks out, through so many rooms, and then go back.

    They pass only exits that let them, into rooms where they could attack. It sets PURSUE_FOR.
      @pursue Thug 1=3
    """
    _set(call, PURSUE, "a number of rooms", "give chase, up to {} rooms away", "stay put")
