"""Being knocked down, and getting up."""

from mush.rules.hero.effects.prone import knock_down
from tests.rules.arena import MISS, Arena, human, of, outcomes


def floored(**cast):
    arena = Arena(**cast)
    knock_down(arena.fight, arena.fight.fighters["Bo"])
    return arena


def test_a_prone_fighter_has_half_dcv_even_after_a_restart():
    arena = floored(Bo=human(DEX=18))
    arena.restart()
    assert arena.attack("Ann", hit=MISS).dcv == 3


def test_getting_up_is_the_half_move_of_the_next_action():
    arena = floored(Bo=human(DEX=18))
    events = arena.do("Bo", "strike", hit=MISS)
    assert outcomes(events, "prone")[-1] == "up"
    assert of(events, "attack")
    assert arena.attack("Ann", hit=MISS).dcv == 6
