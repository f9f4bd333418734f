"""The attributes that a fight sets off. They are queued once its step is over."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from commands.core import extensions, hearing
from commands.core.call import Break
from commands.core.finding import fogged
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Began, Clearance, Departed, Died, Ended, Event, Refused, facts
from mush.rules.hero.events import Attacked, KnockedOut
from mush.world import attributes
from mush.world.combat.bout import Bout
from mush.world.combat.watcher import Watcher
from mush.world.narration import Detail
from mush.world.objects import NOTHING, Kind, Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush

_PHASE = "APHASE"
_FALLS: dict[type[Event], str] = {KnockedOut: "AKNOCKOUT", Died: "AKILLED"}
_TOLD_OF_A_HIT = ("who_id", "action", "stun", "body", "location")
_TOLD_OF_A_MISS = ("who_id", "action", "outcome")


@extensions.part
class Cues(Watcher):
    def __init__(self, game: "Mush", _: Contents) -> None:
        self.game = game
        self._referee = game.referee
        self._referee.watchers.append(self)
        self._phased = self._with_phase_code()

    def _has(self, obj: Obj, name: str) -> bool:
        if obj.parent == NOTHING:
            return obj.may_have(name)
        return attributes.find(self.game.world, obj, name) is not None

    def _with_phase_code(self) -> list[Obj]:
        fighting = (obj for b in self._referee.bouts.values() for obj in self._referee.members(b))
        return [obj for obj in fighting if self._has(obj, _PHASE)]

    def _cue(self, obj: Obj, name: str, enactor: Obj, *args: str) -> None:
        def queue() -> None:
            with suppress(Break):  # Its owner's queue is full, and they have been told.
                self.game.runner.trigger(obj, name, enactor, args)

        if self._has(obj, name):
            self.game.runner.defer(obj, queue)

    def joined(self, obj: Obj, bout: Bout) -> None:
        if self._has(obj, _PHASE) and obj not in self._phased:
            self._phased.append(obj)
        if bout.fight.begun:  # Until the first blow there may yet be no fight.
            self._cue(obj, "AJOIN", obj)

    def ticked(self) -> None:
        referee = self._referee
        if referee.now % SEGMENTS_PER_TURN == 1:  # For code that was set in mid-fight.
            self._phased = self._with_phase_code()
        for obj in self._phased:
            bout = referee.bout_of(obj)
            running = bout is not None and bout.runs(self.game.steady.now(), referee.now)
            if running and referee.fight_of(obj) and referee.view(obj).on_phase:
                status = referee.status(obj)
                self._cue(obj, _PHASE, obj, str(status["segment"]), f"{status['phase_held']:d}")

    def awaited(self, obj: Obj, bout: Bout) -> None:
        self._cue(obj, _PHASE, obj, str(self._referee.status(obj)["segment"]), "1")

    def reported(self, events: Sequence[Event], bout: Bout | None) -> None:
        last_blow: Attacked | None = None
        for event in events:
            if type(event) is Attacked:
                last_blow = event
                self._attacked(event)
            elif type(event) in _FALLS and event.who is not None:
                self._fell(event.who, _FALLS[type(event)], last_blow)
            elif type(event) is Refused and event.who is not None:
                self._refused(self._referee.obj(event.who), event)
            elif type(event) is Began and bout is not None and event.who is not None:
                self._began(self._referee.obj(event.who), bout)
            elif type(event) is Ended and bout is not None:
                gone = [self._referee.obj(e.who) for e in events if type(e) is Departed]
                for obj in (*self._witnesses(bout), *(o for o in gone if o.kind is Kind.PLAYER)):
                    self._cue(obj, "AFIGHTEND", obj, event.outcome, event.winner or "")

    def _attacked(self, blow: Attacked) -> None:
        target = self._referee.obj(blow.target)
        name, told = ("AHIT", _TOLD_OF_A_HIT) if blow.hit else ("AMISS", _TOLD_OF_A_MISS)
        if self._has(target, name) and (known := facts(blow, Clearance.TARGET, str, target.ref)):
            attacker = self._attacker(blow)
            known["who_id"] = attacker.ref if attacker else f"#{NOTHING}"
            args = ["" if known[key] is None else str(known[key]) for key in told]
            self._cue(target, name, attacker or target, *args)

    def _attacker(self, blow: Attacked) -> Obj | None:
        """If the target could see who it was."""
        known = facts(blow, Clearance.TARGET, str, blow.target)
        return self._referee.obj(blow.who) if known and known["who_id"] else None

    def _fell(self, who: str, name: str, blow: Attacked | None) -> None:
        obj = self._referee.obj(who)
        if blow is not None and blow.hit and blow.target == who and (by := self._attacker(blow)):
            self._cue(obj, name, by, by.ref)
        else:
            self._cue(obj, name, obj, f"#{NOTHING}")

    def _began(self, attacker: Obj, bout: Bout) -> None:
        for obj in self._witnesses(bout):
            if fogged(self.game, obj, attacker):
                self._cue(obj, "AFIGHTSTART", obj, f"#{NOTHING}")
            else:
                self._cue(obj, "AFIGHTSTART", attacker, attacker.ref)
        for obj in self._referee.members(bout):
            self._cue(obj, "AJOIN", obj)

    def _witnesses(self, bout: Bout) -> list[Obj]:
        """The room, the things in it, and the players who are fighting."""
        world = self.game.world
        things = [obj for obj in world.contents(bout.room) if obj.kind is Kind.THING]
        players = [obj for obj in self._referee.members(bout) if obj.kind is Kind.PLAYER]
        room = world.get(bout.room)
        return [*([room] if room else []), *things, *players]

    def _refused(self, obj: Obj, refusal: Refused) -> None:
        """A player has been told already. A thing has no connection, but it may be listening."""
        game = self.game
        if obj.kind is Kind.PLAYER or not obj.hears:
            return
        known = facts(refusal, Clearance.ACTOR, game.herald.name_of, obj.ref) or {}
        line = game.herald.narrator.line(known, Clearance.ACTOR, Detail.ROLLS, game.segment_seconds)

        def tell() -> None:
            with suppress(Break):
                hearing.notify(game, obj, line or "", obj)

        if line:
            game.runner.defer(obj, tell)
