"""The XMLID and OPTIONID of a purchase whose file is too old to give them."""

import re


def _squeezed(text: str) -> str:
    return re.sub("[^A-Z0-9_]", "", text.upper())[:60]


def xmlid_of(tag: str, alias: str, edition: int) -> str:
    return _squeezed(alias)


def option_of(xmlid: str, option: str, alias: str, edition: int) -> str:
    return option.upper()[:60]
