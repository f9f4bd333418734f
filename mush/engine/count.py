"""Turns and segments. A moment is a count of segments: 1 is 1.1, and 13 is 2.1."""

SEGMENTS_PER_TURN = 12


def turn_of(moment: int) -> int:
    return (moment - 1) // SEGMENTS_PER_TURN + 1


def segment_of(moment: int) -> int:
    return (moment - 1) % SEGMENTS_PER_TURN + 1


def moment_of(turn: int, segment: int) -> int:
    return (turn - 1) * SEGMENTS_PER_TURN + segment


def end_of_turn(moment: int) -> int:
    return turn_of(moment) * SEGMENTS_PER_TURN
