"""Everything that can be bought in each edition, read from `hero/prices/` when first asked for."""

import tomllib
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

import attrs

from mush.datafile import suggest
from mush.rules.hero.purchase import Purchase, Section

_NESTED = ("options", "adders", "modifiers")
_AMOUNTS = ("cost", "each", "least", "most")
# Where to look for a purchase that is listed outside its own section, as a skill in a Focus is.
_ANYWHERE = (
    Section.POWERS,
    Section.CHARACTERISTICS,
    Section.SKILLS,
    Section.TALENTS,
    Section.PERKS,
    Section.MARTIAL_ARTS,
)


@attrs.frozen(eq=False)
class Kind:
    """A line of a price list: a power, skill or the like, or an option, adder or modifier."""

    xmlid: str
    name: str = ""
    edition: int = 5
    section: Section = Section.POWERS
    cost: Fraction | None = None  # Before levels. A modifier's is its value.
    each: Fraction | None = None  # For each `step` levels.
    step: int = 1
    start: int = 0  # The levels that it usually starts with.
    least: Fraction | None = None
    most: Fraction | None = None
    free: int = 0  # A characteristic's starting value.
    maximum: int = 0  # A characteristic's normal maximum.
    figured: Mapping[str, Fraction] = attrs.field(factory=dict)  # Its shares of the primaries.
    required: bool = False  # An adder that its owner must have.
    limits: bool = False  # A limitation, even when it is worth nothing.
    uses_end: bool = False
    duration: str = ""  # instant, constant, persistent or inherent.
    range: str = ""  # self, none, ranged or sight.
    types: tuple[str, ...] = ()  # Such as attack or movement. A modifier's are those that it fits.
    rolls: Mapping[str, int] = attrs.field(factory=dict)  # A skill's cost by its characteristic.
    values: Mapping[str, str] = attrs.field(factory=dict)  # A maneuver's OCV, DCV and so on.
    options: Mapping[str, "Kind"] = attrs.field(factory=dict)
    adders: Mapping[str, "Kind"] = attrs.field(factory=dict)
    modifiers: Mapping[str, "Kind"] = attrs.field(factory=dict)  # Those that only it can take.

    @property
    def characteristic(self) -> str:
        """What a skill usually rolls on: GENERAL for a flat 11-, or nothing if it has no roll."""
        return next(iter(self.rolls), "")

    @property
    def background(self) -> bool:
        return "background" in self.types

    def option_of(self, written: Purchase) -> "Kind | None":
        """The option that a purchase names. An old file may give only its name."""
        if written.option in self.options:
            return self.options[written.option]
        names = {written.option.casefold(), written.option_alias.casefold()}
        return next((o for o in self.options.values() if o.name.casefold() in names), None)

    def chosen(self, option: "Kind | None") -> "Kind":
        """It, with an option's figures and adders in place of its own."""
        if option is None:
            return self
        return attrs.evolve(
            self,
            cost=self.cost if option.cost is None else option.cost,
            each=self.each if option.each is None else option.each,
            step=self.step if option.each is None else option.step,
            adders={**self.adders, **option.adders},
        )

    def purchase(
        self,
        *,
        levels: int | None = None,
        option: str = "",
        adders: Iterable[Purchase] = (),
        modifiers: Iterable[Purchase] = (),
        values: Mapping[str, str] | None = None,
        **fields: Any,
    ) -> Purchase:
        """A purchase of it, with its first option and any required adder unless they are given.

        `fields` are those of `Purchase`, such as `name`. Raises ValueError for an unknown option.
        """
        option = option.upper() or next(iter(self.options), "")
        if option and option not in self.options:
            raise ValueError(f"{self.name} has no option {option}; {suggest(option, self.options)}")
        picked = self.options.get(option)
        adders = tuple(adders)
        given = {adder.xmlid for adder in adders}
        needed = [a for a in self.chosen(picked).adders.values() if a.required]
        usual = dict(self.values)
        if self.rolls:
            usual["CHARACTERISTIC"] = self.characteristic
        if is_maneuver := "maneuver" in self.types:
            usual["DISPLAY"] = self.name
            fields.setdefault("base", self.cost)
        return Purchase(
            "MANEUVER" if is_maneuver else self.xmlid,
            self.edition,
            fields.pop("section", self.section),
            alias=self.name,
            levels=self.start if levels is None else levels,
            option=option,
            option_alias=picked.name if picked else "",
            values=tuple({**usual, **(values or {})}.items()),
            adders=(*(a.purchase() for a in needed if a.xmlid not in given), *adders),
            modifiers=tuple(modifiers),
            **fields,
        )


