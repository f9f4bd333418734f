"""What can be seen of a room and of those in it."""

from typing import TYPE_CHECKING

from commands.place.looking import in_view, obvious_exits
from mush.combat.consent import policy_of
from mush.combat.room_fight import RoomFight
from mush.display import mudlet
from mush.engine.fight import Fight
from mush.engine.inputs import FighterId, Json
from mush.text import plain
from mush.world import locks
from mush.world.objects import Obj
from mush.world.sessions import defang

if TYPE_CHECKING:
    from commands.core.mush import Mush

MOST_FIGHTERS = 50
MOST_EXITS = 100


def name_of(obj: Obj) -> str:
    return plain(defang(obj.title))


def exits_vary(game: "Mush", place: Obj) -> bool:
    """Whether a Visible lock may show its exits to some viewers and not others."""
    return bool(locks.holders(game, game.world.exits(place.id), "Visible"))


def room_info(game: "Mush", place: Obj, viewer: Obj | None, for_mudlet: bool) -> Json:
    exits = [(name_of(way), way) for way in obvious_exits(game, place, viewer)[:MOST_EXITS]]
    zone = game.world.get(place.zone)
    missions = game.missions.offered(place)
    return {
        "num": mudlet.room_number(place.id) if for_mudlet else place.id,
        "id": place.ref,
        "name": name_of(place),
        "area": name_of(zone) if zone and "VISUAL" in zone.flags else game.settings.game.name,
        "combat": policy_of(place).value,
        "exits": mudlet.exits(exits) if for_mudlet else {name: way.home for name, way in exits},
        **({"mission": missions[0]} if missions else {}),
    }


def _row(game: "Mush", fight: Fight, who: FighterId, name: str, fighting: bool) -> Json:
    looks = fight.looks(who)
    return {
        "id": who,
        "name": name,
        "side": None if looks.side == who else plain(game.presenter.side_name(looks.side)),
        "state": looks.state,
        "maneuver": looks.maneuver,
        "weapon": looks.weapon,
        "conditions": list(looks.conditions),
        "fighting": fighting,
        "you": False,
    }


def mission_rows(game: "Mush", viewer: Obj, room_fight: RoomFight) -> list[Json]:
    """The chosen fighter, the rest of their side, and then the others in sight."""
    fight, me = room_fight.fight, game.fighters.controlled(viewer).who
    side, waiting, seat = fight.looks(me).side, fight.waiting_for(), room_fight.seats[viewer.id]
    rows = []
    for who in fight.members():
        if who == me or fight.sees(me, who):
            looks = fight.looks(who)
            row = _row(game, fight, who, plain(game.presenter.name_of(who)), True)
            row |= {"you": who == me, "tile": looks.place, "friend": looks.side == side}
            if row["friend"]:
                row |= {"yours": who in seat, "ready": who in waiting}
                row["vitals"] = dict(fight.vitals(who))
            rows.append(row)
    return sorted(rows, key=lambda row: (not row["you"], not row["friend"]))[:MOST_FIGHTERS]


class Crowd:
    """Those in view in one place who can fight. Without Visible locks, it is worked out once."""

    def __init__(self, game: "Mush", place: Obj | None) -> None:
        self._game, self._place = game, place
        self._varies = place and locks.holders(game, game.world.contents(place.id), "Visible")
        self._present = self._in_view(None)
        self._rows: dict[Obj, Json] = {}

    def _in_view(self, viewer: Obj | None) -> list[Obj]:
        game = self._game
        seen = in_view(game, viewer, self._place)[::-1] if self._place else []
        present = filter(game.fighters.can_fight, seen)
        return sorted(present, key=lambda obj: game.fighters.fight_of(obj) is None)

    def as_seen_by(self, viewer: Obj, target: str | None) -> list[Json]:
        """The viewer comes first, and their target is never crowded out."""
        hides = self._game.hides
        present = self._in_view(viewer) if self._varies else self._present
        others = [obj for obj in present if obj is not viewer and not hides(obj, viewer)]
        shown = others[: MOST_FIGHTERS - 1]
        if crowded_out := [obj for obj in others[len(shown) :] if obj.ref == target]:
            shown[-1:] = crowded_out
        return [{**self._row(viewer), "you": True}, *map(self._row, shown)]

    def _row(self, obj: Obj) -> Json:
        if obj not in self._rows:
            game, fighting = self._game, self._game.fighters.fight_of(obj) is not None
            self._rows[obj] = _row(game, game.fighters.peek(obj), obj.ref, name_of(obj), fighting)
        return self._rows[obj]
