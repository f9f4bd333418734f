"""examine and brief, and PennMUSH's layout for them."""

import time
from collections.abc import Iterator

from commands.attributes.flag_views import attribute_flags, flag_names, power_names
from commands.attributes.inspection import Inspection, first
from commands.attributes.locking import LOCK_FLAGS, lock_flags, locks_on
from commands.attributes.mux_examining import MuxInspection
from commands.attributes.selecting import EVERYTHING, Found, readable
from commands.core import slots
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import is_near
from commands.core.registry import command
from mush.text import paint
from mush.world import attributes, permissions
from mush.world.money import word
from mush.world.objects import CREATED, MODIFIED, Kind


class PennInspection(Inspection):
    def lines(self, pattern: str) -> Iterator[str]:
        game, viewer, obj = self.game, self.viewer, self.obj
        if "debug" in self.switches:
            yield from self._fields()
        elif pattern:
            if not (chosen := self._readable(pattern)):
                raise Refusal("No matching attributes.")
            yield from self._attributes(chosen, veiling=not set(pattern).isdisjoint("*?"))
        elif "mortal" not in self.switches and permissions.can_examine(game, viewer, obj):
            yield from self._whole()
        else:
            if is_near(game, viewer, viewer, obj):
                yield from self._public()
            yield f"{self.label(obj.id)} is owned by {self.label(obj.owner)}"

    def _readable(self, pattern: str) -> dict[str, Found]:
        return readable(self.game, self.viewer, self.obj, pattern, "parent" in self.switches)

    def _description_and_attributes(self) -> tuple[list[str], Iterator[str]]:
        chosen = {} if "brief" in self.switches else self._readable(EVERYTHING)
        if "mortal" in self.switches:
            chosen = {
                name: (holder, attribute)
                for name, (holder, attribute) in chosen.items()
                if "visual" in attribute.flags and "mortal_dark" not in attribute.flags
            }
        found = chosen.pop("DESCRIBE", None)
        own = [found[1].value] if found and found[0] is self.obj else []
        return own, self._attributes(chosen, veiling=True)

    def _attributes(self, chosen: dict[str, Found], veiling: bool) -> Iterator[str]:
        for name, (holder, attribute) in chosen.items():
            letters = "".join(flag.letter for flag in attribute_flags(attribute.flags))
            source = "" if holder is self.obj else f"{holder.ref}/"
            head = f"{source}{name} [#{attribute.owner}{letters}]"
            if veiling and "veiled" in attribute.flags and "all" not in self.switches:
                yield f"{paint(head, 'bold')} is veiled"
            else:
                yield f"{paint(f'{head}:', 'bold')} {attribute.value}"

    @property
    def _inside(self) -> str:
        return "Carrying:" if self.obj.kind is Kind.PLAYER else "Contents:"

    def _public(self) -> Iterator[str]:
        for part in self._description_and_attributes():
            yield from part
        if self.obj.kind is Kind.ROOM:
            yield from slots.EXITS_SEEN.ask(self.game, self.viewer, self.obj)
        elif "opaque" not in self.switches and "OPAQUE" not in self.obj.flags:
            yield from slots.CONTENTS_SEEN.ask(self.game, self.viewer, self.obj, self._inside)

    def _parents(self) -> str:
        chain = [self.label(self.obj.parent)]
        for parent in attributes.lineage(self.game.world, self.obj)[2:]:
            if not permissions.can_examine(self.game, self.viewer, parent):
                break
            chain.append(self.label(parent.id))
        return " -> ".join(chain)

    def _whole(self) -> Iterator[str]:
        obj, (description, listed) = self.obj, self._description_and_attributes()
        yield self.label(obj.id)
        yield self.flags()
        yield from description
        owner, zone = self.label(obj.owner), self.label(obj.zone)
        yield f"Owner: {owner}  Zone: {zone}  {word(self.game)}: {self.pennies}"
        yield f"Parent: {self._parents()}"
        for kind, lock in locks_on(obj).items():
            letters = "".join(LOCK_FLAGS[name] for name in lock_flags(lock))
            yield f"{kind} Lock [#{lock.get('owner', obj.owner)}{letters}]: {self.key(lock['key'])}"
        yield f"Powers: {' '.join(power_names(obj))}"
        channels = slots.CHANNELS_SEEN.ask(self.game, self.viewer, obj)
        if channels or obj.kind is Kind.PLAYER:
            yield f"Channels: {' '.join(channels) or '*NONE*'}"
        yield f"Warnings checked: {'normal' if obj.kind is Kind.PLAYER else ''}"
        yield from self.map()
        created = obj.data.get(CREATED, 0)
        yield f"Created: {time.asctime(time.gmtime(created))}"
        if obj.kind is not Kind.PLAYER:
            yield f"Last Modification: {time.asctime(time.gmtime(obj.data.get(MODIFIED, created)))}"
        yield from listed
        if "opaque" not in self.switches:
            yield from self.listing(self._inside, self.contents())
        yield from self.places()

    def _fields(self) -> Iterator[str]:
        obj = self.obj
        if not permissions.is_privileged(self.viewer):
            raise Refusal(DENIED)
        links = {
            Kind.THING: {"Location": obj.location, "Home": obj.home},
            Kind.EXIT: {"Destination": obj.home, "Source": obj.location},
            Kind.ROOM: {"Drop-to": obj.home, "Exits": first(self.game.world.exits(obj.id))},
        }
        fields = {
            "Flags value": " ".join(flag_names(self.game, self.viewer, obj)),
            "Powers value": " ".join(power_names(obj)),
            "Next": self.next(),
            "Contents": first(self.contents()),
            "Pennies": self.pennies,
            **links.get(obj.kind, {}),
        }
        yield self.label(obj.id)
        yield from (f"{name}: {value}" for name, value in fields.items())


@command(
    "examine",
    "[<object>[/<attributes>]]",
    aliases=("ex", "exa", "exam", "exami", "examin"),
    switches=("brief", "parent", "all", "full", "mortal", "opaque", "debug"),
    harmless=True,
)
def examine(call: Call) -> None:
    """Show an object's flags, locks, attributes and contents, as far as you may see them.

    /parent adds inherited attributes, /brief shows none, and /debug shows its bare fields.
    In PennMUSH, /all shows veiled attributes, /mortal only what anyone could see, and /opaque
    no contents. In TinyMUX, /full shows the public parts of someone else's object.
    """
    where, _, pattern = call.left.partition("/")
    obj = call.find(where or "here")
    if permissions.is_veiled_from(call.actor, obj):
        raise Refusal(DENIED)
    layout = MuxInspection if call.game.mux else PennInspection
    call.show(layout(call, obj).lines(pattern))


@command("brief", "[<object>]", switches=("opaque",), harmless=True)
def brief(call: Call) -> None:
    """As examine, without the attributes. /opaque leaves out the contents too."""
    call.switches |= {"brief"}
    examine(call)
