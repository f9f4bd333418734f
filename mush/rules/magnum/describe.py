"""A sheet, its choices and the armoury, as rows for a player to read."""

from collections.abc import Sequence
from fractions import Fraction

from mush.engine.career import Section
from mush.rules.magnum import choosing
from mush.rules.magnum.ballistics import fitted
from mush.rules.magnum.book import Book, lookup
from mush.rules.magnum.sheet import ATTRIBUTE_NAMES, SKILL_NAMES, Sheet, figure
from mush.rules.magnum.tables import MAX_LEVEL, SKILLS_OF, Attachment, Band, Item, Trait, Weapon

TOPICS = ("traits", "weapons", "attachments", "ammunition", "armour", "items", "locks")


def sheet_sections(book: Book, sheet: Sheet) -> list[Section]:
    stats = figure(book, sheet)
    derived = [
        (f"Level {stats.level}", f"HP {stats.hp}", f"AP {stats.ap}", f"Morale {stats.morale}")
    ]
    skills = [
        (
            f"{ATTRIBUTE_NAMES[key]} {stats.attributes[key]}",
            *(f"{SKILL_NAMES[skill]} {stats.skills[skill]}" for skill in its_skills),
        )
        for key, its_skills in SKILLS_OF.items()
    ]
    traits = [(book.traits[key].name, _shifts(book.traits[key])) for key in sheet.traits]
    loadout = []
    if sheet.weapon:
        loadout.append(("Weapon", _arm(fitted(book, sheet.weapon, sheet.attachments))))
        parts = [book.attachments[key].name for key in sheet.attachments]
        if kinds := book.weapons[sheet.weapon].ammunition:
            parts.insert(0, book.ammunition[sheet.ammunition or kinds[0]].name)
        if parts:
            loadout.append(("With", ", ".join(parts)))
    for label, key in (("Sidearm", sheet.sidearm), ("Melee", sheet.melee)):
        if key:
            loadout.append((label, _arm(book.weapons[key])))
    armour = book.armour[sheet.armour]
    items = ", ".join(f"{book.items[key].name} x{count}" for key, count in sheet.items.items())
    loadout += [
        ("Armour", f"{armour.name}: absorbs {armour.absorbs}, damage less {armour.reduction}"),
        ("Items", items or "none"),
        ("Load", f"{_kg(stats.weight)}, felt as {_kg(stats.perceived)}; limit {stats.carry} kg"),
    ]
    sections = [
        Section("", derived),
        Section("Attributes and skills", skills),
        Section("Traits", traits),
        Section("Loadout", loadout),
    ]
    return [section for section in sections if section.rows]


def progress(book: Book, sheet: Sheet) -> str:
    stats, parts = figure(book, sheet), [f"Level {sheet.level}"]
    if sheet.level < MAX_LEVEL:
        parts[0] += f" ({sheet.experience}/{book.advancement.level_cost} XP)"
    if not sheet.missions:
        parts.append(f"attribute points {max(0, choosing.attribute_points(book, sheet))}")
    parts.append(f"skill points {max(0, choosing.skill_points(book, sheet))}")
    return ", ".join(parts) + f", load {float(stats.perceived):g}/{stats.carry} kg."


def choice_sections(book: Book, sheet: Sheet) -> list[Section]:
    rows = []
    if not sheet.missions:
        rows += [
            ("AGI=7", "An attribute, 1 to 10: " + ", ".join(ATTRIBUTE_NAMES) + ". A point a step."),
            ("traits=A, B", f"Up to {book.advancement.traits}. They shift attributes."),
            ("reset", "Start again. These three end with your first mission."),
        ]
    rows += [
        ("Security=+5", "A skill. A skill point a step."),
        ("weapon=NAME", "Also sidearm, melee, ammunition and armour. Any can be none."),
        ("attachments=A, B", "On your weapon. +A adds one, and -A takes it off."),
        ("medpack=2", "How many of an item you carry."),
    ]
    return [Section("Choices", rows), Section("Lists", [(", ".join(TOPICS),)])]


