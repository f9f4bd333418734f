"""Figures side by side, with ratios and verdicts."""

from typing import Any

from load.figures import Figure, Target
from load.servers import Segment, TinyMUX

Line = dict[str, Any]

_LABEL, _CELL = 56, 12


def compared(row: str, by_server: dict[str, list[Figure]]) -> list[Line]:
    lines = []
    for label, figure in {f.label: f for figures in by_server.values() for f in figures}.items():
        values = {name: f.value for name, fs in by_server.items() for f in fs if f.label == label}
        ours, theirs = values.get(Segment.name), values.get(TinyMUX.name)
        numbers = isinstance(ours, int | float) and isinstance(theirs, int | float) and theirs > 0
        ratio = ours / theirs if numbers else None
        targets = {"must": figure.must, "aim": figure.aim}
        verdicts = {key: _verdict(target, ours, ratio) for key, target in targets.items()}
        lines.append({"row": row, "figure": label, "values": values, "ratio": ratio, **verdicts})
    return lines


def _verdict(target: Target | None, ours: float | str | None, ratio: float | None) -> Line | None:
    if target is None:
        return None
    value = ratio if target.relative else ours
    met = value <= target.most if isinstance(value, int | float) else None
    return {"at_most": str(target), "met": met}


def heading(servers: list[str]) -> str:
    return _columns("", [*servers, "Ratio", "Must", "Aim"])


def shown(line: Line, servers: list[str]) -> str:
    cells = [_cell(line["values"].get(name)) for name in servers] + [_cell(line["ratio"])]
    for verdict in (line["must"], line["aim"]):
        word = verdict and {True: "met", False: "MISSED", None: "?"}[verdict["met"]]
        cells.append(f"{verdict['at_most']} {word}" if verdict else "")
    return _columns(f"  {line['figure']}", cells)


def _cell(value: float | str | None) -> str:
    if value is None or isinstance(value, str):
        return value or "-"
    whole = isinstance(value, int) or abs(value) >= 100
    return f"{value:,.{0 if whole else 1 if abs(value) >= 10 else 2}f}"


def _columns(label: str, cells: list[str]) -> str:
    return (label.ljust(_LABEL) + "".join(f" {cell:>{_CELL}}" for cell in cells)).rstrip()
