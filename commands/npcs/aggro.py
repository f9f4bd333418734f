"""Setting spawned NPCs on someone. A bot only fights those in its fight, so this brings them in."""

import json
from collections.abc import Sequence

import attrs

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter_here, visible_in
from commands.core.mush import Mush
from commands.core.registry import command
from commands.hero import hero_view
from commands.npcs.spawning import NONE, PLAYERS, chosen, is_spawned, named, side_of
from mush import tasks
from mush.bots.hero.appraisal import appraise
from mush.combat.consent import RoomPolicy, obstacle, policy_around
from mush.combat.listener import FightListener
from mush.combat.room_fight import RoomFight
from mush.engine.inputs import Order
from mush.rules.hero.rulebook import DRAW
from mush.text import plain
from mush.world.duties import Duty
from mush.world.objects import GOD, Kind, Obj
from mush.world.saved import Contents

_RECORD = "feud"


def is_up(game: Mush, obj: Obj) -> bool:
    return bool(hero_view(game, obj).me.up)


def attack(game: Mush, npc: Obj, victim: Obj, others: Sequence[Obj] = ()) -> None:
    """Order its hardest blow. First it draws any better weapon, and gets within reach.

    If a crowd bars its way, it attacks one of the `others` instead.
    """
    game.room_setup.draw_in(npc, victim)
    view = hero_view(game, npc)
    appraisal = appraise(view)
    if appraisal.better_weapon is not None:
        order = Order(npc.ref, DRAW, argument=appraisal.better_weapon, automatic=True)
    elif moves := [move for move in appraisal.hardest if move.end <= view.me.end]:
        order = Order(npc.ref, moves[0].verb, victim.ref, automatic=True)
    else:
        return
    if (ground := view.map) is not None and not ground.can(order):
        cell = ground.layout.cell(game.fighters.status(victim).place or "")
        if cell is None or (walk := ground.toward(cell)) is None:
            near = [other for other in others if ground.in_reach(None, other.ref)]
            if victim not in near and (other := _victim(game, npc, near)):
                attack(game, npc, other)
            return
        order = attrs.evolve(walk, automatic=True)
    game.orders.give(npc, order)


def standing_foes(game: Mush, place: int, foe: str) -> list[Obj]:
    """A foe is a dbref, a side, or all players who are not wizards."""
    here = [obj for obj in visible_in(game, place) if game.fighters.can_fight(obj)]
    if foe == PLAYERS:
        here = [obj for obj in here if obj.kind is Kind.PLAYER and not obj.is_wizard]
    else:
        here = [obj for obj in here if foe in (obj.ref, hero_view(game, obj).me.team)]
    return [obj for obj in here if is_up(game, obj)]


def _victim(game: Mush, npc: Obj, foes: Sequence[Obj]) -> Obj | None:
    """Each starts at a different place in the list, so that a team spreads out."""
    side = hero_view(game, npc).me.team
    for step in range(len(foes)):
        foe = foes[(npc.id + step) % len(foes)]
        if hero_view(game, foe).me.team != side and not obstacle(
            game.fighters, npc, foe, hostile=True
        ):
            return foe
    return None


