"""Lessons in progress. Each has a room of its own, since a room has only one fight."""

import json
from collections.abc import Sequence
from functools import partial

import attrs

from commands.core import extensions
from commands.core.mush import Mush
from commands.hero import hero_view
from commands.npcs.aggro import attack, is_up
from commands.npcs.spawning import despawn, require_usable, spawn
from commands.npcs.templates import Templates
from commands.tutorial.script import Deed, Script, load_script
from mush.combat.consent import POLICY, RoomPolicy
from mush.combat.listener import FightListener
from mush.combat.missions.fight import MissionFight
from mush.combat.room_fight import RoomFight
from mush.engine.events import Event
from mush.rules.hero.events import Attacked, Defended, Queued, Targeted
from mush.text import paint, wrap
from mush.world import attributes
from mush.world.objects import GOD, Kind, Obj
from mush.world.saved import Contents

_RECORD = "lesson"
_INDENT = " " * len("[Game] ")


@attrs.define
class Lesson:
    room: int
    partner: int
    origin: int
    step: int = 0


@extensions.part
class Tutorials(FightListener):
    def __init__(self, game: Mush, contents: Contents) -> None:
        self.game = game
        self.lessons = {
            game.world.objects[int(dbref)]: Lesson(**json.loads(body))
            for dbref, body in contents.records.get(_RECORD, {}).items()
        }
        self.follow(load_script(game.data_folder))
        self._postponed: list[tuple[Obj, Lesson, int]] = []
        self._away_since: dict[Obj, float] = {}  # Not stored, so time down does not count.
        game.listeners.add(self)

    def follow(self, script: Script) -> None:
        """Teach from this script. A lesson that is past its end goes to its last step."""
        self.script = script
        for lesson in self.lessons.values():
            lesson.step = min(lesson.step, len(script.steps) - 1)

    def begin(self, pupil: Obj) -> None:
        game, world = self.game, self.game.world
        template = game.part(Templates).find(self.script.template)
        require_usable(game, template)
        room = world.create(Kind.ROOM, self.script.room, GOD)
        room.data[POLICY] = RoomPolicy.MOCK.value
        attributes.store(world, room, "DESCRIBE", self.script.description, GOD)
        world.create(Kind.EXIT, "Out;o", GOD, room.id, pupil.location)
        idle = attrs.evolve(template, bot=None)
        partner = spawn(game, idle, template.name, room, GOD, None)
        self.lessons[pupil] = Lesson(room.id, partner.id, pupil.location)
        self._save(pupil)
        game.send(pupil, room)
        game.runner.defer(pupil, partial(self.prompt, pupil))

    def end(self, pupil: Obj, farewell: str) -> None:
        if (lesson := self.lessons.pop(pupil, None)) is None:
            return
        game, world = self.game, self.game.world
        self._away_since.pop(pupil, None)
        self._save(pupil)
        origin = world.get(lesson.origin) or world.lobby
        for stayer in list(world.contents(lesson.room)):  # With whatever the pupil has dropped.
            if stayer.id != lesson.partner:
                game.relocate(stayer, origin)
                if stayer in game.sessions.online:
                    game.send(stayer, origin)  # For the look.
        despawn(game, [obj for n in (lesson.partner, lesson.room) if (obj := world.get(n))])
        game.runner.defer(pupil, partial(self._say, pupil, farewell))

    def prompt(self, pupil: Obj) -> None:
        if lesson := self.lessons.get(pupil):
            title = paint(f"Step {lesson.step + 1} of {len(self.script.steps)}.", "bold", "cyan")
            step = self.script.steps[lesson.step]
            has_buttons = any(session.graphical for session in self.game.sessions.of(pupil))
            more = f"\n{step.buttons}" if step.buttons and has_buttons else ""
            self._say(pupil, f"{title} {step.text}{more}")

    def did(self, pupil: Obj, deed: Deed) -> None:
        """Move on, once the command or segment is over, if this is what the step waits for."""
        lesson = self.lessons.get(pupil)
        if lesson and self.script.steps[lesson.step].until == deed:
            self.game.runner.defer(pupil, partial(self._advance, pupil, lesson, lesson.step))

    def _advance(self, pupil: Obj, lesson: Lesson, done: int) -> None:
        if any(session.waiting for session in self.game.sessions.of(pupil)):
            # Their command answers from a thread, and the next step must follow its answer.
            self._postponed.append((pupil, lesson, done))
        elif self.lessons.get(pupil) is lesson and lesson.step == done:
            lesson.step += 1
            self._save(pupil)
            self.prompt(pupil)

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        for event in events if self.lessons and not isinstance(room_fight, MissionFight) else ():
            if isinstance(event, Attacked):
                self.did(self.game.fighters.obj(event.target), "attacked")
            if (deed := _deed_of(event)) and event.who is not None:
                self.did(self.game.fighters.obj(event.who), deed)

    def ticked(self) -> None:
        postponed, self._postponed = self._postponed, []
        for pupil, lesson, done in postponed:
            self.game.runner.defer(pupil, partial(self._advance, pupil, lesson, done))
        for pupil in self.lessons:
            self.game.runner.defer(pupil, partial(self.supervise, pupil))

    def supervise(self, pupil: Obj) -> None:
        if (lesson := self.lessons.get(pupil)) is None:
            return
        game, script = self.game, self.script
        partner = game.world.get(lesson.partner)
        staged = partner and game.fighters.can_fight(partner) and partner.location == lesson.room
        if pupil in game.sessions.online:
            self._away_since.pop(pupil, None)
        if not (partner and staged and pupil.location == lesson.room):
            self.end(pupil, script.stopped)
        elif pupil not in game.sessions.online:
            away = game.steady.now() - self._away_since.setdefault(pupil, game.steady.now())
            if away > game.settings.game.room_reset_seconds:
                self.end(pupil, script.stopped)
        elif not is_up(game, pupil):
            game.recovery.undo_mock(pupil)
            game.recovery.restore(partner)
            self._say(pupil, script.lost)
            self.prompt(pupil)
        elif is_up(game, partner):
            fights = any(step.partner_fights for step in script.steps[: lesson.step + 1])
            if fights and hero_view(game, partner).me.next_order is None:
                attack(game, partner, pupil)
        elif script.steps[lesson.step].until == "won":
            self.end(pupil, script.won)
        else:
            game.recovery.restore(partner)
            self._say(pupil, script.stood_up)
            self.prompt(pupil)

    def aim(self, pupil: Obj) -> None:
        """Give a pupil who has relaxed their target back, if the step needs one."""
        game, lesson = self.game, self.lessons[pupil]
        partner = game.world.get(lesson.partner)
        needed = self.script.steps[lesson.step].until == "+odds"
        if needed and partner and not game.fighters.status(pupil).target:
            game.fights.edit(pupil, "target", partner.ref)
            self._say(pupil, f"You had relaxed, so the lesson targets {partner.name} for you.")

    def _say(self, pupil: Obj, text: str) -> None:
        if sessions := self.game.sessions.of(pupil):
            width = min(session.width for session in sessions) - len(_INDENT)
            self.game.sessions.announce(pupil, f"\n{_INDENT}".join(wrap(text, width)))

    def _save(self, pupil: Obj) -> None:
        def stored() -> object:
            return attrs.asdict(self.lessons[pupil]) if pupil in self.lessons else None

        self.game.world.changes.record(_RECORD, str(pupil.id), stored)


def _deed_of(event: Event) -> Deed | None:
    match event:
        case Targeted() if event.target != event.who:
            return "target"
        case Attacked():
            return "attack"
        case Defended():
            return "defend"
        case Queued():
            return "standing" if event.outcome == "standing" else "queued"
    return None
