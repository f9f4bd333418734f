"""What an attack comes to for one fighter: its OCV, dice and END."""

from fractions import Fraction

import attrs

from mush.names import matches
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.catalog import DEFENCES, Against, Damage, Maneuver, ManeuverEffect, Stat
from mush.rules.hero.damage import DamageDice, DefenceKind, dice_for
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.hooks import NO_HOOKS, Gathered, Hooks
from mush.rules.hero.map.verbs import CHARGE
from mush.rules.hero.powers import Attack, Power, Weapon
from mush.rules.hero.rulebook import SHOOT, Rulebook
from mush.rules.hero.tables import Location, Region

FULL_POWER = 100
PULL = "pull"
_SINGULAR = {"feet": "foot"}
_PLAIN = Maneuver("", ManeuverEffect.STRIKE, everyone=True)

_NO_ATTACKS = frozenset((*DEFENCES, ManeuverEffect.ESCAPE))


@attrs.frozen
class Wielded:
    weapon: str
    setting: str
    percent: int = FULL_POWER


@attrs.frozen
class AttackStats:
    """An attack as one sheet makes it, with its options."""

    verb: str
    label: str
    reach: Reach
    ocv_parts: dict[str, int]
    dice: DamageDice
    against: Against
    end: int
    source: str | None = None  # The power or weapon.
    hooks: Gathered = attrs.field(default=NO_HOOKS, eq=False)
    hinders: str | None = None  # The effect that it has in place of damage.
    delayed: bool = False
    pulled: bool = False
    charging: bool = False
    aim: str | Region | None = None  # A location's name, or a region.
    area: bool = False  # It fills a place, so it strikes no one part of a body.
    surface: str | None = None  # What it lays on a map.
    ocv: int = attrs.field(init=False)
    meets: DefenceKind = attrs.field(init=False)
    damage: str = attrs.field(init=False)  # In words, such as "3d6 normal".

    @damage.default
    def _described(self) -> str:
        return f"{self.dice} {self.hinders or self.dice.kind}"

    @meets.default
    def _defence_kind(self) -> DefenceKind:
        return Damage.MENTAL if self.dice.kind is Damage.MENTAL else self.against

    @ocv.default
    def _total(self) -> int:
        return sum(self.ocv_parts.values())


@attrs.frozen
class _Edge:
    """What a melee weapon or a claw adds to a maneuver."""

    label: str = ""
    kind: Damage = Damage.NORMAL
    points: int = 0
    ocv: int = 0
    end: int = 0
    against: Against = Against.PHYSICAL
    source: str | None = None
    hooks: Gathered = attrs.field(default=NO_HOOKS, eq=False)


def is_attack(book: Rulebook, verb: str) -> bool:
    if maneuver := book.maneuvers.get(verb):
        return maneuver.effect not in _NO_ATTACKS
    return verb == SHOOT or (verb in book.powers and book.powers[verb].is_attack)


def is_defence(book: Rulebook, verb: str) -> bool:
    return verb in book.maneuvers and book.maneuvers[verb].effect in DEFENCES


def all_attacks(derived: DerivedStats, wielded: Wielded | None) -> list[AttackStats]:
    verbs = [verb for verb in (*derived.grants, SHOOT) if is_attack(derived.book, verb)]
    moves = [move_for(derived, verb, (), wielded) for verb in verbs]
    return [move for move in moves if isinstance(move, AttackStats)]


def plain_attacks(derived: DerivedStats, wielded: Wielded | None) -> list[AttackStats]:
    """Those that do damage at once."""
    return [move for move in all_attacks(derived, wielded) if not (move.hinders or move.delayed)]


def strength_of(derived: DerivedStats, maneuver: Maneuver = _PLAIN) -> Fraction:
    strength = max(derived.stats[Stat.STR], 0) * maneuver.strength_times + maneuver.strength_plus
    return max(strength, Fraction(0))


def strength_dice(derived: DerivedStats, maneuver: Maneuver = _PLAIN) -> int:
    return nearest(strength_of(derived, maneuver), derived.book.tables.points_per_damage_class)


def strength_end(derived: DerivedStats) -> int:
    return max(nearest(strength_of(derived), derived.book.tables.strength_per_end), 1)


def move_for(
    derived: DerivedStats, verb: str, options: tuple[str, ...] = (), wielded: Wielded | None = None
) -> AttackStats | str:
    """The attack that this verb makes, or the reason why it makes none."""
    key = (verb, options, wielded)
    move: AttackStats | str | None = derived.moves.get(key)
    if move is None:
        move = _work_out(derived, verb, options, wielded)
        if isinstance(move, AttackStats):
            derived.moves[key] = move
    return move


def _work_out(
    derived: DerivedStats, verb: str, options: tuple[str, ...], wielded: Wielded | None
) -> AttackStats | str:
    book = derived.book
    if verb != SHOOT and verb not in derived.grants:
        return "not_known"
    edges = [option for option in options if option in book.powers]
    if len(edges) > (verb in book.maneuvers) or len(set(options)) < len(options):
        return "bad_option"
    charging = CHARGE in options
    move = _bare_move(derived, verb, edges, wielded, book.map.charge_classes * charging)
    if isinstance(move, str):
        return move
    for part in move.hooks[Hooks.modify_attack]:
        move = part.modify_attack(move, derived)
    if charging:
        if move.reach is not Reach.HAND or move.hinders or move.delayed:
            return "bad_option"
        parts = {**move.ocv_parts, CHARGE: book.map.charge_ocv}
        move = attrs.evolve(move, label=f"charging {move.label}", ocv_parts=parts, charging=True)
    for option in options:
        if isinstance(move, AttackStats) and option not in edges and option != CHARGE:
            move = _with_option(book, move, option)
    return move


