"""+scene, +scenes and +po."""

from collections.abc import Callable

from commands.core import slots
from commands.core.call import Call, Refusal
from commands.core.finding import fogged
from commands.core.registry import command
from commands.scenes import recording
from commands.scenes.page import address, cast, date, still_fighting
from commands.scenes.store import SHARED, Entry, Kind, Member, Scene, Scenes, pages_of
from commands.talk.manners import require_voice
from mush.reports.account import clean
from mush.text import duration, heading, listed, plain, table
from mush.world import objects
from mush.world.duties import Duty, may
from mush.world.permissions import VISITOR
from mush.world.sessions import defang

_LONGEST_TITLE, _LONGEST_SUMMARY, _LISTED = 80, 1000, 20
_READ_AT_ONCE = 2  # Stored pages in a page that is read.


def _number(call: Call, text: str) -> int:
    text = text.strip().removeprefix("#")
    if not (text.isascii() and text.isdigit() and len(text) < 16):
        raise call.misused()
    return int(text)


def _here(call: Call) -> Scene:
    if (scene := call.game.part(Scenes).in_room(call.actor.location)) is None:
        raise Refusal("No scene is under way here. +scene/start <title> begins one.")
    return scene


def _named(call: Call, text: str, others: Callable[[Scene], bool] = lambda _: False) -> Scene:
    """One of their own, or one of the `others`. With no number, the one here or their last."""
    scenes, me = call.game.part(Scenes), call.actor.objid
    if text.strip():
        scene = scenes.get(_number(call, text))
    else:
        scene = scenes.in_room(call.actor.location) or next(
            scenes.each(scenes.numbers(me)[-1:]), None
        )
    if scene is None or not (me in scene.members or others(scene)):
        raise Refusal("You are in no such scene. +scenes lists yours, and +scene/join joins one.")
    return scene


def _moderates(call: Call) -> bool:
    return may(call.actor, Duty.MODERATE)


def _audit(call: Call, scene: Scene, act: str) -> None:
    call.game.audit(call.actor, f"scene {scene.number}", act)


def _written(call: Call, text: str, what: str, longest: int) -> str:
    require_voice(call.game, call.actor)
    if len(text := plain(text).strip()) > longest:
        raise Refusal(f"A {what} may have {longest} characters, not {len(text)}.")
    return text


def _start(call: Call) -> None:
    game, me, scenes = call.game, call.actor, call.game.part(Scenes)
    if VISITOR in me.data:
        raise Refusal("A guest can join a scene, but not start one.")
    if scene := scenes.in_room(me.location):
        raise Refusal(f"Scene {scene.number} is already under way here. +scene/join joins it.")
    if problem := recording.obstacle(game, None, me):
        raise Refusal(problem)
    room = game.world.objects[me.location]
    title = clean(_written(call, call.words(), "title", _LONGEST_TITLE) or room.name)
    scene = scenes.start(room, me, title)
    recording.tell_room(game, scene, f"{me.name} starts a scene. {recording.notice(scene)}")


def _join(call: Call) -> None:
    scene = _here(call)
    if call.left and _number(call, call.left) != scene.number:
        raise Refusal(f"The scene here is {scene.number}. To join another, go to its room.")
    if (member := scene.members.get(call.actor.objid)) and member.active:
        raise Refusal(f"You are already in scene {scene.number}.")
    if problem := recording.obstacle(call.game, scene, call.actor):
        raise Refusal(problem)
    recording.join(call.game, scene, call.actor)


def _leave(call: Call) -> None:
    game, me = call.game, call.actor
    scene = _named(call, call.left) if call.left else _here(call)
    if scene.ended is not None:
        raise Refusal(f"Scene {scene.number} is over. +scene/erase takes your words out of it.")
    if member := scene.members.get(me.objid):
        member.active = False
    elif me.objid not in scene.declined:
        scene.declined = [*scene.declined, me.objid][-recording.MOST_DECLINED :]
    game.part(Scenes).save(scene)
    call.tell(f"You are out of scene {scene.number}. Your words are not logged until you join it.")
    if not any(each.active for each in scene.members.values()):
        recording.stop(game, scene, "everyone has left")


