"""The shape of data/hero/map.toml."""

from typing import Any

import attrs

from mush.datafile import between


def _within(low: int, high: int) -> Any:
    return attrs.field(validator=between(low, high))


@attrs.frozen
class RangeBand:
    yards: int = _within(1, 10_000)
    ocv: int = _within(-20, 20)


@attrs.frozen
class CoverBand:
    percent: int = _within(1, 100)
    ocv: int = _within(-20, 0)


@attrs.frozen
class SurfaceEffect:
    dice: int = attrs.field(default=0, validator=between(0, 40))
    stuns: int = attrs.field(default=0, validator=between(0, 18))
    ocv: int = attrs.field(default=0, validator=between(-20, 20))
    dcv: int = attrs.field(default=0, validator=between(-20, 20))

    def __str__(self) -> str:
        parts = {
            f"{self.dice}d6 energy a step": self.dice,
            f"stuns on {self.stuns}-": self.stuns,
            f"{self.ocv:+} OCV": self.ocv,
            f"{self.dcv:+} DCV": self.dcv,
        }
        return ", ".join(text for text, applies in parts.items() if applies)


@attrs.frozen
class MapNumbers:
    range: tuple[RangeBand, ...]
    cover: tuple[CoverBand, ...]
    charges: dict[str, int]
    surfaces: dict[str, SurfaceEffect]
    height_feet: float = _within(1, 30)
    most_mob: int = _within(1, 60)
    dice_per_mob: int = _within(1, 4)
    yards_per_tile: int = _within(1, 10)
    make_up_dice: int = _within(1, 10)
    delayed_dice: int = _within(0, 20)
    contest_tn: int = _within(2, 10)
    sprint_times: int = _within(1, 4)
    close_yards: int = _within(0, 60)
    charge_yards: int = _within(0, 60)
    charge_least: int = _within(1, 20)
    charge_ocv: int = _within(-20, 20)
    charge_dcv: int = _within(-20, 20)
    charge_classes: int = _within(0, 20)
    climb_tn: int = _within(1, 10)
    feet_per_success: int = _within(1, 100)
    reach_feet: int = _within(0, 100)
    mark_ranged: int = _within(1, 100)
    mark_mental: int = _within(1, 100)
    area_radius: int = _within(0, 10)
    explosion_dice: int = _within(0, 40)
    lay_tiles: int = _within(1, 1000)
    smoke_throw: int = _within(0, 1000)
    smoke_radius: int = _within(0, 10)
    smoke_segments: int = _within(1, 10_000)
    quiet_segments: int = _within(1, 100_000)

    @property
    def harmful(self) -> set[str]:
        return {name for name, effect in self.surfaces.items() if effect.dice or effect.stuns}

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "surfaces", {k.lower(): e for k, e in self.surfaces.items()})
        yards, hidden = [band.yards for band in self.range], [band.percent for band in self.cover]
        if not yards or yards != sorted(set(yards)):
            raise ValueError("range needs at least one row, and its yards must rise")
        if hidden != sorted(set(hidden)):
            raise ValueError("the percentages of cover must rise")
        object.__setattr__(self, "charges", {k.lower(): n for k, n in self.charges.items()})
        if any(k not in ("smoke", "flare", "marker") or n < 0 for k, n in self.charges.items()):
            raise ValueError("charges takes smoke, flare and marker, each 0 or more")
