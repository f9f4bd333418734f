"""Short ways into the Hero Designer reader."""

from mush.datafile import read_text
from mush.designer.document import read_document
from mush.designer.purchases import read_section
from mush.designer.sheets import to_sheet
from mush.designer.source import parse_xml
from mush.rules.hero.purchase import Section


def read_hdc(book, path):
    return to_sheet(book, read_document(parse_xml(read_text(path))))


def read_purchase(xml, edition, section=Section.POWERS):
    return read_section([parse_xml(xml)], edition, Section(section.lower()))[0]
