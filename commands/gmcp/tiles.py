"""Combat.Ask and Combat.Try: what can be done at a tile, and what an order would come to.

Both answer from the asker's own picture, menu and previews, so they tell no more than `map/tile`
and `+preview` do.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import attrs

from commands.combat.orders import read_order
from commands.core.call import Refusal
from commands.core.finding import find_fighter_here
from commands.gmcp.feed import Feed
from commands.gmcp.moves import entry_for, tile_of
from commands.maps.previewing import foresee
from commands.maps.vantage import vantage_of
from mush.engine.inputs import CANCEL, FighterId, Json, Order
from mush.engine.order_syntax import BadOrder, written
from mush.engine.shown import DOWN, Choice, Preview
from mush.engine.verbs import ArgumentKind
from mush.ground.grids import read_point, tile_name
from mush.names import NoMatch
from mush.text import plain
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

LONGEST_ORDER = 200
MOST_ENTRIES = 60
_LONGEST_TILE = 12
_KINDS = ("move", "attack", "defence", "other")
_PEACEFUL_FIRST = ("move", "other", "defence", "attack")
_TYPEABLE = re.compile(r"\w[\w '-]*")  # A name that means nothing else in a command.
_UNREADABLE = (BadOrder, NoMatch, Refusal)


def about_tile(game: "Mush", player: Obj, text: str) -> Json:
    point, vantage = read_point(text), vantage_of(game, player)
    picture = game.part(Feed).pictures.of(player)
    if point is None or vantage is None or picture is None:
        return {"tile": text[:_LONGEST_TILE], "moves": []}
    tile = tile_name(*point)
    if (glyph := _glyph(picture, *point)) is None:
        return {"tile": text[:_LONGEST_TILE], "moves": []}
    survey = vantage.room_fight.fight.survey(vantage.who, tile) if glyph.strip() else None
    steps = (survey or {}).get("steps", ())
    moves = _Menu(game, player, picture, tile).entries(steps) if vantage.who else []
    return {"tile": tile, **(survey or {}), "moves": moves[:MOST_ENTRIES]}


def _glyph(picture: Json, column: int, row: int, level: int) -> str | None:
    """None off the picture, and a space where it shows no ground."""
    if "slots" in picture:
        return " " if tile_name(column, row, level) in picture["slots"] else None
    levels = picture["levels"]
    inside = column < picture["width"] and 0 <= row < picture["height"] and level < len(levels)
    return levels[level]["tiles"][row][column] if inside else None


def about_order(game: "Mush", player: Obj, line: str) -> Json:
    shown = _tried(game, player, line)
    return {
        "command": line[:LONGEST_ORDER],
        "problem": shown.problem,
        "path": list(shown.path),
        "reach": list(shown.reach),
        "cost": shown.cost,
        "chance": shown.chance and round(shown.chance, 4),
        "notes": [[label, plain(note)] for label, note in shown.notes],
    }


def _tried(game: "Mush", player: Obj, line: str) -> Preview:
    if not line or len(line) > LONGEST_ORDER:
        return Preview(f'Give an order of up to {LONGEST_ORDER} characters, such as "move P-13".')
    if (vantage := vantage_of(game, player)) is None or vantage.who is None:
        return Preview("You have no fighter on a map, or in a fight.")
    try:
        return foresee(game, player, read_order(game, game.sessions.fighter_of(player), line))
    except _UNREADABLE as refusal:
        return Preview(plain(str(refusal)))


class _Menu:
    """The part of a fighter's menu that bears on one tile."""

    def __init__(self, game: "Mush", player: Obj, picture: Json, tile: str) -> None:
        self.game, self.player, self.tile = game, player, tile
        self.me = game.sessions.fighter_of(player)
        self.at = game.fighters.controlled(self.me)
        self.mission = game.fighters.seated(self.me)
        self.choices = self.at.fight.menu(self.at.who)
        there = [one for one in picture["fighters"] if one["tile"] == tile and not one.get("stale")]
        self.names = [one["name"].casefold() for one in picture["fighters"]]
        self.mine = any(one["id"] == self.at.who for one in there)
        self.others = [one for one in there if one["id"] != self.at.who]

    def entries(self, steps: Iterable[str]) -> list[Json]:
        standing = any(one["state"] not in DOWN for one in self.others)
        placed = list(self._placed())
        choices = [*self._retargeted(), *placed]
        if not self.mine:
            named = {choice.order.verb for choice in choices}
            aimed = self._aimed(walking=not standing)
            choices += (choice for choice in aimed if choice.order.verb not in named)
        # With nobody to fight there, what the tile itself offers comes first, such as a door.
        own = [c for c in placed if c.kind == "other" and c.order.argument.upper() == self.tile]
        kinds = _KINDS if standing else _PEACEFUL_FIRST
        choices.sort(key=lambda c: (c not in own, not c.legal, kinds.index(c.kind)))
        at = sum(choice in own or choice.kind == "move" for choice in choices) * (not self.mine)
        choices[at:at] = () if standing else self._between_levels(steps)
        if self.mine or not standing:
            choices += sorted(self._general(), key=lambda choice: _KINDS.index(choice.kind))
        found: dict[str, Json] = {}
        for entry in (*self._selections(), *map(self._entry, choices)):
            found.setdefault(entry["command"], entry)
        return list(found.values())

    def _entry(self, choice: Choice) -> Json:
        return entry_for(self.at, choice, self._name_of)

    def _name_of(self, who: FighterId) -> str:
        """As it can be typed: their name, unless that could be taken for something else."""
        name = plain(self.game.presenter.name_of(who))
        if self.mission is None and self.names.count(name.casefold()) == 1:
            with suppress(NoMatch):
                if (
                    _TYPEABLE.fullmatch(name)
                    and find_fighter_here(self.game, self.me, name).ref == who
                ):
                    return name
        return who

    def _takes(self, choice: Choice) -> ArgumentKind | None:
        verb = self.at.mode.verb_for(choice.order.verb)
        return verb.takes if verb else None

    def _anew(self, choice: Choice, order: Order) -> Choice:
        shown = foresee(self.game, self.player, order)
        return Choice(order, choice.label, choice.kind, not shown.problem, shown.chance, shown.cost)

    def _selections(self) -> Iterator[Json]:
        if self.mission is None:
            return
        able = self.mission.ready(self.me)
        for who in (one["id"] for one in self.others):
            if who in self.mission.seats[self.me.id]:
                yield {
                    "command": f"select {who}",
                    "label": f"Select {who}",
                    "kind": "other",
                    "odds": None,
                    "legal": who in able or not able,
                    "plain": True,
                }

    def _retargeted(self) -> Iterator[Choice]:
        """Outside a mission, the menu's attacks are all on the current target."""
        if self.mission is not None:
            return
        for foe in (one["id"] for one in self.others if not one["friend"]):
            for choice in self.choices:
                if self._takes(choice) is ArgumentKind.OPPONENT and not choice.aimed:
                    yield self._anew(choice, attrs.evolve(choice.order, target=foe))

    def _placed(self) -> Iterator[Choice]:
        return (choice for choice in self.choices if tile_of(self.at, choice) == self.tile)

    def _aimed(self, walking: bool) -> Iterator[Choice]:
        """Those that can be aimed here. A walk is listed even if not, for its preview says why."""
        for choice in self.choices:
            if choice.aimed and (walking or choice.kind != "move"):
                line = f"{written(self.at.mode, choice.order, str)} {self.tile}"
                with suppress(*_UNREADABLE):
                    named = attrs.evolve(choice, label=f"{choice.label} {self.tile}")
                    aimed = self._anew(named, read_order(self.game, self.me, line))
                    if aimed.legal or choice.kind == "move":
                        yield aimed

    def _between_levels(self, steps: Iterable[str]) -> Iterator[Choice]:
        """A walk to each tile on another level that is a step from this one."""
        walk = next((c for c in self.choices if c.aimed and c.kind == "move"), None)
        for step in steps:
            here, there = read_point(self.tile), read_point(step)
            if walk and here and there and here[2] != there[2]:
                label = f"go {'up' if there[2] > here[2] else 'down'} to {step}"
                with suppress(*_UNREADABLE):
                    line = f"{written(self.at.mode, walk.order, str)} {step}"
                    order = read_order(self.game, self.me, line)
                    yield self._anew(attrs.evolve(walk, label=label), order)

    def _general(self) -> Iterator[Choice]:
        """Orders that name no one else. On one's own tile, those that name or need another too."""
        who = self.at.who
        for choice in self.choices:
            hostile = self._takes(choice) is ArgumentKind.OPPONENT and not choice.aimed
            alone = choice.order.target == who or not (choice.order.target or hostile)
            if alone and (self.mine or not (choice.aimed or tile_of(self.at, choice))):
                yield choice
        if self.at.fight.order_of(who) is not None:
            yield Choice(Order(who, CANCEL), CANCEL, "other")
