"""A fight as one HTML page."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from itertools import groupby

from mush.display.narration import Narrator
from mush.engine.count import turn_of
from mush.engine.history import FightHistory
from mush.reports import account
from mush.reports.account import Kind, Line
from mush.reports.charts import MOST_LINES, gauge_chart
from mush.reports.html_page import document, figure, table


def as_html(history: FightHistory, narrator: Narrator | None = None) -> str:
    """The page, with nothing hidden but a seed that is still in use."""
    narrator = narrator or account.narrator_of(history)
    headers, *standings = account.standings(history)
    parts = [
        f"<dl>{_terms(account.particulars(history))}</dl>",
        table(headers, standings),
        "<h2>Gauges</h2>",
        *_charts(history, narrator.by_round),
        "<h2>Transcript</h2>",
        *_transcript(account.lines(history, narrator=narrator), narrator.by_round),
        "<h2>Dice</h2>",
        "<p>A seal is the SHA-256 of its seed's digits, and is shown before the dice roll.</p>",
        f'<dl class="seeds">{_terms(account.seeds(history))}</dl>',
    ]
    return document(account.title(history), parts)


def _terms(rows: Iterable[tuple[str, str]]) -> str:
    return "".join(f"<dt>{escape(term)}</dt><dd>{escape(value)}</dd>" for term, value in rows)


def _charts(history: FightHistory, by_round: bool) -> Iterator[str]:
    """A chart of each gauge, or several if there is a crowd."""
    histories = account.histories(history)
    last = max((at for at, entry in account.timed(history) if not entry.undone), default=0)
    for gauge in account.standings(history)[0][1:]:
        series = [
            (account.clean(history.name_of(who)), points)
            for who, track in histories.items()
            if (points := _points(track, gauge))
        ]
        for at in range(0, len(series), MOST_LINES):
            chart = gauge_chart(
                gauge, series[at : at + MOST_LINES], history.input_log.start, last, by_round
            )
            yield figure(chart, gauge)


def _points(track: Iterable[tuple[int, Mapping[str, int]]], gauge: str) -> list[tuple[int, int]]:
    readings = ((at, account.gauges_of(vitals)) for at, vitals in track)
    return [(at, gauges[gauge][0]) for at, gauges in readings if gauge in gauges]


def _transcript(lines: Iterable[Line], by_round: bool) -> Iterator[str]:
    for turn, of_turn in groupby(lines, lambda line: turn_of(line.moment)):
        yield f"<h3>{'Round' if by_round else 'Turn'} {turn}</h3>\n<ol>"
        previous = None
        for line in of_turn:
            text = escape(line.text)
            if line.undone:
                text = f'<span class="tag">undone</span><del>{text}</del>'
            if line.kind is Kind.GM:
                text = f'<span class="tag">ruling</span>{text}'
            at = "" if by_round or line.moment == previous else account.mark(line.moment)
            yield f'<li><span class="at">{at}</span><span class="{line.kind}">{text}</span></li>'
            previous = line.moment
        yield "</ol>"
