"""What a study found, and its plain forms."""

import csv
import io
from collections.abc import Sequence
from typing import Protocol

import attrs

from mush.engine.inputs import Json
from mush.lab.simulation.pool import Series
from mush.lab.simulation.tally import Tally
from mush.text import paint, table

_WIDTH = 200
_FORMULA_MARKS = ("=", "+", "-", "@")


@attrs.frozen
class Section:
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    names: int = 1  # How many columns hold names. The rest hold figures.
    note: str = ""
    plot: str = ""  # SVG.


@attrs.frozen
class Report:
    """A simulation's findings, which can be written as text, JSON, CSV or HTML."""

    title: str
    sections: Sequence[Section]
    json: Json
    records: Sequence[Json]  # The rows of the CSV.
    verdict: str = ""

    def lines(self) -> list[str]:
        """The report as lines of text, with colour codes in them."""
        lines = [paint(self.title, "bold")]
        for section in self.sections:
            figures = range(section.names, len(section.headers))
            lines += ["", section.title]
            lines += table(section.headers, section.rows, right=figures, max_width=_WIDTH)
            lines += [section.note] if section.note else []
        return [*lines, "", paint(self.verdict, "bold")] if self.verdict else lines

    def csv(self) -> str:
        out = io.StringIO()
        columns = list(dict.fromkeys(key for record in self.records for key in record))
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows([_inert(record.get(key)) for key in columns] for record in self.records)
        return out.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run a name that looks like a formula."""
    return (
        f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_MARKS) else cell
    )


class Study(Protocol):
    """A question: the fights that answer it, and the answer."""

    series: Sequence[Series]

    def report(self, tallies: Sequence[Tally], seed: int) -> Report: ...


def counted(fights: int) -> str:
    return f"{fights:,} fight{'s' * (fights != 1)}"


def side_record(tally: Tally, side: str) -> Json:
    """A row of a CSV."""
    counts = {"fights": tally.fights, "wins": tally.winners[side], "draws": tally.draws}
    turns = {f"turns_{name}": value for name, value in tally.turns().items()}
    return {"side": side, **counts, **tally.rate(side)._asdict(), **turns}
