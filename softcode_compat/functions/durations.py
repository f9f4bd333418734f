"""Lengths of time, written and read."""

import re
from collections.abc import Iterable

from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function
from softcode_compat.values import NOT_POSITIVES, RANGE_ERROR, integer, leading_integer, unsigned

_SECONDS = {"y": 31_536_000, "w": 604_800, "d": 86_400, "h": 3600, "m": 60, "s": 1}
# TinyMUX's years and months are those of the average calendar.
_MUX_SECONDS = {"y": 31_556_926, "M": 2_629_743} | {unit: _SECONDS[unit] for unit in "wdhms"}
_NAMES = dict(
    zip("yMwdhms", ("year", "month", "week", "day", "hour", "minute", "second"), strict=True)
)
_TERM = re.compile(r"\s*+([-+]?\d{1,18})([ywdhms]|\s|$)", re.ASCII | re.IGNORECASE)
_PENN_FIELD = re.compile(r"\$(\d*+)([txXzZ]*+)([ywdhmsYWDHMS$])", re.ASCII)
_MUX_FIELD = re.compile(r"\$(\d*+)([xXzZ]*+)([dhmsDHMS$])", re.ASCII)


def _split(seconds: int, units: Iterable[str], sizes: dict[str, int] = _SECONDS) -> dict[str, int]:
    counts = {}
    for unit in units:
        counts[unit], seconds = divmod(seconds, sizes[unit])
    return counts


@function("etime")
def etime(f: Frame, seconds: str, width: str | None = None) -> str:
    """Seconds in larger units, dropping the smallest to fit a width: etime(3700,6) is 1h  1m."""
    total, limit = integer(f, seconds), f.engine.limits.buffer
    room = limit if width is None else integer(f, width)
    if total < 0 or not 0 <= room <= limit:
        raise SoftError(RANGE_ERROR)
    parts = [f"{count:2}{unit}" for unit, count in _split(total, _SECONDS).items() if count]
    while len(parts) > 1 and len(" ".join(parts).lstrip()) > room:
        parts.pop()
    return " ".join(parts).lstrip() or "0s"


@function("etimefmt")
def etimefmt(f: Frame, format_: str, seconds: str) -> str:
    """Seconds in your own format, with $y $w $d $h $m $s: etimefmt($h:$2M,3700) is 1:01.

    After the $ may come a width (capitals pad with 0), x for a suffix, z to hide 0, t for a total.
    """
    total = integer(f, seconds) if f.mux else unsigned(f, seconds)
    fields = _MUX_FIELD if f.mux else _PENN_FIELD
    weeks = any(found[3] in "ywYW" for found in fields.finditer(format_))
    counts = _split(total, _SECONDS if weeks else "dhms") if total >= 0 else {"s": total}
    room = f.engine.limits.buffer

    def field(found: re.Match[str]) -> str:
        nonlocal room
        width = min(leading_integer(found[1][:9]), room)
        room -= width
        options, unit = found[2].lower(), found[3].lower()
        if unit == "$":
            return "$" if f.mux else "$".rjust(width)
        count = total // _SECONDS[unit] if "t" in options else counts.get(unit, 0)
        suffix = unit * ("x" in options)
        if "z" in options and not count:
            return " " * (width + len(suffix)) if found[1] and not f.mux else ""
        return str(count).rjust(width, "0" if found[3].isupper() else " ") + suffix

    return fields.sub(field, format_)


@function("timestring", takes=Takes.PLAIN)
def timestring(f: Frame, seconds: str, pad: str = "0") -> str:
    """Seconds as days, hours, minutes and seconds. Pad 1 shows every unit; 2 also uses 2 digits."""
    counts = _split(unsigned(f, seconds, NOT_POSITIVES), "dhms")
    padding = unsigned(f, pad, NOT_POSITIVES)
    parts: list[str] = []
    for unit, count in counts.items():
        if parts or count or padding or unit == "s":
            parts.append(f"{count:{'02' if padding == 2 else '' if unit == 'd' else '2'}}{unit}")
    return " ".join(parts)


@function("stringsecs", takes=Takes.PLAIN)
def stringsecs(f: Frame, duration: str) -> str:
    """A length of time in seconds: stringsecs(1h 5m) is 3900. The units are y w d h m s."""
    text, at, total = duration.rstrip(), 0, 0
    while found := _TERM.match(text, at):
        total += int(found[1]) * _SECONDS.get(found[2].lower(), 1)
        at = found.end()
    if not text or at < len(text):
        raise SoftError("#-1 INVALID TIMESTRING")
    return str(total)


def _mux_counts(seconds: str) -> list[tuple[int, str]]:
    counts = _split(max(leading_integer(seconds), 0), _MUX_SECONDS, _MUX_SECONDS)
    return [(count, unit) for unit, count in counts.items() if count or unit == "s"]


@function("singletime")
def singletime(f: Frame, seconds: str) -> str:
    """Seconds in the largest unit that fits: singletime(3700) is 1h."""
    count, unit = _mux_counts(seconds)[0]
    return f"{count}{unit}"


@function("exptime")
def exptime(f: Frame, seconds: str) -> str:
    """Seconds in larger units: exptime(3700) is 1h 1m 40s."""
    return " ".join(f"{count}{unit}" for count, unit in _mux_counts(seconds))


@function("writetime")
def writetime(f: Frame, seconds: str) -> str:
    """Seconds in larger units, named in full: writetime(62) is 1 minute 2 seconds."""
    return " ".join(f"{n} {_NAMES[unit]}{'s' * (n != 1)}" for n, unit in _mux_counts(seconds))


@function("digittime")
def digittime(f: Frame, seconds: str) -> str:
    """Seconds as days, hours and minutes: digittime(90060) is 1d 01:01."""
    days, hours, minutes = _split(max(leading_integer(seconds), 0), "dhm").values()
    return f"{days}d " * bool(days) + f"{hours:02}:{minutes:02}"