def _stop(call: Call) -> None:
    game, me = call.game, call.actor
    scene = _named(call, call.left, lambda _: _moderates(call)) if call.left else _here(call)
    if scene.ended is not None:
        raise Refusal(f"Scene {scene.number} is already over.")
    room = game.world.by_ref(scene.room)
    present = recording.present_in(game, scene, room.id) if room else []
    if me.objid not in scene.members and any(p in game.sessions.online for p in present):
        if not _moderates(call):
            raise Refusal("Only those in a scene can stop it, while any of them is here.")
        _audit(call, scene, "stopped")
    recording.stop(game, scene, f"{me.name} stopped it")


def _sharing(call: Call, scene: Scene) -> str:
    if not scene.shared:
        awaited = listed(each.name for each in scene.members.values() if not each.consents)
        return f"Scene {scene.number} is private. To share it, {awaited} must +scene/share it."
    when = ", once its fight ends" * still_fighting(call.game, scene)
    return f"Scene {scene.number} is shared{when}: {address(call.game, scene)}"


def _tell_members(call: Call, scene: Scene, text: str) -> None:
    game = call.game
    for player in filter(None, dict.fromkeys((call.actor, *map(game.world.by_ref, scene.members)))):
        if not slots.IGNORES.ask(game, player, call.actor):
            game.sessions.announce(player, f"{text} {_sharing(call, scene)}")


def _share(call: Call) -> None:
    scene = _named(call, call.left)
    if scene.ended is None:
        raise Refusal("Stop the scene first, so that you know what you agree to: +scene/stop")
    if scene.barred:
        raise Refusal(f"A moderator has taken scene {scene.number} off the web.")
    if (member := scene.members[call.actor.objid]).consents:
        raise Refusal(f"You have already agreed. {_sharing(call, scene)}")
    member.consents = True
    call.game.part(Scenes).save(scene)
    _tell_members(call, scene, f"{call.actor.name} agrees to share.")


def _unshare(call: Call) -> None:
    scene = _named(call, call.left, lambda _: _moderates(call))
    if member := scene.members.get(call.actor.objid):
        if not member.consents:
            raise Refusal(f"You have not agreed to share scene {scene.number}.")
        member.consents = False
    else:
        scene.barred = True
        _withdraw_all(scene)
        _audit(call, scene, "taken off the web")
    call.game.part(Scenes).save(scene)
    _tell_members(call, scene, f"{call.actor.name} withdraws it from the web.")


def _withdraw_all(scene: Scene) -> None:
    for member in scene.members.values():
        member.consents = False


def _describe(call: Call) -> None:
    if call.raw_right is None:
        raise call.misused()
    scene = _named(call, call.left)
    if scene.owner != call.actor.objid:
        raise Refusal(f"Only {scene.members[scene.owner].name}, whose scene it is, can do that.")
    if "summary" in call.switches:
        scene.summary = _written(call, call.right_words(), "summary", _LONGEST_SUMMARY)
    else:
        title = _written(call, call.right_words(), "title", _LONGEST_TITLE)
        scene.title = clean(title or scene.place)
    agreed = any(member.consents for member in scene.members.values())
    _withdraw_all(scene)  # They agreed to other words.
    call.game.part(Scenes).save(scene)
    if agreed:
        _tell_members(call, scene, f"{call.actor.name} has reworded it, so all must agree again.")
    else:
        call.tell(f"Scene {scene.number} is changed.")


def _erase(call: Call) -> None:
    scene = _named(call, call.left)
    if call.right.strip().lower() != "yes":
        raise Refusal(
            f"That deletes your poses from scene {scene.number} for good, and you can no longer "
            f"read it. To go on: +scene/erase {scene.number}=yes"
        )
    call.game.part(Scenes).erase(scene, call.actor.objid)
    call.tell(f"You and your words are out of scene {scene.number}.")


def _line(call: Call, scene: Scene, entry: Entry) -> str:
    me, author = call.actor, call.game.world.by_ref(entry.by)
    if author and slots.IGNORES.ask(call.game, me, author):
        return ""
    text = entry.read_by(me.objid) if me.objid in scene.members else entry.on_page
    if text and entry.kind is Kind.POSE:
        name = scene.members[entry.by].name
        signed = text if text.startswith(name) else f"({name}) {text}"
        return defang(signed).replace("\n", "\n  ")
    return text and "| " + text.replace("\n", "\n| ")  # No line of a pose can start so.


