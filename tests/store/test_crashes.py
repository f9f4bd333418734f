import random

from tests.crashing import Trial


def test_sigkill_at_random_moments_loses_nothing_confirmed_and_halves_nothing(tmp_path):
    trial = Trial(tmp_path, random.Random(4), segment_seconds=0.1)
    for _ in range(2):
        trial.kill()
    trial.finish()
    assert all(trial.confirmed[what] for what in ("rooms", "grants", "purchases", "gifts"))
