"""The three ways to write a fight out. They live below the commands, which use them too."""

from mush.reports.page import as_html
from mush.reports.scenario import as_scenario
from mush.reports.text import as_text

__all__ = ["as_html", "as_scenario", "as_text"]
