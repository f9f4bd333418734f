"""Find Weakness and Lack Of Weakness."""

from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.engine.inputs import Json
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Damage
from mush.rules.hero.conditions import TimedCondition, condition
from mush.rules.hero.damage import DamageDice, Defence
from mush.rules.hero.effects import Power, Support, effect
from mush.rules.hero.effects.story import Told
from mush.rules.hero.events import Supported
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Gathered, Hooks
from mush.rules.hero.skill_names import attacks_named
from mush.rules.hero.tables import Tables

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_FIRST_ROLL, _LESS_EACH_TIME, _SEGMENTS_KNOWN = 11, 2, 120


@attrs.frozen(slots=False)
class _Halved(Hooks):
    name = "weakness"

    times: int

    def modify_defence(self, defence: Defence) -> Defence:
        total, resistant = defence.total, defence.resistant
        for _ in range(self.times):
            total, resistant = nearest(total, 2), nearest(resistant, 2)
        return attrs.evolve(defence, total=total, resistant=resistant)


@condition("studied")
@attrs.frozen
class Studied(TimedCondition):
    """Someone has looked for a weakness in them."""

    # By the seeker's id and the key of their power. Below zero, they have failed since.
    found: dict[str, int] = attrs.Factory(dict)
    lingers = False

    def meet(self, move: AttackStats, attacker: Fighter) -> AttackStats:
        counts = (
            _successes(self.found.get(f"{attacker.id} {key}", 0))
            for key, power in attacker.derived.powers.items()
            if isinstance(power, FindWeakness) and power.covers(move, attacker)
        )
        if not (times := max(counts, default=0)):
            return move
        return attrs.evolve(move, hooks=Gathered(*move.hooks.parts, _Halved(times)))


def _successes(noted: int) -> int:
    return noted if noted >= 0 else -noted - 1


@effect("lack_of_weakness")
class LackOfWeakness(Power):
    """Takes its points off rolls to find a weakness in its owner."""

    designer_ids = ("LACKOFWEAKNESS",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(label=bought.label, amount=bought.purchase.levels)


@effect("find_weakness")
@attrs.frozen(slots=False, kw_only=True)
class FindWeakness(Support):
    """On a roll of `amount` or less, halves a foe's PD and ED against its owner's attacks."""

    is_ranged = True
    designer_ids = ("FINDWEAKNESS",)
    example: ClassVar[Json] = {"amount": 11}

    every_attack: bool = True  # Or only those that its purchase names.

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        purchase = bought.purchase
        roll, every = _FIRST_ROLL + purchase.levels, purchase.option == "ALL"
        return cls(label=bought.label, amount=roll, every_attack=every)

    def covers(self, move: AttackStats, user: Fighter) -> bool:
        """One that names no attack on the sheet covers those made with bare hands."""
        if self.every_attack or self.bought is None:
            return True
        loadout = user.derived.loadout
        names = attacks_named(loadout.shared, self.bought.purchase, loadout.items)
        tags = {move.verb, move.source, str(move.reach), "martial" * move.martial}
        return not tags.isdisjoint(names) if names else move.source is None

    def dice(self, tables: Tables) -> DamageDice:
        return DamageDice(Damage.NORMAL, 3)

    def apply(self, fight: "HeroFight", patient: Fighter, event: Supported) -> bool:
        user = fight.fighters[event.who or ""]
        key = next(key for key, own in user.derived.powers.items() if own is self)
        found, name = (patient.condition(Studied) or Studied()).found, f"{user.id} {key}"
        noted, total = found.get(name, 0), sum(event.rolls["damage"])
        lack = sum(p.points for p in patient.derived.hooks.parts if isinstance(p, LackOfWeakness))
        needs = self.points - lack - _LESS_EACH_TIME * noted
        if noted < 0:
            result = "there is no more to find"
        elif total == 3 or total <= min(needs, 17):
            noted, result = noted + 1, f"a weakness is found ({total} against {needs})"
        else:
            noted, result = -noted - 1, f"no weakness is found ({total} against {needs})"
        patient.put(Studied(until=fight.now + _SEGMENTS_KNOWN, found={**found, name: noted}))
        fight.schedule(patient)
        fight.emit(Told(user.id, patient.id, self.label, result, event.rolls))
        return noted < 0

    def describe(self, tables: Tables) -> str:
        return f"halves a foe's defence on {self.points}-, and again at -{_LESS_EACH_TIME}"
