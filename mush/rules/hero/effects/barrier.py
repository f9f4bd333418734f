"""Barrier and Force Wall, and the walls that they leave."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import LEAVE, FighterId, Json, Order
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Against
from mush.rules.hero.damage import DamageDice
from mush.rules.hero.derived_stats import DerivedStats, Guard
from mush.rules.hero.effects import Condition, Hindrance, condition, effect
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map.verbs import CLIMB, STAND
from mush.rules.hero.physique import SIGHT, senses_named
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.span import HEX
from mush.rules.hero.tables import Tables
from mush.rules.hero.traits import keywords
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

GLOBE_TURNS, WALL_TURNS = 5, 25
GLOBE_LENGTH, GLOBE_HEIGHT = 4, 2  # The least metres of a wall that can englobe someone.
_TRAITS = {
    "BACKLASH": "backlash",
    "CANNOTENGLOBE": "cannot_englobe",
    "COSTSENDTOMAINTAIN": "sustained",
    "COUNTERACTSINDIRECT": "stops_indirect",
    "DISMISSABLE": "dismissable",
    "FEEDBACK": "feedback",
    "NONRESISTANT": "nonresistant",
    "ONEWAYTRANSPARENT": "one_way",
    "SELFONLY": "self_only",
}
_ALL_TRAITS = (*_TRAITS.values(), "one_attack")


@attrs.define
class Walled(Event):
    """Something has happened to the wall around `who`."""

    type = "walled"

    outcome: str  # shielded, englobed, held, unmarked, broken or gone
    label: str
    body: int = secret(Clearance.ACTOR, 0)


@attrs.frozen
class Wall(Condition):
    """A wall that stands. A fighter holds it, and `by` made it with the power `key`."""

    by: FighterId = ""
    side: str = ""  # Its maker's.
    key: str = ""
    label: str = "barrier"
    body: int = 0
    physical: int = 0
    energy: int = 0
    mental: int = 0
    power: int = 0
    hardened: int = 0
    transparent: str = ""
    opaque: str = ""
    traits: str = ""
    turns: int = WALL_TURNS

    def has(self, trait: str) -> bool:
        return trait in self.traits.split()

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        """`walls.settle` takes it down when no Turns are left."""
        fighter.put(attrs.evolve(self, turns=self.turns - 1))

    def undone_to(self, then: Self) -> Self:
        return attrs.evolve(then, body=min(self.body, then.body), turns=min(self.turns, then.turns))

    def detail(self, name_of: Callable[[str], str], time_to: Callable[[int], str]) -> str:
        return f"({self.body} BODY, {self.physical} PD, {self.energy} ED)"


@condition("shielded")
@attrs.frozen
class Shielded(Wall):
    """Behind a wall in an open room. It stands between them and everyone else."""


@condition("englobed")
@attrs.frozen
class Englobed(Wall):
    """Shut inside a wall."""

    def forbids(self, fighter: Fighter, order: Order) -> str | None:
        return self.name if order.verb in (LEAVE, CLIMB, STAND) else None


@condition("walling")
@attrs.frozen
class Walling(Wall):
    """The maker of a wall on some tiles of a map."""

    tiles: str = ""
    metres: int = 1  # Its height.


@condition("upholding")
@attrs.frozen
class Upholding(Condition):
    """Paying END for a wall with each action."""

    key: str = ""

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        if not fight.walled:  # They have left the fight that it stood in.
            fighter.lift(self.name)


@effect("barrier")
@attrs.frozen(slots=False, kw_only=True)
class Barrier(Hindrance):
    """A breakable wall of `amount` points. INVOKE raises it, and ATTACK englobes someone in it."""

    is_raised = True
    designer_ids = ("FORCEWALL",)
    designer_adders = ("DISMISSABLE", "OPAQUESENSE", "OPAQUEGROUP")
    designer_modifiers = ("HARDENED", "TRANSPARENT", *(x for x in _TRAITS if x != "DISMISSABLE"))
    example: ClassVar[Json] = {"physical": 6, "energy": 6, "body": 4}
    messages: ClassVar[Json] = {
        "walled": {
            "style": "cyan",
            "shielded": {
                "actor": "{label} rises between you and everyone else.",
                "other": "{label} rises in front of {who}.",
            },
            "englobed": {
                "actor": "{label} closes around you! ESCAPE strikes at it.",
                "other": "{label} closes around {who}!",
            },
            "held": {
                "actor": "{label} stops the attack, and has {body} BODY left.",
                "other": "{label} around {who} stops the attack.",
            },
            "unmarked": {
                "actor": "{label} stops the attack.",
                "other": "{label} around {who} stops the attack.",
            },
            "broken": {"actor": "{label} breaks!", "other": "{label} around {who} breaks!"},
            "gone": {"actor": "{label} is gone.", "other": "{label} around {who} is gone."},
        },
        "attack": {
            "walled": {
                "actor": "Your {label} strikes the barrier between you and {target}.",
                "target": "{who}'s {label} strikes the barrier between you.",
                "other": "{who}'s {label} strikes the barrier in the way of {target}.",
            }
        },
        "freed": {"teleported": {"actor": "You teleport free!", "other": "{who} teleports free!"}},
        "worked": {
            "raised": {
                "actor": "You raise a barrier at {tile}.",
                "other": "{who} raises a barrier at {tile}.",
            },
            "gone": {
                "actor": "Your barrier at {tile} is gone.",
                "other": "The barrier at {tile} is gone.",
            },
        },
        "refused": {
            "englobed": {"actor": "You are shut inside a barrier. ESCAPE strikes at it."},
            "cannot_englobe": {"actor": "That cannot englobe anyone. INVOKE raises it as a wall."},
            "not_an_ally": {"actor": "You can shield yourself or an ally. ATTACK englobes a foe."},
            "no_room_for_wall": {"actor": "Name a clear tile in sight and range: add AT <tile>."},
        },
    }

    physical: int = attrs.field(default=0, validator=between(0, 1000))
    energy: int = attrs.field(default=0, validator=between(0, 1000))
    mental: int = attrs.field(default=0, validator=between(0, 1000))
    power: int = attrs.field(default=0, validator=between(0, 1000))
    body: int = attrs.field(default=0, validator=between(0, 1000))
    length: int = attrs.field(default=GLOBE_LENGTH, validator=between(1, 10_000))  # In metres.
    height: int = attrs.field(default=GLOBE_HEIGHT, validator=between(1, 10_000))
    hardened: int = attrs.field(default=0, validator=between(0, 100))
    transparent: tuple[Against, ...] = ()
    opaque: str = ""  # Sense groups.
    traits: tuple[str, ...] = ()

    def __attrs_post_init__(self) -> None:
        if unknown := set(self.traits) - set(_ALL_TRAITS):
            raise ValueError(f'traits has "{min(unknown)}"; it takes {", ".join(_ALL_TRAITS)}')

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        purchase, fifth = bought.purchase, bought.purchase.edition == 5
        number, hardened = purchase.number, bought.modifier("HARDENED")
        traits = {name for x, name in _TRAITS.items() if bought.modifier(x) or purchase.adder(x)}
        if (one_way := bought.modifier("ONEWAYTRANSPARENT")) and one_way.option == "SINGLE":
            traits ^= {"one_way", "one_attack"}
        physical, energy = number("PDLEVELS"), number("EDLEVELS")
        mental, power = number("MDLEVELS"), number("POWDLEVELS")
        if not (physical or energy or mental or power):
            physical, energy = (purchase.levels + 1) // 2, purchase.levels // 2
        opaque = (senses_named(a) for a in purchase.adders if a.xmlid.startswith("OPAQUE"))
        return cls(
            label=bought.label,
            amount=min(max(int(bought.price.active), 1), 1000),
            physical=physical,
            energy=energy,
            mental=mental,
            power=power,
            body=number("BODYLEVELS"),
            length=(1 + number("LENGTHLEVELS")) * (HEX if fifth else 1),
            height=(1 + number("HEIGHTLEVELS")) * (HEX if fifth else 1),
            hardened=max(hardened.levels, 1) if hardened else 0,
            transparent=_transparent_to(bought, physical, energy),
            opaque=" ".join(opaque),
            traits=tuple(sorted(traits | {"sustained"} if fifth else traits)),
        )

    @property
    def englobes(self) -> bool:
        big = self.length >= GLOBE_LENGTH and self.height >= GLOBE_HEIGHT
        return big and not {"cannot_englobe", "self_only"} & set(self.traits)

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        return attrs.evolve(move, dice=DamageDice(move.dice.kind, 0), hinders=self.name)

    def modify_guard(self, guard: Guard, book: Rulebook) -> Guard:
        return guard.changed("area", dict.fromkeys(guard.dcv, book.tables.area_dcv))

    def target_obstacle(self, user: Fighter, target: Fighter | None) -> str | None:
        return None if self.englobes else "cannot_englobe"

    def on_hit(self, hit: Hit) -> None:
        key = hit.move.source or ""
        self.stand(hit.fight, hit.attacker, key, hit.victim, Englobed(turns=GLOBE_TURNS))
        if hit.fight.arena is not None:
            hit.fight.arena.surveys.clear()

    def stand(
        self, fight: "HeroFight", maker: Fighter, key: str, holder: Fighter, blank: Wall
    ) -> None:
        """Give the holder a wall of this kind. A maker upholds only one at a time."""
        if "sustained" in self.traits:
            for other in fight.roster:
                for old in walls_of(other):
                    if old.by == maker.id and old.has("sustained"):
                        other.put(attrs.evolve(old, turns=0))
            maker.put(Upholding(key))
        figures = ("body", "physical", "energy", "mental", "power")
        wall = attrs.evolve(
            blank,
            by=maker.id,
            side=maker.team,
            key=key,
            label=self.label,
            hardened=self.hardened,
            transparent=" ".join(self.transparent),
            opaque=self.opaque,
            traits=" ".join(self.traits),
            **{name: getattr(self, name) * self.level for name in figures},
        )
        holder.put(wall)
        fight.walled = True
        if not isinstance(wall, Walling):
            fight.emit(Walled(holder.id, wall.name, self.label, wall.body))

    def describe(self, tables: Tables) -> str:
        pd, ed, body = (n * self.level for n in (self.physical, self.energy, self.body))
        size = f"{self.length} m by {self.height} m{', opaque' * (SIGHT in self.opaque)}"
        return f"a wall of {pd} PD, {ed} ED and {body} BODY, {size}"


def walls_of(fighter: Fighter) -> list[Wall]:
    return [held for held in fighter.conditions.values() if isinstance(held, Wall)]


def _transparent_to(bought: Bought, physical: int, energy: int) -> tuple[Against, ...]:
    """What its Transparent names, or else the attacks that it has no defence against."""
    if (written := bought.modifier("TRANSPARENT")) is None:
        return ()
    parts = (written, *written.adders)
    texts = (f"{p.xmlid} {p.alias} {p.option} {p.option_alias} {p.input}" for p in parts)
    words = keywords(" ".join(texts))
    kinds = {Against.PHYSICAL: ("pd physical", physical), Against.ENERGY: ("ed energy", energy)}
    named = tuple(kind for kind, (names, _) in kinds.items() if words & keywords(names))
    if found := named or tuple(kind for kind, (_, points) in kinds.items() if not points):
        return found
    raise ValueError("Transparent must name PD or ED")
