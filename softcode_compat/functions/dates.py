"""The clock and the calendar."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from time import localtime
from zoneinfo import ZoneInfo

from softcode_compat import scratch_sql
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function
from softcode_compat.values import RANGE_ERROR, flag, integer, number, strict_number

_BAD_ZONE = "#-1 INVALID TIME ZONE"
_ZONE_NAME = re.compile(r"[A-Za-z][\w+-]{0,30}(?:/[\w+-]{1,30}){0,2}", re.ASCII)
_CODE = re.compile(r"\$(#?)(.?)", re.DOTALL)
_PENN_CODES = frozenset("aAbBcdHIjmMpSUwWxXyYZ$")
_MUX_CODES = _PENN_CODES | frozenset("CDeFgGhklnPrRstTuVz")
_LONG_DATE = "{0:%A, %B} {0.day}, {0.year}"

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MONTH = rf"(?P<month>{_MONTHS})[a-z]*"
_LONGEST_DATE = 80
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_CLOCK = re.compile(r"t?(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)?(z| utc| gmt)?")
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"{_MONTH} (?P<day>\d\d?) (?P<year>\d{{4}})",
        rf"(?P<day>\d\d?)[ -]{_MONTH}[ -](?P<year>\d{{4}})",
        r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)",
        r"(?P<month>\d\d?)/(?P<day>\d\d?)/(?P<year>\d{4}|\d\d)",
    )
]


def _named_zone(name: str) -> tzinfo | None:
    if name.upper() == "UTC":
        return timezone(timedelta(), "GMT")
    hours = strict_number(name)
    if hours is not None and abs(hours) < 24:
        return timezone(timedelta(seconds=int(hours * 3600)), f"{int(hours):+03}")
    if _ZONE_NAME.fullmatch(name):
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(name)
    return None


def _zone(f: Frame, name: str) -> tzinfo | None:
    """None is the server's own zone."""
    if f.mux or not name:
        return UTC if name.lower() == "utc" else None
    if zone := _named_zone(name):
        return zone
    try:
        setting = f.engine.host.routine(f.executor, f"{name}/TZ")
    except SoftError:
        raise SoftError(_BAD_ZONE) from None
    if setting is None:
        return None
    if zone := _named_zone(setting.text):
        return zone
    raise SoftError(_BAD_ZONE)


def _seconds(f: Frame, text: str) -> float:
    return number(f, text) if f.mux else integer(f, text, bits=64)


def _moment(seconds: float, zone: tzinfo | None) -> datetime:
    try:
        return datetime.fromtimestamp(seconds, UTC).astimezone(zone)
    except (OverflowError, ValueError, OSError):
        raise SoftError(RANGE_ERROR) from None


def _decimals(f: Frame, moment: datetime, places: str) -> str:
    return f".{moment:%f}"[: max(integer(f, places), 0) + 1].rstrip("0").rstrip(".")


def _shown(moment: datetime, decimals: str = "") -> str:
    return f"{moment:%a %b %d %H:%M:%S}{decimals} {moment.year}"


@function("secs", penn=(0, 0))
def secs(f: Frame, zone: str = "utc", places: str = "0") -> str:
    """The seconds since the start of 1970, UTC."""
    moment = _moment(now := f.engine.host.now(), _zone(f, zone))
    ahead = moment.utcoffset() or timedelta()
    return f"{int(now + ahead.total_seconds())}{_decimals(f, moment, places)}"


@function("time", takes=Takes.PLAIN, penn=(0, 1))
def time(f: Frame, zone: str = "", places: str = "0") -> str:
    """The date and time, as in Fri Jan 15 08:00:00 2027.

    A zone is UTC or, in PennMUSH, hours ahead of it, a name like Asia/Tokyo, or an object with @tz.
    """
    moment = _moment(f.engine.host.now(), _zone(f, zone))
    return _shown(moment, _decimals(f, moment, places))


@function("utctime")
def utctime(f: Frame) -> str:
    """The date and time in UTC."""
    return time(f, "utc")


@function("convsecs", takes=Takes.PLAIN, penn=(1, 2))
def convsecs(f: Frame, seconds: str, zone: str = "", places: str = "0") -> str:
    """A moment given as secs() gives it, written as time() writes it."""
    moment = _moment(_seconds(f, seconds), _zone(f, zone))
    return _shown(moment, _decimals(f, moment, places))


@function("convutcsecs", takes=Takes.PLAIN)
def convutcsecs(f: Frame, seconds: str) -> str:
    """convsecs() in UTC."""
    return convsecs(f, seconds, "utc")


