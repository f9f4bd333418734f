"""What rounds need to know of the ground. In an open room everyone is adjacent."""

from typing import TYPE_CHECKING

from mush.engine.events import Event
from mush.engine.inputs import Order
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def distance(fight: "HeroFight", one: Fighter, other: Fighter) -> float:
    return 0


def obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    return None


def move_only(fight: "HeroFight", fighter: Fighter, order: Order) -> Order | None:
    return None


def tell(fight: "HeroFight", event: Event, *about: str) -> None:
    fight.emit(event)


def normalised(fight: "HeroFight", fighter: Fighter, order: Order) -> Order:
    return order
