"""Reading a character file of either kind, and saying what came of it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import attrs

from mush.datafile import DataError, read_text
from mush.designer import totals
from mush.designer.document import Document, Kind, read_document
from mush.designer.exported import read_exported
from mush.designer.sheets import to_sheet
from mush.designer.source import is_xml, parse_xml, tidy
from mush.engine.fight import Mode
from mush.engine.inputs import Json
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.sheet import Sheet
from mush.text import wrap


@attrs.frozen
class Skipped:
    item: str
    reason: str
    partly: bool = False  # The rest of it is on the sheet.

    def __str__(self) -> str:
        return f"{self.item}: {self.reason}"


@attrs.frozen
class Report:
    name: str
    edition: int | None  # None for an exported sheet.
    kind: Kind
    characteristics: dict[str, int]  # Before powers and equipment.
    with_powers: dict[str, int]
    sheet: Sheet | None  # Only a character has one.
    skipped: list[Skipped]

    def playable(self) -> Sheet:
        if self.sheet is None:
            raise DataError(f"{self.name} cannot be played: the game has no {self.kind} sheets")
        return self.sheet

    def to_json(self) -> Json:
        return {
            **attrs.asdict(self, recurse=False),
            "sheet": self.sheet and self.sheet.to_json(),
            "skipped": [attrs.asdict(entry) for entry in self.skipped],
        }

    def lines(self, width: int) -> list[str]:
        origin = f"{self.edition}th-edition {self.kind}" if self.edition else "exported sheet"
        lines = [f"Read {self.name}: {origin}.", f"Characteristics: {_pairs(self.characteristics)}"]
        raised = {k: v for k, v in self.with_powers.items() if v != self.characteristics[k]}
        if raised:
            lines.append(f"With powers and equipment: {_pairs(raised)}")
        if self.sheet and (grants := {**self.sheet.learned, **self.sheet.grants}):
            lines.append(f"Carried: {_pairs(grants)}")
        for title, partly in (("Carried in part:", True), ("Skipped:", False)):
            if entries := [f"- {entry}" for entry in self.skipped if entry.partly is partly]:
                lines += [title, *entries]
        return [piece for line in lines for piece in wrap(line, width, "    ")]


def _pairs(values: Mapping[str, int]) -> str:
    return ", ".join(f"{name.upper()} {value}" for name, value in values.items())


@contextmanager
def _naming(source: str) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        raise DataError(f"{source}: {error}") from None


def read_character(book: Rulebook, path: Path, shown_as: str) -> Report:
    """Raises DataError, naming the file as `shown_as`."""
    with _naming(shown_as):
        text = read_text(path)
        if is_xml(text):
            return _of_document(book, read_document(parse_xml(text)), tidy(path.stem))
        exported = read_exported(text)
        sheet, name = exported.sheet(book), tidy(exported.name) or tidy(path.stem)
        stats = {stat.value: value for stat, value in sheet.stats.items()}
        return Report(name, None, Kind.CHARACTER, stats, stats, sheet, [])


def read_sheet_file(mode: Mode, path: Path, shown_as: str) -> Sheet:
    """Raises DataError unless the file has a character who can fight."""
    assert isinstance(mode, HeroMode)
    return read_character(mode.book, path, shown_as).playable()


def _of_document(book: Rulebook, document: Document, unnamed: str) -> Report:
    sheet: Sheet | None = None
    if document.kind is Kind.CHARACTER:
        sheet, skipped = to_sheet(book, document), []
    else:
        reason = f"the game has no {document.kind} sheets"
        skipped = [Skipped(item.label, reason) for item in document.purchases]
    return Report(
        document.name or unnamed,
        document.edition,
        document.kind,
        totals.reported(document, totals.totals(document)),
        totals.reported(document, totals.totals(document, totals.boosts(document))),
        sheet,
        skipped,
    )
