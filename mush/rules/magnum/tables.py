"""The shapes of the tables in data/magnum. The files say what each key means."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

import attrs

from mush.datafile import between
from mush.engine.rulebooks import number

SKILLS_OF = {
    "STR": ("intimidation", "crafting", "unarmed_combat"),
    "CON": ("heavy_weapons", "medicine", "engineering"),
    "WIL": ("persuasion", "deception", "leadership"),
    "AGI": ("explosives", "sidearms", "melee_weapons"),
    "INT": ("security", "memory", "science"),
    "PER": ("awareness", "light_firearms", "fieldcraft"),
}
ATTRIBUTES = tuple(SKILLS_OF)
SKILLS = {skill: attribute for attribute, skills in SKILLS_OF.items() for skill in skills}
FISTS = "fists"
MAX_ATTRIBUTE, MAX_SKILL, MAX_LEVEL = 10, 150, 60

Attribute = Literal["STR", "CON", "WIL", "AGI", "INT", "PER"]
WayName = Literal["pick", "hack", "pry", "attack"]
WeaponKind = Literal[
    "unarmed", "melee", "pistol", "revolver", "smg", "shotgun", "carbine", "rifle",
    "machine_gun", "flamer", "mortar",
]  # fmt: skip

_SKILL_OF_KIND = {
    "unarmed": "unarmed_combat",
    "melee": "melee_weapons",
    **dict.fromkeys(("pistol", "revolver", "smg"), "sidearms"),
    **dict.fromkeys(("shotgun", "carbine", "rifle"), "light_firearms"),
    **dict.fromkeys(("machine_gun", "flamer", "mortar"), "heavy_weapons"),
}


@attrs.frozen
class Roll:
    count: int = number(0, 10)
    sides: int = number(1, 20)
    plus: int = number(-1000, 1000, 0)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")


@attrs.frozen
class Band:
    min: int = number(0, 200, 0)
    effective: int = number(0, 200, 0)
    max: int = number(0, 200, 0)


@attrs.frozen
class Weapon:
    name: str
    kind: WeaponKind
    damage: Roll
    ap: int = number(1, 45)
    weight: Fraction = attrs.field(default=Fraction(0), validator=between(0, 100))
    range: Band = Band(0, 1, 1)
    calibre: str | None = None
    ammunition: tuple[str, ...] = ()
    magazine: int = number(0, 500, 0)
    spare: int = number(0, 20, 0)
    burst: int = number(0, 20, 0)
    burst_ap: int = number(0, 45, 0)
    reload_ap: int = number(0, 45, 0)
    noise: int = number(0, 200, 0)
    penetration: Roll | None = None
    bleeds: bool = True
    ignites: int = number(0, 100, 0)
    blast: int = number(0, 10, 0)
    fits: tuple[str, ...] = ()
    bonus: int = number(-500, 500, 0)
    band_bonus: int = number(-500, 500, 0)
    burst_bonus: int = number(-500, 500, 0)
    relief: Fraction = attrs.field(default=Fraction(0), validator=between(0, 100))

    def __attrs_post_init__(self) -> None:
        if self.range.min + self.range.effective > self.range.max:
            raise ValueError("'range' needs a max of at least min plus effective")
        if bool(self.calibre) != bool(self.ammunition):
            raise ValueError("needs both a calibre and ammunition, or neither")
        if bool(self.calibre) == bool(self.penetration):
            raise ValueError("needs either a calibre or a penetration roll of its own")
        if self.is_melee == bool(self.magazine):
            raise ValueError("needs a magazine if it is fired, and none if it is for melee")
        if bool(self.burst) != bool(self.burst_ap) or self.burst > self.magazine:
            raise ValueError("a burst needs both burst and burst_ap, and must fit the magazine")

    @property
    def skill(self) -> str:
        return _SKILL_OF_KIND[self.kind]

    @property
    def is_melee(self) -> bool:
        return self.kind in ("unarmed", "melee")


@attrs.frozen
class Attachment:
    name: str
    slot: str
    weight: Fraction = attrs.field(default=Fraction(0), validator=between(0, 20))
    relief: Fraction = attrs.field(default=Fraction(0), validator=between(0, 20))
    range: Band = Band()
    bonus: int = number(-90, 90, 0)
    band_bonus: int = number(-90, 90, 0)
    burst_bonus: int = number(-90, 90, 0)
    noise: int = number(0, 100, 100)
    magazine: int = number(100, 300, 100)


@attrs.frozen
class Ammunition:
    name: str
    roll: Roll
    calibre: str | None = None
    damage: int = number(1, 300, 100)
    ignites: bool = False
    bonus: int = number(-90, 90, 0)


@attrs.frozen
class Calibre:
    name: str
    bonus: int = number(0, 20)


@attrs.frozen(kw_only=True)
class Armour:
    name: str
    absorbs: int = number(0, 20)
    reduction: int = number(0, 100)
    weight: Fraction = attrs.field(validator=between(0, 100))


@attrs.frozen
class Item:
    name: str
    kind: Literal["grenade", "charge", "medpack", "tool", "magazine"]
    weight: Fraction = attrs.field(validator=between(0, 100))
    damage: Roll | None = None
    penetration: Roll | None = None
    radius: int = number(0, 10, 0)
    range: Band = Band()
    fuse: int = number(0, 10, 0)
    noise: int = number(0, 200, 0)
    bleeds: bool = False
    breaches: bool = False
    smoke: int = number(0, 20, 0)
    surface: str | None = None
    heals: Roll | None = None
    helps: WayName | None = None

    def __attrs_post_init__(self) -> None:
        needs = {
            "grenade": () if self.smoke or self.surface else ("damage", "penetration"),
            "charge": ("damage", "penetration"),
            "medpack": ("heals",),
            "tool": ("helps",),
        }
        for key in needs.get(self.kind, ()):
            if getattr(self, key) is None:
                raise ValueError(f"a {self.kind} needs the key {key}")
        if self.kind == "grenade" and not self.range.max:
            raise ValueError("a grenade needs the key range")


@attrs.frozen
class SurfaceEffect:
    damage: Roll | None = None
    stuns: int = number(0, 100, 0)
    hit: int = number(-100, 100, 0)
    exposed: int = number(-100, 100, 0)

    def __str__(self) -> str:
        parts = {
            f"{self.damage} damage": self.damage,
            f"{self.stuns}% to stun": self.stuns,
            f"{self.hit:+}% to hit": self.hit,
            f"{self.exposed:+}% to be hit": self.exposed,
        }
        return ", ".join(text for text, applies in parts.items() if applies)


@attrs.frozen
class Way:
    resistance: int = number(1, 10)
    level: int = number(1, MAX_LEVEL)
    tool: str | None = None

    @property
    def value(self) -> int:
        return self.resistance * 5 + self.level


@attrs.frozen
class Lock:
    name: str
    ways: Mapping[WayName, tuple[Way, ...]]


@attrs.frozen
class Trait:
    name: str
    attributes: Mapping[Attribute, int]
    summary: str = ""

    def __attrs_post_init__(self) -> None:
        if any(abs(shift) >= MAX_ATTRIBUTE for shift in self.attributes.values()):
            raise ValueError("'attributes' can each shift by -9 to 9")


@attrs.frozen
class Costs:
    move: int = number(1, 45)
    sneak: int = number(1, 45)
    crouch: int = number(1, 45)
    stand: int = number(1, 45)
    aim: int = number(0, 45)
    reload: int = number(0, 45)
    draw: int = number(1, 45)
    drop: int = number(0, 45)
    throw: int = number(1, 45)
    plant: int = number(1, 45)
    medpack: int = number(1, 45)
    door: int = number(1, 45)
    pick: int = number(1, 45)
    hack: int = number(1, 45)
    pry: int = number(1, 45)
    callout: int = number(1, 45)
    overload: int = number(0, 45)
    bank: int = number(1, 200)


@attrs.frozen
class Modifiers:
    aim: int = number(-100, 100)
    burst: int = number(-100, 100)
    crouched: int = number(-100, 100)
    cover_low: int = number(-100, 100)
    cover_high: int = number(-100, 100)
    concealment: int = number(-100, 100)
    intercept: int = number(-100, 100)
    sneak: int = number(-100, 100)


@attrs.frozen
class Wounds:
    bleed: int = number(0, 100)
    dying_rounds: int = number(1, 100)
    morale_wounded: int = number(0, 200)
    morale_hit: int = number(0, 200)
    morale_ally_down: int = number(0, 200)
    morale_enemy_down: int = number(0, 200)
    panic_resistance: int = number(1, 110)


@attrs.frozen(kw_only=True)
class Things:
    unaware: int = number(-100, 200)
    strength_damage: int = number(0, 10)
    tile_resistance: int = number(1, 110)
    plant_resistance: int = number(1, 110)
    medpack_resistance: int = number(1, 110)
    lock_hit_points: int = number(1, 1000)
    lob_feet: int = number(0, 100)
    tiles_per_scatter: int = number(1, 100)
    contact_damage: int = number(100, 1000)
    tank_damage: Roll
    tank_penetration: Roll
    tank_radius: int = number(0, 10)
    leak_radius: int = number(0, 10)


@attrs.frozen
class Noises:
    door: int = number(0, 200)
    pick: int = number(0, 200)
    hack: int = number(0, 200)
    pry: int = number(0, 200)
    batter: int = number(0, 200)
    plant: int = number(0, 200)
    medpack: int = number(0, 200)
    tank: int = number(0, 200)


@attrs.frozen(kw_only=True)
class Advancement:
    attribute_points: int = number(0, 30)
    traits: int = number(0, 10)
    skill_points: int = number(0, 150)
    level_cost: int = number(1, 100_000)
    won: int = number(0, 100_000)
    lost: int = number(0, 100_000)
    standing: int = number(0, 100_000)
    recruit: Mapping[str, object]


@attrs.frozen(kw_only=True)
class Tactics:
    standing_feet: float = attrs.field(validator=between(1, 20))
    crouching_feet: float = attrs.field(validator=between(1, 20))
    step_yards: int = number(1, 20)
    difficult_ap: int = number(0, 45)
    stealth_per_tile: int = number(0, 100)
    stealth_in_sight: int = number(-100, 100)
    stealth_concealed: int = number(0, 1000)
    plain_tiles: int = number(0, 64)
    walk_heard: int = number(0, 200)
    sneak_heard: int = number(0, 200)
    callout_heard: int = number(0, 200)
    lead_rounds: int = number(0, 100)
    leads_kept: int = number(1, 100)
    cover_low_shown: int = number(0, 100)
    cover_high_shown: int = number(0, 100)
    called: int = number(-100, 100)
    watching: int = number(-100, 200)
    intercept_least: int = number(0, 95)
    rally: int = number(0, 200)

    def feet(self, crouched: bool) -> float:
        return self.crouching_feet if crouched else self.standing_feet
