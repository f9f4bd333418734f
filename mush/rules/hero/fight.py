"""A Hero fight on the segment clock."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from mush import plugins
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.dice import Dice
from mush.engine.events import Began, Departed, Ended, Engaging, Event, Refused
from mush.engine.fight import Fight, FightKind, RemoteTarget
from mush.engine.inputs import (
    FighterId,
    Input,
    Json,
    Order,
    Tick,
)
from mush.engine.shown import Choice, FighterStatus, Looks, Preview
from mush.rules.hero import (
    blows,
    bystanders,
    endings,
    fading,
    health,
    host_inputs,
    offers,
    orders,
    phases,
    snapshots,
    walls,
    wearing,
)
from mush.rules.hero.effects.barrier import Walling, walls_of
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.initiative import initiative
from mush.rules.hero.posed import rounds, showing
from mush.rules.hero.posed.state import Posed
from mush.rules.hero.preview import menu, preview
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.view import View

if TYPE_CHECKING:
    from mush.ground.field import Field
    from mush.rules.hero.map.arena import Arena


class HeroFight(Fight):
    def __init__(self, book: Rulebook, dice: Dice, now: int, fight_kind: FightKind) -> None:
        super().__init__(dice, now, fight_kind)
        self.book = book
        self.fighters: dict[FighterId, Fighter] = {}
        self.contested = False  # Two sides have stood in it.
        self.stirred_at = now  # When someone last typed an order or was hurt.
        self.closed_at = 0  # The last segment to have ended.
        self.posed = Posed()
        self.arena: Arena | None = None
        self.sides_in: set[str] | None = None  # On a shared map. Otherwise every side is.
        # The rest follows from the fighters, and is not stored.
        self.newly_down: list[Fighter] = []
        self.walled = False  # Whether a barrier may be standing.
        self.winding: set[FighterId] = set()
        self.sides_up: Counter[str] = Counter()
        self._agenda: dict[int, set[FighterId]] = {}
        self._roster: list[Fighter] | None = None

    @property
    def ground(self) -> "Field | None":
        return None if self.arena is None else self.arena.ground

    def discard(self) -> None:
        if self.arena is not None:
            vars(self.arena.ground).clear()
            vars(self.arena).clear()
            self.arena = None

    @property
    def emitted(self) -> Sequence[Event]:
        """What the input in hand has led to so far."""
        return self._events

    def emit(self, event: Event) -> None:
        if plugins.LOADED:
            plugins.require_storable(event)
        if self.arena is not None:
            self.arena.redact(event)
        self.stamp(event)
        self._events.append(event)

    def lay_map(self, table: Json) -> None:
        from mush.rules.hero.map.arena import Arena  # An open room never loads the ground.

        self.arena = arena = Arena.laid(self, table)
        waiting, self.fighters = self.roster, {}
        for fighter in waiting:
            arena.arrive(fighter)
            self.fighters[fighter.id], self._roster = fighter, None
            if fighter.up:
                arena.rise(fighter)
        self._roster = None

    @property
    def raging(self) -> bool:
        if self.arena is not None:
            return not (self.over or (self.timed and self.arena.quiet))
        quiet = self.timed and self.now - self.stirred_at >= self.book.options.relax_segments
        return not (quiet or self.over or self.fight_kind is FightKind.OUT_OF_COMBAT)

    @property
    def roster(self) -> Sequence[Fighter]:
        if self._roster is None:
            self._roster = list(self.fighters.values())
        return self._roster

    def _handle(self, given: Input) -> None:
        if not self.timed:
            rounds.handle(self, given)
        elif type(given) is Tick:
            self._tick()
        elif type(given) is Order:
            if given.who in self.fighters:
                orders.submit(self, self.fighters[given.who], given)
            else:
                self.emit(Refused(given.who, "not_fighting", given.verb))
        else:
            host_inputs.handle(self, given)
        if not self.timed:
            rounds.go_on(self)
        if self.walled:
            walls.settle(self)
        if len(self.sides_up) < 2:
            self.check_end()
        if self.newly_down:
            for fighter in dict.fromkeys(self.newly_down):
                health.tell_of_waking(self, fighter)
            self.newly_down.clear()

    def next_segment(self) -> bool:
        """End this segment and begin the next. False if the fight is over."""
        self.end_segment()
        if self.over:
            return False
        if len(self.sides_up) < 2:
            self.check_end()
        # Even if that ended the fight: a count left behind would cost its survivors a recovery.
        self.now += 1
        if self.arena is not None and not self.over:
            self.arena.begin_segment()
            self.check_end()
        return not self.over

    def take_agenda(self) -> Collection[FighterId] | None:
        return self._agenda.pop(self.now, None)

    def nothing_due(self) -> bool:
        return self.now + 1 not in self._agenda

    def skip_tick(self) -> bool:
        now = self.now
        if now + 1 in self._agenda or not now % SEGMENTS_PER_TURN or len(self.sides_up) < 2:
            return False
        if (
            self.walled
            or self.arena
            or self.winding
            or self.over
            or self.posed.overdue
            or self.posed.marks
        ):
            return False
        if now + 1 - self.stirred_at >= self.book.options.relax_segments:
            return False
        self.closed_at, self.now = now, now + 1
        return True

    def _tick(self) -> None:
        if self.posed.overdue or self.posed.marks:
            rounds.catch_up(self)
        if not self.next_segment():
            return
        if names := self.take_agenda():
            phases.attend(self, self.in_order(names))
        if self.fight_kind is FightKind.LIVE and not self.raging and not self.over:
            self.peter_out()

    def peter_out(self) -> None:
        """Standing attacks end with the fight, or they would start another at once."""
        for fighter in self.roster:
            if fighter.standing is not None and fighter.standing.target is not None:
                orders.forget_target(self, fighter, fighter.standing.target)
        self._finish("quiet")

    def in_order(self, names: Collection[FighterId]) -> list[Fighter]:
        """By DEX, highest first, and ties by a roll."""
        due = [self.fighters[name] for name in names if name in self.fighters]
        if len(due) < 2:
            return due
        ranks = {
            f: initiative(f) if f.conditions or f.derived.loadout.quick else f.derived.dex
            for f in due
        }
        if len({*ranks.values()}) < len(due):
            due.sort(key=lambda fighter: self.dice.tiebreak(fighter.id, self.now))
        due.sort(key=ranks.__getitem__, reverse=True)
        return due

    def end_segment(self) -> None:
        if self.closed_at >= self.now:
            return
        self.closed_at = self.now
        if self.arena is not None:
            self.arena.end_segment()
        if self.winding:
            blows.land_delayed(self)
        if self.now % SEGMENTS_PER_TURN:
            return
        for fighter in self.roster:
            if not fighter.dead and self.now >= fighter.recovery_at:
                health.end_turn(self, fighter)
                fading.fade(self, fighter)
            if self.fight_kind is FightKind.OUT_OF_COMBAT and fighter.at_rest(self.now):
                self.release(fighter)

    def relaxes_at(self, fighter: Fighter) -> int | None:
        if fighter.target is None and fighter.maneuver is None:
            return None
        return fighter.acted_at + self.book.options.relax_segments

    def schedule(self, fighter: Fighter) -> None:
        """Note when this fighter next needs attention. A needless note does no harm."""
        moment = self.relaxes_at(fighter)
        acts = fighter.stunned or fighter.next_order is not None
        if acts and (moment is None or fighter.phase_at < moment):
            moment = fighter.phase_at
        if fighter.conditions and (expiry := fighter.next_expiry) is not None:
            moment = expiry if moment is None else min(moment, expiry)
        if moment is not None:
            self._agenda.setdefault(max(moment, self.now + 1), set()).add(fighter.id)

    def acts_at(self, fighter: Fighter) -> int:
        """The moment of the fighter's next usable Phase."""
        if fighter.stunned:
            return fighter.phase_after(fighter.phase_at)
        return max(fighter.phase_at, self.now)

    def admit(self, fighter: Fighter) -> None:
        self.fighters[fighter.id] = fighter
        self._roster = None
        if fighter.up:
            self.count_in(fighter, joining=True)
        if fighter.conditions and walls_of(fighter):
            self.walled = True
        if fighter.winding is not None:
            self.winding.add(fighter.id)
        self.schedule(fighter)

    def release(self, fighter: Fighter, way: str | None = None) -> None:
        unaware = () if self.arena is None else self.arena.unaware_of(fighter)
        health.untangle(self, fighter)
        for held in fighter.conditions.values():
            held.on_release(self, fighter)
        if self.walled and (wall := fighter.condition(Walling)):
            walls.take_down(self, fighter, wall)
        self.posed.forget(fighter.id)
        fighter.winding = fighter.spares = fighter.modifiers = None
        if fighter.up:
            self.count_out(fighter, fell=self.fight_kind is not FightKind.OUT_OF_COMBAT)
        del self.fighters[fighter.id]
        self._roster = None
        if self.arena is not None:
            self.arena.ground.fog.forget(fighter.id, unaware)
            fighter.leave_map(keep_place=self.over)
        if fighter.queued is not None and fighter.queued.automatic:
            fighter.queued = None
        self.emit(Departed(fighter.id, fighter.to_json(), way))
        self.check_end("left")

    def count_in(self, fighter: Fighter, joining: bool = False) -> None:
        if not self.stands_by(fighter.id):
            self.sides_up[fighter.team] += 1
        self.contested = self.contested or len(self.sides_up) > 1
        if self.arena is not None:
            self.arena.rise(fighter, joining)

    def count_out(self, fighter: Fighter, fell: bool = True) -> None:
        self.sides_up[fighter.team] -= 1
        if self.sides_up[fighter.team] <= 0:  # A bystander was never counted.
            del self.sides_up[fighter.team]
        if fell:
            for other in self.roster:
                if other.standing is not None and self.sees(other.id, fighter.id):
                    orders.forget_target(self, other, fighter.id)
        if self.arena is not None:
            self.arena.fall(fighter)

    def begin(self, attacker: Fighter, victim: Fighter | None) -> None:
        if victim is not None and not self.begun and self.fight_kind is FightKind.LIVE:
            endings.release_from_word(self, victim)  # Nobody must stand still for a new fight.
        bystanders.draw_in(self, attacker, victim)
        if not self.begun:
            self.begun, self.stirred_at = True, self.now
            if self.arena is not None:
                self.arena.struck_at = self.now
            self.emit(Began(attacker.id))

    def check_end(self, outcome: str = "won") -> bool:
        if self.fight_kind is FightKind.STAGED:
            decided = self.contested
        else:
            decided = self.fight_kind is FightKind.LIVE and self.begun
        if decided and not self.over and len(self.sides_up) < 2:
            self.winner = next(iter(self.sides_up), None) if self.contested else None
            self._finish(outcome if self.winner else "drawn")
        return self.over

    def _finish(self, outcome: str) -> None:
        self.over = True
        self.emit(Ended(None, outcome, self.winner))
        self.newly_down += [fighter for fighter in self.roster if fighter.out]

    def members(self) -> Collection[FighterId]:
        return self.fighters.keys()

    def waiting_for(self) -> Sequence[FighterId]:
        if not self.timed:
            return rounds.waiting_for(self)
        soon = self.now + 1
        return [f.id for f in self.roster if f.queued is None and f.holds_phase(soon)]

    def round_number(self) -> int:
        current = self.posed.round
        return (current.number if current else 0) or self.posed.rounds + 1

    def engagements(self) -> Sequence[Engaging]:
        found = []
        for name in sorted(self._agenda.get(self.now + 1, ()) if self.timed else ()):
            fighter = self.fighters.get(name)
            if fighter and fighter.holds_phase(self.now + 1) and (order := fighter.next_order):
                request = orders.engagement(self, fighter, order)
                if request and request.hostile and orders.can_afford(self, fighter, order):
                    found.append(request)
        return found

    def sees(self, viewer: FighterId | None, other: FighterId) -> bool:
        return self.arena is None or self.arena.sees(viewer, other)

    def picture(self, who: FighterId | None, whole: bool = False) -> Json | None:
        if self.arena is None:
            return None
        drawn = self.arena.picture(who, whole)
        return drawn if self.timed else showing.picture(self, who, drawn)

    def survey(self, who: FighterId | None, tile: str, whole: bool = False) -> Json | None:
        return None if self.arena is None else self.arena.survey(who, tile, whole)

    def remains(self) -> Json | None:
        return None if self.arena is None else self.arena.remains()

    def has_explored(self, side: str) -> bool:
        return self.ground is not None and side in self.ground.fog.memories()

    def stands_by(self, who: FighterId) -> bool:
        if self.sides_in is None or who not in self.fighters:
            return False
        return self.fighters[who].team not in self.sides_in

    def has_room(self) -> bool:
        return self.ground is None or self.ground.free_start("") is not None

    def menu(self, who: FighterId) -> Sequence[Choice]:
        return list((menu if self.timed else showing.menu)(self, self.fighters[who]))

    def offers(self, who: FighterId, remote: RemoteTarget | None = None) -> Sequence[Choice]:
        return offers.offers(self, self.fighters[who], remote)

    def circumstances(self, who: FighterId, remote: RemoteTarget | None = None) -> object:
        return offers.circumstances(self, self.fighters[who], remote)

    def looks(self, who: FighterId) -> Looks:
        return self.view(who).looks()

    def readiness(self, who: FighterId, now: int) -> Json:
        return self.view(who).readiness(now)

    def target_of(self, who: FighterId) -> FighterId | None:
        return self.fighters[who].target

    def preview(self, order: Order) -> Preview:
        return preview(self, order) if self.timed else showing.preview(self, order)

    def legal_orders(self, who: FighterId) -> Sequence[Order]:
        if not self.timed:
            return showing.legal_orders(self, self.fighters[who])
        return [
            order
            for order in self.view(who).conceivable_orders()
            if orders.can_afford(self, self.fighters[who], order)
        ]

    def order_of(self, who: FighterId) -> Order | None:
        return self.fighters[who].queued

    def view(self, who: FighterId) -> View:
        return View(self, self.fighters[who])

    def vitals(self, who: FighterId) -> Mapping[str, int]:
        return self.fighters[who].vitals()

    def status(self, who: FighterId) -> FighterStatus:
        status = View(self, self.fighters[who]).status()
        return status if self.timed else showing.status(self, self.fighters[who], status)

    def healing_days(self, who: FighterId) -> float | None:
        return self.view(who).healing_days()

    def spared_by(self, who: FighterId) -> Collection[FighterId]:
        return self.fighters[who].spares or ()

    def weapons_of(self, who: FighterId) -> Sequence[str]:
        return [*self.view(who).weapons(), *wearing.carried(self.fighters[who].derived)]

    def export(self, who: FighterId) -> Json:
        return self.fighters[who].to_json()

    def snapshot(self) -> Json:
        return snapshots.take(self)

    @classmethod
    def from_snapshot(cls, book: Rulebook, stored: Json) -> "HeroFight":
        dice = Dice(stored["seed"], stored["rolls"])
        fight = cls(book, dice, stored["now"], FightKind(stored["footing"]))
        snapshots.fill(fight, stored)
        return fight
