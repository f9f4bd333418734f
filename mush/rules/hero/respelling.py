"""Custom modifiers whose words are those of a modifier that the game knows."""

import re

import attrs

from mush.rules.hero.purchase import Purchase

_CUSTOM = ("MODIFIER", "LIMITEDPOWER", "CONDITIONALPOWER")
# Each must match all of the words, so that nothing that the player added is lost.
_SPELLINGS = {
    "STRMINIMUM": r"str(?:ength)? min(?:imum)?[.: ]*(\d{1,3})",
    "ONLYAGAINSTLIMITEDTYPE": r"only (?:works )?(?:vs\.?|versus|against) ([a-z/]+)(?: attacks)?",
    "REALARMOR": r"real armou?r",
    "REALWEAPON": r"real weapon",
    "REQUIREDHANDS": r"two.handed(?: weapon)?",
    "SELFONLY": r"self only",
    "OTHERSONLY": r"others only",
    "NORANGE": r"no range",
    "NOKB": r"no (?:knockback|kb)",
    "NOSTRBONUS": r"no str(?:ength)? bonus",
    "STUNONLY": r"stun only",
    "REDUCEDPENETRATION": r"reduced penetration",
    "RESTRAINABLE": r"restrainable",
    "BEAM": r"beam|can ?(?:no|')t be spread",
}
_UNNAMED = ("", "limited power", "conditional power", "custom modifier")


def meant(written: Purchase) -> Purchase:
    """The known modifier that a custom one spells out, or else the same one."""
    if written.xmlid not in _CUSTOM:
        return written
    texts = (" ".join(text.lower().split()) for text in (written.alias, written.text("COMMENTS")))
    words = " ".join(text for text in texts if text not in _UNNAMED)
    for xmlid, spelling in _SPELLINGS.items():
        if found := re.fullmatch(spelling, words):
            detail = found[1] if found.groups() else ""
            return attrs.evolve(written, xmlid=xmlid, option="", option_alias=detail, input=detail)
    return written
