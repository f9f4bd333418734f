"""Random purchases meet under each rule set, in rooms and on maps, on the clock and in rounds."""

import pytest

from tests.modes.superfight import SuperFight


@pytest.mark.parametrize("seed", range(24))
def test_any_powers_can_be_fought_with_told_restored_and_undone(seed):
    SuperFight(seed).play()
