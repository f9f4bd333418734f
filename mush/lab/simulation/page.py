"""A report as one HTML page that needs no other file, and runs no script."""

from collections.abc import Sequence
from html import escape

from mush.lab.simulation.report import Report, Section

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; }
body { font: 16px/1.45 system-ui, sans-serif; }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.4rem; overflow-wrap: anywhere; }
h2 { font-size: 1.1rem; margin-top: 2rem; }
.verdict { border-left: 4px solid #2f7fc1; padding: .5rem .8rem; background: #8882; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; border-bottom: 1px solid #8884; text-align: left; }
.figure { text-align: right; white-space: nowrap; }
svg { width: 100%; font-size: 13px; margin-bottom: .6rem; }
text { fill: CanvasText; }
rect, polygon { fill: currentColor; }
polygon { opacity: .2; }
polyline { fill: none; stroke: currentColor; stroke-width: 2; }
.grid { stroke: #8884; }
.even { stroke: #888; stroke-dasharray: 4 3; }
.whisker { stroke: CanvasText; stroke-width: 3; }
.c0 { color: #2f7fc1; } .c1 { color: #d9730d; } .c2 { color: #1a9c73; }
.c3 { color: #c0619b; } .c4 { color: #a89400; } .c5 { color: #7d6fd1; }
"""


def page(report: Report) -> str:
    parts = [
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(report.title)}</title><style>{_STYLE}</style></head><body>",
        f"<h1>{escape(report.title)}</h1>",
        f'<p class="verdict">{escape(report.verdict)}</p>' if report.verdict else "",
        *map(_section, report.sections),
        "</body></html>\n",
    ]
    return "\n".join(parts)


def _section(section: Section) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        kinds = ["name"] * section.names + ["figure"] * (len(cells) - section.names)
        pairs = zip(kinds, cells, strict=True)
        return (
            f"<tr>{''.join(f'<{tag} class={k}>{escape(cell)}</{tag}>' for k, cell in pairs)}</tr>"
        )

    rows = "\n".join([row(section.headers, "th"), *(row(cells, "td") for cells in section.rows)])
    note = f"<p>{escape(section.note)}</p>" if section.note else ""
    table = f'<div class="scroll"><table>\n{rows}\n</table></div>'
    return f"<h2>{escape(section.title)}</h2>\n{section.plot}\n{table}{note}"
