"""What follows harm: mock fights undone, the dead brought back, and slow healing."""

from collections.abc import Sequence

from mush.combat.consent import RoomPolicy, policy_around
from mush.combat.fighters import FighterRegistry
from mush.combat.listener import FightListener
from mush.combat.manager import FightManager
from mush.combat.room_fight import RoomFight
from mush.combat.room_rules import RoomRules
from mush.combat.room_setup import RoomSetup
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Began, Died, DrawnIn, Event
from mush.engine.inputs import Json
from mush.text import duration
from mush.world.base_game import BaseGame
from mush.world.objects import Kind, Obj


class Recovery(FightListener):
    """Keeps track of the world's hurt and dead, and brings them back in time."""

    def __init__(
        self,
        game: BaseGame,
        fighters: FighterRegistry,
        fights: FightManager,
        rules: RoomRules,
        setup: RoomSetup,
    ) -> None:
        self._game, self._fighters, self._fights = game, fighters, fights
        self._rules, self._setup = rules, setup
        characters = fighters.characters.items()
        self._due = {obj for obj, character in characters if character.restore_at is not None}
        self._wounded = {obj for obj, character in characters if character.mended_at is not None}
        self._bystanders: set[Obj] = set()  # On a mock room's map, with nothing yet to undo.

    def joining(self, obj: Obj, state: Json, room_fight: RoomFight) -> None:
        if self.remember(obj, state):
            self._bystanders.add(obj)

    def joined(self, obj: Obj, room_fight: RoomFight) -> None:
        if self._fighters.fight_of(obj):
            self._bystanders.discard(obj)

    def remember(self, obj: Obj, state: Json) -> bool:
        """In a mock room, keep the state to go back to. Returns whether it is the first kept."""
        character = self._fighters.characters[obj]
        self._bystanders.discard(obj)
        mock = policy_around(self._game, obj) is RoomPolicy.MOCK
        if first := mock and character.before_mock is None and not character.spawned:
            character.before_mock = state
        return first

    def departed(self, obj: Obj, room_fight: RoomFight) -> None:
        character = self._fighters.characters[obj]
        if obj in self._bystanders and not self._hurt_since(obj, character.before_mock):
            character.before_mock = None
        else:
            self._begin_recovery(obj)
        self._bystanders.discard(obj)

    def _begin_recovery(self, obj: Obj) -> None:
        character = self._fighters.characters[obj]
        if character.before_mock is not None:
            if obj.kind is not Kind.PLAYER and character.restore_at is None:
                self._restore_in(obj, self._game.settings.game.mock_reset_segments)
        elif character.mended_at is None:
            character.mended_at = self._game.steady.now()
            self._wounded.add(obj)

    def _hurt_since(self, obj: Obj, earlier: Json | None) -> bool:
        vitals, gauges = self._fighters.vitals(obj), self._fighters.modes.own.harms
        return earlier is not None and any(vitals[key] < earlier[key] for key in gauges)

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        find = room_fight.obj if room_fight else self._fighters.obj
        for event in events:
            if room_fight and type(event) in (Began, DrawnIn):
                self._bystanders -= {obj for obj in room_fight.objects() if room_fight.holds(obj)}
            if type(event) is Died and (obj := find(event.who)):
                self._plan_return(obj)
                self._game.sessions.announce(obj, self.prospects(obj))

    def harm(self, obj: Obj, *amounts: int) -> None:
        """Lower `Mode.harms` with no attacker. It heals, or is undone, as a fight's harm is."""
        self.mend(obj)
        self.remember(obj, self._fighters.holder(obj).export(obj.ref))
        self._fights.edit(obj, "harm", amounts)
        if self._fighters.room_fight_of(obj) is None:
            self._begin_recovery(obj)

    def welcome(self, player: Obj) -> None:
        """Catch up on a player's time away, in which death may have ceased to be permanent."""
        self.mend(player)
        dead = self._fighters.status(player).state == "dead"
        if dead and self._fighters.character(player).restore_at is None:
            self._plan_return(player)

    def _plan_return(self, obj: Obj) -> None:
        settings = self._game.settings.game
        if self._fighters.characters[obj].before_mock is not None:
            self._restore_in(obj, settings.mock_reset_segments)
        elif not (settings.permanent_death or self._fighters.characters[obj].spawned):
            self._restore_in(obj, settings.revive_segments)

    def prospects(self, obj: Obj) -> str:
        """What a dead character has to look forward to."""
        character = self._fighters.characters[obj]
        if character.restore_at is None:
            return "Death is permanent here. Only a wizard can revive you; you can still page one."
        wait = duration((character.restore_at - self._fighters.now) * self._game.segment_seconds)
        if character.before_mock is not None:
            return f"It was only a mock fight. You will be up in {wait}, or as soon as you leave."
        return f"You will come round in {self._game.world.lobby.name} in {wait}."

    def undo_mock(self, obj: Obj) -> None:
        character = self._fighters.characters.get(obj)
        if character is not None and (earlier := character.before_mock) is not None:
            character.before_mock = None
            self._fights.edit(obj, "stand_down")
            self.restore(obj, earlier)
            self._game.sessions.announce(obj, "The mock fight's harm is undone.")

    def restore(self, obj: Obj, earlier: Json | None = None) -> None:
        """Undo harm, death included: all of it, or all since an earlier state."""
        character = self._fighters.character(obj)
        character.restore_at = None
        self._due.discard(obj)
        self._fights.edit(obj, "restore", earlier)
        if character.before_mock is not None:  # Healing is real, even in a mock fight.
            character.before_mock = self._fighters.holder(obj).export(obj.ref)

    def undone(self, obj: Obj) -> None:
        """Catch up with an undo, which may have changed who is dead and who is fighting."""
        character = self._fighters.characters[obj]
        if self._fighters.status(obj).state != "dead":
            character.restore_at = None
            self._due.discard(obj)
        elif character.restore_at is None:
            self._plan_return(obj)
        if self._fighters.room_fight_of(obj) is None:
            self._begin_recovery(obj)

    def removed(self, obj: Obj) -> None:
        self._due.discard(obj)
        self._wounded.discard(obj)
        self._bystanders.discard(obj)

    def tick(self) -> None:
        now, characters = self._fighters.now, self._fighters.characters
        for obj in [obj for obj in self._due if (characters[obj].restore_at or 0) <= now]:
            self._come_round(obj)
        if now % SEGMENTS_PER_TURN == 1:
            for obj in [obj for obj in self._wounded if self._fighters.is_present(obj)]:
                self.mend(obj)

    def mend(self, obj: Obj) -> None:
        """Heal BODY for the time that has passed, whether or not the player was here for it."""
        character = self._fighters.character(obj)
        if character.mended_at is None:
            return
        now, days = self._game.steady.now(), self._fighters.holder(obj).healing_days(obj.ref)
        if days is None:
            character.mended_at = None if self._unwounded(obj) else now
        else:
            seconds = days * 86_400 / self._game.settings.game.time_ratio
            if (points := int((now - character.mended_at) // seconds)) > 0:
                character.mended_at += points * seconds
                self._fights.edit(obj, "mend", points)
        if character.mended_at is None:
            self._wounded.discard(obj)

    def _unwounded(self, obj: Obj) -> bool:
        vitals, gauge = self._fighters.vitals(obj), self._fighters.modes.own.harms[-1]
        return vitals[gauge] >= vitals[f"max{gauge}"]

    def _restore_in(self, obj: Obj, segments: int) -> None:
        self._fighters.characters[obj].restore_at = self._fighters.now + segments
        self._due.add(obj)
        self._fighters.save(obj)

    def _come_round(self, obj: Obj) -> None:
        character = self._fighters.characters[obj]
        character.restore_at = None
        self._due.discard(obj)
        dead = self._fighters.status(obj).state == "dead"
        if character.before_mock is not None:
            fighting = self._fighters.fight_of(obj) is not None
            if fighting and obj.kind is not Kind.PLAYER and self._rules.has_map(obj.location):
                return  # Whoever is on a map is in its fight, which could then never be won.
            if dead or not fighting:
                self._fights.withdraw(obj)
                self.undo_mock(obj)
                goes = ", and goes back to its post" * self._setup.send_to_post(obj)
                text = f"{obj.name} is as good as new{goes}."
                self._game.sessions.tell_room(obj.location, text, (obj,))
                self._setup.take_place(obj)
        elif dead:
            self._fights.withdraw(obj)
            self.restore(obj)
            self._game.sessions.announce(obj, "You come round, whole again.")
            world = self._game.world
            place = world.lobby if obj.kind is Kind.PLAYER else world.get(obj.home)
            if place is not None and place.id != obj.location:
                self._game.send(obj, place)
            else:
                self._setup.take_place(obj)
