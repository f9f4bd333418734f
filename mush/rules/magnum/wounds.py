"""What wounds and morale do to a character's efficiency."""

from mush.rules.magnum.challenge import up
from mush.rules.magnum.options import Options


def capacity(hp: int, max_hp: int, level: int) -> int:
    if hp * 10 <= max_hp:
        return 10 + up(level, 3)
    if hp * 4 <= max_hp:
        return 25 + up(level, 3)
    if hp * 2 <= max_hp:
        return 50 + up(level, 2)
    return 100


def efficiency(hp: int, max_hp: int, level: int, morale: int, morale_points: int) -> int:
    """A percentage. `morale` is in points, of which `morale_points` are 100%."""
    spirit = up(50 * (morale - morale_points), morale_points)
    return min(100, max(5, capacity(hp, max_hp, level) + spirit))


def morale_after(morale: int, change: int, morale_points: int) -> int:
    """Morale stays between -100% and 200%."""
    return min(2 * morale_points, max(-morale_points, morale + change))


def is_incapacitated(options: Options, hp: int, max_hp: int) -> bool:
    return hp * 100 <= max_hp * options.incapacitated_at
