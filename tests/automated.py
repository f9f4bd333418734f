"""Writes docs/reference/hero/automated.md from the classes that claim Hero Designer's ids."""

from pathlib import Path

from mush.rules.hero.loadout import ids_read
from mush.rules.hero.play import TOTALS
from mush.rules.hero.powers import EFFECTS, MODIFIERS, Modifier, Power
from mush.rules.hero.pricing.catalogue import common_modifiers, kinds
from mush.rules.hero.purchase import Section
from mush.rules.hero.rulebook import load_rulebook

PAGE = Path(__file__).parent.parent / "docs" / "reference/hero/automated.md"

INTRODUCTION = """\
# What is automated

<!-- Generated from the code by `.venv/bin/python -m tests.reference`. Do not edit. -->

These are Hero Designer's powers, talents and modifiers, in both editions. The game enforces one
that is *automated*. One that is *ruled* stays on the sheet with its cost, and is left to a GM.
An automated one is still ruled where it has an option that the game does not enforce, or is a
modifier on a power that it does not fit. `+sheet` and [`mush import`](../../run/hero-designer.md)
say which for each purchase.
"""


def readers(registered, base):
    """The classes that read purchases. An id alone, with no reader, enforces nothing."""
    load_rulebook()  # It registers the classes.
    unread = base.from_purchase.__func__
    return [cls for cls in registered.values() if cls.from_purchase.__func__ is not unread]


def claimed_purchases():
    return {xmlid for cls in readers(EFFECTS, Power) for xmlid in cls.designer_ids} | ids_read()


def claimed_modifiers():
    own = (xmlid for cls in readers(EFFECTS, Power) for xmlid in cls.designer_modifiers)
    return {*own, *(xmlid for cls in readers(MODIFIERS, Modifier) for xmlid in cls.designer_ids)}


def is_sense(kind):
    return any(name.startswith("sense") for name in kind.types)


def powers(edition, senses):
    listed = kinds(edition, Section.POWERS).values()
    return [kind for kind in listed if is_sense(kind) == senses]


def own_modifiers(edition):
    listed = (kind for section in Section for kind in kinds(edition, section).values())
    own = (modifier for kind in listed for modifier in kind.modifiers.values())
    return [m for m in own if all(m.xmlid not in common_modifiers(each) for each in (5, 6))]


def rows(listed, claimed):
    names, editions = {}, {}
    for edition in (5, 6):
        for kind in listed(edition):
            names[kind.xmlid] = kind.name.replace("|", "/") or kind.xmlid.title()
            editions.setdefault(kind.xmlid, {})[f"{edition}th"] = None
    return [
        [name, f"`{x}`", ", ".join(editions[x]), "automated" if x in claimed else "ruled"]
        for x, name in sorted(names.items(), key=lambda pair: (pair[1].casefold(), pair[0]))
    ]


def automated(table):
    purchases, modifiers = claimed_purchases(), claimed_modifiers()
    groups = {
        "Powers": rows(lambda edition: powers(edition, False), purchases),
        "Senses": rows(lambda edition: powers(edition, True), purchases),
        "Characteristics": rows(
            lambda edition: kinds(edition, Section.CHARACTERISTICS).values(), purchases | TOTALS
        ),
        "Talents": rows(lambda edition: kinds(edition, Section.TALENTS).values(), purchases),
        "Modifiers": rows(lambda edition: common_modifiers(edition).values(), modifiers),
        "Modifiers of particular powers": rows(own_modifiers, modifiers),
    }
    counts = [
        [title, str(sum(row[-1] == "automated" for row in listed)), str(len(listed))]
        for title, listed in groups.items()
    ]
    columns = ["Name", "XMLID", "Editions", "Play"]
    lists = (table(f"## {title}", columns, listed) for title, listed in groups.items())
    return "\n".join([INTRODUCTION, table("## Counts", ["", "Automated", "Of"], counts), *lists])
