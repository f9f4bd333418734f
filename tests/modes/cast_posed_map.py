"""The `posed` mode on a map."""

from tests.modes.cast_hero_map import OnAMap
from tests.modes.cast_posed import PosedCast


class PosedMappedCast(OnAMap, PosedCast):
    pass


CAST = PosedMappedCast()
