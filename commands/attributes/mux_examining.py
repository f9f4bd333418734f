"""`examine` as TinyMUX lays it out."""

from collections.abc import Iterator

from commands.attributes.flag_views import power_names
from commands.attributes.inspection import Inspection, first
from commands.attributes.mux_names import attribute_title, lock_title
from commands.attributes.selecting import EVERYTHING, Found, readable
from commands.core import slots
from commands.core.call import DENIED, Refusal
from commands.core.finding import is_near
from mush.text import paint
from mush.world import attributes, permissions
from mush.world.money import word
from mush.world.objects import LOCKS, NOTHING, Kind

ATTRIBUTE_LETTERS = {
    "locked": "+", "no_command": "$", "case": "C", "html": "H", "no_inherit": "I", "no_name": "N",
    "no_parse": "P", "regexp": "R", "debug": "T", "visual": "V", "mortal_dark": "M", "wizard": "W",
}  # fmt: skip
_TOO_FAR = "<Too far away to get a good look>"


class MuxInspection(Inspection):
    def lines(self, pattern: str) -> Iterator[str]:
        whole = permissions.can_examine(self.game, self.viewer, self.obj)
        if pattern:
            if not (chosen := self._readable(pattern)):
                raise Refusal("No matching attributes found.")
            for name, found in chosen.items():
                yield self._attribute(name, found) if whole or name != "DESCRIBE" else self._seen()
        elif "debug" in self.switches:
            if not whole:
                raise Refusal(DENIED)
            yield from self._fields()
        elif whole:
            yield from self._whole()
        else:
            if self.switches:
                yield from self._public()
            yield f"{self.obj.name} is owned by {permissions.owner_of(self.game, self.obj).name}"

    def _readable(self, pattern: str = EVERYTHING) -> dict[str, Found]:
        parents = "parent" in self.switches
        return readable(self.game, self.viewer, self.obj, pattern, parents, stamps=True)

    def _attribute(self, name: str, found: Found, bare: bool = False) -> str:
        (holder, attribute), tag = found, ""
        mine = attribute.owner == self.viewer.owner
        if mine or permissions.controls(self.game, self.viewer, holder):
            own = attribute.flags - attributes.usual_flags(self.game.world, name, mux=True)
            own |= {flag.removeprefix(attributes.OWN) for flag in own}
            tag = "" if attribute.owner == holder.owner else f"#{attribute.owner}"
            tag += "".join(letter for flag, letter in ATTRIBUTE_LETTERS.items() if flag in own)
        if bare and not tag:
            return attribute.value
        head = f"{attribute_title(name)} [{tag}]:" if tag else f"{attribute_title(name)}:"
        return f"{paint(head, 'bold')} {attribute.value}"

    def _attributes(self) -> Iterator[str]:
        for name, found in ({} if "brief" in self.switches else self._readable()).items():
            if name != "DESCRIBE":
                yield self._attribute(name, found)

    def _keys(self) -> dict[str, str]:
        return {kind: self.key(lock["key"]) for kind, lock in self.obj.data.get(LOCKS, {}).items()}

    def _locks(self, keys: dict[str, str]) -> Iterator[str]:
        return (f"{paint(f'{lock_title(kind)}:', 'bold')} {key}" for kind, key in keys.items())

    def _is_near(self) -> bool:
        return is_near(self.game, self.viewer, self.viewer, self.obj)

    def _seen(self) -> str:
        if not self._is_near():
            return _TOO_FAR
        return self.game.evaluate_attribute(self.obj, "DESCRIBE", self.viewer) or ""

    def _public(self) -> Iterator[str]:
        yield from filter(None, [self._seen()])
        yield from self._attributes()
        if self._is_near() and "OPAQUE" not in self.obj.flags:
            yield from slots.CONTENTS_SEEN.ask(self.game, self.viewer, self.obj, "Contents:")
            yield from slots.EXITS_SEEN.ask(self.game, self.viewer, self.obj)

    def _whole(self) -> Iterator[str]:
        obj, keys = self.obj, self._keys()
        yield self.label(obj.id)
        yield self.flags()
        for name, found in readable(self.game, self.viewer, obj, "DESCRIBE").items():
            yield self._attribute(name, found, bare=True)
        owner, key = permissions.owner_of(self.game, obj), keys.pop("Basic", "*UNLOCKED*")
        yield f"Owner: {owner.name}  Key: {key} {word(self.game)}: {self.pennies}"
        yield f"Zone: {self.label(obj.zone)}"
        if obj.parent != NOTHING:
            yield f"Parent: {self.label(obj.parent)}"
        yield " ".join(["Powers:", *map(str.lower, power_names(obj))])
        yield from self.map()
        yield from self._attributes()
        if "brief" not in self.switches:
            yield from self._locks(keys)
        yield from self.listing("Contents:", self.contents())
        yield from self.places()

    def _fields(self) -> Iterator[str]:
        obj, keys, chosen = self.obj, self._keys(), self._readable()
        housed, exits = obj.kind in (Kind.PLAYER, Kind.THING), self.game.world.exits(obj.id)
        fields = {
            "Number": obj.id,
            "Name": obj.name,
            "Location": obj.location if housed else obj.home,
            "Contents": first(self.contents()),
            "Exits": obj.location if obj.kind is Kind.EXIT else first(exits),
            "Link": obj.home if housed else NOTHING,
            "Next": self.next(),
            "Owner": obj.owner,
            "Pennies": self.pennies,
            "Zone": obj.zone,
            "Flags": self.flags(),
            "Powers": " ".join(power_names(obj)).lower(),
        }
        yield from (f"{name:8}= {value}" for name, value in fields.items())
        yield f"Lock = {keys.get('Basic', '*UNLOCKED*')}"
        yield " ".join(["Attr list:", *map(attribute_title, chosen), *map(lock_title, keys)])
        yield from (self._attribute(name, found) for name, found in chosen.items())
        yield from self._locks(keys)
