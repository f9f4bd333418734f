"""The inputs that come from the host and not from a fighter, in either pace."""

from typing import TYPE_CHECKING

from mush.engine.fight import FightKind
from mush.engine.inputs import (
    FORGET,
    GROUND,
    MAP,
    MODE,
    Arrange,
    Edit,
    EndSegment,
    Input,
    Join,
    Leave,
    Proceed,
)
from mush.rules.hero import orders
from mush.rules.hero.edits import EDITS
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.posed import rounds
from mush.rules.hero.posed.words import POSED

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def handle(fight: "HeroFight", given: Input) -> None:
    match given:
        case EndSegment():
            fight.end_segment()
        case Arrange(change, table) if change == MAP:
            fight.lay_map(table)
        case Arrange(change, kept) if change == GROUND:
            if fight.arena is None or fight.fighters:
                raise ValueError("The ground comes after the map, and before anyone joins.")
            fight.arena.restore(kept or {})
            fight.sides_in = set()
        case Arrange(change, side) if change == FORGET and fight.ground is not None:
            fight.ground.fog.forget_side(side)
        case Join(state, shift):
            fighter = Fighter.from_json(state, fight.book)
            fighter.move_to_count(shift, fight.now)
            if fight.arena is not None:
                fight.arena.arrive(fighter)
            elif fight.fight_kind is FightKind.LIVE:
                fighter.leave_map()
            fight.admit(fighter)
        case Arrange(change, pace) if change == MODE:
            rounds.switch(fight, pace == POSED)
        case Arrange(change):
            raise ValueError(f"A Hero fight has no {change} to arrange.")
        case Leave(who):
            fight.release(fight.fighters[who])
        case Proceed(who, obstacle):
            fighter = fight.fighters[who]
            if obstacle is not None:
                orders.fail(fight, fighter, obstacle)
            elif fighter.holds_phase(fight.now):
                orders.resolve(fight, fighter, cleared=True)
            fight.schedule(fighter)
        case Edit(who, change, value):
            EDITS[change](fight, fight.fighters[who], value)
            fight.schedule(fight.fighters[who])
            if fight.arena is not None:
                fight.arena.refit(fight.fighters[who])
