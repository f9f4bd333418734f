import pytest

from tests.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_monkey_finds_no_fault(seed):
    assert Monkey(seed).play(1500) == []