def _parsed(f: Frame, text: str, zone: tzinfo | None) -> datetime | None:
    text = _WEEKDAY.sub("", text.lower().replace(",", " ").strip())
    clock = _CLOCK.search(text)
    hour, minute, second = (int(part or 0) for part in clock.group(1, 2, 3)) if clock else (0, 0, 0)
    if clock and clock[4]:
        hour = hour % 12 + 12 * (clock[4] == "pm")
    if clock and clock[5]:
        zone = UTC
    text = " ".join(_CLOCK.sub(" ", text, count=1).split())
    date = next(filter(None, (form.fullmatch(text) for form in _DATES)), None)
    if not date or (f.mux and ("/" in text or (not clock and " " in text))):
        return None
    year, name = int(date["year"]), date["month"]
    if len(date["year"]) == 2:
        year += 2000 if year < 69 else 1900
    month = int(name) if name.isdigit() else _MONTHS.split("|").index(name) + 1
    return datetime(year, month, int(date["day"]), hour, minute, second, tzinfo=zone)


@function("convtime", takes=Takes.PLAIN, penn=(1, 2))
def convtime(f: Frame, date: str, zone: str = "", places: str = "0") -> str:
    """A date as seconds since 1970. It reads what time() writes, and forms like 2027-01-15 8:00."""
    where = _zone(f, zone)
    with suppress(ValueError, OverflowError, OSError):
        if len(date) <= _LONGEST_DATE and (moment := _parsed(f, date, where)):
            return str(int(moment.timestamp()))
    raise SoftError("#-1 INVALID DATE" if f.mux else "#-1")


@function("convutctime", takes=Takes.PLAIN)
def convutctime(f: Frame, date: str) -> str:
    """convtime() of a date in UTC."""
    return convtime(f, date, "utc")


@function("isdaylight", takes=Takes.PLAIN)
def isdaylight(f: Frame, seconds: str = "", zone: str = "") -> str:
    """1 if daylight saving time is in force, now or at the moment given."""
    when = _seconds(f, seconds) if seconds else f.engine.host.now()
    moment = _moment(when, where := _zone(f, zone))
    return flag(moment.dst() if where else localtime(when).tm_isdst > 0)


@function("timefmt", only=Dialect.PENN)
def penn_timefmt(f: Frame, format_: str, seconds: str = "", zone: str = "") -> str:
    """A moment, or now, in your own format: timefmt($Y-$m-$d $H:$M) is like 2027-01-15 08:00.

    Also $a $A weekday, $b $B month, $I $p 12-hour clock, $S second, $j day of the year, $Z zone.
    """
    if not format_:
        return ""
    moment = _moment(_seconds(f, seconds) if seconds else f.engine.host.now(), _zone(f, zone))

    def field(found: re.Match[str]) -> str:
        code = found[1] or found[2]
        if code not in _PENN_CODES:
            raise SoftError(f"#-1 INVALID ESCAPE CODE '${code if code > ' ' else ' '}'")
        return "$" if code == "$" else moment.strftime(f"%{code}")

    return _CODE.sub(field, format_)


@function("timefmt", only=Dialect.MUX)
def mux_timefmt(f: Frame, format_: str, seconds: str | None = None) -> str:
    """A moment, or now, in your own format: timefmt($Y-$m-$d $H:$M) is like 2027-01-15 08:00.

    The codes are those of C's strftime, with $ for %. $#d drops a leading zero.
    """
    when = f.engine.host.now() if seconds is None else _seconds(f, seconds)
    moment = _moment(when, None)
    special = {
        "$": "$",
        "c": _shown(moment),
        "s": str(int(when)),
        "#x": _LONG_DATE.format(moment),
        "#c": f"{_LONG_DATE.format(moment)}, {moment:%H:%M:%S}",
    }

    def field(found: re.Match[str]) -> str:
        if found[2] not in _MUX_CODES:
            return found[0]
        text = special.get(found[0][1:]) or moment.strftime(f"%{found[2]}")
        return text.lstrip("0") or "0" if found[1] else text

    return _CODE.sub(field, format_)


@function("secscalc", takes=Takes.PLAIN)
def secscalc(f: Frame, date: str, *changes: str) -> str:
    """As timecalc(), but it gives seconds since 1970."""
    if date.lower() == "now":
        date, changes = str(int(f.engine.host.now())), ("unixepoch", *changes)
    error = "#-1 DATE ERROR"
    query = f"SELECT strftime('%s', ?{', ?' * len(changes)})"
    [(seconds,)] = scratch_sql.rows(query, date, *changes, error=error)
    if seconds is None:
        raise SoftError(error)
    return str(seconds)


@function("timecalc", takes=Takes.PLAIN)
def timecalc(f: Frame, date: str, *changes: str) -> str:
    """A UTC date, or now, after some changes: timecalc(2027-01-15,start of month,+2 days).

    Others are weekday N, start of day or year, localtime, utc, and unixepoch after seconds.
    """
    return _shown(_moment(int(secscalc(f, date, *changes)), UTC))
