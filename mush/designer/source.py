"""From a file's text to XML, within limits."""

import io
import re
import unicodedata
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from mush.datafile import DataError

MOST_ELEMENTS, DEEPEST = 20_000, 40
_LONGEST_LABEL = 60
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]{0,200}\?>")
_COMMENT = re.compile(r"//|/\*|#|<!--")


def tidy(text: str, longest: int = _LONGEST_LABEL) -> str:
    """A stranger's text as one short line, with nothing that a terminal would obey."""
    if text.isascii() and text.isprintable():
        return " ".join(text[:500].split())[:longest].rstrip()
    shown = (" " if unicodedata.category(c) in ("Cc", "Cf", "Cs") else c for c in text[:500])
    return " ".join(unicodedata.normalize("NFC", "".join(shown)).split())[:longest].rstrip()


def is_xml(text: str) -> bool:
    """Whether it is XML, as against JSON. Raises DataError if it starts as neither does."""
    if not (start := text.lstrip()):
        raise DataError("is empty")
    if start.startswith("<!--") and start.partition("-->")[2].lstrip().startswith("{"):
        return False
    if not start.startswith(("<", "{", "[")) and not is_comment(start):
        raise DataError(
            "is neither a Hero Designer file, which starts with <, nor an exported sheet, which"
            f' starts with {{: it starts with "{tidy(start.splitlines()[0])}"'
        )
    return start.startswith("<")


def is_comment(text: str) -> bool:
    return _COMMENT.match(text) is not None


def parse_xml(text: str) -> Element:
    """The root, with every tag and attribute name in capitals."""
    bare = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text, count=1)
    elements: list[Element] = []
    depth = 0
    try:
        steps = ElementTree.iterparse(io.StringIO(bare), ("start", "end"), forbid_dtd=True)
        for step, element in steps:
            if step == "end":
                depth -= 1
                continue
            depth += 1
            elements.append(element)
            if depth > DEEPEST:
                raise DataError(f"is nested more than {DEEPEST} deep")
            if len(elements) > MOST_ELEMENTS:
                raise DataError(f"has more than {MOST_ELEMENTS} XML elements")
    except DefusedXmlException:
        raise DataError("has a DOCTYPE, which Hero Designer never writes") from None
    except ParseError as error:
        raise DataError(f"is not well-formed XML: {error}") from None
    for element in elements:
        element.tag = element.tag.upper()
        element.attrib = {name.upper(): value for name, value in element.items()}
    return elements[0]
