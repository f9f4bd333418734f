"""Every species, bot or weapon against every other."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations, permutations

import attrs

from mush.bots.styles import styles_for
from mush.datafile import BadValue
from mush.engine.fight import Mode
from mush.engine.inputs import Json
from mush.lab.scenario import Scenario
from mush.lab.simulation.draft import Draft
from mush.lab.simulation.pool import Series
from mush.lab.simulation.report import Report, Section, counted
from mush.lab.simulation.tally import Rate, Tally, sides_of, wilson
from mush.reports import charts

# By kind: the key that it sets in a fighter's table, and one that must then go.
KINDS = {"species": ("species", ""), "bots": ("bot", "script"), "weapons": ("weapon", "setting")}
_OPTION = "--round-robin"


@attrs.define
class _Record:
    wins: int = 0
    losses: int = 0
    draws: int = 0

    def add(self, wins: int, losses: int, draws: int) -> None:
        self.wins, self.losses = self.wins + wins, self.losses + losses
        self.draws += draws

    @property
    def score(self) -> Rate:
        return wilson(self.wins + self.draws / 2, self.wins + self.losses + self.draws)

    def to_json(self) -> Json:
        score, low, high = self.score
        return attrs.asdict(self) | {"score": score, "low": low, "high": high}


def _entrants(mode: Mode, kind: str) -> list[str]:
    if kind == "bots":
        return list(styles_for(mode.rules))
    return list(mode.weapons if kind == "weapons" else mode.data().get("species", ()))


class RoundRobin:
    """Each pair take the scenario's two sides, and change places halfway."""

    def __init__(self, draft: Draft, scenario: Scenario, fights: int, kind: str) -> None:
        side_of = sides_of(scenario)
        self._kind, self._fights = kind, fights
        self._sides = list(dict.fromkeys(side_of.values()))
        self._entrants = _entrants(scenario.mode, kind)
        if len(self._sides) != 2:
            problem = f"{draft.source} must have two sides, not {len(self._sides)}"
            raise BadValue(_OPTION, "", problem)
        if len(self._entrants) < 2:
            raise BadValue(_OPTION, "", f"the {scenario.mode.name} mode has no {kind} to compare")
        teams = [[who for who in side_of if side_of[who] == side] for side in self._sides]
        self._seatings: list[tuple[str, ...]] = []
        series: list[Series] = []
        for pair in combinations(self._entrants, 2):
            for half, seating in enumerate((pair, pair[::-1])):
                seated = draft
                for team, entrant in zip(teams, seating, strict=True):
                    seated = seated.changed(team, partial(self._as, entrant))
                self._seatings.append(seating)
                # No two pairs share a seed, so that an entrant's fights are independent.
                first = len(series) // 2 * fights
                series.append(Series(seated, range(first + half, first + fights, 2)))
        self.series: Sequence[Series] = series

    def _as(self, entrant: str, table: Json) -> Json:
        key, dropped = KINDS[self._kind]
        return {name: value for name, value in table.items() if name != dropped} | {key: entrant}

    def report(self, tallies: Sequence[Tally], seed: int) -> Report:
        overall = {entrant: _Record() for entrant in self._entrants}
        against = {pair: _Record() for pair in permutations(self._entrants, 2)}
        for seating, tally in zip(self._seatings, tallies, strict=True):
            wins = [tally.winners[side] for side in self._sides]
            for us, them in ((0, 1), (1, 0)):
                for record in (overall[seating[us]], against[seating[us], seating[them]]):
                    record.add(wins[us], wins[them], tally.draws)
        ranked = sorted(overall, key=lambda entrant: -overall[entrant].score.rate)
        standings = Section(
            "Overall, with a draw as half a win",
            ["Entrant", "Wins", "Losses", "Draws", "Score", "95% interval"],
            [
                [
                    name,
                    *(f"{n:,}" for n in attrs.astuple(one)),
                    f"{one.score.rate:.1%}",
                    one.score.interval(),
                ]
                for name, one in ((name, overall[name]) for name in ranked)
            ],
            plot=charts.rate_bars("Scores", [(name, overall[name].score) for name in ranked]),
        )
        grid = [
            [us, *("-" if us == it else f"{against[us, it].score.rate:.1%}" for it in ranked)]
            for us in ranked
        ]
        pairs = [
            {"entrant": us, "opponent": them, **record.to_json()}
            for (us, them), record in against.items()
        ]
        json = {
            "fights": sum(tally.fights for tally in tallies),
            "wins": {entrant: record.wins for entrant, record in overall.items()},
            "draws": sum(tally.draws for tally in tallies),
            "round_robin": self._kind,
            "seed": seed,
            "standings": [{"entrant": name, **overall[name].to_json()} for name in ranked],
            "pairs": pairs,
        }
        title = f"Round-robin of {self._kind}: {counted(self._fights)} a pair, seed {seed}"
        sections = [standings, Section("Each row's score against each column", ["", *ranked], grid)]
        return Report(title, sections, json, pairs)