@cache
def kinds(edition: int, section: Section) -> Mapping[str, Kind]:
    """What a section of a sheet can hold, by XMLID. A maneuver is under its name: BASIC_STRIKE."""
    if section is Section.EQUIPMENT:
        return kinds(edition, Section.POWERS)
    listed = _read(edition, section.value, section)
    extras = {
        xmlid: attrs.evolve(kind, options={})
        for xmlid, kind in listed.items()
        if "sense_modifier" in kind.types
    }
    return {
        xmlid: attrs.evolve(kind, adders={**extras, **kind.adders})
        if "sense" in kind.types
        else kind
        for xmlid, kind in listed.items()
    }


@cache
def common_modifiers(edition: int) -> Mapping[str, Kind]:
    """The advantages and limitations that belong to no one power."""
    return _read(edition, "modifiers", Section.POWERS)


def modifiers_for(kind: Kind) -> Mapping[str, Kind]:
    """Its own modifiers, and the common ones that fit its types."""
    common = common_modifiers(kind.edition)
    fitting = {x: m for x, m in common.items() if not m.types or set(m.types) & set(kind.types)}
    return {**fitting, **kind.modifiers}


def find(edition: int, xmlid: str, section: Section = Section.POWERS) -> Kind | None:
    """Looks in that section first, and then in the others."""
    for place in (section, *_ANYWHERE):
        if kind := kinds(edition, place).get(xmlid):
            return kind
    return None


def kind_of(purchase: Purchase) -> Kind:
    """Its line, with its option's figures. Failing that the other edition's, or a blank one."""
    xmlid, section = purchase.xmlid, purchase.section
    other = 5 if purchase.edition == 6 else 6
    if xmlid != "MANEUVER":
        kind = find(purchase.edition, xmlid, section) or find(other, xmlid, section)
    else:
        named = (purchase.text("DISPLAY") or purchase.alias).casefold()
        listed = kinds(purchase.edition, Section.MARTIAL_ARTS).values()
        kind = next((kind for kind in listed if kind.name.casefold() == named), None)
    return line_for(purchase, kind)


def line_for(written: Purchase, kind: Kind | None) -> Kind:
    """`kind` with the figures of the option that is written, or a blank line for None."""
    if kind is None:
        return Kind(written.xmlid, written.alias, written.edition, written.section)
    return kind.chosen(kind.option_of(written))


def _read(edition: int, name: str, section: Section) -> dict[str, Kind]:
    file = files("mush_data") / "hero" / "prices" / ("sixth" if edition == 6 else "fifth")
    listed = tomllib.loads((file / f"{name}.toml").read_text("utf-8"))
    return {xmlid: _kind(xmlid, line, edition, section) for xmlid, line in listed.items()}


def _kind(xmlid: str, line: dict[str, Any], edition: int, section: Section) -> Kind:
    fields = {**line, "types": tuple(line.get("types", ()))}
    fields |= {key: Fraction(line[key]) for key in _AMOUNTS if key in line}
    fields["figured"] = {stat: Fraction(n) for stat, n in line.get("figured", {}).items()}
    for key in _NESTED:
        fields[key] = {x: _kind(x, part, edition, section) for x, part in line.get(key, {}).items()}
    return Kind(xmlid, edition=edition, section=section, **fields)
