"""A seeded random fight between fighters who have bought anything in the price lists.

`python -m tests.modes.superfight FIRST LAST` plays those seeds and lists each distinct fault.
"""

import json
import random
import re
import sys
import tomllib
import traceback
from functools import cache
from pathlib import Path

import attrs

from mush.data_folder import data_files
from mush.datafile import read_toml
from mush.display.narration import Detail, Narrator, message_key
from mush.engine.events import Clearance, visible_fields
from mush.engine.fight import FightKind, RemoteTarget
from mush.engine.input_log import InputLog
from mush.engine.inputs import MAP, MODE, TICK, Arrange, Edit, Join, Leave, Timeout
from mush.engine.order_syntax import BadOrder, parse_order, written
from mush.lab.battle import run
from mush.lab.expectations import unmet
from mush.lab.scenario import read_scenario
from mush.modes import mode_from_data
from mush.names import NoMatch
from mush.reports.page import as_html
from mush.reports.scenario import as_scenario
from mush.reports.text import as_text
from mush.rules.hero import loadout
from mush.rules.hero.bought import Bought
from mush.rules.hero.effects.captive import put_down
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.powers import MODIFIERS
from mush.rules.hero.pricing.catalogue import kinds, modifiers_for
from mush.rules.hero.purchase import COMPOUND, FRAMEWORKS, Purchase, Section
from mush.rules.hero.sheet import Sheet
from mush.rules.hero.tables import Options, Rules
from tests.chronicles import history_of
from tests.designer.readers import read_hdc
from tests.modes.cast_hero_map import TABLE, TILES
from tests.modes.random_fight import NAMES, through_json
from tests.rules.arena import BOOK

TEMPLATES = "hero/templates.toml"
SAMPLES = Path(__file__).parents[3] / "shared" / "hdc"
NOUNS = ("Bolt", "Veil", "Hand", "Song", "Wall", "Gale", "Mask", "Fang", "Web", "Eye", "Drum")
INPUTS = ("STR", "DEX", "CON", "BODY", "STUN", "END", "SPD", "EGO", "PD", "ED", "Fire", "Running")
SWITCHES = ("",) * 12 + ("/repeat", "/repeat", "/x2", "/head", "/pull", "/push", "/spread")
STOPS = (
    *("", "", "", "on", "off", "10", "0", "dcv", "kill", "dive", "block"),
    *("strike on Bo", "dodge", "nothing"),
)
RESTING = 900  # Segments.
_KEY = re.compile(r"\b(?:attack|invoke) [a-z]+_[a-z]", re.IGNORECASE)


@cache
def _played_kinds(edition):
    """What the engine plays. The rest of the lists can only sit on a sheet."""
    sections = (Section.POWERS, Section.MARTIAL_ARTS, Section.TALENTS, Section.SKILLS)
    found, stats = [], Sheet.of_species(BOOK, "human").stats
    for section in (*sections, Section.CHARACTERISTICS, Section.COMPLICATIONS):
        for kind in kinds(edition, section).values():
            entry = loadout.read(Bought(kind.purchase(levels=2, input="STR"), stats)).entry
            used = getattr(entry, "is_attack", False) or getattr(entry, "is_support", False)
            weight = (
                8 if used else 3 if entry else section in (Section.POWERS, Section.COMPLICATIONS)
            )
            found += [kind] * weight
    return found


def _detailed(rng, kind, levels, **fields):
    option = rng.choice([*kind.options] or [""])
    adders = [*kind.chosen(kind.options.get(option)).adders.values()]
    chosen = rng.sample(adders, min(len(adders), rng.choice([0, 0, 1, 2])))
    adders = [_detailed(rng, adder, rng.randint(0, 3)) for adder in chosen]
    return kind.purchase(levels=levels, option=option, adders=adders, **fields)


def _modifiers(rng, kind):
    played = {xmlid for cls in MODIFIERS.values() for xmlid in cls.designer_ids}
    fitting = [m for m in modifiers_for(kind).values() for _ in range(1 + 3 * (m.xmlid in played))]
    chosen = rng.sample(fitting, min(len(fitting), rng.choice([0, 1, 1, 2, 4])))
    return [_detailed(rng, each, rng.choice([0, 1, 2, 8])) for each in chosen]


