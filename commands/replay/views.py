"""Whose eyes a replay is seen through. They choose the ground and the deeds, never the numbers."""

from collections.abc import Mapping, Sequence

import attrs

from commands.maps.vantage import with_names
from mush.engine.events import through_fog
from mush.engine.fight import Fight
from mush.engine.history import FightHistory, StoredEvent
from mush.engine.inputs import FighterId, Json
from mush.names import matches
from mush.text import listed, plain

EVERYONE = "all"
_QUOTED = 40


class NoView(Exception):
    """Why not, as a sentence for the player."""


@attrs.frozen
class Reader:
    fighters: Sequence[FighterId]  # Their own.
    is_gm: bool
    confined: bool  # To their own eyes, since an undo could still reopen the fight.


@attrs.frozen
class View:
    history: FightHistory
    key: str  # What is typed for it.
    label: str
    eyes: Sequence[FighterId]  # Empty for everyone's view.
    cleared: Sequence[FighterId]  # Whose numbers are shown. Empty for a GM who sees everyone's.
    friends: Sequence[FighterId] = ()  # Those drawn as such in everyone's view.

    def visible_fields(self, event: StoredEvent) -> Json | None:
        viewer = max(self.cleared, key=event.clearance_of, default=None)
        known = self.history.visible_fields(attrs.evolve(event, fog=None), viewer)
        if known is None or not self.eyes:
            return known
        for who in sorted(self.eyes, key=event.clearance_of, reverse=True):
            if event.clearance_of(who) >= event.clearance:
                seen = known if event.fog is None else through_fog(known, event.fog, who)
                if seen is not None:
                    return seen
        return None

    def knows_gauges(self, who: FighterId) -> bool:
        return not self.cleared or who in self.cleared

    def present(self, fight: Fight) -> bool:
        """An onlooker is shown all of an empty map, so a side has no picture while it is away."""
        return not self.eyes or any(who in fight.members() for who in self.eyes)

    def picture(self, fight: Fight) -> Json | None:
        who = next((who for who in self.eyes if who in fight.members()), None)
        if (drawn := fight.picture(who, whole=not self.eyes)) is None:
            return None
        # Nobody gives orders here, and a reach would tell another's hidden numbers.
        drawn = drawn | {key: type(drawn[key])() for key in ("reach", "threat") if key in drawn}
        if not self.eyes:
            drawn["fighters"] = [f | {"friend": f["id"] in self.friends} for f in drawn["fighters"]]
        return with_names(drawn, self.history.name_of, self.history.name_of)


def views_of(history: FightHistory, sides: Mapping[FighterId, str], reader: Reader) -> list[View]:
    """Those that the reader may have, the usual one first."""
    own = list(reader.fighters)
    sides = {**{who: who for who in own}, **sides}
    views: list[View] = []
    for side in dict.fromkeys(sides[who] for who in (*own, *sides)):
        eyes = [who for who in dict.fromkeys((*own, *sides)) if sides[who] == side]
        if reader.confined and not (eyes := [who for who in eyes if who in own]):
            continue
        name = key = plain(history.name_of(side))
        if key.casefold() in (EVERYONE, *(view.key.casefold() for view in views)):
            key = f"{name} {len(views) + 1}"
        views.append(View(history, key, name, eyes, eyes if reader.is_gm else own))
    if not reader.confined:
        friends = views[0].eyes if views else ()
        whole = View(history, EVERYONE, "Everyone", (), () if reader.is_gm else own, friends)
        views.insert(len(views) if own else 0, whole)
    return views


def choose(views: Sequence[View], typed: str, reader: Reader) -> View:
    if not typed:
        return views[0]
    by_key = {view.key: view for view in views}
    if len(found := list(matches(typed, {key: (key,) for key in by_key}))) == 1:
        return by_key[found[0]]
    number = views[0].history.number
    if reader.confined:
        raise NoView(
            f"A GM could still reopen fight {number}, so for a few minutes you can see it only "
            "as your own side did."
        )
    choices = listed(by_key, "or")
    raise NoView(f'Fight {number} has no one side called "{typed[:_QUOTED]}". Choose {choices}.')
