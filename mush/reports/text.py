"""A fight as clean text."""

from collections.abc import Sequence

from mush.display.narration import Narrator
from mush.engine.history import FightHistory
from mush.engine.inputs import FighterId
from mush.reports import account
from mush.reports.account import Kind
from mush.text import plain, table

_TABLE_WIDTH = 200
_MARGINS = {Kind.GM: "* ", Kind.DICE: "    "}


def as_text(
    history: FightHistory, own: Sequence[FighterId] = (), narrator: Narrator | None = None
) -> str:
    """As a reader's own fighters could know it; with none, nothing is hidden but a live seed."""
    narrator = narrator or account.narrator_of(history)
    about = [*account.particulars(history, own[0] if own else None), *account.seeds(history)]
    widest = max(len(label) for label, _ in about) + 1
    out = [account.title(history), ""]
    out += [f"{label + ':':<{widest}} {value}" for label, value in about]
    out.append("")
    for line in account.lines(history, own, narrator):
        margin = _MARGINS.get(line.kind, "  ") + "(undone) " * line.undone
        turn, _, segment = account.mark(line.moment).partition(".")
        at = f"{turn:>4}" if narrator.by_round else f"{turn:>4}.{segment:<2}"
        out.append(f"{at} {margin}{line.text}")
    headers, *rows = account.standings(history, own)
    if rows:
        out += ["", *table(headers, rows, right=range(1, len(headers)), max_width=_TABLE_WIDTH)]
    return plain("\n".join(out)) + "\n"
