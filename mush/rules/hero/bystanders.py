"""Who is in the fight on a map that people share, and who only stands by.

A side is in it from when one of its members attacks, or is attacked by, another. Until then it is
not counted as standing, no round waits for it, and bots neither act for it nor pick on it.
"""

from typing import TYPE_CHECKING

from mush.engine.events import DrawnIn
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def draw_in(fight: "HeroFight", *fighters: Fighter | None) -> None:
    """Bring these fighters' sides into the fight."""
    for side in [fighter.team for fighter in fighters if fighter is not None]:
        if fight.sides_in is None or side in fight.sides_in:
            continue
        fight.sides_in.add(side)
        fight.waits += not fight.timed  # Whoever is newly waited for gets a whole deadline.
        for member in [each for each in fight.roster if each.team == side]:
            if member.up:
                fight.sides_up[side] += 1
            if fight.begun:
                fight.emit(DrawnIn(member.id))
        fight.contested = fight.contested or len(fight.sides_up) > 1


def stand_all_by(fight: "HeroFight") -> None:
    """A challenge has come to nothing."""
    if fight.sides_in and not fight.begun:
        fight.sides_in.clear()
        fight.sides_up.clear()
        fight.contested = False


def leaves_alone(fight: "HeroFight", fighter: Fighter, other: Fighter) -> bool:
    """Whether an order that names no victim must pass over the other."""
    return fight.begun and fight.stands_by(other.id) and not fight.stands_by(fighter.id)