@extensions.part
class NpcAggro(FightListener):
    """A feud lasts until the NPC falls, or has nobody left in the room to attack."""

    def __init__(self, game: Mush, contents: Contents) -> None:
        self.game = game
        stored = contents.records.get(_RECORD, {})
        self.foes = {game.world.objects[int(n)]: json.loads(foe) for n, foe in stored.items()}
        # Players are away after a restart, which must not end a feud with them.
        self._patient_until = game.steady.now() + game.settings.game.resume_wait_seconds
        self._resumed = set(self.foes)
        game.listeners.add(self)

    def set(self, npc: Obj, foe: str | None) -> None:
        self._resumed.discard(npc)
        if foe is not None:
            self.foes[npc] = foe
        elif self.foes.pop(npc, None) is None:
            return
        self.game.world.changes.record(_RECORD, str(npc.id), lambda: foe)

    def ticked(self) -> None:
        if self.foes:
            self.game.runner.defer(self.game.world.objects[GOD], self._pursue)

    def engaged(self, actor: Obj, room_fight: RoomFight) -> None:
        self._bring_in_foes(actor, room_fight, {})

    def _bring_in_foes(self, npc: Obj, room_fight: RoomFight, done: dict[object, None]) -> None:
        """Its fight is not won while there is someone here whom it will attack next."""
        game, foe = self.game, self.foes.get(npc)
        if foe is None or (key := (npc.location, foe, side_of(game, npc))) in done:
            return
        done[key] = None
        for other in standing_foes(game, npc.location, foe):
            if not game.fighters.fight_of(other) and _victim(game, npc, [other]):
                game.room_setup.involve(room_fight, other)

    def _pursue(self) -> None:
        game = self.game
        standing: dict[tuple[int, str], list[Obj]] = {}
        done: dict[object, None] = {}
        for npc, foe in list(self.foes.items()):
            tasks.check()
            if not (game.fighters.can_fight(npc) and is_up(game, npc)):
                self.set(npc, None)
            elif room_fight := game.fighters.fight_of(npc):
                self._bring_in_foes(npc, room_fight, done)
            elif npc not in game.sessions.pilots:
                if (key := (npc.location, foe)) not in standing:
                    standing[key] = standing_foes(game, *key)
                if victim := _victim(game, npc, standing[key]):
                    if hero_view(game, npc).me.next_order is None:
                        attack(game, npc, victim, standing[key])
                elif npc not in self._resumed or game.steady.now() > self._patient_until:
                    self.set(npc, None)


@extensions.DESTROYING
def _forget(game: Mush, obj: Obj) -> None:
    game.part(NpcAggro).set(obj, None)


@command("@sic", "<npc, side or all>=<name, side, players or none>", duty=Duty.NPCS)
def sic(call: Call) -> None:
    """Set spawned NPCs here on someone, on a side, or on all players here but wizards.

    They keep at it until they fall or no such foe is standing, and a spawned side that is attacked
    fights back as one. With none, they start no more fights.
      @sic red=blue
      @sic Thug 2=Ann
    """
    game, aggro = call.game, call.game.part(NpcAggro)
    who, whom = call.sides()
    npcs, foe = chosen(call, who), plain(whom).lower()
    for npc in npcs:
        call.controlled(npc.ref)
    if foe == NONE:
        for npc in npcs:
            aggro.set(npc, None)
            game.fights.edit(npc, "stand_down")
        _done(call, who, f"Called off {named(npcs)}. A fight in progress goes on.")
        return
    if policy_around(game, npcs[0]) is RoomPolicy.SAFE:
        raise Refusal("This room is safe: nobody can be attacked here.")
    foes, label = standing_foes(game, npcs[0].location, foe), foe
    if not foes and foe != PLAYERS:
        one = find_fighter_here(game, npcs[0], whom)
        foes, foe, label = [one] * is_up(game, one), one.ref, one.name
    pairs = {npc: v for npc in npcs if is_up(game, npc) and (v := _victim(game, npc, foes))}
    if not pairs:
        raise Refusal(
            f"{named(npcs)} cannot attack {label}. Both must be standing and on different sides,"
            " and in a consent room a player must agree."
        )
    for npc, victim in pairs.items():
        aggro.set(npc, foe)
        if npc not in game.sessions.pilots:
            attack(game, npc, victim)
    for defender in foes:
        if is_spawned(game, defender) and defender not in aggro.foes:
            aggro.set(defender, side_of(game, next(iter(pairs))))
    _done(call, who, f"Set {named(pairs)} on {label}.")


def _done(call: Call, subject: str, change: str) -> None:
    call.game.audit(call.actor, subject, f"@sic: {change}")
    call.tell(change)
