"""With three sides in a Magnum fight, what one notices is not told to another."""

import pytest

from mush.engine.inputs import Order
from tests.magnum.skirmish import Skirmish, blue, mode, red, told

# Ann comes out from behind the rock. Bo and Gus both overlook her path, and not each other.


class Watch(Skirmish):
    def __init__(self, noticing):
        gus = blue("A-1") | {"side": "green"}
        tiles = ["...^....", "...^....", *["........"] * 4, "...^^^^^", "........"]
        super().__init__(tiles, Ann=red("H-8"), Bo=blue("E-1"), Gus=gus)
        roll = self.fight.dice.roll

        def noticed_or_not(who, label, count, sides=6, forced=None, aside=""):
            if label == "stealth":
                return [100 if aside in noticing else 1]
            return roll(who, label, count, sides, forced, aside)

        self.fight.dice.roll = noticed_or_not

    def creep(self, viewer):
        events = [e for tile in ("C-8", "C-6", "D-6") for e in self.do("Ann", "move", tile)]
        return told(events, viewer), self.fight.picture(viewer), self.fight.view(viewer).foes


@pytest.mark.parametrize(("one", "other"), [("Bo", "Gus"), ("Gus", "Bo")])
def test_a_side_learns_the_same_whether_or_not_another_notices(one, other):
    alert, dozing = Watch({one}), Watch(set())
    assert alert.creep(other) == dozing.creep(other)
    assert alert["Ann"].place == "D-6" and other in alert.fight.field.fog.watchers("Ann")
    for fight in (alert.fight, mode().restore(alert.fight.snapshot())):
        fight.look()
        assert fight.sees(one, "Ann") and not fight.sees(other, "Ann")
        assert Order(other, "shoot", "Ann") not in fight.legal_orders(other)
    assert not dozing.fight.sees(one, "Ann")