def purchase(rng, palette, depth=0):
    name = f"{rng.choice(['Fire', 'Iron', 'Odd'])} {rng.choice(NOUNS)}"
    kind = rng.choice(palette)
    edition = kind.edition
    if depth < 2 and rng.random() < 0.1:
        parts = tuple(purchase(rng, palette, depth + 1) for _ in range(rng.randint(0, 4)))
        holder = Purchase(rng.choice([*FRAMEWORKS, COMPOUND]), edition, name=name, parts=parts)
        points = rng.choice([5, 30, 60])
        modifiers = tuple(_modifiers(rng, kind)[:1])
        return attrs.evolve(holder, levels=points, base=points, modifiers=modifiers)
    amounts = ("PDLEVELS", "EDLEVELS", "BODYLEVELS", "LENGTHLEVELS", "REC")
    values = {key: str(rng.randint(0, 6)) for key in amounts if rng.random() < 0.6}
    return _detailed(
        rng,
        kind,
        rng.choice([0, 1, 2, 3, 5, 8, 12, 20]),
        name=name,
        input=rng.choice(INPUTS),
        sfx="Fire",
        values=values | {"ULTRA_SLOT": rng.choice(["Yes", "No"])},
        modifiers=_modifiers(rng, kind) if kind.section is Section.POWERS else (),
    )


@cache
def _samples():
    files = sorted(SAMPLES.glob("*/*.hdc"))
    return [read_hdc(BOOK, file) for file in files if "vehicle" not in file.name]


@cache
def _heroes():
    """The shipped templates that have purchases."""
    templates, mode = read_toml(data_files(TEMPLATES)[0]).values(), HeroMode(BOOK)
    recruits = (mode.recruit("Ann", t["fighter"], "test") for t in templates if "fighter" in t)
    return [each for r in recruits if (each := Sheet.from_json(r["sheet"])).purchases]


def sheet(rng, samples):
    if rng.random() < 0.15:
        return rng.choice(_heroes())
    if samples and rng.random() < 0.2 and _samples():
        return rng.choice(_samples())
    edition = rng.choice([5, 6])
    palette = rng.sample(_played_kinds(edition), rng.choice([3, 30]))  # A few get more use.
    bought = tuple(purchase(rng, palette) for _ in range(rng.randint(3, 9)))
    plain = attrs.evolve(Sheet.of_species(BOOK, "human"), purchases=bought, edition=edition)
    stats = {"SPD": rng.randint(2, 12), "STUN": 80, "BODY": 25, "END": rng.choice([10, 90, 200])}
    stats |= {stat: rng.randint(8, 30) for stat in ("STR", "DEX", "CON", "EGO", "PRE")}
    return plain.with_stats({stat: stats[stat] for stat in plain.stats if stat in stats})


def random_line(rng, fighter, verbs, mapped):
    """An order that a player might type, legal or not."""
    keys = [*fighter.derived.loadout.items] or ["attack strike"]
    verb, name = rng.choice(keys + 3 * [k for k in keys if k.startswith("attack")]).split(" ")
    name, switch = name.replace("_", rng.choice("_ ")), rng.choice(SWITCHES)
    other = rng.choice([fighter.target if fighter.target in NAMES else "Bo"] * 20 + [*NAMES[:5]])
    roll, at = rng.random(), f" at {rng.choice(TILES)}" * (rng.random() < 0.08)
    if roll < 0.5:
        other = other if verb == "attack" else rng.choice([other, *NAMES[:3]])
        return f"{verb}{switch} {name}{rng.choice(['', f' on {other}'])}{at}"
    if roll < 0.62:
        return f"switch {name} {rng.choice(STOPS[:7])}"
    if roll < 0.66:
        return f"multiple {name}, {rng.choice(keys).split(' ')[1]} on {other}"
    if roll < 0.7:
        return f"compel {rng.choice(['strike on Bo', 'strike on Cy', 'dodge', 'nothing', name])}"
    if roll < 0.76:
        return f"{rng.choice(['grab', 'throw', 'presence'])} {other}"
    if roll < 0.8 and mapped:
        return f"{rng.choice(['move', 'sprint'])} {rng.choice(TILES)}"
    tail = rng.choice(["", other, other, name, rng.choice(STOPS)])
    return f"{rng.choice(verbs)}{switch} {tail}"


@cache
def _narrator():
    return Narrator.load("hero")


