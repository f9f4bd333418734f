"""The `hero` mode."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.resources.abc import Traversable
from types import MappingProxyType
from typing import Self

import attrs

from mush.datafile import DataError, between, structure
from mush.engine.dice import Dice
from mush.engine.fight import Definitions, Fight, FightKind, Mode
from mush.engine.inputs import CANCEL, Edit, FighterId, Json
from mush.engine.verbs import ArgumentKind, Verb
from mush.rules.hero import endings, equipping, standard, wearing
from mush.rules.hero.attack import MAP_ROLLS, ROLLS
from mush.rules.hero.attack_stats import Wielded, is_attack
from mush.rules.hero.catalog import Stat
from mush.rules.hero.compel_order import COMPEL
from mush.rules.hero.derived_stats import derive_stats
from mush.rules.hero.describe import describe
from mush.rules.hero.effects.summon import UNSUMMON
from mush.rules.hero.fight import HeroFight
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import verbs as map_verbs
from mush.rules.hero.posed import words
from mush.rules.hero.powers import Power
from mush.rules.hero.pricing.totals import total
from mush.rules.hero.purchase import Section
from mush.rules.hero.readied import raised_defences
from mush.rules.hero.reloading import RELOAD
from mush.rules.hero.rulebook import (
    ABORT,
    ATTACK,
    DRAW,
    INVOKE,
    LEVELS,
    PARAMEDICS,
    POWER,
    RECOVER,
    RELEASE,
    RESERVED,
    SETTING,
    SHOOT,
    SLING,
    TARGET,
    Rulebook,
    load_rulebook,
)
from mush.rules.hero.sheet import Sheet, find_grantable, find_species, parse_grant, read_sheet
from mush.rules.hero.switch_orders import SWITCH
from mush.rules.hero.tables import Options
from mush.rules.hero.written import Edition, read_by_hand
from mush.text import capital

_FIXED_VERBS = (
    Verb(TARGET, ArgumentKind.ANYONE, "Choose whom your attacks go at. Nobody else is told whom."),
    Verb(
        ATTACK,
        ArgumentKind.OPPONENT,
        "Attack with a power or a maneuver on your sheet, by its name: ATTACK Fire Bolt.",
        named=True,
    ),
    Verb(
        INVOKE,
        ArgumentKind.PATIENT,
        "Use a power or a maneuver that is no attack, by its name: INVOKE Mend ON Bo.",
        named=True,
    ),
    Verb(
        SWITCH,
        ArgumentKind.WORD,
        "Switch a power on or off, or give a variable slot its points: SWITCH Flight ON, SWITCH"
        " Force Field 20. It is free, once a Phase for each power.",
        form="<power> [ON|OFF|<points>]",
    ),
    Verb(
        COMPEL,
        ArgumentKind.OPPONENT,
        "Give a combat order to whoever is under your Mind Control: COMPEL Strike ON Cy, COMPEL"
        " Dodge or COMPEL Nothing. It is free, once a Phase.",
        form="<order> [ON <name>]",
        named=True,
        free=True,
    ),
    Verb(
        UNSUMMON, ArgumentKind.NOTHING, "Send away all whom you have summoned. It costs no Phase."
    ),
    Verb(
        RELOAD,
        ArgumentKind.WORD,
        "Spend a Phase to put a fresh clip of Charges in a power, or to pick up a Recoverable one.",
        form="[<power>]",
    ),
    Verb(CANCEL, ArgumentKind.NOTHING, "Drop your queued and standing orders. It costs no Phase."),
    Verb(DRAW, ArgumentKind.WORD, "Take a weapon in hand.", ("wield",)),
    Verb(SLING, ArgumentKind.NOTHING, "Put away the weapon in your hand.", ("holster", "sheathe")),
    Verb(SHOOT, ArgumentKind.OPPONENT, "Fire the weapon in your hand.", ("fire",)),
    Verb(
        SETTING, ArgumentKind.WORD, "Switch the weapon in your hand: SETTING STUN or SETTING KILL."
    ),
    Verb(
        POWER, ArgumentKind.WORD, "Set the power of the weapon in your hand, from 1 to 100 percent."
    ),
    Verb(
        RECOVER,
        ArgumentKind.NOTHING,
        "Spend a Phase, at half DCV, to get REC back in STUN and END.",
    ),
    Verb(
        ABORT,
        ArgumentKind.WORD,
        "Defend at once, and lose your next Phase: ABORT BLOCK, or ABORT alone for your best"
        " dodge. Not in a segment in which you have acted.",
    ),
    Verb(
        RELEASE,
        ArgumentKind.NOTHING,
        "Let go of whoever you have grabbed, and end the powers that you keep up on others."
        " It costs no Phase.",
    ),
    Verb(
        LEVELS,
        ArgumentKind.WORD,
        "Shift your skill levels: LEVELS OCV, LEVELS DCV or LEVELS DAMAGE for all of them, or"
        " LEVELS HTH 1/2/0 for one skill's OCV/DCV/damage. It is free, and in a fight it starts"
        " with your next action.",
    ),
    Verb(
        PARAMEDICS,
        ArgumentKind.PATIENT,
        "Stop someone's bleeding, then slowly heal their BODY. You are at half DCV meanwhile.",
        ("paramedic",),
    ),
)


@attrs.frozen
class Recruit:
    """A fighter as a scenario or the starter world describes one."""

    sheet: object = None  # Read from a file. The keys below are laid over it.
    edition: Edition | None = None
    purchases: dict[Section, tuple[object, ...]] = attrs.field(factory=dict)
    species: str | None = None
    side: str | None = None
    stats: dict[Stat, int] = attrs.field(factory=dict)
    grants: tuple[str, ...] = ()
    target: FighterId | None = None
    weapon: str | None = None  # Carried, and already drawn.
    setting: str | None = None
    place: str | None = None  # A tile, on a map.
    height: float | None = attrs.field(default=None, validator=between(1, 30))  # Feet.


@lru_cache(maxsize=256)
def _points_of(book: Rulebook, text: str) -> int:
    return total(read_sheet(text), book)


class HeroMode(Mode):
    name = rules = "hero"
    compatible_modes = (name, words.POSED)
    clauses = MappingProxyType(words.CLAUSES)
    version = 2
    harms = ("stun", "body")
    modifiers = ("OCV", "DCV", "damage")

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.rolls = {label: (count, 6) for label, count in ROLLS.items()}
        self.rolls |= dict.fromkeys(MAP_ROLLS, (None, 10))
        self.weapons = {
            key: (weapon.label, f"A weapon to DRAW: {describe(book, key)}.")
            for key, weapon in book.weapons.items()
        }
        self.armour = {
            key: (power.label, f"Armour to WEAR: {describe(book, key)}.")
            for key, power in book.powers.items()
            if power.is_worn
        }
        unlisted = (verb for verb in standard.VERBS if verb.name not in book.grantable)
        verbs = [
            attrs.evolve(verb, gives_way=verb.name not in (*RESERVED, PARAMEDICS))
            for verb in (*_FIXED_VERBS, *unlisted)
        ]
        verbs += words.VERBS
        verbs += (
            verb
            for verb in (*equipping.VERBS, *endings.VERBS, *wearing.VERBS)
            if verb.name not in book.grantable
        )
        verbs += map_verbs.VERBS
        for key, entry in book.grantable.items():
            attack, support = is_attack(book, key), isinstance(entry, Power) and entry.is_support
            if attack or support or key in book.maneuvers:
                summary = f"{capital(entry.label)}: {describe(book, key)}."
                takes = (
                    ArgumentKind.OPPONENT
                    if attack
                    else ArgumentKind.PATIENT
                    if support
                    else ArgumentKind.NOTHING
                )
                verbs.append(Verb(key, takes, summary))
        self._verbs = {alias: verb for verb in verbs for alias in verb.aliases}
        self._verbs |= {verb.name: verb for verb in verbs}
        self.glossary = {
            key: f"{capital(entry.label)}: {describe(book, key)}."
            for key, entry in book.grantable.items()
            if key not in self._verbs
        }

    @classmethod
    def from_files(
        cls,
        options: Mapping[str, object],
        folder: Traversable | None,
        source: str,
        defined: Definitions,
    ) -> Self:
        book = load_rulebook(structure(options, Options, source, cls.rules), folder)
        return cls(book.with_definitions(defined) if defined else book)

    @classmethod
    def from_data(cls, data: Json, source: str) -> Self:
        return cls(Rulebook.from_json(data, source))

    @property
    def verbs(self) -> Mapping[str, Verb]:
        return self._verbs

    def start(self, seed: int, now: int, fight_kind: FightKind) -> HeroFight:
        return HeroFight(self.book, Dice(seed), now, fight_kind)

    def restore(self, snapshot: Json) -> HeroFight:
        return HeroFight.from_snapshot(self.book, snapshot)

    def data(self) -> Json:
        return self.book.to_json()

    def points_of(self, sheet: Json) -> int:
        return _points_of(self.book, json.dumps(sheet))

    def plugins_changed(self, digest: str) -> bool:
        return self.book.recorded_versions not in (None, self.book.versions())

    def inherit(self, fight: Fight) -> tuple[HeroFight, Sequence[Edit]]:
        assert isinstance(fight, HeroFight)
        states = [self._carried(f.to_json(), fight.book, fight.now) for f in fight.roster]
        heir = self.restore({**fight.snapshot(), "fighters": states})
        # Setting a sheet anew settles who is knocked out, or woken, by a moved maximum.
        return heir, [
            Edit(fighter.id, "sheet", fighter.derived.sheet.to_json())
            for fighter in heir.roster
            if fighter.derived.stats != fight.fighters[fighter.id].derived.stats
        ]

    def carry_over(self, state: Json, old: Mode, now: int) -> Json:
        assert isinstance(old, HeroMode)
        return self._carried(state, old.book, now)

    def _carried(self, state: Json, old: Rulebook, now: int) -> Json:
        if state.get("maneuver") in old.maneuvers and state["maneuver"] not in self.book.maneuvers:
            state = {**state, "maneuver": None}
        fighter = Fighter.from_json(state, old)
        derived = Fighter.from_json(state, self.book).derived
        if derived.stats == fighter.derived.stats:
            return state
        fighter.refit(derived, now)
        return fighter.to_json()

    def recruit(self, who: FighterId, description: Json, source: str, at: str = "") -> Json:
        book = self.book
        recruit = structure(description, Recruit, source, at)
        key = "species"
        try:
            species = find_species(book, recruit.species or book.tables.default_species)
            key, sheet = "sheet", Sheet.of_species(book, species)
            if isinstance(read := recruit.sheet, Sheet):
                sheet = attrs.evolve(read, species=species) if recruit.species else read
            elif read is not None:
                raise ValueError("Only a scenario can take a fighter from a file.")
            edition, place = recruit.edition or sheet.edition, f"{at}.purchases".lstrip(".")
            added = read_by_hand(recruit.purchases, edition, source, place)
            key = "stats"
            sheet = attrs.evolve(sheet, purchases=(*sheet.purchases, *added), edition=edition)
            sheet = sheet.with_stats(recruit.stats)
            key = "grants"
            for grant in recruit.grants:
                sheet = sheet.with_grant(*parse_grant(book, grant))
            key = "weapon"
            wielded = self._wielded(recruit)
        except ValueError as error:
            raise DataError(f"{source}: {at}{'.' if at else ''}{key}: {error}") from error
        if wielded is not None:
            sheet = sheet.with_grant(wielded.weapon, 1)
        derived = derive_stats(book, sheet.to_json())
        if recruit.sheet is not None and (switches := raised_defences(derived)):
            derived = derive_stats(book, sheet.to_json(), switches=switches)
        fighter = Fighter.fresh(who, derived)
        fighter.side, fighter.target, fighter.wielded = recruit.side, recruit.target, wielded
        fighter.place, fighter.height = recruit.place, recruit.height
        return fighter.to_json()

    def _wielded(self, recruit: Recruit) -> Wielded | None:
        if recruit.weapon is None:
            if recruit.setting is not None:
                raise ValueError("A setting needs a weapon.")
            return None
        key = find_grantable(self.book, recruit.weapon)
        if (weapon := self.book.weapons.get(key)) is None:
            raise ValueError(f"{key.upper()} is not a weapon.")
        setting = (recruit.setting or next(iter(weapon.settings))).lower()
        if setting not in weapon.settings:
            raise ValueError(f"Its settings are: {', '.join(weapon.settings)}.")
        return Wielded(key, setting)
