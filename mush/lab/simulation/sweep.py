"""One scenario at each value of a characteristic, or of a grant's level."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePath

from mush.datafile import BadValue, DataError
from mush.engine.inputs import FighterId, Json
from mush.lab.cast import Cast, folded
from mush.lab.scenario import Scenario
from mush.lab.simulation.draft import Draft
from mush.lab.simulation.pool import Series
from mush.lab.simulation.report import Report, Section, counted, side_record
from mush.lab.simulation.tally import Tally, sides_of
from mush.reports import charts

MOST_VALUES = 200
_OPTION = "--sweep"
_SPEC = re.compile(r"(.+)[./]([^./=]+)=([^=]+)")
_NUMBER = r"\s*([+-]?[0-9]{1,9})\s*"
_SPAN = re.compile(rf"{_NUMBER}(?:(?:\.\.|-){_NUMBER}(?::{_NUMBER})?)?")


def parse_range(text: str) -> list[int]:
    """Such as `0..10`, `10..40:5` or `1,2,8..9`."""
    values: set[int] = set()
    for piece in text.split(","):
        if (match := _SPAN.fullmatch(piece)) is None:
            problem = f'"{piece[:40]}" is not a range; write 0..10, 10..40:5 or 1,2,5'
            raise BadValue(_OPTION, "", problem)
        first, last, step = int(match[1]), int(match[2] or match[1]), int(match[3] or 1)
        if last < first or step < 1:
            raise BadValue(_OPTION, "", f'"{piece}" must go upward, by a step of at least 1')
        values.update(range(first, last + 1, step)[: MOST_VALUES + 1])
        if len(values) > MOST_VALUES:
            raise BadValue(_OPTION, "", f"a range has at most {MOST_VALUES} values")
    return sorted(values)


class Sweep:
    """Every value is fought with the same seeds, which keeps luck out of the comparison."""

    def __init__(self, draft: Draft, scenario: Scenario, fights: int, spec: str) -> None:
        if (match := _SPEC.fullmatch(spec.strip())) is None:
            raise BadValue(_OPTION, "", "write FIGHTER.WHAT=RANGE, as in Bo.armor=0..10")
        self._scenario, self._values = scenario, parse_range(match[3])
        side_of = sides_of(scenario)
        name, table = _split_table(match[1], side_of)
        subject, fighters = _subject(name, side_of)
        self._side = side_of[fighters[0]]
        self._sides = list(dict.fromkeys([self._side, *side_of.values()]))
        if len(self._sides) < 2:
            raise BadValue(_OPTION, "", "the scenario has only one side")
        what = match[2].strip()
        change: Callable[[str, int, Json], Json]
        state = scenario.fighters[fighters[0]]
        sheet = state.get("sheet", state)
        if what.upper() in sheet.get("stats", ()):
            what, change = what.upper(), partial(_with_entry, "stats")
        elif table := table or _table_with(what, sheet):
            change = partial(_with_entry, table)
        elif "grants" not in sheet:  # Then it is a key of the fighter's table.
            what, change = what.casefold(), _with_key
        else:
            what, change = self._granted(what), self._with_level
        self._key = f"{subject}.{what}"
        self.series: Sequence[Series] = [
            Series(draft.changed(fighters, partial(change, what, value)), range(fights))
            for value in self._values
        ]
        for value, one in zip(self._values, self.series, strict=True):
            try:
                one.draft.read()
            except DataError as error:
                problem = str(error).removeprefix(f"{draft.source}: ")
                raise DataError(f"{_OPTION} {self._key}={value}: {problem}") from None

    def _granted(self, grant: str) -> str:
        """The key of a grant, however it is written."""
        try:
            state = self._scenario.mode.recruit("anyone", {"grants": [grant]}, _OPTION)
        except DataError as error:
            raise DataError(f"{error} Nor is it a characteristic.") from None
        return str(next(iter(state["sheet"]["grants"])))

    def _with_level(self, key: str, level: int, table: Json) -> Json:
        others = [grant for grant in table.get("grants", ()) if self._granted(grant) != key]
        return table | {"grants": [*others, f"{key} {level}"] if level else others}

    def report(self, tallies: Sequence[Tally], seed: int) -> Report:
        points, sides = dict(zip(self._values, tallies, strict=True)), self._sides
        even, verdict = self._verdict(points)
        shown = sides[: charts.MOST_LINES]
        rows = [
            [
                str(value),
                f"{tally.rate(self._side).rate:.1%}",
                tally.rate(self._side).interval(),
                *(f"{tally.rate(side).rate:.1%}" for side in [*shown[1:], None]),
                f"{tally.turns()['mean']:.1f}",
            ]
            for value, tally in points.items()
        ]
        length = f"Mean {next(iter(points.values())).unit}s"
        headers = [self._key, self._side, "95% interval", *shown[1:], "Draws", length]
        rates = {side: [tally.rate(side) for tally in tallies] for side in shown}
        plot = charts.curves("Win rates", self._key, self._values, rates)
        json = {
            "sweep": self._key,
            "side": self._side,
            "seed": seed,
            "nearest_even": even,
            "points": [{"value": value, **tally.to_json(sides)} for value, tally in points.items()],
        }
        records = [
            {"value": value, **side_record(tally, side)}
            for value, tally in points.items()
            for side in sides
        ]
        name = PurePath(self._scenario.source).name
        title = f"{name}: {counted(tallies[0].fights)} at each {self._key}, seed {seed}"
        return Report(
            title, [Section("Who won", headers, rows, 0, plot=plot)], json, records, verdict
        )

    def _verdict(self, points: dict[int, Tally]) -> tuple[int | None, str]:
        """Even is when the side wins as often as its best rival, in the fights that either wins."""
        wins = {
            value: (tally.winners[self._side], max(tally.winners[s] for s in self._sides[1:]))
            for value, tally in points.items()
        }
        leads = {
            value: (ours - theirs) / (ours + theirs)
            for value, (ours, theirs) in wins.items()
            if ours + theirs
        }
        if not leads:
            return None, "Nobody won a fight at any value."
        even = min(leads, key=lambda value: abs(leads[value]))
        ours, theirs = (count / points[even].fights for count in wins[even])
        verdict = (
            f"Nearest even: {self._key} = {even}, where {self._side} wins {ours:.1%}"
            f" against {theirs:.1%}."
        )
        if min(leads.values()) > 0 or max(leads.values()) < 0:
            verdict += f" It is {'ahead' if leads[even] > 0 else 'behind'} over the whole range."
        return even, verdict


def _subject(name: str, side_of: dict[FighterId, str]) -> tuple[str, list[FighterId]]:
    """One fighter, or everyone on a side."""
    team = [who for who, side in side_of.items() if folded(side) == folded(name)]
    if team and folded(name) not in map(folded, side_of):
        return side_of[team[0]], team
    who = Cast(side_of, _OPTION).named(name, "")
    return who, [who]


def _split_table(name: str, side_of: dict[FighterId, str]) -> tuple[str, str]:
    """`Red.skills` names a table of Red's, unless someone is called that."""
    if "." not in name or folded(name) in map(folded, [*side_of, *side_of.values()]):
        return name, ""
    subject, _, table = name.rpartition(".")
    return subject, table.strip().casefold()


def _table_with(entry: str, sheet: Json) -> str:
    """The sheet's table of numbers that has this entry, if one does."""
    tables = {key: t for key, t in sheet.items() if isinstance(t, dict) and key != "grants"}
    return next((key for key, t in tables.items() if folded(entry) in map(folded, t)), "")


def _with_entry(name: str, entry: str, value: int, table: Json) -> Json:
    others = {key: n for key, n in table.get(name, {}).items() if folded(key) != folded(entry)}
    return table | {name: others | {entry: value}}


def _with_key(key: str, value: int, table: Json) -> Json:
    return table | {key: value}
