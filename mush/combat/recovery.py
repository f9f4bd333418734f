"""What follows harm: mock fights undone, the dead brought back, and slow healing."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mush.combat.consent import RoomPolicy, policy_around
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Died, Event
from mush.engine.inputs import Json
from mush.text import duration
from mush.world.objects import Kind, Obj

if TYPE_CHECKING:
    from mush.game.game import Game


class Recovery:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._fights = game.fights
        characters = self._fights.characters.items()
        self._due = {obj for obj, character in characters if character.restore_at is not None}
        self._wounded = {obj for obj, character in characters if character.mended_at is not None}
        self._bystanders: set[Obj] = set()  # On a mock room's map, with nothing yet to undo.

    def joining(self, obj: Obj, state: Json, bystander: bool = False) -> None:
        character = self._fights.characters[obj]
        self._bystanders.discard(obj)
        mock = policy_around(self.game, obj) is RoomPolicy.MOCK
        if mock and character.before_mock is None and not character.spawned:
            character.before_mock = state
            if bystander:
                self._bystanders.add(obj)

    def left_fight(self, obj: Obj, fought: bool = True) -> None:
        character, stood_by = self._fights.characters[obj], obj in self._bystanders and not fought
        self._bystanders.discard(obj)
        if stood_by and not self._hurt_since(obj, character.before_mock):
            character.before_mock = None
        elif character.before_mock is not None:
            if obj.kind is not Kind.PLAYER and character.restore_at is None:
                self._restore_in(obj, self.game.settings.game.mock_reset_segments)
        elif character.mended_at is None:
            character.mended_at = self.game.steady.now()
            self._wounded.add(obj)

    def _hurt_since(self, obj: Obj, earlier: Json | None) -> bool:
        vitals, gauges = self._fights.vitals(obj), self._fights.mode.harms
        return earlier is not None and any(vitals[key] < earlier[key] for key in gauges)

    def note(self, events: Sequence[Event]) -> None:
        for event in events:
            if type(event) is Died:
                obj = self._fights.obj(event.who)
                self._plan_return(obj)
                self.game.sessions.announce(obj, self.prospects(obj))

    def welcome(self, player: Obj) -> None:
        """Catch up on a player's time away, in which death may have ceased to be permanent."""
        self.mend(player)
        dead = self._fights.status(player).state == "dead"
        if dead and self._fights.character(player).restore_at is None:
            self._plan_return(player)

    def _plan_return(self, obj: Obj) -> None:
        settings = self.game.settings.game
        if self._fights.characters[obj].before_mock is not None:
            self._restore_in(obj, settings.mock_reset_segments)
        elif not (settings.permanent_death or self._fights.characters[obj].spawned):
            self._restore_in(obj, settings.revive_segments)

    def prospects(self, obj: Obj) -> str:
        """What a dead character has to look forward to."""
        character = self._fights.characters[obj]
        if character.restore_at is None:
            return "Death is permanent here. Only a wizard can revive you; you can still page one."
        wait = duration((character.restore_at - self._fights.now) * self.game.segment_seconds)
        if character.before_mock is not None:
            return f"It was only a mock fight. You will be up in {wait}, or as soon as you leave."
        return f"You will come round in {self.game.world.lobby.name} in {wait}."

    def undo_mock(self, obj: Obj) -> None:
        character = self._fights.characters.get(obj)
        if character is not None and (earlier := character.before_mock) is not None:
            character.before_mock = None
            self._fights.edit(obj, "stand_down")
            self.restore(obj, earlier)
            self.game.sessions.announce(obj, "The mock fight's harm is undone.")

    def restore(self, obj: Obj, earlier: Json | None = None) -> None:
        """Undo harm, death included: all of it, or all since an earlier state."""
        character = self._fights.character(obj)
        character.restore_at = None
        self._due.discard(obj)
        self._fights.edit(obj, "restore", earlier)
        if character.before_mock is not None:  # Healing is real, even in a mock fight.
            character.before_mock = self._fights.holder(obj).export(obj.ref)

    def rewound(self, obj: Obj) -> None:
        """An undo has changed who is dead, and who is fighting."""
        character = self._fights.characters[obj]
        if self._fights.status(obj).state != "dead":
            character.restore_at = None
            self._due.discard(obj)
        elif character.restore_at is None:
            self._plan_return(obj)
        if self._fights.room_fight_of(obj) is None:
            self.left_fight(obj)

    def forget(self, obj: Obj) -> None:
        self._due.discard(obj)
        self._wounded.discard(obj)
        self._bystanders.discard(obj)

    def tick(self) -> None:
        now, characters = self._fights.now, self._fights.characters
        for obj in [obj for obj in self._due if (characters[obj].restore_at or 0) <= now]:
            self._come_round(obj)
        if now % SEGMENTS_PER_TURN == 1:
            for obj in [obj for obj in self._wounded if self.game.is_present(obj)]:
                self.mend(obj)

    def mend(self, obj: Obj) -> None:
        """Heal BODY for the time that has passed, whether or not the player was here for it."""
        character = self._fights.character(obj)
        if character.mended_at is None:
            return
        now, days = self.game.steady.now(), self._fights.holder(obj).healing_days(obj.ref)
        if days is None:
            character.mended_at = None if self._unwounded(obj) else now
        else:
            seconds = days * 86_400 / self.game.settings.game.time_ratio
            if (points := int((now - character.mended_at) // seconds)) > 0:
                character.mended_at += points * seconds
                self._fights.edit(obj, "mend", points)
        if character.mended_at is None:
            self._wounded.discard(obj)

    def _unwounded(self, obj: Obj) -> bool:
        vitals, gauge = self._fights.vitals(obj), self._fights.mode.harms[-1]
        return vitals[gauge] >= vitals[f"max{gauge}"]

    def _restore_in(self, obj: Obj, segments: int) -> None:
        self._fights.characters[obj].restore_at = self._fights.now + segments
        self._due.add(obj)
        self._fights.save(obj)

    def _come_round(self, obj: Obj) -> None:
        character = self._fights.characters[obj]
        character.restore_at = None
        self._due.discard(obj)
        dead = self._fights.status(obj).state == "dead"
        if character.before_mock is not None:
            fighting = self._fights.fight_of(obj) is not None
            if (
                fighting
                and obj.kind is not Kind.PLAYER
                and self._fights.room_setup.has_map(obj.location)
            ):
                return  # Whoever is on a map is in its fight, which could then never be won.
            if dead or not fighting:
                self._fights.withdraw(obj)
                self.undo_mock(obj)
                self.game.sessions.tell_room(obj.location, f"{obj.name} is as good as new.", (obj,))
                self._fights.room_setup.take_place(obj)
        elif dead:
            self._fights.withdraw(obj)
            self.restore(obj)
            self.game.sessions.announce(obj, "You come round, whole again.")
            world = self.game.world
            place = world.lobby if obj.kind is Kind.PLAYER else world.get(obj.home)
            if place is not None and place.id != obj.location:
                self.game.send(obj, place)
            else:
                self._fights.room_setup.take_place(obj)
