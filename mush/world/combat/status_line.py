"""A fighter's situation on one line."""

from collections.abc import Mapping

from mush.engine.inputs import Json
from mush.text import paint
from mush.world.narration import segment_mark


def gauge_colour(value: int, most: int) -> str:
    return "green" if 3 * value > 2 * most else "yellow" if 3 * value > most else "red"


def gauges(vitals: Mapping[str, int]) -> list[tuple[str, int, int]]:
    return [(k.upper(), n, vitals[f"max{k}"]) for k, n in vitals.items() if f"max{k}" in vitals]


def status_line(status: Json, vitals: Mapping[str, int]) -> str:
    parts = [
        " ".join(
            f"{name} {paint(str(value), gauge_colour(value, most))}/{most}"
            for name, value, most in gauges(vitals)
        )
    ]
    if status["state"] != "ok":
        parts.append(paint(status["state"].upper(), "bold", "red"))
    parts += [paint(name.upper(), "bold", "magenta") for name in status.get("conditions", ())]
    if status["phase_held"]:
        parts.append(paint("Phase now", "bold"))
    elif status["next_phase"] is not None:
        parts.append(f"Phase {status['next_phase']}")
    if status["queued"]:
        parts.append(f"next {status['queued'].upper()}")
    elif status["standing"]:
        parts.append(f"repeat {status['standing'].upper()}")
    return f"{segment_mark(status['segment'])} <{' | '.join(parts)}>"
