"""A scenario file, read and checked once so that it can be run many times."""

from collections.abc import Mapping, Sequence
from importlib.resources.abc import Traversable
from typing import Any

import attrs

from mush.bots.policy import Policy
from mush.bots.styles import styles_for
from mush.combat.missions.file import read_header, read_seat
from mush.combat.setting import Setting, read_setting, split
from mush.datafile import BadValue, between, read_toml, structure, suggest
from mush.engine.count import SEGMENTS_PER_TURN, turn_of
from mush.engine.fight import Mode
from mush.engine.inputs import MODE, PLACE, Arrange, FighterId, Json, Order
from mush.lab.beings import Templates, templates_for
from mush.lab.cast import Cast
from mush.lab.expectations import Expectation, read_expectations
from mush.lab.host import MISFITS, Hosted, NewData, misfit, read_state, with_data
from mush.lab.orders import Typed, WrittenOrder, read_moment, read_order, read_script
from mush.lab.outcome import Standing, standing_of_state
from mush.lab.rolls import Rolls, WrittenRoll, read_rolls
from mush.lab.sheet_files import SheetFiles

MAX_TURNS = 10_000
MAX_FIGHTERS = 5_000
MAX_FIGHTER_TURNS = 1_000_000
MAX_ORDERS = 20_000
DEFAULT_BOT_TURNS = 100
SCRIPTED = "scripted"


@attrs.frozen
class Scenario:
    source: str
    setting: Setting
    seed: int
    turns: int
    fighters: Mapping[FighterId, Json]  # As `Join` takes them.
    bots: Mapping[FighterId, Policy]
    scripts: Mapping[FighterId, Sequence[Order]]
    orders: Sequence[Typed]  # As they are to be typed.
    expectations: Sequence[Expectation]
    rolls: Rolls = attrs.field(factory=dict)
    late: frozenset[FighterId] = frozenset()  # They wait for a step that brings them in.
    live: range | None = None  # The moments of a fight that runs as a room's does.
    ends_with_orders: bool = False  # It stops once they are carried out, with Turns to spare.
    templates: Templates = dict  # What its fighters can summon.

    @property
    def mode(self) -> Mode:
        return self.setting.mode


@attrs.frozen
class _Live:
    start: object
    end: object


@attrs.frozen
class _File:
    fighters: dict[str, dict[str, object]]
    seed: int = 0
    turns: int | None = attrs.field(default=None, validator=between(1, MAX_TURNS))
    orders: tuple[WrittenOrder, ...] = ()
    expect: dict[str, object] = attrs.field(factory=dict)
    rolls: tuple[WrittenRoll, ...] = ()
    data: dict[str, object] = attrs.field(factory=dict)
    live: _Live | None = None
    templates: dict[str, object] = attrs.field(factory=dict)

    def __attrs_post_init__(self) -> None:
        if not 1 <= len(self.fighters) <= MAX_FIGHTERS:
            raise ValueError(
                f"'fighters' must number from 1 to {MAX_FIGHTERS}, not {len(self.fighters)}"
            )
        if len(self.orders) > MAX_ORDERS:
            raise ValueError(f"'orders' must number at most {MAX_ORDERS}, not {len(self.orders)}")


@attrs.frozen
class _Part:
    """The keys of a fighter's table that mean the same in every mode."""

    side: str | None = None
    target: str | None = None
    bot: str | None = None
    script: tuple[str, ...] = ()
    state: dict[str, object] | None = None


def load_scenario(path: Traversable, folder: Traversable | None = None) -> Scenario:
    return read_scenario(read_toml(path), str(path), folder)


def read_scenario(
    raw: Mapping[str, Any], source: str, folder: Traversable | None = None
) -> Scenario:
    """Build a scenario from parsed TOML. Raises `DataError` at the first mistake."""
    setting, rest = read_setting(raw, source, folder)
    file = structure(read_header(rest, setting.mode, source)[1], _File, source)
    base, mode = setting.mode, with_data(setting.mode, file.data, source, "data")
    setting = setting.under(mode)
    cast = Cast(file.fighters, source)
    parts, descriptions = {}, {}
    for who, table in file.fighters.items():
        _, unseated = read_seat(table, source, f"fighters.{who}")
        common, descriptions[who] = split(unseated, list(attrs.fields_dict(_Part)))
        parts[who] = structure(common, _Part, source, f"fighters.{who}")
    sides = cast.sides({who: part.side for who, part in parts.items()})

    typed, in_force_for = _orders(base, setting, cast, file.orders)
    bots, scripts = _bots(mode, cast, parts, {order.who for order in typed})
    has_bots = bool(bots or scripts)
    prompted = any(order.moment is None for order in typed)
    if file.live is None:
        live, turns = None, _turns(file, typed, has_bots or prompted, source)
    else:
        live = _moments(file, file.live, typed, source)
        turns = turn_of(len(live))

    templates = templates_for(mode, file.templates, source, folder)
    fighters, files = {}, SheetFiles(mode, source, templates)
    for who, part in parts.items():
        description = descriptions[who]
        if part.state is not None:
            at = f"fighters.{who}.state"
            if description or part.side is not None or part.target is not None:
                raise BadValue(source, at, "is the whole fighter: it goes only with bot or script")
            fighters[who] = read_state(in_force_for.get(who, setting), who, part.state, source, at)
            continue
        if part.side is not None:
            description["side"] = sides[who]
        if part.target is not None:
            description["target"] = _target(cast, who, part.target)
        for key in split(description, [PLACE])[0]:
            description[key] = setting.tile(description[key], source, f"fighters.{who}.{key}")
        files.read_into(description, f"fighters.{who}")
        fighters[who] = mode.recruit(who, description, source, f"fighters.{who}")

    def fresh(who: FighterId) -> Standing:
        try:
            return standing_of_state(in_force_for.get(who, setting), who, fighters[who])
        except MISFITS as error:
            raise misfit(source, f"fighters.{who}", error) from None

    # A state or an edit can bring in a side that no `side` key names.
    stated = live is not None or any(part.state is not None for part in parts.values())
    known_sides = None if stated else list(sides.values())
    if known_sides is not None:
        setting.check_sides(list(dict.fromkeys(known_sides)), source)
    expectations = read_expectations(file.expect, cast, known_sides, setting, fresh)
    return Scenario(
        *(source, setting, file.seed, turns, fighters, bots, scripts, typed, expectations),
        rolls=read_rolls(mode, cast, file.rolls),
        late=frozenset(in_force_for),
        live=live,
        templates=templates,
        ends_with_orders=prompted and not (has_bots or file.turns or file.live),
    )


