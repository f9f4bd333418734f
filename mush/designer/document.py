"""What a Hero Designer file says was bought."""

import enum
import re
from xml.etree.ElementTree import Element

import attrs

from mush.datafile import DataError
from mush.designer.purchases import read_section
from mush.designer.source import tidy
from mush.rules.hero.purchase import MOST_PURCHASES, Purchase, Section


class Kind(enum.StrEnum):
    CHARACTER = "character"
    VEHICLE = "vehicle"
    BASE = "base"
    AUTOMATON = "automaton"
    COMPUTER = "computer"
    AI = "ai"


@attrs.frozen
class Document:
    """A Hero Designer file. Its `purchases` are all but those in `characteristics`."""

    name: str
    edition: int
    kind: Kind
    characteristics: tuple[Purchase, ...]
    purchases: tuple[Purchase, ...]


def read_document(root: Element) -> Document:
    if root.tag != "CHARACTER":
        raise DataError(f"is not a Hero Designer character: its root is <{tidy(root.tag)}>")
    if (first := root.find("CHARACTERISTICS")) is None:
        raise DataError("is not a Hero Designer character: it has no <CHARACTERISTICS>")
    info = root.find("CHARACTER_INFO")
    name = "" if info is None else tidy(info.get("CHARACTER_NAME", ""))
    template, tags = _template(root), {element.tag for element in first}
    edition = _edition(template, tags)
    listed = {
        section: [element for found in root.findall(section.upper()) for element in found]
        for section in Section
    }
    if sum(map(len, listed.values())) > MOST_PURCHASES:
        raise DataError(f"has more than {MOST_PURCHASES} purchases")
    read = {section: read_section(listed[section], edition, section) for section in Section}
    characteristics = read.pop(Section.CHARACTERISTICS)
    purchases = tuple(purchase for section in read.values() for purchase in section)
    if sum(1 for top in purchases for _ in top.walk()) > MOST_PURCHASES:
        raise DataError(f"has more than {MOST_PURCHASES} purchases")
    return Document(name, edition, _kind(template, tags), characteristics, purchases)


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