def _bare_move(
    derived: DerivedStats, verb: str, edges: list[str], wielded: Wielded | None, classes: int
) -> AttackStats | str:
    book = derived.book
    if maneuver := book.maneuvers.get(verb):
        strikes = maneuver.effect is ManeuverEffect.STRIKE
        if not edges:
            return _hand_move(
                derived, verb, maneuver, _held_edge(book, wielded if strikes else None), classes
            )
        if strikes and book.powers[edges[0]].is_hand_attack and edges[0] in derived.grants:
            return _hand_move(derived, verb, maneuver, _natural_edge(derived, edges[0]), classes)
        return "bad_option"
    if verb == SHOOT:
        if wielded is None or not (weapon := book.weapons[wielded.weapon]).ranged:
            return "nothing_to_shoot"
        kind, points = weapon.settings[wielded.setting], _weapon_points(book, weapon, wielded)
        return _ranged_move(derived, verb, wielded.weapon, weapon, kind, points)
    if (power := _attack_power(derived, verb)).is_hand_attack:
        return _hand_move(derived, verb, _PLAIN, _natural_edge(derived, verb), classes)
    move = _ranged_move(derived, verb, verb, power, power.damage, power.points)
    return attrs.evolve(move, label=power.label, end=power.end_for(book.tables, power.points))


def _attack_power(derived: DerivedStats, key: str) -> Attack:
    power = derived.powers[key]
    assert isinstance(power, Attack), "`is_attack` was not asked"
    return power


def _with_option(book: Rulebook, move: AttackStats, option: str) -> AttackStats | str:
    """A pulled punch, or a placed shot."""
    tables = book.tables
    if move.hinders or move.dice.kind is Damage.MENTAL or move.area:
        return "bad_option"
    if option == PULL and move.reach is Reach.HAND:
        classes = move.dice.count * tables.points_per_die[move.dice.kind]
        penalty = max(classes // tables.points_per_damage_class // tables.classes_per_pulled_ocv, 1)
        parts = {**move.ocv_parts, "pulled": -penalty}
        return attrs.evolve(move, label=f"pulled {move.label}", ocv_parts=parts, pulled=True)
    spots: dict[str, Location | Region] = {**tables.locations, **tables.regions}
    found = matches(option, {name: (name, f"{name}s", _SINGULAR.get(name, name)) for name in spots})
    if len(found) != 1 or move.aim is not None or not book.options.hit_locations:
        return "bad_option"
    parts = {**move.ocv_parts, "placed": spots[found[0]].ocv}
    return attrs.evolve(move, ocv_parts=parts, aim=tables.regions.get(found[0], found[0]))


def _held_edge(book: Rulebook, wielded: Wielded | None) -> _Edge:
    if wielded is None or (weapon := book.weapons[wielded.weapon]).ranged:
        return _Edge()
    kind, points = weapon.settings[wielded.setting], _weapon_points(book, weapon, wielded)
    return _Edge(
        weapon.label, kind, points, weapon.ocv, 0, weapon.against, wielded.weapon, weapon.hooks
    )


def _natural_edge(derived: DerivedStats, key: str) -> _Edge:
    power = _attack_power(derived, key)
    end, against = (
        power.end_for(derived.book.tables, power.points),
        power.against or Against.PHYSICAL,
    )
    return _Edge(power.label, power.damage, power.points, power.ocv, end, against, key, power.hooks)


def _weapon_points(book: Rulebook, weapon: Weapon, wielded: Wielded) -> int:
    if wielded.percent == FULL_POWER:
        return weapon.points
    per_class = book.tables.points_per_damage_class
    return max(weapon.points // per_class * wielded.percent // FULL_POWER, 1) * per_class


def _hand_move(
    derived: DerivedStats, verb: str, maneuver: Maneuver, edge: _Edge, classes: int
) -> AttackStats:
    tables, martial = derived.book.tables, not maneuver.everyone
    per_class = tables.points_per_damage_class
    strikes = maneuver.effect is ManeuverEffect.STRIKE
    extra = derived.extra_points(Reach.HAND, martial) + classes * per_class if strikes else 0
    if edge.kind is Damage.KILLING:
        strength = strength_of(derived, maneuver)
        if maneuver.delayed:  # A haymaker adds half as much to a killing attack.
            strength -= Fraction(maneuver.strength_plus, 2)
        points = edge.points + min(strength // per_class * per_class + extra, edge.points)
    else:
        points = edge.points + strength_dice(derived, maneuver) * per_class + extra
    parts = {
        "OCV": derived.ocv,
        "maneuver": maneuver.ocv,
        "weapon": edge.ocv,
        "levels": derived.ocv_levels(Reach.HAND, martial),
    }
    return AttackStats(
        verb,
        f"{edge.label} {maneuver.label}".strip(),
        Reach.HAND,
        parts,
        dice_for(tables, edge.kind, points),
        edge.against,
        strength_end(derived) + edge.end,
        edge.source,
        edge.hooks,
        None if strikes else maneuver.effect,
        maneuver.delayed,
    )


def _ranged_move(
    derived: DerivedStats, verb: str, key: str, source: Power | Weapon, kind: Damage, points: int
) -> AttackStats:
    reach = Reach.MENTAL if kind is Damage.MENTAL else Reach.RANGED
    parts = {
        "OCV": derived.omcv if reach is Reach.MENTAL else derived.ocv,
        "weapon": source.ocv,
        "levels": derived.ocv_levels(reach, martial=False),
    }
    points += min(derived.extra_points(reach, martial=False), points)
    dice, against = dice_for(derived.book.tables, kind, points), source.against or Against.PHYSICAL
    return AttackStats(
        verb, f"{source.label} shot", reach, parts, dice, against, 0, key, source.hooks
    )
