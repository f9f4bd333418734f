"""Purchases from files, checked strictly: as data files write them, and as sheets store them."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal

import attrs

from mush.datafile import BadValue, between, structure, suggest
from mush.rules.hero.pricing.bases import RECOVERY
from mush.rules.hero.pricing.catalogue import Kind, common_modifiers, kinds
from mush.rules.hero.purchase import (
    DEEPEST_PURCHASE,
    FRAMEWORKS,
    LIST,
    LONGEST_TEXT,
    MOST_DETAILS,
    MOST_PURCHASES,
    Purchase,
    Section,
)

Edition = Literal[5, 6]

_LARGEST = 1_000_000
_SHORT = re.compile(r"\s*(\w+)(?::([\w.+/-]+))?(?:\s+([+-]?[0-9]{1,6}))?\s*", re.ASCII)
_BY_SENSE = ("FLASH", "DARKNESS", "IMAGES", "INVISIBILITY", "SHAPESHIFT")  # Any sense is an adder.
_TEXTS = ("xmlid", "id", "name", "alias", "option", "option_alias", "input", "sfx", "problem")


def _check_text(field: str, text: str) -> None:
    if len(text) > LONGEST_TEXT or not text.isprintable():
        raise ValueError(f"'{field}' must be one line of at most {LONGEST_TEXT} characters")


@attrs.frozen(kw_only=True)
class _Details:
    """The keys that both forms have."""

    name: str = ""
    alias: str = ""
    base: Fraction | None = attrs.field(default=None, validator=between(-_LARGEST, _LARGEST))
    option_alias: str = ""
    input: str = ""
    sfx: str = ""
    values: dict[str, str | int | bool] = attrs.field(factory=dict)
    adders: tuple[object, ...] = ()
    modifiers: tuple[object, ...] = ()
    parts: tuple[object, ...] = ()

    def __attrs_post_init__(self) -> None:
        for field in _TEXTS:
            _check_text(field, getattr(self, field, ""))
        for field in ("values", "adders", "modifiers"):
            if len(getattr(self, field)) > MOST_DETAILS:
                raise ValueError(f"'{field}' must number at most {MOST_DETAILS}")
        for text in (*self.values, *self.values.values()):
            _check_text("values", str(text))


@attrs.frozen(kw_only=True)
class _Stored(_Details):
    """What `Purchase.to_json` gives."""

    xmlid: str
    edition: Edition | None = None
    section: Section | None = None
    id: str = ""
    levels: int = attrs.field(default=0, validator=between(-_LARGEST, _LARGEST))
    option: str = ""
    problem: str = ""


@attrs.frozen(kw_only=True)
class _ByHand(_Details):
    """`buy` is XMLID, then :OPTION and levels if it has them: "FLASH:SIGHTGROUP 4"."""

    buy: str


def _value(value: str | int | bool) -> str:
    return ("Yes" if value else "No") if isinstance(value, bool) else str(value)


@attrs.define
class _Reader:
    source: str
    by_hand: bool
    count: int = 0

    def read(
        self, listed: Sequence[object], at: str, holder: Purchase, depth: int = 1
    ) -> tuple[Purchase, ...]:
        """Each takes the edition and section of its holder."""
        if listed and depth > DEEPEST_PURCHASE:
            raise BadValue(self.source, at, f"is nested more than {DEEPEST_PURCHASE} deep")
        if not at.endswith((".adders", ".modifiers")):
            self.count += len(listed)
        if self.count > MOST_PURCHASES:
            raise BadValue(self.source, at, f"a sheet has at most {MOST_PURCHASES} purchases")
        return tuple(self._one(raw, f"{at}[{n}]", holder, depth) for n, raw in enumerate(listed, 1))

    def _one(self, raw: object, at: str, holder: Purchase, depth: int) -> Purchase:
        stored = (
            self._spelt_out(raw, at) if self.by_hand else structure(raw, _Stored, self.source, at)
        )
        purchase = Purchase(
            edition=stored.edition or holder.edition,
            section=stored.section or holder.section,
            levels=stored.levels,
            base=stored.base,
            values=tuple((name.upper(), _value(value)) for name, value in stored.values.items()),
            **{field: getattr(stored, field) for field in _TEXTS},
        )
        return attrs.evolve(
            purchase,
            adders=self.read(stored.adders, f"{at}.adders", purchase, depth + 1),
            modifiers=self.read(stored.modifiers, f"{at}.modifiers", purchase, depth + 1),
            parts=self.read(stored.parts, f"{at}.parts", purchase, depth + 1),
        )

    def _spelt_out(self, raw: object, at: str) -> _Stored:
        written = structure({"buy": raw} if isinstance(raw, str) else raw, _ByHand, self.source, at)
        if len(written.buy) > LONGEST_TEXT or not (found := _SHORT.fullmatch(written.buy)):
            problem = 'write an XMLID, then any option and levels, as in "FLASH:SIGHTGROUP 4"'
            raise BadValue(self.source, at, problem)
        details = {field: getattr(written, field) for field in attrs.fields_dict(_Details)}
        xmlid, option = found[1].upper(), (found[2] or "").upper()
        return _Stored(xmlid=xmlid, option=option, levels=int(found[3] or 0), **details)


def read_stored(listed: Sequence[object], source: str, at: str) -> tuple[Purchase, ...]:
    """Purchases as `Purchase.to_json` gave them. Raises DataError at the first mistake."""
    return _Reader(source, by_hand=False).read(listed, at, Purchase(""))


def read_by_hand(
    sections: Mapping[Section, Sequence[object]], edition: int, source: str, at: str
) -> tuple[Purchase, ...]:
    """Purchases as a data file lists them by section. Raises DataError at the first mistake."""
    reader = _Reader(source, by_hand=True)
    purchases: list[Purchase] = []
    for section, listed in sections.items():
        read = reader.read(listed, f"{at}.{section}", Purchase("", edition, section))
        _check_names(read, _buyable(edition, section), source, f"{at}.{section}")
        purchases += read
    return tuple(purchases)


def _buyable(edition: int, section: Section) -> dict[str, Kind]:
    """A section may hold another's purchases, as Powers holds a skill in a Focus."""
    listed = {xmlid: Kind(xmlid) for xmlid in (*FRAMEWORKS, LIST, "MANEUVER", RECOVERY)}
    for place in (*Section, section):
        listed |= kinds(edition, place)
    return listed


def _check_names(
    purchases: Sequence[Purchase], known: Mapping[str, Kind], source: str, at: str
) -> None:
    """A slip of the hand would otherwise leave a purchase ruled without a word."""
    for number, purchase in enumerate(purchases, 1):
        here, xmlid, option = f"{at}[{number}]", purchase.xmlid, purchase.option
        if (kind := known.get(xmlid)) is None and purchase.base is None:
            raise BadValue(source, here, f"there is no {xmlid}; {suggest(xmlid, known)}")
        if kind is None:  # With a cost of its own, it is a custom one.
            continue
        if option and kind.options and option not in kind.options:
            problem = f"{xmlid} has no option {option}; {suggest(option, kind.options)}"
            raise BadValue(source, here, problem)
        modifiers = {**common_modifiers(purchase.edition), **kind.modifiers}
        adders = kind.chosen(kind.options.get(option)).adders
        if "sense" not in kind.types and not xmlid.startswith(_BY_SENSE):
            _check_names(purchase.adders, adders, source, f"{here}.adders")
        _check_names(purchase.modifiers, modifiers, source, f"{here}.modifiers")
        _check_names(purchase.parts, known, source, f"{here}.parts")