def _orders(
    base: Mode, setting: Setting, cast: Cast, written: Sequence[WrittenOrder]
) -> tuple[list[Typed], dict[FighterId, Setting]]:
    """The orders by time, and the setting in which each latecomer joins.

    One with no `at` stays behind the one before it.
    """
    timed, late, moment = [], {}, 0
    rehearsal = setting.start()  # It shows whether the fight is on the clock.
    for number, order in enumerate(written, 1):
        one = read_order(base, setting, cast, order, number)
        if one.moment is None and rehearsal.timed:
            problem = 'is missing: a fight on the clock needs it, as in at = "1.10"'
            raise BadValue(cast.source, f"{one.place}.at", problem)
        timed.append((moment := one.moment or moment, one))
        if isinstance(one.meaning, Hosted):
            if (given := one.meaning.given) is None:
                late[one.who] = setting
            elif isinstance(given, NewData):
                setting = setting.under(given.mode)
            elif isinstance(given, Arrange) and given.change == MODE:
                rehearsal.apply(given)
    return [one for _, one in sorted(timed, key=lambda pair: pair[0])], late


def _moments(file: _File, live: _Live, orders: Sequence[Typed], source: str) -> range:
    if file.turns is not None:
        raise BadValue(source, "turns", "does not go with 'live', which has its own end")
    start = read_moment(live.start, source, "live.start")
    moments = range(start, read_moment(live.end, source, "live.end") + 1)
    most = min(MAX_TURNS, MAX_FIGHTER_TURNS // len(file.fighters))
    if not 1 <= len(moments) <= most * SEGMENTS_PER_TURN:
        raise BadValue(source, "live.end", f"must be from live.start to {most} Turns after it")
    for order in orders:
        if order.moment is not None and order.moment not in moments:
            raise BadValue(source, f"{order.place}.at", "is not from live.start to live.end")
    return moments


def _target(cast: Cast, who: FighterId, name: str) -> FighterId:
    at = f"fighters.{who}.target"
    if (target := cast.named(name, at)) == who:
        raise BadValue(cast.source, at, "a fighter cannot target themselves")
    return target


def _bots(
    mode: Mode, cast: Cast, parts: Mapping[FighterId, _Part], ordered: set[FighterId]
) -> tuple[dict[FighterId, Policy], dict[FighterId, Sequence[Order]]]:
    styles = styles_for(mode.rules)
    bots: dict[FighterId, Policy] = {}
    scripts: dict[FighterId, Sequence[Order]] = {}
    for who, part in parts.items():
        at = f"fighters.{who}"
        style = None if part.bot is None else part.bot.strip().casefold()
        if part.script:
            if style not in (None, SCRIPTED):
                raise BadValue(cast.source, f"{at}.script", f'goes only with bot = "{SCRIPTED}"')
            scripts[who] = read_script(mode, cast, who, part.script)
        elif style == SCRIPTED:
            if who not in ordered:
                problem = 'a scripted bot needs orders, as in script = ["dodge", "strike"]'
                raise BadValue(cast.source, f"{at}.script", problem)
        elif style is not None:
            if style not in styles:
                problem = f'there is no bot "{style}"; {suggest(style, [*styles, SCRIPTED])}'
                raise BadValue(cast.source, f"{at}.bot", problem)
            bots[who] = styles[style]
    return bots, scripts


def _turns(file: _File, orders: Sequence[Typed], open_ended: bool, source: str) -> int:
    least = DEFAULT_BOT_TURNS if open_ended else 1
    turns = file.turns or min(max([least, *(turn_of(o.moment or 1) for o in orders)]), MAX_TURNS)
    for order in orders:
        if (turn := turn_of(order.moment or 1)) > turns:
            fix = f"set turns = {turn}" if turn <= MAX_TURNS else f"the limit is {MAX_TURNS}"
            problem = f"Turn {turn} is after the last Turn, {turns}; {fix}"
            raise BadValue(source, f"{order.place}.at", problem)
    if turns * (count := len(file.fighters)) > MAX_FIGHTER_TURNS:
        problem = f"the limit for {count} fighters is {MAX_FIGHTER_TURNS // count}, not {turns}"
        raise BadValue(source, "turns", problem)
    return turns
