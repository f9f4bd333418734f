"""A wrong system clock does not make fight logs expire."""

import pytest

from mush.fight_rows import Expiry
from tests.table import EPOCH, Table
from tests.world.test_archive import KeepingDisk

DAY = 86_400
KEPT = 90 * DAY


def cutoff(table):
    """Fights that ended before this are dropped by the table's next sweep."""
    table.tick(12)
    return [row for row in table.disk.archive if type(row) is Expiry][-1].ended_before


@pytest.mark.parametrize("swept_before", [False, True])
def test_a_launch_400_days_ahead_expires_nothing_early(swept_before):
    table = Table(KeepingDisk())
    if swept_before:
        cutoff(table)
    wrong = table.restart(after=400 * DAY)
    assert cutoff(wrong) == pytest.approx(EPOCH - KEPT, abs=200)
    right = Table(table.disk, started_at=DAY)
    assert cutoff(right) == pytest.approx(right.now() - KEPT, abs=60)


def test_after_a_long_stop_logs_age_twice_as_fast_until_they_have_caught_up():
    table = Table(KeepingDisk()).restart(after=10 * DAY)
    cutoff(table)
    table.wait(3 * DAY)
    assert cutoff(table) == pytest.approx(EPOCH + 6 * DAY - KEPT, abs=200)
    table.wait(7 * DAY)
    assert cutoff(table) == pytest.approx(table.now() - KEPT, abs=60)


def test_a_launch_with_the_clock_far_behind_does_not_stall_expiry_afterwards():
    table = Table(KeepingDisk())
    cutoff(table)
    cutoff(Table(table.disk, started_at=-400 * DAY))
    right = Table(table.disk, started_at=DAY)
    assert cutoff(right) == pytest.approx(right.now() - KEPT, abs=60)
