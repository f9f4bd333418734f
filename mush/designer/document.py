"""What a Hero Designer file says was bought."""

import enum
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import attrs

from mush.datafile import DataError
from mush.designer.source import tidy

_SECTIONS = ("SKILLS", "PERKS", "TALENTS", "MARTIALARTS", "POWERS", "DISADVANTAGES", "EQUIPMENT")
_SHARED_POOLS = ("MULTIPOWER", "VPP")
_CONTAINERS = (*_SHARED_POOLS, "LIST", "ELEMENTAL_CONTROL", "COMPOUNDPOWER")
_DETAILS = ("NOTES", "ADDER", "MODIFIER")
_VAGUE_TAGS = ("POWER", "SKILL", "TALENT", "PERK", "ADDER", "MODIFIER")
_NUMBER = re.compile(r"([+-]?[0-9]{1,6})(\.0*)?")
_DEEPEST_FRAMEWORK = 8
_MOST_DETAILS = 100


class Kind(enum.StrEnum):
    CHARACTER = "character"
    VEHICLE = "vehicle"
    BASE = "base"
    AUTOMATON = "automaton"
    COMPUTER = "computer"
    AI = "ai"


@attrs.frozen(eq=False, slots=False)
class Item:
    element: Element
    section: str
    parent: "Item | None" = None  # Its framework, or the compound power that it is part of.

    @property
    def id(self) -> str:
        """Frameworks go by their tag, and so may the items of an old file."""
        written, tag = self.word("XMLID"), self.element.tag
        if written not in ("", "GENERIC_OBJECT"):
            return written
        return re.sub("[^A-Z]", "", self.word("ALIAS")) if tag in _VAGUE_TAGS else tag

    @property
    def label(self) -> str:
        what = self.text("ALIAS") or self.text("DISPLAY") or tidy(self.id or self.element.tag)
        name = self.text("NAME") or self.text("INPUT") * (self.word("INPUT") not in ("PD", "ED"))
        if not name and self.parent is not None and self.parent.is_container:
            name = self.parent.text("NAME")
        return f"{what} ({name})" if name and name != what else what

    @property
    def levels(self) -> int:
        return self.number("LEVELS")

    @property
    def option(self) -> str:
        return self.word("OPTIONID") or self.word("OPTION")

    @property
    def is_container(self) -> bool:
        return self.id in _CONTAINERS

    @property
    def lineage(self) -> list["Item"]:
        return [self, *(self.parent.lineage if self.parent else ())]

    @property
    def carried(self) -> bool:
        return self.section != "EQUIPMENT" or all(i.flag("CARRIED") for i in self.lineage)

    @property
    def slot(self) -> "Item | None":
        """The slot that it is, or is part of, in a framework whose slots take turns."""
        return next((i for i in self.lineage if i.parent and i.parent.id in _SHARED_POOLS), None)

    @property
    def adders(self) -> list["Item"]:
        return [Item(child, self.section) for child in self.element.findall("ADDER")]

    @property
    def modifiers(self) -> list["Item"]:
        """Its own, and those of whatever holds it."""
        found = (child for item in self.lineage for child in item.element.findall("MODIFIER"))
        return [Item(child, self.section) for child in found]

    def modifier(self, xmlid: str) -> "Item | None":
        return next((modifier for modifier in self.modifiers if modifier.id == xmlid), None)

    def text(self, name: str) -> str:
        return tidy(self.element.get(name, ""))

    def word(self, name: str) -> str:
        return self.element.get(name, "")[:200].strip().upper()

    def flag(self, name: str) -> bool:
        """Old files leave out a flag that is set."""
        return not self.word(name).startswith(("N", "F"))

    def number(self, name: str) -> int:
        if (written := self.word(name)) in ("", "--"):
            return 0
        if (found := _NUMBER.fullmatch(written)) is None:
            problem = f'must be a whole number of up to 6 digits, not "{self.text(name)}"'
            raise DataError(f"{self.label}: {name} {problem}")
        return int(found[1])


@attrs.frozen
class Document:
    name: str
    edition: int
    kind: Kind
    characteristics: list[Item]
    items: list[Item]


def read_document(root: Element) -> Document:
    if root.tag != "CHARACTER":
        raise DataError(f"is not a Hero Designer character: its root is <{tidy(root.tag)}>")
    if (section := root.find("CHARACTERISTICS")) is None:
        raise DataError("is not a Hero Designer character: it has no <CHARACTERISTICS>")
    bought = [Item(element, section.tag) for element in section if element.tag not in _DETAILS]
    info = root.find("CHARACTER_INFO")
    name = "" if info is None else tidy(info.get("CHARACTER_NAME", ""))
    items = [item for tag in _SECTIONS for found in root.findall(tag) for item in _items(found)]
    template, tags = _template(root), {item.element.tag for item in bought}
    return Document(name, _edition(template, tags), _kind(template, tags), bought, items)


def _template(root: Element) -> str:
    """The template's file name, in capitals. A custom one gives the one that it extends."""
    extended = [found.get("EXTENDS") for top in root.findall("TEMPLATE") for found in top.iter()]
    named = next(filter(None, reversed(extended)), root.get("TEMPLATE", ""))
    return re.split(r"[/\\]", named.strip().upper())[-1]


def _edition(template: str, tags: set[str]) -> int:
    if template.startswith("BUILTIN."):
        return 6 if "6E" in template else 5
    return 6 if "OCV" in tags or ("6E" in template and "COM" not in tags) else 5


def _kind(template: str, tags: set[str]) -> Kind:
    stem = template.removeprefix("BUILTIN.").removesuffix(".HDT").removesuffix("6E")
    if stem in Kind.__members__:
        return Kind[stem]
    if not template.startswith("BUILTIN.") and tags & {"SIZE", "BASESIZE"}:
        return Kind.VEHICLE if "DEX" in tags else Kind.BASE
    return Kind.CHARACTER


def _items(section: Element) -> Iterator[Item]:
    """A framework's members are its siblings, and may come before it."""
    elements = [element for element in section if element.tag not in _DETAILS]
    by_id = {element.get("ID"): element for element in elements if element.get("ID")}
    made: dict[Element, Item] = {}

    def item_for(element: Element, depth: int) -> Item:
        if element not in made:
            holder = by_id.get(element.get("PARENTID"))
            if depth > _DEEPEST_FRAMEWORK:
                raise DataError(f"{Item(element, section.tag).label}: its PARENTID runs in a loop")
            parent = None if holder is None else item_for(holder, depth + 1)
            made[element] = Item(element, section.tag, parent)
        return made[element]

    for element in elements:
        yield from _with_parts(item_for(element, 0))


def _with_parts(item: Item) -> Iterator[Item]:
    if len(item.lineage) > _DEEPEST_FRAMEWORK:
        raise DataError(f"{item.label}: is inside more than {_DEEPEST_FRAMEWORK} frameworks")
    if len(item.element) > _MOST_DETAILS:
        raise DataError(f"{item.label}: has more than {_MOST_DETAILS} parts and modifiers")
    yield item
    if item.is_container:
        for part in item.element:
            if part.tag not in _DETAILS:
                yield from _with_parts(Item(part, item.section, item))
