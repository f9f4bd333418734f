"""Using a power or a weapon: whether it works, and what its hooks are told."""

from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.rules.hero import endurance, events
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.conditions import Condition, TimedCondition
from mush.rules.hero.damage import read_dice
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Gathered, Hooks
from mush.rules.hero.powers import Modifier, Support
from mush.rules.hero.supporting import others_covered

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


@attrs.frozen
class Hit:
    """An attack that has hit one victim."""

    fight: "HeroFight"
    attacker: Fighter
    victim: Fighter
    move: AttackStats
    event: events.Attacked
    order: Order

    @property
    def rolled(self) -> tuple[int, int]:
        """The sum of its dice, and the BODY that they would do as a normal attack."""
        faces = self.event.rolls.get("damage")
        return read_dice(self.move.dice, faces) if faces else (0, 0)

    def inflict(self, condition: Condition) -> None:
        """Put a condition on the victim, in place of any of the same name."""
        self.victim.put(condition)
        if isinstance(condition, TimedCondition):
            self.fight.schedule(self.victim)

    def report(self, took: bool) -> None:
        """Tell whether a hindrance took effect. One who is restrained loses their maneuver."""
        if self.victim.restrained:
            self.victim.maneuver = None
        outcome = str(self.move.hinders) if took else "resisted"
        self.fight.emit(events.Hindered(self.attacker.id, self.victim.id, outcome, self.rolled[1]))


@attrs.frozen
class Use:
    """An attempt to use a power or a weapon, or to switch a power on."""

    fight: "HeroFight"
    user: Fighter
    key: str
    label: str
    order: Order

    def roll(self) -> int:
        """3d6, to see whether it works."""
        return sum(self.fight.dice.roll(self.user.id, "activation", 3, 6, self.order.dice))


def works(
    fight: "HeroFight", user: Fighter, key: str | None, hooks: Gathered, label: str, order: Order
) -> bool:
    """Pay for a use of the entry with this key, and make its activation rolls."""
    return attempt(Use(fight, user, key or "", label, order), hooks, set())


def attempt(use: Use, hooks: Gathered, done: set[object]) -> bool:
    """As `works`. Parts that are used as one share `done`, and pay and roll once for a modifier."""
    own = [part for part in hooks.parts if part not in done] if done else hooks.parts
    if any(("failed", part) in done for part in hooks.parts if done):
        return False
    if len(own) < len(hooks.parts):
        hooks = Gathered(*own)
    for part in hooks[Hooks.on_use]:
        part.on_use(use.user, use.key)
    failed = next((part for part in hooks[Hooks.attempt] if not part.attempt(use)), None)
    if failed is not None:
        use.fight.emit(events.Fizzled(use.user.id, use.label, "activation"))
    for part in hooks[Hooks.after_attempt]:
        part.after_attempt(use, failed is None)
    if len(use.user.derived.together(use.key)) > 1:
        done.update(part for part in own if isinstance(part, Modifier))
        done.add(("failed", failed))
    return failed is None and use.user.up


def support(fight: "HeroFight", user: Fighter, order: Order) -> None:
    """Use a power that helps, and then its compound's other parts and what is Linked to it."""
    derived, patient = user.derived, fight.fighters[order.target or ""]
    user.maneuver = None
    done: set[object] = set()
    finished = []
    for key in (order.verb, *followers(user, order.verb)):
        power, leads = derived.powers[key], key == order.verb
        assert isinstance(power, Support), "the obstacle was not checked"
        hooks, end = power.hooks, power.end_for(derived.book.tables, power.points)
        if leads:
            endurance.draw(user, key, end)
        elif (
            any(part.target_obstacle(user, patient) for part in hooks.parts)
            or user.obstacle_to(key, hooks)
            or not endurance.pay(user, key, end)
        ):
            continue
        shared = done if key in derived.together(order.verb) else set()
        if not attempt(Use(fight, user, key, power.label, order), hooks, shared):
            if leads:
                return
            continue
        count = power.dice(fight.book.tables).count
        faces = fight.dice.roll(user.id, "damage", count, 6, order.dice)
        event = events.Supported(
            user.id, patient.id, power.label, "nothing", rolls={"damage": faces}
        )
        others = [
            (f, attrs.evolve(event, target=f.id)) for f in others_covered(fight, power, patient)
        ]
        finished.append(power.apply(fight, patient, event))
        for other, copy in others:
            power.apply(fight, other, copy)
    if all(finished):
        job_done(fight, user, order)


def followers(user: Fighter, key: str) -> list[str]:
    """The attacks or supports that go with this one: its compound's, and those Linked to it."""
    bound, keys = user.derived.loadout.arrangement.bound, list(user.derived.together(key))
    for leader in keys:
        keys += [other for other in bound.get(leader, ()) if other not in keys]
    return [other for other in keys if other != key and other in user.derived.powers]


def job_done(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    """Drop the standing order if this is it, as it has nothing left to do."""
    if order.repeat and fighter.standing == order:
        fighter.standing = None
        fight.emit(events.Cancelled(fighter.id, order.verb, "done"))
