"""Where a power's END comes from: its owner, or an Endurance Reserve."""

from mush.rules.hero.fighter import Fighter


def in_reserve(fighter: Fighter, reserve: str) -> int:
    return max(fighter.derived.reserves[reserve] - (fighter.used or {}).get(reserve, 0), 0)


def available(fighter: Fighter, key: str | None) -> int:
    """The END that the power with this key can draw on."""
    if (reserve := fighter.derived.draws_on.get(key or "")) is None:
        return fighter.end
    return in_reserve(fighter, reserve) + fighter.end * (key in fighter.derived.draws_on_both)


def pay(fighter: Fighter, key: str | None, end: int) -> bool:
    """Spend END for the power with this key. False, with nothing spent, if there is too little."""
    if end > available(fighter, key):
        return False
    if end and (reserve := fighter.derived.draws_on.get(key or "")) is not None:
        drawn = min(end, in_reserve(fighter, reserve))
        fighter.note_used(reserve, drawn)
        end -= drawn
    fighter.end -= end
    return True


def own_share(fighter: Fighter, key: str | None, end: int) -> int:
    """The part of an action's END that does not come from a reserve."""
    if not fighter.derived.draws_on or (reserve := fighter.derived.draws_on.get(key or "")) is None:
        return end
    return max(end - in_reserve(fighter, reserve), 0)


def draw(fighter: Fighter, key: str | None, end: int) -> None:
    """Spend the rest of it."""
    if (reserve := fighter.derived.draws_on.get(key or "")) is not None:
        fighter.note_used(reserve, min(end, in_reserve(fighter, reserve)))
