"""The attributes that a fight sets off. They are queued once its step is over."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from commands.core import extensions, hearing
from commands.core.call import Break
from commands.core.finding import fogged
from commands.hero import hero_view
from mush.combat.listener import FightListener
from mush.combat.missions.fight import MissionFight
from mush.combat.room_fight import RoomFight
from mush.display.narration import Detail
from mush.engine.count import SEGMENTS_PER_TURN, segment_of
from mush.engine.events import (
    Began,
    Clearance,
    Departed,
    Died,
    DrawnIn,
    Ended,
    Event,
    Refused,
    visible_fields,
)
from mush.rules.hero.events import Attacked, KnockedOut
from mush.world import attributes
from mush.world.objects import NOTHING, Kind, Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush

_PHASE = "APHASE"
_FALLS: dict[type[Event], str] = {KnockedOut: "AKNOCKOUT", Died: "AKILLED"}
_AFTERMATH = {  # By an event's type and outcome.
    ("surrender", "given"): "ASURRENDER",
    ("restraint", "tied"): "ABOUND",
    ("restraint", "untied"): "AFREED",
    ("bonds", "broken"): "AFREED",
    ("bonds", "slipped"): "AFREED",
    ("carry", "carrying"): "ACARRIED",
    ("carry", "dragging"): "ACARRIED",
    ("armour", "on"): "AWEAR",
    ("armour", "off"): "AWEAR",
}
_TOLD_OF_A_HIT = ("who_id", "action", "stun", "body", "location")
_TOLD_OF_A_MISS = ("who_id", "action", "outcome")


@extensions.part
class CombatTriggers(FightListener):
    def __init__(self, game: "Mush", _: Contents) -> None:
        self.game = game
        self.game.listeners.add(self)
        self._phased = self._with_phase_code()

    def _has(self, obj: Obj, name: str) -> bool:
        if not attributes.inherits(self.game.world, obj):
            return obj.may_have(name)
        return attributes.find(self.game.world, obj, name) is not None

    def _with_phase_code(self) -> list[Obj]:
        fighting = (obj for b in self.game.fighters.room_fights.values() for obj in b.objects())
        return [obj for obj in fighting if self._has(obj, _PHASE)]

    def cue(self, obj: Obj, name: str, enactor: Obj, *args: str) -> None:
        """Queue the attribute, if the object has it, once the step in hand is over."""

        def queue() -> None:
            with suppress(Break):  # Its owner's queue is full, and they have been told.
                self.game.runner.trigger(obj, name, enactor, args)

        if self._has(obj, name):
            self.game.runner.defer(obj, queue)

    def joined(self, obj: Obj, room_fight: RoomFight) -> None:
        if self._has(obj, _PHASE) and obj not in self._phased:
            self._phased.append(obj)
        if room_fight.fight.begun and room_fight.holds(
            obj
        ):  # Until the first blow there may yet be no fight.
            self.cue(obj, "AJOIN", obj)

    def ticked(self) -> None:
        if self.game.fighters.now % SEGMENTS_PER_TURN == 1:  # For code that was set in mid-fight.
            self._phased = self._with_phase_code()
        for obj in self._phased:
            room_fight = self.game.fighters.room_fight_of(obj)
            running = room_fight and room_fight.runs(self.game.steady.now(), self.game.fighters.now)
            if (
                room_fight
                and running
                and self.game.fighters.fight_of(obj)
                and hero_view(self.game, obj).on_phase
            ):
                segment = str(segment_of(room_fight.fight.now))
                self.cue(obj, _PHASE, obj, segment, f"{self.game.fighters.status(obj).ready:d}")

    def awaited(self, obj: Obj, room_fight: RoomFight) -> None:
        self.cue(obj, _PHASE, obj, str(segment_of(room_fight.fight.now)), "1")

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        last_blow: Attacked | None = None
        for event in () if isinstance(room_fight, MissionFight) else events:
            if type(event) is Attacked:
                last_blow = event
                self._attacked(event)
            elif type(event) in _FALLS and event.who is not None:
                self._fell(event.who, _FALLS[type(event)], last_blow)
            elif (event.type, getattr(event, "outcome", None)) in _AFTERMATH:
                self._aftermath(event)
            elif type(event) is Refused and event.who is not None:
                self._refused(self.game.fighters.obj(event.who), event)
            elif type(event) is Began and room_fight is not None and event.who is not None:
                self._began(self.game.fighters.obj(event.who), room_fight)
            elif type(event) is DrawnIn and event.who is not None:
                self.cue(joiner := self.game.fighters.obj(event.who), "AJOIN", joiner)
            elif type(event) is Ended and room_fight is not None:
                gone = [self.game.fighters.obj(e.who) for e in events if type(e) is Departed]
                for obj in (
                    *self._witnesses(room_fight),
                    *(o for o in gone if o.kind is Kind.PLAYER),
                ):
                    self.cue(obj, "AFIGHTEND", obj, event.outcome, event.winner or "")

    def _aftermath(self, event: Any) -> None:
        """It runs on the one to whom it was done, who may not have seen by whom."""
        fighters = self.game.fighters
        subject, doer = fighters.obj(event.involves() or event.who), fighters.obj(event.who)
        unseen = fogged(self.game, subject, doer)
        args = f"#{NOTHING}" if unseen else doer.ref, event.outcome, getattr(event, "label", "")
        self.cue(subject, _AFTERMATH[event.type, event.outcome], subject if unseen else doer, *args)

    def _attacked(self, blow: Attacked) -> None:
        target = self.game.fighters.obj(blow.target)
        name, told = ("AHIT", _TOLD_OF_A_HIT) if blow.hit else ("AMISS", _TOLD_OF_A_MISS)
        if self._has(target, name) and (
            known := visible_fields(blow, Clearance.TARGET, str, target.ref)
        ):
            attacker = self._attacker(blow)
            known["who_id"] = attacker.ref if attacker else f"#{NOTHING}"
            args = ["" if known[key] is None else str(known[key]) for key in told]
            self.cue(target, name, attacker or target, *args)

    def _attacker(self, blow: Attacked) -> Obj | None:
        """If the target could see who it was."""
        known = visible_fields(blow, Clearance.TARGET, str, blow.target)
        return self.game.fighters.obj(blow.who) if known and known["who_id"] else None

    def _fell(self, who: str, name: str, blow: Attacked | None) -> None:
        obj = self.game.fighters.obj(who)
        if blow is not None and blow.hit and blow.target == who and (by := self._attacker(blow)):
            self.cue(obj, name, by, by.ref)
        else:
            self.cue(obj, name, obj, f"#{NOTHING}")

    def _began(self, attacker: Obj, room_fight: RoomFight) -> None:
        for obj in self._witnesses(room_fight):
            if fogged(self.game, obj, attacker):
                self.cue(obj, "AFIGHTSTART", obj, f"#{NOTHING}")
            else:
                self.cue(obj, "AFIGHTSTART", attacker, attacker.ref)
        for obj in filter(room_fight.holds, room_fight.objects()):
            self.cue(obj, "AJOIN", obj)

    def _witnesses(self, room_fight: RoomFight) -> list[Obj]:
        """The room, the things in it, and the players who are fighting."""
        world = self.game.world
        things = [obj for obj in world.contents(room_fight.room) if obj.kind is Kind.THING]
        players = [obj for obj in room_fight.objects() if obj.kind is Kind.PLAYER]
        room = world.get(room_fight.room)
        return [*([room] if room else []), *things, *players]

    def _refused(self, obj: Obj, refusal: Refused) -> None:
        """A player has been told already. A thing has no connection, but it may be listening."""
        game = self.game
        if obj.kind is Kind.PLAYER or not obj.hears:
            return
        known = visible_fields(refusal, Clearance.ACTOR, game.presenter.name_of, obj.ref) or {}
        line = game.presenter.narrator.line(
            known, Clearance.ACTOR, Detail.ROLLS, game.segment_seconds
        )

        def tell() -> None:
            with suppress(Break):
                hearing.notify(game, obj, line or "", obj)

        if line:
            game.runner.defer(obj, tell)
