"""Pools of dice and of points."""

from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function
from softcode_compat.values import NOT_INTEGERS, integer, strict_integer

_MOST_POINTS, _MOST_BINS, _MOST_DICE = 1_000_000, 2000, 100
_SIDES = 10


@function("distribute")
def distribute(f: Frame, points: str, bins: str, separator: str = " ") -> str:
    """Deal so many points at random among so many bins, and list how many each gets."""
    many, among = strict_integer(points), strict_integer(bins)
    if many is None or among is None:
        raise SoftError(f"#-1 ARG{1 if many is None else 2} IS NOT AN INTEGER")
    if not (0 <= many <= _MOST_POINTS and 0 < among <= _MOST_BINS):
        raise SoftError("#-1 OUT OF RANGE")
    counts = [0] * among
    for _ in f.budget.paced(range(many)):
        counts[f.engine.host.random.randrange(among)] += 1
    return ("" if separator == "@@" else separator or " ").join(map(str, counts))


@function("successes", takes=Takes.PLAIN)
def successes(f: Frame, dice: str, difficulty: str, version: str = "1") -> str:
    """Roll ten-sided dice, and count those that reach the difficulty, less the ones.

    With more dice than the difficulty, a botch counts as 0 and a 0 as 1. Both of TinyMUX's
    versions roll this way here; its version 1 draws from a smoothed table instead.
    """
    many, target = strict_integer(dice), strict_integer(difficulty)
    if many is None or target is None:
        raise SoftError(NOT_INTEGERS)
    if many < 0:
        raise SoftError("#-1 NUMBER OF DICE SHOULD BE > 0")
    if many > _MOST_DICE:
        raise SoftError("#-1 TOO MANY DICE FOR ME TO ROLL")
    if many == 0 or (integer(f, version) == 1 and not 0 < target <= _SIDES):
        return str(many if target <= 0 else 0)
    rolls = (f.engine.host.random.randint(1, _SIDES) for _ in range(many))
    net = sum(-1 if roll == 1 else roll >= target for roll in rolls)
    return str(int(net == 0) if target < many and net <= 0 else net)
