import pytest

from mush.engine.count import end_of_turn, moment_of, segment_of, turn_of


@pytest.mark.parametrize(
    ("moment", "turn", "segment", "end"), [(1, 1, 1, 12), (12, 1, 12, 12), (13, 2, 1, 24)]
)
def test_a_moment_is_a_turn_and_a_segment(moment, turn, segment, end):
    assert (turn_of(moment), segment_of(moment), end_of_turn(moment)) == (turn, segment, end)
    assert moment_of(turn, segment) == moment
