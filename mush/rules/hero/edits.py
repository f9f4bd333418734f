"""Changes to a fighter that come from outside the rules."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from mush.engine.inputs import Json
from mush.rules.hero import health
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.profile import profile_of

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def _sheet(fight: "HeroFight", fighter: Fighter, sheet: Json) -> None:
    fighter.refit(profile_of(fight.book, sheet), fight.now)
    # A change of sheet may knock a wounded fighter out, but it never kills.
    if not fighter.dead:
        fighter.body = max(fighter.body, 1 - fighter.profile.max_body)
    health.settle(fight, fighter)


def _side(fight: "HeroFight", fighter: Fighter, side: str | None) -> None:
    if fighter.up:
        fight.count_out(fighter, fell=False)
    fighter.side = side
    if fighter.up:
        fight.count_in(fighter)


def _restore(fight: "HeroFight", fighter: Fighter, earlier: Json | None) -> None:
    """Undo all harm since an earlier export of this fighter; with none, all harm there is."""
    profile = fighter.profile
    then = Fighter.fresh(fighter.id, profile)
    if earlier is not None:
        then = Fighter.from_json(earlier, fight.book)
        then.refit(profile, fight.now)
    if not fighter.up:
        fight.count_in(fighter)
        fighter.spend_phases_to(fight.now)
    fighter.stun, fighter.end = max(fighter.stun, then.stun), max(fighter.end, then.end)
    fighter.body = max(fighter.body, then.body, 1 - profile.max_body)
    fighter.stabilised = fighter.stabilised or then.stabilised
    fighter.out = fighter.dead = fighter.stunned = fighter.winded = False
    health.settle(fight, fighter)


def _stand_down(fight: "HeroFight", fighter: Fighter, _: None) -> None:
    fighter.drop_orders()
    fighter.target = None


EDITS: dict[str, Callable[["HeroFight", Fighter, Any], None]] = {
    "sheet": _sheet,
    "side": _side,
    "restore": _restore,
    "stand_down": _stand_down,
    "mend": health.mend,
}
