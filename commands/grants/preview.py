"""What a grant would change on a sheet."""

from mush.rules.hero.attack_stats import AttackStats, Wielded, all_attacks
from mush.rules.hero.catalog import CORE_STATS, Against
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.fighter import Fighter

Row = tuple[str, str, str]


def changes(fighter: Fighter, key: str, level: int) -> list[Row]:
    """Each figure that would differ: its name, as it is, and as it would be."""
    now, held = fighter.derived, fighter.wielded
    then = fighter.changed(sheet=now.sheet.with_grant(key, level).to_json())
    weapon = now.book.weapons.get(key)
    before = _figures(now, held)
    after = _figures(then, Wielded(key, next(iter(weapon.settings))) if weapon else held)
    rows = [(name, before.get(name, "-"), after.get(name, "-")) for name in before | after]
    return [row for row in rows if row[1] != row[2]]


def _figures(derived: DerivedStats, wielded: Wielded | None) -> dict[str, str]:
    figures: dict[str, object] = {stat.value: derived.stats[stat] for stat in CORE_STATS}
    figures |= {"OCV": derived.ocv, "Mental OCV": derived.omcv}
    figures |= {f"DCV, {reach}": dcv for reach, dcv in derived.guard(None).dcv.items()}
    for against in Against:
        defence = derived.shielded[against]
        figures[f"Defence, {against}"] = f"{defence.total} ({defence.resistant} resistant)"
    figures["Defence, mental"] = derived.mental_defence.total
    figures["END for fields, each action"] = derived.field_upkeep
    figures["Regeneration"] = derived.regeneration
    figures |= {move.verb.upper(): _attack(move) for move in all_attacks(derived, wielded)}
    return {name: str(value) for name, value in figures.items()}


def _attack(move: AttackStats) -> str:
    return f"{move.dice}, OCV {move.ocv}, {move.end} END"
