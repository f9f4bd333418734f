"""What a character has, and what can be had."""

from collections import ChainMap
from collections.abc import Iterable
from typing import Any

from commands.character import careers
from commands.character.purchases import points_lines, purchase_lines
from commands.core.call import Call
from commands.core.finding import find_fighter
from commands.core.registry import command
from commands.definitions.store import Defined
from commands.hero import hero_view, open_sheet
from mush.engine.count import SEGMENTS_PER_TURN
from mush.modes import MODES
from mush.rules.hero.catalog import CORE_STATS, Against, Maneuver, Stat
from mush.rules.hero.damage import Defence
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.describe import describe
from mush.rules.hero.powers import Weapon
from mush.rules.hero.purchase import Section
from mush.rules.hero.view import View
from mush.text import fit, heading, link, listed, paint, table, wrap
from mush.world.objects import Obj

_PER_ROW = 5
_WHO_OR_ALL = "[<name>]\nALL"
# For each switch of +sheet: the kinds of the game's entries, and the sections of purchases.
_PARTS = {
    "powers": (("powers",), (Section.CHARACTERISTICS, Section.POWERS)),
    "martial": (("maneuvers",), (Section.MARTIAL_ARTS,)),
    "skills": (("skills",), (Section.SKILLS,)),
    "talents": ((), (Section.TALENTS,)),
    "perks": ((), (Section.PERKS,)),
    "equipment": (("weapons",), (Section.EQUIPMENT,)),
    "complications": ((), (Section.COMPLICATIONS,)),
}
KINDS = ("maneuvers", "powers", "skills", "weapons")


def _subject(call: Call) -> tuple[Obj, View]:
    """Whose sheet is asked for."""
    subject = call.actor
    if call.text and call.text.lower() != "all":
        subject = find_fighter(call.game, call.actor, call.text, offline=True)
    open_sheet(call, subject)
    call.game.recovery.mend(subject)
    return subject, hero_view(call.game, subject)


def _combat_values(derived: DerivedStats) -> str:
    if (derived.ocv, derived.omcv) == (derived.dcv, derived.dmcv):
        return f"OCV and DCV {derived.ocv}, mental {derived.omcv}"
    return f"OCV {derived.ocv}, DCV {derived.dcv}, OMCV {derived.omcv}, DMCV {derived.dmcv}"


def _characteristics(view: View) -> list[str]:
    me, derived = view.me, view.me.derived
    current = {Stat.STUN: me.stun, Stat.BODY: me.body, Stat.END: me.end}
    cells = [
        fit(paint(stat, "bold"), 5)
        + fit(f"{current[stat]}/{value}" if stat in current else str(value), 10)
        for stat, value in sorted(derived.stats.items(), key=lambda item: item[0] in current)
        if stat in CORE_STATS
    ]
    rows = ["".join(cells[at : at + _PER_ROW]).rstrip() for at in range(0, len(cells), _PER_ROW)]
    return [*rows, *combat_lines(derived)]


def combat_lines(derived: DerivedStats) -> list[str]:
    phases = derived.book.tables.speed_chart[derived.speed - 1]
    physical, energy = (_defence(derived.shielded[against]) for against in Against)
    every = "every segment" if len(phases) == SEGMENTS_PER_TURN else " ".join(map(str, phases))
    return [
        f"{_combat_values(derived)}.  Phases: {every}",
        f"Defence: physical {physical}, energy {energy}, mental {derived.mental_defence.total}",
    ]


def _defence(defence: Defence) -> str:
    return f"{defence.total} ({defence.resistant} resistant)"


def effect_of(derived: DerivedStats, key: str, level: int | None) -> str:
    if key not in derived.shifts:
        return describe(derived.book, key, level)
    ocv, dcv, damage = derived.allocation(key)
    return f"levels shifted: {ocv} on OCV, {dcv} on DCV, {damage} on damage"


def _grants(
    call: Call, derived: DerivedStats, title: str, keys: Iterable[str], every: bool
) -> list[str]:
    rows = []
    for key in keys:
        if key not in derived.loadout.items and ((level := derived.grants.get(key)) or every):
            entry = derived.book.grantable[key]
            levelled = level and not isinstance(entry, Maneuver | Weapon)
            name = f"{key.upper()} {level}" if levelled else key.upper()
            if level and isinstance(entry, Maneuver):
                name = link(name)
            mark = "* " if level else "  "
            rows.append((mark * every + name, entry.label, effect_of(derived, key, level)))
    return table([title, "", ""], rows, max_width=call.width) if rows else []


