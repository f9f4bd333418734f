"""Summoned beings: NPCs that come when a power calls, and go when the fight is over."""

from collections.abc import Sequence
from itertools import count

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter
from commands.core.mush import Mush
from commands.core.registry import command
from commands.core.staff import require_impartial
from commands.hero import hero_view
from commands.npcs.spawning import MOST_IN_ALL, NONE, despawn, require_usable, spawn
from commands.npcs.templates import Templates
from mush.combat.archive import REOPEN_SECONDS
from mush.combat.character import Bond
from mush.combat.consent import RoomPolicy, policy_around
from mush.combat.listener import FightListener
from mush.combat.room_fight import RoomFight
from mush.combat.summoning import answer, template_named
from mush.combat.templates import Template
from mush.engine import summoning
from mush.engine.events import Event
from mush.engine.inputs import PLACE, Edit
from mush.engine.summoning import Dismissing, Summoning
from mush.names import pick
from mush.rules.hero.effects.summon import Summon
from mush.text import plain
from mush.world.duties import Duty
from mush.world.objects import GOD, NOTHING, Obj
from mush.world.saved import Contents

IDLE_SECONDS = 300  # How long a being waits for a fight.
_MOST_KEPT = 64  # Of one summoner's beings that have gone.
_TIES = "summons"  # In a fighter's `data`: by a power's key, its template's.


