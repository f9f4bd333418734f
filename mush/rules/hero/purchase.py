"""One thing that a character has bought, in the shape that Hero Designer gives it."""

import enum
from collections.abc import Iterator
from fractions import Fraction

import attrs

from mush.engine.inputs import Json


class Section(enum.StrEnum):
    """The part of a sheet that a purchase is listed in."""

    CHARACTERISTICS = "characteristics"
    SKILLS = "skills"
    PERKS = "perks"
    TALENTS = "talents"
    MARTIAL_ARTS = "martialarts"
    POWERS = "powers"
    COMPLICATIONS = "disadvantages"
    EQUIPMENT = "equipment"


COMPOUND, LIST = "COMPOUNDPOWER", "LIST"
MULTIPOWER, ELEMENTAL_CONTROL, POOL = "MULTIPOWER", "ELEMENTAL_CONTROL", "VPP"
FRAMEWORKS = (MULTIPOWER, ELEMENTAL_CONTROL, POOL)
MOST_PURCHASES = 2000  # On one sheet, with their parts.
MOST_DETAILS = 200  # Adders, modifiers or values of one purchase.
DEEPEST_PURCHASE, LONGEST_TEXT = 16, 200
_NESTED = ("adders", "modifiers", "parts")


@attrs.frozen(cache_hash=True)
class Purchase:
    """A power, skill, maneuver, framework or the like. Its adders and modifiers are these too."""

    xmlid: str  # What it is, such as ENERGYBLAST. A framework's is one of `FRAMEWORKS`.
    edition: int = 5
    section: Section = Section.POWERS
    id: str = ""  # Its ID in the file that it came from.
    name: str = ""  # The player's own name for it.
    alias: str = ""  # What its kind is called, such as Blast.
    levels: int = 0
    base: Fraction | None = None  # BASECOST. Unset, the price lists give it.
    option: str = ""  # OPTIONID, in capitals.
    option_alias: str = ""
    input: str = ""
    sfx: str = ""  # Its special effect, such as Fire.
    values: tuple[tuple[str, str], ...] = ()  # Other attributes that matter, such as PDLEVELS.
    adders: tuple["Purchase", ...] = ()
    modifiers: tuple["Purchase", ...] = ()
    parts: tuple["Purchase", ...] = ()  # A framework's slots, or what a list or compound holds.
    problem: str = ""  # Why it could not be read. It then stays on the sheet, and is ruled.

    @property
    def label(self) -> str:
        return self.name or self.alias or self.xmlid.title()

    def text(self, name: str, default: str = "") -> str:
        """One of its `values`."""
        return next((value for key, value in self.values if key == name), default)

    def number(self, name: str) -> int:
        """One of its `values`, or 0 without it. Raises ValueError if it is not a whole number."""
        written = self.text(name).strip().removesuffix(".0")
        try:
            return 0 if written in ("", "--") else int(written)
        except ValueError:
            raise ValueError(f'{name} must be a whole number, not "{written[:40]}"') from None

    def flag(self, name: str, default: bool = False) -> bool:
        written = self.text(name).upper()
        return written.startswith(("Y", "T")) if written else default

    def adder(self, xmlid: str) -> "Purchase | None":
        return next((adder for adder in self.adders if adder.xmlid == xmlid), None)

    def modifier(self, xmlid: str) -> "Purchase | None":
        """One of its own. `Bought.modifier` also finds those of its framework."""
        return next((modifier for modifier in self.modifiers if modifier.xmlid == xmlid), None)

    def walk(self) -> Iterator["Purchase"]:
        """It, and then its parts at any depth."""
        yield self
        for part in self.parts:
            yield from part.walk()

    def to_json(self, holder: "Purchase | None" = None) -> Json:
        """Without what is at its default, or the edition and section of its holder."""
        stored: Json = {}
        for field in attrs.fields(Purchase):
            value, shared = getattr(self, field.name), field.name in ("edition", "section")
            if value != (getattr(holder, field.name) if holder and shared else field.default):
                stored[field.name] = value
        stored |= {key: str(stored[key]) for key in ("section", "base") if key in stored}
        stored |= {key: [p.to_json(self) for p in stored[key]] for key in _NESTED if key in stored}
        return stored | {"values": dict(self.values)} if self.values else stored

    @classmethod
    def from_json(
        cls, stored: Json, edition: int = 5, section: Section = Section.POWERS
    ) -> "Purchase":
        edition, section = stored.get("edition", edition), Section(stored.get("section", section))
        fields = {**stored, "edition": edition, "section": section}
        fields["values"] = tuple(stored.get("values", {}).items())
        if "base" in stored:
            fields["base"] = Fraction(stored["base"])
        for key in _NESTED:
            fields[key] = tuple(cls.from_json(p, edition, section) for p in stored.get(key, ()))
        return cls(**fields)