def _listing(call: Call, title: str, kinds: Iterable[str], *sections: Section) -> None:
    subject, view = _subject(call)
    derived, every = view.me.derived, call.text.lower() == "all"
    lines = []
    for kind in kinds:
        lines += _grants(call, derived, kind.capitalize(), getattr(derived.book, kind), every)
    if every:
        lines.append("* marks what you have.")
    else:
        lines += purchase_lines(derived, sections, call.width)[not lines :]
        lines = [*(lines or ["None."]), f"{call.command.name} ALL shows what can be had."]
    call.show([heading(f"{subject.name}: {title}", call.width), *lines, heading("", call.width)])


_SWITCHES = ChainMap[str, Any](MODES, _PARTS)  # Plugins add modes later.


@command("+sheet", "[<name>]", aliases=("sheet",), switches=_SWITCHES, harmless=True)
def sheet(call: Call) -> None:
    """Your whole sheet. Staff can name anyone.

    It is the sheet for this room's rule set, unless a switch names another.
    /powers, /martial, /skills, /talents, /perks, /equipment and /complications show a part of a
    Hero sheet. [ruled] marks what the game does not enforce, and leaves to a GM.
    """
    parts = [part for switch, part in _PARTS.items() if switch in call.switches]
    if not parts and (rules := careers.meant(call)):
        careers.show_sheet(call, rules)
        return
    subject, view = _subject(call)
    derived = view.me.derived
    species = derived.book.species.get(derived.sheet.species)
    title = f"{subject.name}, {species.label if species else derived.sheet.species}"
    lines = [heading(title, call.width), *([] if parts else _characteristics(view))]
    for kind in [kind for kinds, _ in parts for kind in kinds] if parts else KINDS:
        if part := _grants(call, derived, kind.capitalize(), getattr(derived.book, kind), False):
            lines += ["", *part]
    sections = [section for _, some in parts or _PARTS.values() for section in some]
    lines += purchase_lines(derived, sections, call.width)
    if parts:
        lines[1:] = lines[2:] or ["None."]
    elif derived.sheet.purchases:
        lines += ["", *points_lines(derived.sheet, derived.book, call.width)]
    if gone := call.game.part(Defined).missing(derived.sheet):
        names = listed(map(str.upper, gone))
        note = f"Kept, but of no effect while the game's data lacks it: {names}."
        lines += ["", *wrap(note, call.width)]
    call.show([*lines, heading("", call.width)])


@command("@listcharacteristics", "[<name>]", harmless=True)
def list_characteristics(call: Call) -> None:
    """Your characteristics, combat values and defences."""
    subject, view = _subject(call)
    title = heading(f"{subject.name}: characteristics", call.width)
    call.show([title, *_characteristics(view), heading("", call.width)])


@command("@listpowers", _WHO_OR_ALL, harmless=True)
def list_powers(call: Call) -> None:
    """Your powers and weapons, or with ALL, every one in the game."""
    _listing(call, "powers", ("powers", "weapons"), Section.POWERS, Section.EQUIPMENT)


@command("@listskills", _WHO_OR_ALL, harmless=True)
def list_skills(call: Call) -> None:
    """Your maneuvers and skills, or with ALL, every one in the game."""
    _listing(
        call,
        "skills",
        ("maneuvers", "skills"),
        Section.MARTIAL_ARTS,
        Section.SKILLS,
        Section.TALENTS,
    )


@command("@listspecies", harmless=True)
def list_species(call: Call) -> None:
    """Every species in the game."""
    view = hero_view(call.game, call.actor)
    shown = (Stat.STR, Stat.DEX, Stat.SPD, Stat.STUN)
    rows = [
        (species.label, *(species.stats[stat] for stat in shown), species.description)
        for species in view.me.derived.book.species.values()
    ]
    call.show(table(["Species", *shown, ""], rows, right=(1, 2, 3, 4), max_width=call.width))
