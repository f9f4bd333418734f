"""Reading a character file of either kind, and saying what came of it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import attrs

from mush.datafile import DataError, read_text, text_of
from mush.designer import items, totals
from mush.designer.document import Document, Kind, read_document
from mush.designer.exported import read_exported
from mush.designer.sheets import checked_characteristics, to_sheet
from mush.designer.source import is_xml, parse_xml, tidy
from mush.engine.fight import Mode
from mush.engine.inputs import Json
from mush.rules.hero.loadout import loadout_of
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.play import Play, plays_of
from mush.rules.hero.pricing.totals import total
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.sheet import Sheet
from mush.rules.hero.wording import title_of
from mush.text import wrap


@attrs.frozen
class Report:
    name: str
    edition: int | None  # None for an exported sheet.
    kind: Kind
    characteristics: dict[str, int]  # Before powers and equipment.
    with_powers: dict[str, int]
    sheet: Sheet | None  # Only a character has one.
    plays: list[Play]  # Every purchase in the file.

    def playable(self) -> Sheet:
        if self.sheet is None:
            raise DataError(f"{self.name} cannot be played: the game has no {self.kind} sheets")
        return self.sheet

    def to_json(self) -> Json:
        stored = attrs.asdict(self, recurse=False, filter=lambda field, _: field.name != "plays")
        return {
            **stored,
            "sheet": self.sheet and self.sheet.to_json(),
            "points": self.sheet and total(self.sheet),
            "items": [items.to_json(play) for play in self.plays],
            "skipped": list(self._skipped()),
        }

    def _skipped(self) -> Iterator[Json]:
        """What could not be read. `partly` says that it is on the sheet nonetheless."""
        for play in self.plays:
            reason = play.item.problem if self.sheet else f"the game has no {self.kind} sheets"
            if reason:
                partly = self.sheet is not None
                yield {"item": title_of(play.purchase), "reason": reason, "partly": partly}

    def lines(self, width: int) -> list[str]:
        origin = f"{self.edition}th-edition {self.kind}" if self.edition else "exported sheet"
        if self.sheet and (self.edition or self.plays):
            origin += f", {total(self.sheet)} points"
        lines = [f"Read {self.name}: {origin}.", f"Characteristics: {_pairs(self.characteristics)}"]
        raised = {k: v for k, v in self.with_powers.items() if v != self.characteristics[k]}
        if raised:
            lines.append(f"With powers and equipment: {_pairs(raised)}")
        if self.sheet and (grants := {**self.sheet.learned, **self.sheet.grants}):
            lines.append(f"Carried: {_pairs(grants)}")
        if self.sheet is None:
            lines.append(f"The game has no {self.kind} sheets, so it cannot be played.")
        lines += items.lines(self.plays)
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
        return _of_text(book, read_text(path), tidy(path.stem))


def read_upload(book: Rulebook, content: bytes, name: str) -> Report:
    """As `read_character`, for a file that a player has sent."""
    with _naming(name):
        return _of_text(book, text_of(content), name.rpartition(".")[0] or name)


def _of_text(book: Rulebook, text: str, unnamed: str) -> Report:
    if is_xml(text):
        return _of_document(book, read_document(parse_xml(text)), unnamed)
    exported = read_exported(text)
    sheet, name = exported.sheet(book), tidy(exported.name) or unnamed
    stats = {stat.value: value for stat, value in sheet.stats.items()}
    return Report(name, None, Kind.CHARACTER, stats, stats, sheet, _plays(book, sheet))


def read_sheet_file(mode: Mode, path: Path, shown_as: str) -> Sheet:
    """Raises DataError unless the file has a character who can fight."""
    assert isinstance(mode, HeroMode)
    return read_character(mode.book, path, shown_as).playable()


def _of_document(book: Rulebook, document: Document, unnamed: str) -> Report:
    sheet: Sheet | None = None
    if document.kind is Kind.CHARACTER:
        sheet = to_sheet(book, document)
        bare = [c for c in checked_characteristics(document) if c not in sheet.purchases]
        plays = [*items.in_totals(bare, sheet.stats), *_plays(book, sheet)]
    else:
        bought = (*(c for c in document.characteristics if c.levels), *document.purchases)
        plays = [Play(item, False, item.ruled) for item in items.unplayed(bought, {})]
    return Report(
        document.name or unnamed,
        document.edition,
        document.kind,
        totals.reported(document, totals.totals(document)),
        totals.reported(document, totals.totals(document, totals.boosts(document))),
        sheet,
        plays,
    )


def _plays(book: Rulebook, sheet: Sheet) -> list[Play]:
    return plays_of(loadout_of(book, sheet))