class SuperFight:
    """The seed also picks the rule set, a room or a map, and the clock or rounds."""

    def __init__(self, seed, samples=False):
        self.rng, self.samples = random.Random(seed), samples
        rules, self.mapped, posed = list(Rules)[seed % 3], seed // 3 % 2, seed // 6 % 2
        self.mode = HeroMode(attrs.evolve(BOOK, options=Options(rules=rules)))
        if posed:
            self.mode = mode_from_data("posed", self.mode.data())
        self.start = seed, 1, self.rng.choice([FightKind.LIVE, FightKind.STAGED])
        self.fight, self.twin = self.mode.start(*self.start), self.mode.start(*self.start)
        self.steps, self.outside, self.fresh = [], {}, {}
        self.input_log = InputLog(self.mode.name, self.mode.version, self.mode.digest, *self.start)
        self.last = None

    def play(self, steps=200):
        if self.mapped:
            self.apply(Arrange(MAP, TABLE))
        for who, target in zip(NAMES[:4], ("Bo", "Ann", "Ann", "Cy"), strict=True):
            described = {"sheet": sheet(self.rng, self.samples), "target": target}
            self.fresh[who] = through_json(self.mode.recruit(who, described, "test"))
            self.apply(Join(through_json(self.fresh[who]) | {"acted_at": 1}))
        for step in range(steps):
            if self.fight.over:
                break
            self.apply(self.any_input())
            if step % 5 == 0:
                self.twin = self.mode.restore(through_json(self.twin.snapshot()))
            if step % 15 == 0 and self.fight.members():
                self.look(self.rng.choice([*self.fight.members()]))
        self.check_replay()
        if self.start[2] is FightKind.LIVE:
            self.check_export()
        self.check_restoring()
        self.check_rest()

    def apply(self, given):
        self.last = given
        events = self.fight.apply(given)
        assert self.twin.apply(given) == events, "a restored fight goes on otherwise"
        self.input_log.add(given)
        self.steps.append((given, events))
        self.outside |= {e.who: through_json(e.state) for e in events if e.type == "departed"}
        for event in events:
            self.check_words(event)

    def check_words(self, event):
        narrator = _narrator()
        viewers = {event.who, event.involves(), "Flo", *(g[0] for g, _ in event.fog or () if g)}
        for viewer in viewers:
            clearance = event.clearance_of(viewer)
            if (facts := visible_fields(event, clearance, str, viewer)) is None:
                continue
            json.dumps(facts)
            key = message_key(facts)
            assert key in narrator.wordings, f"no wording for {key}"
            line = narrator.line(facts, clearance, Detail.ROLLS, 1) or ""
            assert line or clearance < Clearance.ACTOR or key[:7] != "refused", f"silent {key}"
            assert not re.search(r"(?<!\. )(?<!\()\bNone\b|[ (]\?", line), f"a gap in {key}: {line}"
            assert "_" in facts.get("argument", "") or not _KEY.search(line), (
                f"key in {key}: {line}"
            )

    def any_input(self):
        rng, fight = self.rng, self.fight
        who, roll = rng.choice([*fight.members()]), rng.random()
        if roll < 0.03 and self.outside:
            return Join(self.outside.pop(rng.choice([*self.outside])))
        if roll < 0.3:
            return TICK if fight.timed else Timeout()
        if roll < 0.31 and len(fight.members()) > 2:
            return Leave(who)
        if roll < 0.32 and self.mode.name == "posed":
            return Arrange(MODE, "posed" if fight.timed else "hero")
        if roll < 0.35:
            return self.edit(who)
        if roll > 0.45 and (ready := fight.waiting_for()):
            who = rng.choice(ready)
        if roll < 0.5 and (legal := fight.legal_orders(who)):
            return rng.choice(legal)
        return self.typed(who)

    def edit(self, who):
        rng, now = self.rng, self.fight.fighters[who].derived.sheet
        fewer = tuple(each for each in now.purchases if rng.random() < 0.5)
        edits = [
            ("sheet", attrs.evolve(now, purchases=fewer).to_json()),
            ("sheet", sheet(rng, False).to_json()),
            ("restore", None),
            ("stand_down", None),
            ("side", rng.choice(["red", None])),
            ("harm", [rng.choice([5, 99]), rng.choice([0, 12, 99])]),
        ]
        return Edit(who, *rng.choice(edits))

    def typed(self, who):
        def find(name, takes):
            if name not in NAMES:
                raise NoMatch(name)
            return name

        while True:
            try:
                fighter, verbs = self.fight.fighters[who], [*self.mode.verbs]
                line = random_line(self.rng, fighter, verbs, self.mapped)
                return parse_order(self.mode, who, line, find)
            except (BadOrder, NoMatch):
                continue

    def look(self, who):
        """Whatever a player or a client can ask changes nothing."""
        fight, before = self.fight, through_json(self.fight.snapshot())
        self.last = f"looking as {who}"
        other = self.rng.choice([*fight.members()])
        remote = RemoteTarget(fight, other, True, self.rng.random() < 0.5)
        for choice in (*fight.menu(who), *fight.offers(who, remote)):
            written(self.mode, choice.order, str)
            assert not _KEY.search(choice.label), f"key in a menu: {choice.label}"
        assert not _KEY.search(fight.status(who).plan), "key in the status line"
        fight.circumstances(who, remote), fight.looks(who), fight.particulars(who)
        json.dumps([fight.readiness(who, fight.now), fight.picture(who)])
        for held in fight.fighters[who].conditions.values():
            held.detail(str, str)
        for _ in range(6):
            self.last = order = self.typed(who)
            fight.preview(order)
        assert through_json(fight.snapshot()) == before, "looking changed the fight"

    def check_replay(self):
        self.last = "replaying"
        again = type(self.mode).from_data(through_json(self.mode.data()), "test").start(*self.start)
        for given, events in self.steps:
            assert again.apply(given) == events, "the replay differs"

    def check_export(self):
        self.last = "exporting"
        history = history_of(self.input_log, {who: who for who in NAMES}, lambda _: self.mode)
        assert "<svg" in as_html(history) and as_text(history)
        scenario = read_scenario(tomllib.loads(as_scenario(history)), "export.toml")
        assert not (wrong := unmet(scenario.expectations, run(scenario))), wrong

    def _departed(self):
        fight = self.mode.restore(through_json(self.fight.snapshot()))
        events = [event for who in [*fight.members()] for event in fight.apply(Leave(who))]
        return {e.who: through_json(e.state) for e in events if e.type == "departed"}

    def _lull(self, state):
        lull = HeroMode(self.mode.book).start(1, self.fight.now, FightKind.OUT_OF_COMBAT)
        lull.apply(Join(through_json(state)))
        return lull

    def check_restoring(self):
        """As after a mock fight."""
        for who, state in self._departed().items():
            self.last, fresh = f"restoring {who}", self.fresh[who]
            if state["sheet"] != fresh["sheet"] or who not in (lull := self._lull(state)).members():
                continue
            lull.apply(Edit(who, "restore", fresh))
            now = lull.export(who)
            for key in ("conditions", "adjustments", "used", "withheld", "out", "dead", "stunned"):
                assert now.get(key) == fresh.get(key), f"restoring leaves {key}: {now.get(key)}"
            for key in ("stun", "body", "end"):
                assert now[key] >= fresh[key] or "switches" in now, f"restoring leaves {key} low"

    def check_rest(self):
        """The clock lets everyone go who is up, unless something is still wearing off."""
        for who, state in self._departed().items():
            self.last, lull = f"resting {who}", self._lull(state)
            lull.apply(Edit(who, "stand_down", None))
            put_down(lull, lull.fighters[who])  # A carrier stays on the clock until they RELEASE.
            for _ in range(RESTING):
                if who not in lull.members() or lull.fighters[who].dead:
                    break
                for event in lull.apply(TICK):
                    self.check_words(event)
            else:
                fighter, before = lull.fighters[who], _standing(lull, who)
                for _ in range(24):
                    lull.apply(TICK)
                due = who not in lull.members() or not fighter.up or fighter.next_expiry
                assert due or _standing(lull, who) != before, f"kept on the clock: {before}"


def _standing(fight, who):
    return {k: v for k, v in fight.export(who).items() if k not in ("sheet", "recovery_at")}


def faults(seeds):
    """The first seed that shows each fault, with its trace."""
    seen = set()
    for seed in seeds:
        fight = SuperFight(seed, samples=True)
        try:
            fight.play()
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            if (fault := (frames[-1].filename, frames[-1].lineno, str(error)[:32])) not in seen:
                seen.add(fault)
                trace = "".join(traceback.format_list(frames[-4:]))
                trace *= not isinstance(error, AssertionError)
                yield f"seed {seed}: {error!r:.600}\n  at {fight.last!r:.200}\n{trace}"


if __name__ == "__main__":
    for found in faults(range(int(sys.argv[1]), int(sys.argv[2]))):
        print(found, flush=True)
