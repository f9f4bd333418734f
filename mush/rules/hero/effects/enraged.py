"""Enraged and Berserk, and the state of being so."""

import re
from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.events import Event
from mush.engine.inputs import LEAVE, FighterId, Json, Order
from mush.rules.hero.attack_stats import is_attack, is_defence, move_for, strength_end
from mush.rules.hero.bought import Bought
from mush.rules.hero.bystanders import leaves_alone
from mush.rules.hero.catalog import ManeuverEffect
from mush.rules.hero.effects import TimedCondition, condition, effect
from mush.rules.hero.effects.mind_control import Controlled
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.powers import Power
from mush.rules.hero.rulebook import PARAMEDICS, RECOVER, SHOOT
from mush.rules.hero.tables import Tables
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_ADDERS = ("CHANCETOGO", "CHANCETORECOVER", "BERSERK")
# Text names a trigger only if it has no other words, so "when a friend is hurt" names none.
_TRIGGERS = {
    "stunned": "stunned",
    "body": "body wounded injured bleeding bloodied cut",
    "hurt": "hurt damage damaged stun pain harmed",
    "hit": "hit struck attacked",
    "combat": "combat battle fight fighting",
}
_FILLER = (
    "a after an any be becomes being berserk during enraged gets he if in is of on or she"
    " suffers take takes taking the they upon when whenever while"
)


def triggers_in(text: str) -> frozenset[str]:
    """Those that the text names. It is empty if only a GM can tell."""
    words = set(re.findall(r"\w+", text.casefold())) - set(_FILLER.split())
    if "body" in words:
        words.discard("damage")
    found = {name: words.intersection(known.split()) for name, known in _TRIGGERS.items()}
    if words.difference(*found.values()):
        return frozenset()
    named = frozenset(name for name in found if found[name])
    return named - {"combat"} or named  # "When hurt in combat" takes a hurt.


@attrs.define
class Temper(Event):
    type = "temper"

    outcome: str
    roll: int = 0
    needs: int = 0


def _roll(fight: "HeroFight", fighter: Fighter) -> int:
    return sum(fight.dice.roll(fighter.id, "resist", 3, 6, None))


@condition("enraged")
@attrs.frozen
class Raging(TimedCondition):
    """Able only to attack. `until` is their next Phase, when they do so unless they have orders."""

    messages: ClassVar[Json] = {
        "temper": {
            "enraged": {"actor": "You fly into a rage!", "other": "{who} flies into a rage!"},
            "berserk": {"actor": "You go berserk!", "other": "{who} goes berserk!"},
            "kept": {"actor": "You keep your temper.", "other": "{who} seethes."},
            "raging": {"actor": "Your rage goes on.", "other": "{who} rages on."},
            "calm": {"actor": "Your rage passes.", "other": "{who} calms down."},
        },
        "refused": {
            "enraged": {"actor": "In your rage you can only attack your foe, and with full force."}
        },
    }

    foe: FighterId | None = None
    recover: int = 11
    berserk: bool = False
    vented: bool = False  # They have had a Phase of it, and so may recover as a Turn ends.

    def forbids(self, fighter: Fighter, order: Order) -> str | None:
        book = fighter.derived.book
        if _is_compelled(fighter):
            return None
        if is_attack(book, order.verb):
            move = move_for(fighter.derived, order.verb, order.options, fighter.wielded)
            pulled = not isinstance(move, str) and move.pulled
            allowed = not pulled and self.foe in (None, order.target)
        elif order.verb == RECOVER:
            allowed = fighter.restrained or _fiercest(fighter) is None
        else:
            helps = order.verb in book.powers or is_defence(book, order.verb)
            allowed = not helps and order.verb not in (LEAVE, PARAMEDICS)
        return None if allowed else "enraged"

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        if self.vented:
            self._recovers(fight, fighter)

    def on_end(self, fight: "HeroFight", fighter: Fighter) -> None:
        victims = self._victims(fight, fighter)
        if not (victims and fighter.up and fight.raging):
            self.end(fight, fighter, Temper(fighter.id, "calm"))
            return
        foe = next((other for other in victims if other.id == self.foe), None)
        if foe is None and self.foe is not None and self._recovers(fight, fighter):
            return
        foe = foe or victims[0]
        until = fighter.phase_after(fight.now)
        fighter.put(attrs.evolve(self, foe=foe.id, until=until, vented=True))
        if _is_compelled(fighter):
            return
        fighter.target, order = foe.id, fighter.next_order
        if order is None or (order.target or foe.id) != foe.id:
            verb = _fiercest(fighter)
            target = foe.id if verb else None
            if fighter.restrained and (escape := _escape_of(fighter)):
                verb, target = escape, None
            fighter.queued = Order(fighter.id, verb or RECOVER, target, automatic=True)

    def _victims(self, fight: "HeroFight", fighter: Fighter) -> list[Fighter]:
        """Those whom they see and the room lets them attack, the nearest first."""
        found = [
            other
            for other in fight.roster
            if other.up and other is not fighter and other.id not in (fighter.spares or ())
            if self.berserk or other.team != fighter.team or other.id == self.foe
            if fight.sees(fighter.id, other.id)
            if self.berserk or not leaves_alone(fight, fighter, other)
        ]
        if (arena := fight.arena) is not None:
            here = arena.cell_of(fighter)
            found.sort(key=lambda other: arena.ground.distance(here, arena.cell_of(other)))
        return found

    def _recovers(self, fight: "HeroFight", fighter: Fighter) -> bool:
        roll = _roll(fight, fighter)
        if roll <= self.recover:
            self.end(fight, fighter, Temper(fighter.id, "calm", roll, self.recover))
        else:
            fight.emit(Temper(fighter.id, "raging", roll, self.recover))
        return roll <= self.recover

    def end(self, fight: "HeroFight", fighter: Fighter, event: Event) -> None:
        fighter.lift(self.name)
        if fighter.queued is not None and fighter.queued.automatic:
            fighter.queued = None
        fight.emit(event)

    def detail(self, name_of: object, time_to: object) -> str:
        return "and berserk" if self.berserk else ""


