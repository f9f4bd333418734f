"""Which of a fighter's defences an attack meets, and what Armor Piercing leaves of them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING

import attrs

from mush.engine.dice import Dice, Forced
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.catalog import Against, Damage
from mush.rules.hero.damage import (
    DamageDice,
    Defence,
    DefenceKind,
    Harm,
    Impact,
    Protection,
    harm_done,
    less_classes,
    roll_of,
    steps_for,
)
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.powers import Power
from mush.rules.hero.tables import Location, Rules
from mush.rules.hero.traits import Exotic, frame_of, keywords, traits_of

if TYPE_CHECKING:
    from mush.rules.hero.using import Hit

ALWAYS, NEVER = 18, 2  # The highest 3d6 on which a defence works.
RESISTANT, FIELD, FLASH = "resistant", "force_field", "flash"
KINDS: dict[str, DefenceKind] = {kind.value: kind for kind in (*Against, *Exotic, Damage.MENTAL)}
SENSES = tuple(kind for kind in Exotic if kind not in (Exotic.POWER, Exotic.KNOCKBACK))

Down = Collection[Hooks]  # The defences that do not work against one hit.


def defence_of(fighter: Fighter, kind: DefenceKind) -> Defence:
    """A defence of any kind, as it stands before an attack."""
    if not isinstance(kind, Exotic):
        return fighter.defence(kind)
    up = fighter.field_up
    return Defence.of((p for p in fighter.derived.protections if up or not p.sustained), kind)


def words_of(move: AttackStats) -> frozenset[str]:
    """The keywords that describe an attack: its special effect, and what sort of damage it does."""
    return traits_of(move.hooks).sfx | keywords(f"{move.meets} {move.dice.kind}")


def unsure_defences(derived: DerivedStats) -> list[tuple[str, Power, tuple[Hooks, ...]]]:
    """The powers that may fail against a hit, each with its key and the parts that say when."""
    if not derived.hooks[Hooks.cover]:
        return []
    if (found := derived.moves.get(unsure_defences)) is None:
        live = {id(part) for part in derived.hooks.parts}
        powers = ((key, power) for key, power in derived.powers.items() if id(power) in live)
        found = [(key, p, parts) for key, p in powers if (parts := p.hooks[Hooks.cover])]
        derived.moves[unsure_defences] = found
    return found


def covers(
    defender: Fighter, move: AttackStats | None, place: Location | None
) -> Iterator[tuple[Power, int]]:
    """Each defence that may fail against this hit, and the highest 3d6 on which it works."""
    if unsure := unsure_defences(defender.derived):
        words = None if move is None else words_of(move)
        for key, power, parts in unsure:
            needs = min(part.cover(defender, key, words, place) for part in parts)
            if needs < ALWAYS:
                yield power, needs


def roll_covers(
    dice: Dice,
    defender: Fighter,
    move: AttackStats,
    place: Location | None,
    forced: Forced | None,
) -> list[Hooks]:
    """The defences that fail against this hit."""
    return [
        power
        for power, needs in covers(defender, move, place)
        if needs <= NEVER
        or sum(dice.roll(defender.id, "activation", 3, 6, forced, "cover")) > needs
    ]


def passes_through(attacker: Fighter, move: AttackStats, defender: Fighter) -> bool:
    """Whether Desolidification, on either side, keeps the attack from touching its target."""
    mine, theirs = frame_of(attacker.derived.hooks), frame_of(defender.derived.hooks)
    if not (mine.desolid or theirs.desolid):
        return False
    traits = traits_of(move.hooks)
    if mine.desolid and not traits.affects_solid:
        return not (theirs.desolid and (move.reach is Reach.MENTAL or traits.affects_desolid))
    if not theirs.desolid or theirs.unprotected or move.reach is Reach.MENTAL:
        return False
    return not (traits.affects_desolid or theirs.solid_to & traits.sfx)


def impact_of(move: AttackStats, defender: Fighter, plus: int = 0, down: Down = ()) -> Impact:
    """The attack as it meets the defender now. `plus` is the attacker's `damage_modifier`."""
    derived, traits, against = defender.derived, traits_of(move.hooks), move.meets
    rules, stopped = derived.book.options.rules, False
    if traits.versus:
        defence = _named_defence(defender, traits.versus, down)
        safe = not frame_of(derived.hooks).safe_from.isdisjoint(traits.versus)
        stopped = safe or (traits.all_or_nothing and defence.total > 0)
    else:
        defence = defender.defence(against)
        if down:
            defence = _summed(_standing(defence.parts, down))
    if traits.piercing:
        defence = pierced(defence, traits.piercing, rules)
    for part in move.hooks[Hooks.modify_defence]:
        defence = part.modify_defence(defence)
    hooks = _working(derived, Hooks.after_defence, down) + move.hooks[Hooks.after_defence]
    impact = Impact(move.dice, against, defence, hooks, move.pulled, plus, traits)
    if stopped or (defender.out and rules is not Rules.ORIGINAL):
        impact = impact._replace(stopped=stopped, helpless=defender.out)
    if derived.hooks[Hooks.modify_impact]:
        impact = _received(impact, derived, words_of(move), down, 1 + move.advantages)
    return impact


