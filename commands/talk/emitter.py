"""Sending text without a name on it. The emit commands and functions share this."""

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from commands.account.who_list import session_at
from commands.core import authors, extensions, finding, hearing
from commands.core.call import DENIED, Refusal
from commands.talk import manners
from mush.names import Ambiguous, NoMatch
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.objects import Kind, Obj
from mush.world.sessions import defang

if TYPE_CHECKING:
    from commands.core.mush import Mush

_DEEPEST_NESTING = 100


class Emitter:
    """`unmarked` asks to leave out NOSPOOF tags, which takes the Can_spoof power."""

    def __init__(
        self, game: "Mush", speaker: Obj, unmarked: bool = False, noisy: bool = False
    ) -> None:
        manners.require_voice(game, speaker)
        self.game, self.speaker, self.noisy = game, speaker, noisy
        self.credited = speaker  # Whom tags and listeners take for the source.
        self.tagged = not (unmarked and permissions.has_power(speaker, "CAN_SPOOF"))

    def speak_for(self, enactor: Obj) -> None:
        me = self.speaker
        if permissions.has_power(me, "CAN_SPOOF") or permissions.controls(self.game, me, enactor):
            self.credited = enactor

    def find(self, name: str) -> Obj:
        try:
            return finding.match(self.game, self.speaker, name)
        except NoMatch:
            if player := self.game.world.player_named(plain(name).strip()):
                return player
            raise

    def find_all(self, names: Iterable[str]) -> list[Obj]:
        """A name that fits nothing is reported, and does not stop the rest."""
        found: dict[Obj, None] = {}
        faults = []
        for name in dict.fromkeys(names):
            self.game.runner.check()
            try:
                found[self.find(name)] = None
            except NoMatch as error:
                if self.game.mux:
                    why = "ambiguous" if isinstance(error, Ambiguous) else "unknown"
                    faults.append(f"{name} ({why})")
                else:
                    self._tell(str(error))
        if faults:
            self._tell(f"Emit error(s): {', '.join(faults)}")
        return list(found)

    def find_one_or_all(self, names: str) -> list[Obj]:
        """The object with this whole name, or else each in the list."""
        try:
            return [self.find(names)]
        except NoMatch:
            return self.find_all(self.listed(names))

    def listed(self, names: str) -> list[str]:
        """The names in a list. TinyMUX separates them with commas too."""
        return manners.names_in(names.replace(",", " ") if self.game.mux else names)

    def emit(self, text: str) -> None:
        if place := self.game.world.get(permissions.place_of(self.speaker)):
            self._fill(place, text)

    def pemit(self, targets: Sequence[Obj], text: str) -> None:
        reached = [target for target in targets if text and self._reaches(target)]
        for target in reached:
            self.game.runner.check()
            hearing.notify(self.game, target, text, self.credited, self.tagged)
        if self.noisy and reached and reached != [self.speaker]:
            whom = f"{len(reached)} objects" if len(reached) > 1 else reached[0].title
            self._tell(f'You pemit "{text}" to {whom}.')

    def prompt(self, targets: Sequence[Obj], text: str) -> None:
        """As `pemit`, but a connected player gets it as a prompt, with no line end."""
        for target in targets:
            sessions = self.game.sessions.of(target)
            if not sessions or authors.is_deaf(self.game, target, self.credited):
                self.pemit([target], text)
            elif self._reaches(target) and not hearing.shuts_out(self.game, target, self.credited):
                if self.tagged and target is not self.speaker and "NOSPOOF" in target.flags:
                    self.pemit([target], text)
                    continue
                self.game.runner.count_output(target, text)
                for session in sessions:
                    session.prompt = defang(text)
                self.game.sessions.unsent.update(sessions)
                authors.witness(self.game, sessions, text, self.credited, target)

    def to_port(self, port: str, text: str) -> Obj:
        """Write to one connection, which only staff may. It returns the player there."""
        if not permissions.is_privileged(self.speaker):
            raise Refusal(DENIED)
        if (session := session_at(self.game, port)) is None or session.player is None:
            raise Refusal("That port is not active.")
        self.game.runner.count_output(session.player, text)
        self.game.sessions.write(session, defang(text))
        return session.player

    def remit(self, places: Iterable[Obj], text: str) -> None:
        for place in places:
            if place.kind is Kind.EXIT:
                self._tell("There can't be anything in that!")
                continue
            sent = self._reaches(place) and self._fill(place, text)
            if sent and self.noisy and place.id != self.speaker.location:
                self._tell(f'You remit, "{text}" in {place.title}({place.ref})')

    def oemit(self, names: str, text: str) -> None:
        places, left_out = self._around(names)
        for place in places:
            self._fill(place, text, left_out)

    def audience(self, names: str, switches: Collection[str]) -> list[Obj]:
        """Whom `message` reaches: the objects named, or as `remit` or `oemit` would."""
        left_out: list[Obj] = []
        if "oemit" in switches:
            places, left_out = self._around(names)
        elif "remit" in switches:
            places = [obj for obj in self.find_all(manners.names_in(names)) if self._reaches(obj)]
        else:
            return self.find_all(manners.names_in(names))
        return [
            obj
            for place in places
            if manners.may_speak(self.game, self.speaker, place)
            for obj in self.game.world.contents(place.id)
            if obj not in left_out and manners.accepts(self.game, self.speaker, obj)
        ]

    def lemit(self, text: str) -> None:
        place = self.speaker
        for _ in range(_DEEPEST_NESTING):
            if place.kind is not Kind.ROOM:
                place = self.game.world.get(place.location) or place
        if self._fill(place, text) and self.noisy and place.id != self.speaker.location:
            self._tell(f'You lemit: "{text}"')

    def zemit(self, zone: Obj, text: str) -> None:
        if not permissions.controls(self.game, self.speaker, zone):
            raise Refusal(DENIED)
        everything = self.game.world.objects.values()
        for room in [obj for obj in everything if obj.zone == zone.id and obj.kind is Kind.ROOM]:
            self._fill(room, text)
        if self.noisy:
            self._tell(f'You zemit, "{text}" in zone {zone.title}({zone.ref})')

    def message(
        self, targets: Iterable[Obj], default: str, source: str, args: Sequence[str]
    ) -> None:
        """Let an attribute word the text for each target: their own, unless `source` names one."""
        holder_name, _, name = plain(source).strip().rpartition("/")
        holder = self.find(holder_name) if holder_name not in ("", "#-2") else None
        for target in targets:
            obj, text = holder or target, default
            found = attributes.find(self.game.world, obj, name.upper())
            if found and permissions.can_evaluate(
                self.game, self.speaker, obj, name.upper(), found
            ):
                own = [target.ref if arg == "##" else arg for arg in args]
                text = self.game.evaluate_attribute(obj, name.upper(), self.speaker, own) or ""
            self.pemit([target], text)

    def _around(self, names: str) -> tuple[list[Obj], list[Obj]]:
        """The places and the objects that `[<room>/]<objects>` names."""
        room, slash, rest = names.partition("/")
        if slash:
            places = [self.find(room)]
            inside = self.game.world.contents(places[0].id)
            named = (self._within(name, inside) for name in manners.names_in(rest))
            left_out = [obj for obj in named if obj]
        else:
            left_out = self.find_one_or_all(names)
            known = (obj for obj in left_out if not finding.fogged(self.game, self.speaker, obj))
            spots = dict.fromkeys(obj.location for obj in known)
            places = [place for spot in spots if (place := self.game.world.get(spot))]
        here = self.speaker.location
        return [place for place in places if place.id == here or self._reaches(place)], left_out

    def _within(self, name: str, inside: Collection[Obj]) -> Obj | None:
        self.game.runner.check()
        try:
            return finding.among(name, inside) or self.find(name)
        except NoMatch:
            return None

    def _reaches(self, target: Obj) -> bool:
        if authors.is_for_the_muted(self.game, target):
            return False
        if manners.accepts(self.game, self.speaker, target):
            return True
        refusal = f"I'm sorry, but {target.title} wishes to be left alone now."
        manners.lock_failed(self.game, self.speaker, target, "PAGE", refusal)
        return False

    def _fill(self, place: Obj, text: str, but: Collection[Obj] = ()) -> bool:
        self.game.runner.check()
        if not (text and manners.may_speak(self.game, self.speaker, place)):
            return False
        if authors.is_for_the_muted(self.game, place):
            return False
        but = hearing.notify_room(self.game, place.id, text, self.credited, but, self.tagged)
        extensions.SPOKE.fire(self.game, self.speaker, place.id, text, but)
        return True

    def _tell(self, text: str) -> None:
        hearing.notify(self.game, self.speaker, text, self.speaker)
