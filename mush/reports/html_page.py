"""The frame and style of a report as one HTML page, which loads nothing and runs no script."""

from collections.abc import Iterable, Sequence
from html import escape

from mush.reports.charts import MOST_LINES

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; --ink: #1d2330; --soft: #5b6473; --rule: #dde0e6;
  --paper: #fbfaf7; --card: #fff; --gm: #fff3d1;
  --c0: #0b63b0; --c1: #c8500a; --c2: #0a7d5a; --c3: #a23f8c; --c4: #7d6500; --c5: #444 }
@media (prefers-color-scheme: dark) { :root { --ink: #e6e8ec; --soft: #a0a8b6; --rule: #343a46;
  --paper: #14171d; --card: #1c2028; --gm: #41371a;
  --c0: #6db8f7; --c1: #f79a5c; --c2: #52cfa5; --c3: #e592d2; --c4: #e0c650; --c5: #ccc } }
body { margin: 0 auto; padding: 2rem 1rem 4rem; max-width: 52rem; color: var(--ink);
  background: var(--paper); font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0 0 1rem; font: 700 2.1rem/1.2 Georgia, serif }
h2 { margin: 2.2rem 0 .7rem; font: 700 1.35rem Georgia, serif }
h3, figcaption { margin: 0; font-size: .8rem; font-weight: 700; letter-spacing: .06em }
h3 { margin: 1.2rem 0 .3rem; border-bottom: 1px solid var(--rule); text-transform: uppercase }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .15rem 1.2rem }
dt, .at, .order, .dice, del, p { color: var(--soft) } dd { margin: 0 }
.seeds dd, .at, .order, .dice { font: .82rem/1.85 ui-monospace, monospace }
table { border-collapse: collapse; min-width: 50%; font-variant-numeric: tabular-nums;
  overflow-wrap: normal }
th, td { padding: .25rem 0 .25rem 1.5rem; text-align: right; border-bottom: 1px solid var(--rule) }
tr > :first-child { padding-left: 0 } tr > .name { text-align: left }
tr > :not(.name) { white-space: nowrap } .scroll { overflow-x: auto }
.verdict { border-left: 4px solid var(--c0); padding: .5rem .8rem; background: var(--card);
  color: var(--ink) }
figure { margin: 0 0 .8rem; padding: .8rem 1rem .3rem; background: var(--card);
  border: 1px solid var(--rule); border-radius: 8px; overflow-x: auto; break-inside: avoid }
svg { min-width: 34rem } svg text { font-size: 12px; fill: var(--soft) }
svg .name { fill: var(--ink); font-weight: 600 }
.grid { stroke: var(--rule) } .zero, .even { stroke: var(--soft) } .even { stroke-dasharray: 4 3 }
.line { fill: none; stroke: currentColor; stroke-width: 2.2 }
rect, polygon { fill: currentColor } polygon { opacity: .2 }
.whisker { stroke: var(--ink); stroke-width: 3 }
ol { margin: 0; padding: 0; list-style: none }
li { display: grid; grid-template-columns: 4.5rem 1fr }
.dice { padding-left: 1rem } .gm { background: var(--gm); border-radius: 4px; padding: 0 .4rem }
.tag { margin-right: .5rem; padding: 0 .35rem; border: 1px solid; border-radius: 3px;
  font: 700 .68rem system-ui, sans-serif; text-transform: uppercase }
""" + "".join(f".c{n} {{ color: var(--c{n}) }}\n" for n in range(MOST_LINES))


def document(title: str, parts: Iterable[str], style: str = "") -> str:
    """The whole page. The title is text, and the parts are HTML."""
    head = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n</head>\n<body>",
    ]
    return "\n".join([*head, f"<h1>{escape(title)}</h1>", *parts, "</body>\n</html>\n"])


def figure(chart: str, caption: str = "") -> str:
    return f"<figure><figcaption>{escape(caption)}</figcaption>\n{chart}</figure>"


def table(headers: Sequence[str], rows: Iterable[Sequence[str]], names: int = 1) -> str:
    """A table whose first `names` columns hold names, and the rest figures."""

    def row(cells: Sequence[str], tag: str, scope: str = "") -> str:
        kinds = (' class="name"' if column < names else "" for column in range(len(cells)))
        shown = (f"<{tag}{scope}{next(kinds)}>{escape(cell)}</{tag}>" for cell in cells)
        return f"<tr>{''.join(shown)}</tr>\n"

    body = row(headers, "th", ' scope="col"') + "".join(row(cells, "td") for cells in rows)
    return f'<div class="scroll"><table>\n{body}</table></div>'
