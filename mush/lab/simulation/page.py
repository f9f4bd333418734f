"""A simulation's report as one HTML page."""

from html import escape

from mush.lab.simulation.report import Report
from mush.reports.html_page import document, figure, table


def page(report: Report) -> str:
    parts = [f'<p class="verdict">{escape(report.verdict)}</p>'] if report.verdict else []
    for section in report.sections:
        parts.append(f"<h2>{escape(section.title)}</h2>")
        parts += [figure(section.plot)] if section.plot else []
        parts.append(table(section.headers, section.rows, section.names))
        parts += [f"<p>{escape(section.note)}</p>"] if section.note else []
    return document(report.title, parts)