def _read(call: Call) -> None:
    game, (number, slash, typed_page) = call.game, call.left.partition("/")
    scene = _named(call, number, lambda it: it.shared and not still_fighting(game, it))
    stored = pages_of(scene)
    last = max(-(-len(stored) // _READ_AT_ONCE), 1)
    page = _number(call, typed_page) if slash else 1 if scene.ended else last
    if not 1 <= page <= last:
        raise Refusal(f"The pages of scene {scene.number} run from 1 to {last}.")
    log = game.part(Scenes).log(scene, stored[(page - 1) * _READ_AT_ONCE : page * _READ_AT_ONCE])
    lines = [line for entry in log if (line := _line(call, scene, entry))]
    more = f" Next: +scene/log {scene.number}/{page + 1}" * (page < last)
    title = heading(f"Scene {scene.number}: {scene.title}", call.width)
    call.show([title, *lines, f"Page {page} of {last}.{more}"])


def _about(call: Call) -> None:
    here = call.game.part(Scenes).in_room(call.actor.location)
    scene = _named(call, call.left, lambda it: it.shared or it is here)
    call.show(
        [
            heading(f"Scene {scene.number}: {scene.title}", call.width),
            f"{scene.place}, {date(scene)}, with {cast(scene)}.",
            *([defang(scene.summary)] if scene.summary else []),
            _sharing(call, scene) if scene.ended else "It is under way, and is being logged.",
            f"Read it: +scene/log {scene.number}",
        ]
    )


_ACTS = {
    "start": _start,
    "join": _join,
    "leave": _leave,
    "stop": _stop,
    "share": _share,
    "unshare": _unshare,
    "title": _describe,
    "summary": _describe,
    "erase": _erase,
    "log": _read,
    "read": _read,
}
_USAGE = """[<scene>]
/start [<title>]
/join
/leave
/stop [<scene>]
/log [<scene>[/<page>]]
/title [<scene>]=<title>
/summary [<scene>]=<text>
/share [<scene>]
/unshare [<scene>]
/erase <scene>=yes"""


@command("+scene", _USAGE, switches=tuple(_ACTS), prose=True)
def scene_command(call: Call) -> None:
    """Log the poses, rolls and fights in this room as a scene, read one, or share one on the web.

    With no number, it means the scene here, or else your last. See also: help scenes
    """
    if len(switches := call.switches & _ACTS.keys()) > 1:
        raise call.misused()
    if call.session is None or call.actor.kind is not objects.Kind.PLAYER:
        raise Refusal("+scene must be typed, not run from code.")  # Nobody can be made to consent.
    next((_ACTS[switch] for switch in switches), _about)(call)


@command("+scenes", "[<page>]\n/shared [<page>]", switches=("shared",), harmless=True)
def scenes_command(call: Call) -> None:
    """List your scenes, newest first. /shared lists the latest that anyone has shared."""
    scenes, shared = call.game.part(Scenes), "shared" in call.switches
    numbers = scenes.numbers(SHARED if shared else call.actor.objid)[::-1]
    if not numbers:
        raise Refusal("There are no such scenes yet. +scene/start <title> begins one.")
    page, last = _number(call, call.left or "1"), -(-len(numbers) // _LISTED)
    if not 1 <= page <= last:
        raise Refusal(f"The pages run from 1 to {last}.")
    rows = [
        (scene.number, date(scene), scene.title, _state(scene), cast(scene))
        for scene in scenes.each(numbers[(page - 1) * _LISTED : page * _LISTED])
    ]
    lines = table(["Scene", "Began", "Title", "Is", "With"], rows, right=(0,), max_width=call.width)
    call.show([*lines, f"Page {page} of {last}. Read one: +scene/log {rows[0][0]}"])


def _state(scene: Scene) -> str:
    return "under way" if scene.ended is None else "shared" if scene.shared else "private"


@command("+po", aliases=("+poseorder",), harmless=True)
def pose_order(call: Call) -> None:
    """Show the pose order of the scene here. Whoever has waited longest is next."""
    game, scene = call.game, _here(call)
    present = recording.present_in(game, scene, call.actor.location)
    known = (p for p in present if p in game.sessions.online and not fogged(game, call.actor, p))
    members = [scene.members[player.objid] for player in known]
    if not (order := sorted(members, key=lambda member: member.turn)):
        raise Refusal("Nobody in the scene is here.")

    def ago(member: Member) -> str:
        return f"{duration(game.services.now() - member.posed)} ago" if member.turn else "not yet"

    rows = [(member.name, ago(member)) for member in order]
    call.show([*table(["Player", "Posed"], rows), f"{order[0].name} is next."])
