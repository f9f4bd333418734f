"""From a file on disk to text or XML, within limits."""

import codecs
import io
import re
import unicodedata
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from mush.datafile import MAX_FILE_BYTES, DataError

MOST_ELEMENTS, DEEPEST = 20_000, 40
_LONGEST_LABEL = 60
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]{0,200}\?>")
_COMMENT = re.compile(r"//|/\*|#|<!--")
_WESTERN = re.compile(rb"<\?xml[^>]{0,80}(iso-8859-1|windows-1252)", re.IGNORECASE)


def tidy(text: str) -> str:
    """A stranger's text as one short line, with nothing that a terminal would obey."""
    shown = (" " if unicodedata.category(c) in ("Cc", "Cf", "Cs") else c for c in text[:500])
    return " ".join(unicodedata.normalize("NFC", "".join(shown)).split())[:_LONGEST_LABEL]


def read_text(path: Path) -> str:
    if path.is_dir():
        raise DataError("is a folder, not a file")
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise DataError("no such file") from None
    except OSError as error:
        raise DataError(f"cannot be read: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise DataError(f"is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    encoding = _encoding(content)
    try:
        text = content.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        raise DataError(f"is not valid {encoding.upper()} text, at byte {error.start}") from None
    if not text.strip():
        raise DataError("is empty")
    return text


def _encoding(content: bytes) -> str:
    """A declaration of UTF-16 is never believed: re-saved copies keep it."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if content.startswith(b"\0<"):
        return "utf-16-be"
    if content.startswith(b"<\0"):
        return "utf-16-le"
    return "cp1252" if _WESTERN.match(content) else "utf-8"


def is_xml(text: str) -> bool:
    """Whether it is XML, as against JSON. Raises DataError if it starts as neither does."""
    start = text.lstrip()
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
