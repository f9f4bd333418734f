"""One scenario, many times."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath

from mush.engine.inputs import FighterId, Json
from mush.lab.beings import side_of_being
from mush.lab.scenario import Scenario
from mush.lab.simulation.draft import Draft
from mush.lab.simulation.pool import Series
from mush.lab.simulation.report import Report, Section, counted, side_record
from mush.lab.simulation.tally import ATTEMPTS, HITS, Tally, fight_seed, sides_of
from mush.reports import charts

_MOST_ROWS = 30


class Single:
    def __init__(self, draft: Draft, scenario: Scenario, fights: int) -> None:
        self.series: Sequence[Series] = [Series(draft, range(fights))]
        self._name, self._sides = PurePath(draft.source).name, sides_of(scenario)

    def report(self, tallies: Sequence[Tally], seed: int) -> Report:
        (tally,) = tallies
        title = f"{self._name}: {counted(tally.fights)}, seed {seed}"
        return summary(title, tally, self._sides, seed)


def summary(title: str, tally: Tally, side_of: Mapping[FighterId, str], seed: int) -> Report:
    sides = list(dict.fromkeys(side_of.values()))
    examples = {side: fight_seed(seed, tally.first[side]) for side in sides if side in tally.first}
    sections = [_wins(tally, sides), _lengths(tally), *([_damage(tally)] if tally.damage else [])]
    json = tally.to_json(sides) | {"seed": seed, "example_seeds": examples}
    records: dict[str, Json] = {side: side_record(tally, side) for side in sides}
    measures = [ATTEMPTS, HITS, *tally.gauges()]
    by_source = [
        {"side": side_of.get(source.who) or side_of_being(source.who, side_of)}
        | {"fights": tally.fights, **source._asdict()}
        | {measure: sums[measure] for measure in measures}
        for source, sums in tally.sources()
    ]
    rows = [{"row": "side", **record} for record in records.values()]
    return Report(title, sections, json, rows + [{"row": "damage", **row} for row in by_source])


def _left_out(count: int) -> str:
    return f"{count - _MOST_ROWS:,} more are in the JSON and the CSV." * (count > _MOST_ROWS)


def _wins(tally: Tally, sides: Sequence[str]) -> Section:
    best = sorted(sides, key=lambda side: -tally.winners[side])[:_MOST_ROWS]
    shown = [(side or "(draw)", tally.winners[side], tally.rate(side)) for side in [*best, None]]
    rows = [[name, f"{wins:,}", f"{rate.rate:.1%}", rate.interval()] for name, wins, rate in shown]
    ran_out = f"The {tally.unit}s ran out in {counted(tally.unfinished)}. "
    unfinished = ran_out * bool(tally.unfinished)
    note = (unfinished + _left_out(len(sides))).strip()
    plot = charts.rate_bars("Win rates", [(name, rate) for name, _, rate in shown])
    return Section("Who won", ["Side", "Wins", "Rate", "95% interval"], rows, 1, note, plot)


def _lengths(tally: Tally) -> Section:
    headers = ["Mean", "Shortest", "Median", "90% within", "Longest"]
    row = [f"{turns:.1f}" for turns in tally.turns().values()]
    plot = charts.histogram("Fight lengths", f"The {tally.unit} in which it ended", tally.by_turn())
    return Section(f"Length, in {tally.unit}s", headers, [row], 0, plot=plot)


def _damage(tally: Tally) -> Section:
    gauges, sources = tally.gauges(), tally.sources()[:_MOST_ROWS]
    rows = [
        [
            source.who,
            source.label,
            f"{sums[ATTEMPTS] / tally.fights:.2f}",
            f"{sums[HITS] / sums[ATTEMPTS]:.1%}",
            *(f"{sums[gauge] / tally.fights:.1f}" for gauge in gauges),
        ]
        for source, sums in sources
    ]
    plot = ""
    if gauges:
        amounts = [(f"{s.who}: {s.label}", sums[gauges[0]] / tally.fights) for s, sums in sources]
        plot = charts.amount_bars(f"{gauges[0]} dealt in a fight", amounts)
    headers = ["Fighter", "Attack", "Uses", "Lands", *gauges]
    return Section("Damage in a mean fight", headers, rows, 2, _left_out(len(tally.damage)), plot)
