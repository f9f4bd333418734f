"""Char.Sheet: a player's own sheet as data, with the line to send for all that it can do."""

from commands.character import careers
from commands.character.accounts import Accounts
from commands.character.purchases import describe_purchase, points_lines
from commands.core.mush import Mush
from commands.hero import hero_view
from commands.sheets.showing import KINDS, combat_lines, effect_of
from mush.combat.careers import sheet_of
from mush.engine.inputs import Json
from mush.rules.hero import durations, shifting, slots
from mush.rules.hero.catalog import CORE_STATS, Stat
from mush.rules.hero.derived_stats import OFF, ON, DerivedStats
from mush.rules.hero.play import Play, plays_of
from mush.rules.hero.purchase import LIST
from mush.rules.hero.rolls import Roll, distinct_rolls
from mush.rules.hero.switch_orders import SWITCH
from mush.rules.hero.wording import SECTION_TITLES, title_of
from mush.text import plain
from mush.world.objects import Obj

_UNWRAPPED = 10_000


def client_sheet(game: Mush, player: Obj) -> Json:
    fighter = game.sessions.fighter_of(player)
    me = hero_view(game, fighter).me
    derived = me.derived
    species = derived.book.species.get(derived.sheet.species)
    current = {Stat.STUN: me.stun, Stat.BODY: me.body, Stat.END: me.end}
    rolls = {roll.label: _roll(roll) for roll in distinct_rolls(derived)}
    characteristics = [
        {
            "name": stat.value,
            "value": value,
            "now": current.get(stat),
            "roll": rolls.pop(stat, None),
        }
        for stat, value in derived.stats.items()
        if stat in CORE_STATS
    ]
    points = points_lines(derived.sheet, derived.book, _UNWRAPPED) * bool(derived.sheet.purchases)
    return {
        "name": plain(fighter.name),
        "species": species.label if species else derived.sheet.species,
        "experience": game.part(Accounts).of(player).balance,
        "characteristics": characteristics,
        "notes": [*combat_lines(derived), *points],
        "rolls": list(rolls.values()),
        "sections": [{"title": k, "items": v} for k, v in _sections(derived).items() if v],
        "career": _career(game, player),
    }


def _roll(roll: Roll) -> Json:
    words = "".join(c if c.isalnum() else " " for c in roll.label)  # As a roll is looked up.
    return {"label": roll.label, "target": roll.target, "command": f"+roll {words.strip()}"}


def _sections(derived: DerivedStats) -> dict[str, list[Json]]:
    sections: dict[str, list[Json]] = {title: [] for title in SECTION_TITLES.values()}
    for play in plays_of(derived.loadout):
        sections[SECTION_TITLES[play.purchase.section]].append(_purchase(derived, play))
    for kind in KINDS:
        for key in getattr(derived.book, kind):
            if key not in derived.loadout.items and (level := derived.grants.get(key)):
                name, text = derived.book.grantable[key].label, effect_of(derived, key, level)
                item = {"name": name, "text": text, "depth": 0, **_controls(derived, key)}
                sections.setdefault(kind.capitalize(), []).append(item)
    return sections


def _purchase(derived: DerivedStats, play: Play) -> Json:
    name, price = title_of(play.purchase), play.item.bought.price
    return {
        "name": name,
        "text": plain(describe_purchase(derived, play)).removeprefix(name).lstrip(": "),
        "depth": play.depth,
        **({} if play.purchase.xmlid == LIST else {"cost": f"{price.real}", "end": price.end}),
        **_controls(derived, play.item.key),
    }


def _controls(derived: DerivedStats, key: str) -> Json:
    """A power's switch, and for a variable slot its points."""
    power, slot = derived.book.powers.get(key), derived.slots.get(key)
    if power is None or (slot is None and key not in derived.switched):
        return {}
    if key in derived.withheld or derived.together(key)[0] != key or durations.is_always_on(power):
        return {}
    order = f"{SWITCH} {key.rpartition(' ')[2]}"
    on = any(shifting.is_set(derived, part) for part in derived.together(key))
    controls: Json = {"switch": {"on": on, "command": f"{order} {OFF if on else ON}"}}
    if slot is not None and slots.is_variable(slot):
        most, given = slots.active_in(slot), derived.switches.get(key)
        points = given if isinstance(given, int) else most * on
        controls["slot"] = {"points": points, "most": most, "command": order}
    return controls


def _career(game: Mush, player: Obj) -> Json | None:
    """Their sheet for the rules of the room, if those have one of their own."""
    mode = careers.mode_here(game, player)
    if mode.career is None:
        return None
    sheet = sheet_of(game, player, mode)
    with careers.explained():
        sections, progress = mode.career.describe(sheet), mode.career.progress(sheet)
    tables = [
        {"title": title, "rows": [[*map(plain, r)] for r in rows]} for title, rows in sections
    ]
    return {"rules": mode.name, "tables": tables, "progress": progress}