def catalogue(book: Book, typed: str) -> list[Section]:
    topic = lookup(typed, {topic: topic for topic in TOPICS}, "the lists")
    rows: list[Sequence[str]]
    if topic == "traits":
        rows = [(key, _shifts(trait), trait.summary) for key, trait in book.traits.items()]
    elif topic == "weapons":
        rows = [("", "Skill", "Damage", "AP", "Best/max", "Shots", "Weight")]
        rows += [
            (
                key,
                SKILL_NAMES[w.skill],
                str(w.damage) + (f" x{w.burst}" if w.burst else ""),
                str(w.ap),
                _reach(w.range),
                str(w.magazine or ""),
                _kg(w.weight),
            )
            for key, w in book.weapons.items()
        ]
    elif topic == "attachments":
        rows = [(key, a.slot, _kg(a.weight), _effect(a)) for key, a in book.attachments.items()]
    elif topic == "ammunition":
        rows = [("", "Pierces", "Damage", "To hit", "")]
        rows += [
            (key, str(a.roll), f"{a.damage}%", f"{a.bonus:+}", "sets off tanks" * a.ignites)
            for key, a in book.ammunition.items()
        ]
    elif topic == "armour":
        rows = [
            (key, f"absorbs {a.absorbs}", f"damage less {a.reduction}", _kg(a.weight))
            for key, a in book.armour.items()
        ]
    elif topic == "items":
        rows = [(key, _kg(item.weight), _use(item)) for key, item in book.items.items()]
    else:
        rows = [
            (
                key,
                ", ".join(
                    f"{name} {way.value}" + (f" with {way.tool}" if way.tool else "")
                    for name, ways in lock.ways.items()
                    for way in ways
                ),
            )
            for key, lock in book.locks.items()
        ]
    return [Section(topic.capitalize(), rows)]


def value(book: Book, sheet: Sheet, what: str) -> str:
    """One value, as softcode wants it: a number, a key, or keys with spaces between."""
    stats = figure(book, sheet)
    values: dict[str, object] = {
        **{key: sheet.items.get(key, 0) for key in book.items},
        **{key: getattr(sheet, key) or "" for key in choosing.SLOTS},
        **{key: getattr(sheet, key) for key in ("level", "missions", "experience")},
        **{key: getattr(stats, key) for key in ("hp", "ap", "morale", "carry")},
        **stats.attributes,
        **stats.skills,
        "items": tuple(sheet.items),
        "load": f"{float(stats.perceived):g}",
    }
    names = {key: key for key in values} | ATTRIBUTE_NAMES
    found = values[lookup(what, names, "a sheet's values")]
    return " ".join(found) if isinstance(found, tuple) else str(found)


def _kg(weight: Fraction) -> str:
    return f"{float(weight):g} kg"


def _reach(band: Band) -> str:
    return f"{band.min + 1}-{band.min + band.effective}/{band.max}" if band.max > 1 else "1"


def _arm(weapon: Weapon) -> str:
    text, band = f"{weapon.name}: {weapon.damage}, {weapon.ap} AP", weapon.range
    if weapon.is_melee:
        return text
    return f"{text}, best at {band.min + 1}-{band.min + band.effective} tiles, up to {band.max}"


def _shifts(trait: Trait) -> str:
    return " ".join(f"{name}{shift:+}" for name, shift in trait.attributes.items())


def _effect(part: Attachment) -> str:
    effects = (
        (part.bonus, f"{part.bonus:+} to hit"),
        (part.band_bonus, f"{part.band_bonus:+} at its best range"),
        (part.burst_bonus, f"{part.burst_bonus:+} in a burst"),
        (part.range.max, f"{part.range.max} tiles further"),
        (part.relief, f"feels {_kg(part.relief)} lighter"),
        (part.noise != 100, f"{part.noise}% of the noise"),
        (part.magazine != 100, f"{part.magazine}% of the shots"),
    )
    return ", ".join(text for applies, text in effects if applies)


def _use(item: Item) -> str:
    if item.damage:
        return (
            f"{item.kind}: {item.damage}, radius {item.radius}" + ", breaks walls" * item.breaches
        )
    if item.surface:
        return f"{item.kind}: lays {item.surface}, radius {item.radius}"
    if item.smoke:
        return f"{item.kind}: smoke that hides, radius {item.radius}"
    if item.heals:
        return f"heals {item.heals}, stops bleeding, stabilises"
    return f"helps to {item.helps} a lock" if item.helps else "one more reload"
