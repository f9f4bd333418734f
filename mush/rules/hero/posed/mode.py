"""The `posed` mode: the same rules, begun at the pace of writing."""

from mush.engine.fight import FightKind
from mush.engine.inputs import MODE, Arrange
from mush.rules.hero.fight import HeroFight
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.posed.words import POSED


class PosedMode(HeroMode):
    name = POSED

    def start(self, seed: int, now: int, fight_kind: FightKind) -> HeroFight:
        fight = super().start(seed, now, fight_kind)
        fight.apply(Arrange(MODE, POSED))
        return fight