def normal_harm(victim: Fighter, faces: Sequence[int], against: Against) -> Harm:
    """What these dice of normal damage do when they are nobody's attack, such as fire or a fall.

    A defence that needs a roll counts if it works more often than not.
    """
    derived, frame = victim.derived, frame_of(victim.derived.hooks)
    if frame.desolid and not frame.unprotected:
        return 0, 0
    down = [power for power, needs in covers(victim, None, None) if needs <= 10]
    defence = _summed(_standing(victim.defence(against).parts, down))
    hooks = _working(derived, Hooks.after_defence, down)
    impact = Impact(DamageDice(Damage.NORMAL, len(faces)), against, defence, hooks)
    impact = _received(impact, derived, keywords(f"{against} normal"), down, Fraction(1))
    roll = roll_of(impact, faces, None, 0)
    return harm_done(steps_for(impact, derived.book.options), impact, roll)


def effect_through(hit: "Hit", kind: DefenceKind, amount: int) -> int:
    """What a defence leaves of the effect of a Drain, a Flash or the like."""
    victim, traits = hit.victim, traits_of(hit.move.hooks)
    down = roll_covers(hit.fight.dice, victim, hit.move, None, hit.order.dice)
    if traits.versus:
        defence = _named_defence(victim, traits.versus, down)
        safe = not frame_of(victim.derived.hooks).safe_from.isdisjoint(traits.versus)
        if safe or (traits.all_or_nothing and defence.total):
            return 0
    else:
        defence = _summed(_standing(defence_of(victim, kind).parts, down))
    if traits.piercing:
        defence = pierced(defence, traits.piercing, victim.derived.book.options.rules)
    least = hit.rolled[1] * Impact(hit.move.dice, kind, defence, traits=traits).penetrates
    return max(amount - defence.total, min(least, amount), 0)


def pierced(defence: Defence, levels: int, rules: Rules) -> Defence:
    """With each defence that is not hardened enough halved. The original rules halve their sum."""
    groups: dict[int, list[Protection]] = {}
    total = resistant = 0
    for part in defence.parts:
        if part.hardened >= levels:
            total, resistant = total + part.total, resistant + part.resistant
        else:
            alone = rules is not Rules.ORIGINAL and part.total > 0 and part.source is not None
            groups.setdefault(id(part) if alone else 0, []).append(part)
    for parts in groups.values():
        total += nearest(sum(part.total for part in parts), 2)
        resistant += nearest(sum(part.resistant for part in parts), 2)
    return attrs.evolve(defence, total=total, resistant=min(resistant, total))


def _received(
    impact: Impact, derived: DerivedStats, words: frozenset[str], down: Down, price: Fraction
) -> Impact:
    for part in _working(derived, Hooks.modify_impact, down):
        impact = part.modify_impact(impact, words)
    if (classes := impact.negated - impact.traits.reduced_negation) > 0:
        return impact._replace(dice=less_classes(impact.dice, ceil(classes / price)))
    return impact


def _working(derived: DerivedStats, hook: object, down: Down) -> tuple[Hooks, ...]:
    parts: tuple[Hooks, ...] = derived.hooks[hook]  # type: ignore[index]
    return tuple(p for p in parts if not any(p is failed for failed in down)) if down else parts


def _standing(parts: Iterable[Protection], down: Down) -> list[Protection]:
    return [part for part in parts if not any(part.source is failed for failed in down)]


def _summed(parts: Sequence[Protection]) -> Defence:
    total, resistant = sum(p.total for p in parts), sum(p.resistant for p in parts)
    return Defence(total, resistant, tuple(parts))


def _named_defence(defender: Fighter, names: Iterable[str], down: Down) -> Defence:
    """The best of the defences that an attack names. All of it counts against killing damage."""
    found = [_summed(_standing(parts, down)) for name in names for parts in _named(defender, name)]
    return max(found, key=lambda defence: defence.total, default=Defence())


def _named(defender: Fighter, name: str) -> Iterator[list[Protection]]:
    resistant, _, rest = name.rpartition(" ")
    kinds = {RESISTANT: tuple(Against), FIELD: tuple(Against), FLASH: SENSES}.get(rest)
    for kind in kinds or ([KINDS[rest]] if rest in KINDS else ()):
        parts: Iterable[Protection] = defence_of(defender, kind).parts
        if rest == FIELD:
            parts = (part for part in parts if part.source and part.source.name == FIELD)
        if resistant or rest == RESISTANT:
            yield [part._replace(total=part.resistant) for part in parts if part.resistant]
        else:
            yield [part._replace(resistant=part.total) for part in parts if part.total]
