"""Whose each mission is, and who else may come into it."""

from mush.combat.fighters import FighterRegistry
from mush.combat.listener import Listeners
from mush.combat.manager import FightManager
from mush.combat.missions.fight import Declined, MissionFight
from mush.engine.inputs import Stop
from mush.text import listed
from mush.world.base_game import BaseGame
from mush.world.objects import Kind, Obj

MOST_INVITED = 20


class Parties:
    """Keeps each mission's party and invitations. A party outlasts its seats."""

    def __init__(
        self, game: BaseGame, fighters: FighterRegistry, fights: FightManager, listeners: Listeners
    ) -> None:
        self._game, self._fighters = game, fighters
        self._fights, self._listeners = fights, listeners
        self.changes = 0  # Goes up whenever a list of missions may read differently.

    def kept_by(self, player: Obj) -> list[MissionFight]:
        """Those in whose party they are, the oldest first."""
        return [each for each in self._fighters.missions() if player.ref in each.mission.party]

    def resumable(self, player: Obj) -> list[MissionFight]:
        """Those of theirs in this room in which they have no seat."""
        kept = self.kept_by(player)
        return [f for f in kept if f.room == player.location and player.id not in f.seats]

    def listed_for(self, player: Obj) -> list[MissionFight]:
        """Their own, then those to which they are invited, then the open ones in their room."""
        ref, admitted = player.ref, (f for f in self._fighters.missions() if f.admits(player))

        def rank(each: MissionFight) -> int:
            return 0 if ref in each.mission.party else 1 if ref in each.mission.invited else 2

        return sorted((f for f in admitted if rank(f) < 2 or f.room == player.location), key=rank)

    def require_space(self, player: Obj) -> None:
        """Decline unless they may be in one more party."""
        if len(kept := self.kept_by(player)) >= self._game.settings.game.missions_per_player:
            raise Declined(
                f"You have as many unfinished missions as one player may keep:"
                f" {listed(each.label for each in kept)}. Finish one, or +mission/abandon <number>."
            )

    def enrol(self, room_fight: MissionFight, player: Obj) -> None:
        mission = room_fight.mission
        if player.ref not in mission.party:
            mission.party.append(player.ref)
        if player.ref in mission.invited:
            mission.invited.remove(player.ref)

    def invite(self, room_fight: MissionFight, leader: Obj, guest: Obj) -> None:
        mission = self._led_by(room_fight, leader).mission
        if guest.kind is not Kind.PLAYER:
            raise Declined("Only a player can be invited.")
        if guest.ref in mission.party or guest.ref in mission.invited:
            already = "in the party" if guest.ref in mission.party else "invited"
            raise Declined(f"{guest.name} is {already} already.")
        if len(mission.invited) >= MOST_INVITED:
            raise Declined(f"At most {MOST_INVITED} invitations can wait. See +mission/uninvite.")
        mission.invited.append(guest.ref)
        self.changed(room_fight)

    def uninvite(self, room_fight: MissionFight, leader: Obj, guest: Obj) -> None:
        if guest.ref not in self._led_by(room_fight, leader).mission.invited:
            raise Declined(f"{guest.name} has no invitation waiting.")
        room_fight.mission.invited.remove(guest.ref)
        self.changed(room_fight)

    def set_open(self, room_fight: MissionFight, leader: Obj, to_all: bool) -> None:
        if self._led_by(room_fight, leader).mission.open == to_all:
            raise Declined(f"It is {'open' if to_all else 'private'} already.")
        room_fight.mission.open = to_all
        self.changed(room_fight)

    def _led_by(self, room_fight: MissionFight, player: Obj) -> MissionFight:
        if (leader := room_fight.party()[0]) is not player:
            raise Declined(f"Only {leader.name}, who leads the party, chooses who may join.")
        return room_fight

    def drop(self, room_fight: MissionFight, player: Obj) -> None:
        """Take someone who has no seat out of a party. A mission with no party left ends."""
        mission = room_fight.mission
        if mission.party == [player.ref]:
            self._fights.apply(room_fight, Stop())
            return
        led = mission.party[0] == player.ref
        mission.party.remove(player.ref)
        if led:
            text = f"You now lead {room_fight.label}, and choose who may join."
            self._listeners.noticed(room_fight.party()[0], text)
        self.changed(room_fight)

    def forget(self, obj: Obj) -> None:
        """Keep nothing under a dbref that may be someone else's next."""
        for room_fight in self._fighters.missions():
            mission = room_fight.mission
            if obj.ref in mission.party:
                self.drop(room_fight, obj)
            if obj.ref in mission.sides or obj.ref in mission.invited:
                mission.invited = [ref for ref in mission.invited if ref != obj.ref]
                for by_player in (mission.sides, mission.own, mission.present, mission.paid):
                    by_player.pop(obj.ref, None)
                self.changed(room_fight)

    def changed(self, room_fight: MissionFight) -> None:
        self.changes += 1
        self._fighters.save_fight(room_fight.key)
