"""A fight as one HTML page, which loads nothing and runs no script."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from itertools import groupby

from mush.display.narration import Narrator
from mush.engine.count import turn_of
from mush.engine.history import FightHistory
from mush.reports import account
from mush.reports.account import Kind, Line
from mush.reports.gauge_chart import MOST_LINES, Series, gauge_chart

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; --ink: #1d2330; --soft: #5b6473; --rule: #dde0e6;
  --paper: #fbfaf7; --card: #fff; --gm: #fff3d1;
  --s0: #0b63b0; --s1: #c8500a; --s2: #0a7d5a; --s3: #a23f8c; --s4: #7d6500; --s5: #444 }
@media (prefers-color-scheme: dark) { :root { --ink: #e6e8ec; --soft: #a0a8b6; --rule: #343a46;
  --paper: #14171d; --card: #1c2028; --gm: #41371a;
  --s0: #6db8f7; --s1: #f79a5c; --s2: #52cfa5; --s3: #e592d2; --s4: #e0c650; --s5: #ccc } }
body { margin: 0 auto; padding: 2rem 1rem 4rem; max-width: 52rem; color: var(--ink);
  background: var(--paper); font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0 0 1rem; font: 700 2.1rem/1.2 Georgia, serif }
h2 { margin: 2.2rem 0 .7rem; font: 700 1.35rem Georgia, serif }
h3, figcaption { margin: 0; font-size: .8rem; font-weight: 700; letter-spacing: .06em }
h3 { margin: 1.2rem 0 .3rem; border-bottom: 1px solid var(--rule); text-transform: uppercase }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .15rem 1.2rem }
dt, .at, .order, .dice, del, p { color: var(--soft) } dd { margin: 0 }
.seeds dd, .at, .order, .dice { font: .82rem/1.85 ui-monospace, monospace }
table { border-collapse: collapse; min-width: 50%; font-variant-numeric: tabular-nums }
th, td { padding: .25rem 0 .25rem 1.5rem; text-align: right; border-bottom: 1px solid var(--rule) }
tr > :first-child { padding-left: 0; text-align: left }
figure { margin: 0 0 .8rem; padding: .8rem 1rem .3rem; background: var(--card);
  border: 1px solid var(--rule); border-radius: 8px; overflow-x: auto; break-inside: avoid }
svg { min-width: 34rem } svg text { font-size: 12px; fill: var(--soft) }
svg .name { fill: var(--ink); font-weight: 600 }
.grid { stroke: var(--rule) } .zero { stroke: var(--soft) } .line { fill: none; stroke-width: 2.2 }
ol { margin: 0; padding: 0; list-style: none }
li { display: grid; grid-template-columns: 4.5rem 1fr }
.dice { padding-left: 1rem } .gm { background: var(--gm); border-radius: 4px; padding: 0 .4rem }
.tag { margin-right: .5rem; padding: 0 .35rem; border: 1px solid; border-radius: 3px;
  font: 700 .68rem system-ui, sans-serif; text-transform: uppercase }
""" + "".join(f".s{n} {{ stroke: var(--s{n}) }}\n" for n in range(MOST_LINES))


def as_html(history: FightHistory, narrator: Narrator | None = None) -> str:
    """With nothing hidden but a live seed."""
    narrator = narrator or account.narrator_of(history)
    title = escape(account.title(history))
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>",
        f"<dl>{_terms(account.particulars(history))}</dl>",
        _table(account.standings(history)),
        "<h2>Gauges</h2>",
        *_charts(history, narrator.by_round),
        "<h2>Transcript</h2>",
        *_transcript(account.lines(history, narrator=narrator), narrator.by_round),
        "<h2>Dice</h2>",
        "<p>A seal is the SHA-256 of its seed's digits, and is shown before the dice roll.</p>",
        f'<dl class="seeds">{_terms(account.seeds(history))}</dl>',
        "</body>\n</html>\n",
    ]
    return "\n".join(parts)


def _terms(rows: Iterable[tuple[str, str]]) -> str:
    return "".join(f"<dt>{escape(term)}</dt><dd>{escape(value)}</dd>" for term, value in rows)


def _table(rows: list[list[str]]) -> str:
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in rows[0])
    body = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows[1:])
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in (head, *body)) + "</table>"


def _charts(history: FightHistory, by_round: bool) -> Iterator[str]:
    """A crowd gets several charts of each gauge."""
    histories = account.histories(history)
    last = max((at for at, entry in account.timed(history) if not entry.undone), default=0)
    for gauge in account.standings(history)[0][1:]:
        series = [
            Series(
                account.clean(history.name_of(who)),
                points,
            )
            for who, track in histories.items()
            if (points := _points(track, gauge))
        ]
        for at in range(0, len(series), MOST_LINES):
            chart = gauge_chart(
                gauge, series[at : at + MOST_LINES], history.input_log.start, last, by_round
            )
            yield f"<figure><figcaption>{escape(gauge)}</figcaption>\n{chart}</figure>"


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