@extensions.part
class Summons(FightListener):
    """A being that has fought is kept out of the world for as long as an undo could want it."""

    def __init__(self, game: Mush, _: Contents) -> None:
        self.game, self._busy = game, False
        characters = game.fighters.characters.items()
        self._bonds = {obj: character.bond for obj, character in characters if character.bond}
        game.listeners.add(self)

    def settled(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        for event in events:
            if type(event) is Summoning and (room_fight is None or room_fight.live):
                if summoner := (room_fight or self.game.fighters).obj(event.who):
                    self._summon(summoner, event)
                else:
                    why = [event.key, summoning.NO_PLACE]
                    self.game.fights.apply(room_fight, Edit(event.who, summoning.UNANSWERED, why))
            elif type(event) is Dismissing and (
                summoner := (room_fight or self.game.fighters).obj(event.who)
            ):
                self._dismiss(summoner)
        if room_fight is not None and not room_fight.live:
            self.review()

    def ticked(self) -> None:
        self.review()

    def removed(self, obj: Obj) -> None:
        self._bonds.pop(obj, None)

    def _beings_of(self, summoner: Obj) -> list[Obj]:
        bonds = self._bonds.items()
        return [b for b, bond in bonds if bond.summoner == summoner.objid and b.location != NOTHING]

    def _template_for(self, summoner: Obj, call: Summoning, present: int) -> Template | str:
        game, fighters = self.game, self.game.fighters
        room_fight, safe = fighters.room_fight_of(summoner), RoomPolicy.SAFE
        if summoner in self._bonds:
            return summoning.BOUND
        if policy_around(game, summoner) is safe or fighters.seated(summoner):
            return summoning.NO_PLACE
        if room_fight is not None and not room_fight.fight.has_room():
            return summoning.NO_PLACE
        if sum(each.spawned for each in fighters.characters.values()) + call.most > MOST_IN_ALL:
            return summoning.TOO_MANY
        tied = summoner.data.get(_TIES, {}).get(call.key)
        named = template_named([tied] if tied else call.names, game.part(Templates).all)
        try:
            if named is not None:
                require_usable(game, named)
        except Refusal:
            return summoning.NO_TEMPLATE
        return answer(call, game.mode, named, present, plain(summoner.name))

    def _summon(self, summoner: Obj, call: Summoning) -> None:
        game = self.game
        present = sum(self._bonds[being].key == call.key for being in self._beings_of(summoner))
        if isinstance(template := self._template_for(summoner, call, present), str):
            game.fights.edit(summoner, summoning.UNANSWERED, [call.key, template])
            return
        room, places = game.world.objects[summoner.location], iter(call.places)
        for _ in range(call.most - present):
            room_fight = game.fighters.room_fight_of(summoner)
            if room_fight is not None and not room_fight.fight.has_room():
                return
            taken = {obj.name for obj in game.world.contents(room.id)}
            name = next(name for n in count(1) if (name := f"{template.name} {n}") not in taken)
            being = spawn(game, template, name, room, GOD, call.side)
            character = game.fighters.characters[being]
            character.bot = template.bot or "aggressive"
            character.bond = self._bonds[being] = Bond(
                summoner.objid, call.key, room.id, game.steady.now() + IDLE_SECONDS
            )
            if tile := next(places, None):
                being.data[PLACE] = tile
            self._follow(being, summoner)
            game.fights.edit(being, summoning.ARRIVE, call.arrival)

    def _follow(self, being: Obj, summoner: Obj) -> None:
        """Bring it into its summoner's fight, on their side."""
        game, fighters = self.game, self.game.fighters
        if not self._bonds[being].fought:
            if (side := hero_view(game, summoner).me.team) != hero_view(game, being).me.team:
                game.fights.edit(being, "side", side)
            if room_fight := fighters.room_fight_of(summoner):
                game.room_setup.seat(room_fight, being)
        if fighters.fight_of(being) and not self._bonds[being].fought:
            self._bonds[being].fought = True
            fighters.save(being)

    def _dismiss(self, summoner: Obj) -> None:
        if not (beings := self._beings_of(summoner)):
            self.game.fights.edit(summoner, summoning.UNANSWERED, ["", summoning.NO_BEINGS])
        for being in beings:
            self._vanish(being)

    def _stays(self, being: Obj, summoner: Obj) -> bool:
        fighters, bond = self.game.fighters, self._bonds[being]
        together = summoner.location == being.location == bond.room
        if not (together and fighters.can_fight(summoner) and fighters.is_present(summoner)):
            return False
        if fighters.status(summoner).state == "dead":
            return False
        if bond.fought:
            return bool(fighters.fight_of(being) and fighters.fight_of(summoner))
        return self.game.steady.now() < bond.until

    def _vanish(self, being: Obj) -> None:
        game, room = self.game, being.location
        if room == NOTHING:
            return
        unaware = [obj for obj in game.world.contents(room) if game.hides(being, obj)]
        game.sessions.tell_room(room, f"{being.name} vanishes.", unaware)
        game.world.place(being, NOTHING)
        game.sessions.follow(being, room)
        bond = self._bonds[being]
        bond.until = game.steady.now() + REOPEN_SECONDS * bond.fought
        game.fights.withdraw(being)
        if being in self._bonds:
            game.fights.edit(being, "stand_down")

    def review(self) -> None:
        """Send away those whose time is up, and destroy those whom no undo can bring back."""
        if self._busy or not self._bonds:
            return
        self._busy = True
        try:
            for being, bond in list(self._bonds.items()):
                if being.location != NOTHING:
                    summoner = self.game.world.by_ref(bond.summoner)
                    if summoner is not None and self._stays(being, summoner):
                        self._follow(being, summoner)
                    else:
                        self._vanish(being)
            if forgotten := self._forgotten():
                despawn(self.game, forgotten)
        finally:
            self._busy = False

    def _forgotten(self) -> list[Obj]:
        now, found, kept = self.game.steady.now(), [], dict[str, int]()
        for being, bond in reversed(self._bonds.items()):
            if being.location != NOTHING:
                continue
            room_fight = self.game.fighters.room_fights.get(bond.room)
            if bond.fought and room_fight and being.ref in room_fight.log.objids:
                bond.until = now + REOPEN_SECONDS
            kept[bond.summoner] = kept.get(bond.summoner, 0) + 1
            if bond.until <= now or kept[bond.summoner] > _MOST_KEPT:
                found.append(being)
        return found


@extensions.TYPED
def _review(game: Mush, player: Obj, line: str) -> None:
    """An undo may have taken a summons back since the last segment."""
    game.part(Summons).review()


@command("@summons", "<fighter>/<power>=<template or none>", duty=Duty.GRANT)
def summons(call: Call) -> None:
    """Tie a @template to someone's Summon or Duplication, in place of the one that it names.

    The being must still cost no more than the power's points.
      @summons Ann/Call the Pack=thug
    """
    game, (left, wanted) = call.game, call.sides()
    name, _, power = left.partition("/")
    if not power.strip():
        raise call.misused()
    fighter = find_fighter(game, call.actor, name, offline=True)
    require_impartial(call, fighter)
    derived = hero_view(game, fighter).me.derived
    powers = {key: each for key, each in derived.powers.items() if isinstance(each, Summon)}
    if not powers:
        raise Refusal(f"{fighter.name} has no Summon or Duplication.")
    key = pick(power.strip(), {key: derived.names_of(key) for key in powers}, "power")
    ties = {k: tied for k, tied in fighter.data.get(_TIES, {}).items() if k != key}
    change = f"{powers[key].label} of {fighter.name} is tied to no template."
    if wanted.lower() != NONE:
        template = game.part(Templates).find(wanted)
        if (cost := game.mode.points_of(template.sheet)) > powers[key].points:
            limit = f"{powers[key].label} allows {powers[key].points}"
            raise Refusal(f"The template {template.key} costs {cost} points, and {limit}.")
        ties[key] = template.key
        change = f"{powers[key].label} of {fighter.name} now calls the template {template.key}."
    fighter.data[_TIES] = ties
    game.world.save(fighter)
    game.audit(call.actor, fighter.name, f"@summons: {change}")
    call.tell(change)
