"""Summon and Duplication. The host finds the beings, and takes them away."""

from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Event, Refused
from mush.engine.inputs import FighterId, Json, Order
from mush.engine.summoning import Dismissing, Summoning
from mush.rules.hero import free
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Damage
from mush.rules.hero.damage import DamageDice
from mush.rules.hero.effects import effect
from mush.rules.hero.events import Supported
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.powers import Support
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.tables import Tables

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

UNSUMMON = "unsummon"
MOST_BEINGS = 16  # From one power, at once.
CALLED = "called "  # With a power's key, the timer until which a bot does not use it again.
_BOT_WAIT = 10 * SEGMENTS_PER_TURN
_NEARBY = 3  # Tiles.


@attrs.define
class Summoned(Event):
    type = "summoned"

    label: str


@effect("summon")
@attrs.frozen(slots=False, kw_only=True)
class Summon(Support):
    """Calls up to `number` NPCs from the template `being`, each of at most its points."""

    designer_ids = ("SUMMON",)
    designer_adders: ClassVar[tuple[str, ...]] = ("INCREASETOTAL",)
    example: ClassVar[Json] = {"being": "thug"}
    messages: ClassVar[Json] = {
        "summoned": {
            "style": "magenta",
            "actor": "You are called here by {label}.",
            "other": "{who} appears, called by {label}.",
        },
        "refused": {
            "no_template": {"actor": "Nothing answers: no NPC template has that power's name."},
            "too_strong": {"actor": "Nothing answers: that being costs more points than you have."},
            "too_many_beings": {"actor": "No more can come. UNSUMMON those that you have."},
            "no_place_to_summon": {"actor": "Nothing can be summoned here."},
            "summoned_being": {"actor": "A summoned being cannot summon another."},
            "no_beings": {"actor": "You have summoned nobody."},
        },
    }

    being: str = ""  # Unset, its label names the template.
    number: int = attrs.field(default=1, validator=between(1, MOST_BEINGS))

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        purchase = bought.purchase
        more = purchase.adder("INCREASETOTAL")
        number = min(2 ** min(max(more.levels, 0), MOST_BEINGS), MOST_BEINGS) if more else 1
        return cls(label=bought.label, amount=purchase.levels, being=purchase.input, number=number)

    def dice(self, tables: Tables) -> DamageDice:
        return DamageDice(Damage.NORMAL, 0)

    def apply(self, fight: "HeroFight", patient: Fighter, event: Supported) -> bool:
        user = fight.fighters[event.who or ""]
        powers = user.derived.powers
        key = next((key for key, power in powers.items() if power is self), None)
        key = key or next(key for key, power in powers.items() if power.label == self.label)
        user.set_timer(CALLED + key, fight.now + _BOT_WAIT)
        names = [name for name in (self.being, self.label) if name]
        arrival = {"label": self.label, "target": user.target}
        places = _places_near(fight, user)[: self.number]
        call = Summoning(user.id, key, names, self.points, self.number, user.team, places, arrival)
        fight.emit(self._completed(call, user))
        return True

    def _completed(self, call: Summoning, user: Fighter) -> Summoning:
        return call

    def describe(self, tables: Tables) -> str:
        return f"calls {self.number} of {self.being or self.label}, of up to {self.points} points"


@effect("duplication")
@attrs.frozen(slots=False, kw_only=True)
class Duplication(Summon):
    """Calls up to `number` copies of its user, wounds and all, each of at most its points."""

    designer_ids = ("DUPLICATION",)
    designer_adders = ()
    example: ClassVar[Json] = {"number": 2}
    messages: ClassVar[Json] = {}

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        purchase = bought.purchase
        points = purchase.number("POINTS") or purchase.levels
        number = min(max(purchase.number("NUMBER"), 1), MOST_BEINGS)
        return cls(label=bought.label, amount=points, number=number)

    def _completed(self, call: Summoning, user: Fighter) -> Summoning:
        derived = user.derived
        sheet = attrs.evolve(derived.sheet, purchases=_single(derived.sheet.purchases))
        learned = {key: n for key, n in sheet.learned.items() if key != call.key}
        call.copy = attrs.evolve(sheet.without_grant(call.key), learned=learned).to_json()
        call.names = [self.being] if self.being else []
        call.arrival["lost"] = [derived.max_stun - user.stun, derived.max_body - user.body]
        return call

    def describe(self, tables: Tables) -> str:
        return f"makes {self.number} more of its user, of up to {self.points} points"


def _single(purchases: tuple[Purchase, ...]) -> tuple[Purchase, ...]:
    """Without Duplication, at any depth."""
    kept = (p for p in purchases if p.xmlid not in Duplication.designer_ids)
    return tuple(attrs.evolve(p, parts=_single(p.parts)) for p in kept)


def _places_near(fight: "HeroFight", user: Fighter) -> list[str]:
    """Free tiles, the shortest walk away first."""
    if (arena := fight.arena) is None:
        return []
    from mush.rules.hero.map import plans  # An open room never loads the ground.

    ground, here = arena.ground, arena.cell_of(user)
    reached = [here]
    for cell in reached:
        steps = (step.cell for step in plans.steps_out(ground, cell))
        reached += [c for c in steps if c not in reached and ground.distance(here, c) <= _NEARBY]
    free_cells = (c for c in reached if ground.walkable(c) and ground.occupant(c) is None)
    return [arena.layout.name_of(cell) for cell in free_cells]


def arrive(fight: "HeroFight", being: Fighter, arrival: Json) -> None:
    """A being acts from its next Phase, and has its summoner's target."""
    target: FighterId | None = arrival["target"]
    being.target, being.acted_at = target if target in fight.fighters else None, fight.now
    being.spend_phases_to(fight.now)
    stun, body = arrival.get("lost", (0, 0))
    being.stun, being.body = max(being.stun - stun, 0), max(being.body - body, 1)
    fight.emit(Summoned(being.id, arrival["label"]))


def unanswered(fight: "HeroFight", user: Fighter, why: tuple[str, str]) -> None:
    """Nobody came, so the END is given back."""
    key, reason = why
    if (power := user.derived.powers.get(key)) is not None and user.up:
        paid = power.end_for(fight.book.tables, power.points)
        user.end = min(user.end + paid, user.derived.max_end)
    fight.emit(Refused(user.id, reason, key))


def _dismiss(fight: "HeroFight", user: Fighter, order: Order) -> None:
    fight.emit(Dismissing(user.id))


free.FREE_ORDERS[UNSUMMON] = free.FreeOrder(lambda fight, user, order: None, _dismiss)