def _is_compelled(fighter: Fighter) -> bool:
    """A command under Mind Control outranks a rage."""
    return bool((grip := fighter.condition(Controlled)) and grip.verb)


def _escape_of(fighter: Fighter) -> str | None:
    derived = fighter.derived
    known = (key for key in derived.grants if key in derived.book.maneuvers)
    ways = (key for key in known if derived.book.maneuvers[key].effect is ManeuverEffect.ESCAPE)
    return next(ways, None) if strength_end(derived) <= fighter.end else None


def _fiercest(fighter: Fighter) -> str | None:
    """The attack with the most damage that they can pay for."""
    derived, found = fighter.derived, {}
    for verb in (*derived.grants, SHOOT):
        if not is_attack(derived.book, verb):
            continue
        move = move_for(derived, verb, (), fighter.wielded)
        if isinstance(move, str) or move.hinders or move.charging or move.end > fighter.end:
            continue
        if fighter.can_use(move):
            found[verb] = move.dice.count * (3 if move.dice.kind == "killing" else 1), move.ocv
    return max(found, key=found.__getitem__, default=None)


@effect("enraged")
@attrs.frozen(slots=False, kw_only=True)
class Enraged(Power):
    """On its trigger and a roll, its owner can only attack, until they roll to recover."""

    designer_ids = ("ENRAGED",)
    designer_adders: ClassVar[tuple[str, ...]] = (
        "CHANCETOGO",
        "CHANCETORECOVER",
        "BERSERK",
        "CIRCUMSTANCES",
    )
    example: ClassVar[Json] = {"when": "takes BODY"}

    when: str
    go: int = attrs.field(default=8, validator=between(3, 18))
    recover: int = attrs.field(default=14, validator=between(3, 18))
    berserk: bool = False

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        purchase = bought.purchase

        def chance(xmlid: str, usual: int) -> int:
            adder = purchase.adder(xmlid)
            written = adder and re.search(r"\d+", adder.option or adder.option_alias)
            return int(written[0]) if written else usual

        when = purchase.input or purchase.name
        return (cls if triggers_in(when) else _OnARuling)(  # type: ignore[return-value]
            label=bought.label,
            when=when,
            go=chance("CHANCETOGO", 8),
            recover=chance("CHANCETORECOVER", 14),
            berserk=purchase.adder("BERSERK") is not None,
        )

    def when_struck(self, hit: Hit) -> None:
        event = hit.event
        met = {"combat": True, "hit": True, "hurt": event.stun or event.body, "body": event.body}
        met["stunned"] = hit.victim.stunned and event.stun
        if any(met[trigger] for trigger in triggers_in(self.when)):
            self._provoke(hit.fight, hit.victim, hit.attacker.id)

    def each_turn(self, fight: "HeroFight", user: Fighter, key: str) -> None:
        if fight.begun and fight.raging and user.target and "combat" in triggers_in(self.when):
            self._provoke(fight, user, user.target)

    def set_off(self, fight: "HeroFight", owner: Fighter) -> None:
        self._provoke(fight, owner, owner.target)

    def _provoke(self, fight: "HeroFight", fighter: Fighter, foe: FighterId | None) -> None:
        if not fighter.up or fighter.condition(Raging):
            return
        if (roll := _roll(fight, fighter)) > self.go:
            fight.emit(Temper(fighter.id, "kept", roll, self.go))
            return
        fighter.queued = fighter.standing = None
        until = max(fighter.phase_at, fight.now + 1)
        fighter.put(Raging(until=until, foe=foe, recover=self.recover, berserk=self.berserk))
        fight.schedule(fighter)
        fight.emit(Temper(fighter.id, "berserk" if self.berserk else "enraged", roll, self.go))

    def describe(self, tables: Tables) -> str:
        state = "berserk" if self.berserk else "enraged"
        ruled = "" if triggers_in(self.when) else "; a GM rules on the trigger"
        return f"{state} {self.when}: go {self.go}-, recover {self.recover}-{ruled}"


class _OnARuling(Enraged):
    """One whose trigger only a GM can tell."""

    designer_adders = _ADDERS
