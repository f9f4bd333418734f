"""The quick way through a segment in which nothing is due must match the long way."""

from mush.engine.inputs import TICK
from tests.modes.random_fight import RandomFight


def test_coasting_leaves_a_fight_as_a_tick_would():
    skipped = 0
    for seed in range(4):
        run = RandomFight("hero", seed)
        for step, _ in enumerate(run):
            if step % 10 or not run.fight.timed:
                continue
            quick, slow = (run.mode.restore(run.fight.snapshot()) for _ in range(2))
            for _ in range(40):
                assert not (quick.nothing_due() and quick.engagements())
                events = slow.apply(TICK)
                if quick.skip_tick():
                    skipped += 1
                    assert events == []
                else:
                    assert quick.apply(TICK) == events
            assert quick.snapshot() == slow.snapshot()
    assert skipped > 500
