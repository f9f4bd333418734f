"""Shows a game's own help topic, which is written in Markdown."""

import re

from mush.text import paint, wrap

_ITEM = re.compile(r" {0,3}([-*+]|[0-9]{1,3}[.)]) +")
_HEADING = re.compile(r"#{1,6} +(.*?)[ #]*")
_EMPHASIS = re.compile(r"\*\*([^*\n]{1,200})\*\*|`([^`\n]{1,200})`")


def markdown_lines(text: str, width: int) -> list[str]:
    """Paragraphs and list items are filled to the window. Tables and code keep their lines."""
    lines: list[str] = []
    prose: list[str] = []
    fenced = False

    def fill() -> None:
        if prose:
            item = _ITEM.match(whole := " ".join(prose))
            whole = _EMPHASIS.sub(lambda found: paint(found[1] or found[2], "bold"), whole)
            lines.extend(wrap(whole, width, " " * (item.end() if item else 0)))
            prose.clear()

    for line in text.expandtabs(4).split("\n"):
        if line.startswith("```"):
            fill()
            fenced = not fenced
        elif fenced:
            lines.append(f"  {line}".rstrip())
        elif heading := _HEADING.fullmatch(line[:200]):
            fill()
            lines.append(paint(heading[1] + line[200:], "bold"))
        elif _ITEM.match(line):
            fill()
            prose.append(line)
        elif line.startswith(" ") and prose and _ITEM.match(prose[0]):
            prose.append(line.strip())
        elif not line or line.startswith((" ", "|", ">", "---", "===")):
            fill()
            lines.append(line)
        else:
            prose.append(line)
    fill()
    return lines
