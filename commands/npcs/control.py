"""Taking an NPC over. It lasts only while its pilot is connected, so nothing is stored."""

from commands.combat.orders import give_order, has_typed_pose
from commands.core import extensions, shell, words
from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter
from commands.core.mush import Mush
from commands.core.registry import command
from commands.core.staff import require_impartial
from commands.hero import hero_view
from mush.combat.listener import FightListener
from mush.combat.room_fight import RoomFight
from mush.engine.inputs import CANCEL, Order
from mush.engine.order_syntax import verb_of
from mush.text import plain
from mush.world.duties import Duty, may
from mush.world.objects import Kind, Obj
from mush.world.saved import Contents
from softcode_compat.frame import Frame

_THROUGH_ITS_EYES = ("+status", "status", "+sheet", "+odds")


def release(game: Mush, npc: Obj) -> None:
    if (pilot := game.sessions.pilots.pop(npc, None)) is not None:
        game.fighters.assign_bot(npc)
        game.presenter.status.refresh(pilot)
        game.sessions.announce(pilot, f"You let go of {npc.name}. Your orders are your own again.")


@extensions.part
class Pilots(FightListener):
    """A pilot who is attacked, or loses the duty, goes back to their own body."""

    def __init__(self, game: Mush, _: Contents) -> None:
        self.game = game
        game.listeners.add(self)

    def joined(self, obj: Obj, room_fight: RoomFight) -> None:
        if (npc := self.game.sessions.fighter_of(obj)) is not obj:
            release(self.game, npc)  # It changes no fight, and the first blow must be seen.

    def ticked(self) -> None:
        for npc, pilot in list(self.game.sessions.pilots.items()):
            if not may(pilot, Duty.NPCS) or self.game.fighters.fight_of(pilot):
                release(self.game, npc)


@extensions.DISCONNECTED
@extensions.DESTROYING
def _part_company(game: Mush, obj: Obj) -> None:
    release(game, game.sessions.fighter_of(obj))


@extensions.UNMATCHED
def _redirect(game: Mush, frame: Frame, line: str) -> bool:
    if not game.sessions.pilots:
        return False
    pilot = game.world.objects[frame.executor]
    word = line.partition(" ")[0].partition("/")[0].lower()
    its = word in _THROUGH_ITS_EYES or verb_of(game.mode, line.partition("=")[0]) is not None
    if (npc := game.sessions.fighter_of(pilot)) is pilot or not its:
        return False
    if has_typed_pose(game, frame, pilot, line):
        shell.run(game, game.runner.frame(npc), frame.typed, game.sessions.of(pilot)[0])
    else:
        shell.run(game, game.runner.frame(npc), line, None)
    return True


def _npc(call: Call, name: str) -> Obj:
    npc = find_fighter(call.game, call.actor, name)
    if npc.kind is not Kind.THING:
        raise Refusal(f"{npc.name} is not an NPC.")
    pilot = call.game.sessions.pilots.get(npc, call.actor)
    if pilot is not call.actor:
        raise Refusal(f"{pilot.name} has taken over {npc.name}.")
    require_impartial(call, npc)
    return call.controlled(npc.ref)


@command("@control", "<npc>\n/release", switches=("release",), duty=Duty.NPCS)
def control(call: Call) -> None:
    """Take an NPC over. Its bot rests, your combat orders go to it, and you see what it sees.

    Your status line, +status, +sheet and +odds are its own. It ends with /release, or when you
    disconnect or are attacked yourself. To make it talk or walk, use @force.
    """
    game, me = call.game, call.actor
    current = game.sessions.fighter_of(me)
    if "release" in call.switches:
        if current is me:
            raise Refusal("You have not taken anyone over.")
        release(game, current)
        return
    if not call.left:
        raise call.misused()
    if call.session is None:
        raise Refusal("@control must be typed. Code can use @order.")
    if game.fighters.fight_of(me):
        raise Refusal("You are in a fight. Leave it first, or use @order.")
    npc = _npc(call, call.left)
    release(game, current)
    game.sessions.pilots[npc] = me
    game.fighters.assign_bot(npc)
    if hero_view(game, npc).me.next_order is not None:
        game.orders.give(npc, Order(npc.ref, CANCEL))
    game.presenter.status.refresh(npc)
    game.audit(me, npc.name, f"@control: Took over {npc.name}.")
    call.tell(f"You take over {npc.name}: your orders go to it. @control/release lets go.")


@command("@order", "<npc>=<order>", duty=Duty.NPCS)
def order(call: Call) -> None:
    """Give an NPC one combat order. Its bot, if it has one, takes up again after that.

    @order Thug 1=kick Ann
    """
    if call.keeps_words and call.left and "=" in (typed := call.raw_right or ""):
        name, line = call.left, plain(words.with_pose(call.game, call.frame, typed))
    else:
        name, line = call.sides()
    game, npc, sessions = call.game, _npc(call, name), call.game.sessions
    # For the length of the order, so that its giver reads its answer and not the NPC.
    before, sessions.pilots = (
        sessions.pilots,
        {n: p for n, p in sessions.pilots.items() if p is not call.actor},
    )
    if call.session is not None:
        sessions.pilots[npc] = call.actor
        call.tell(f"{npc.name} is told: {line}")
    try:
        give_order(game, npc, line)
    finally:
        sessions.pilots = before
        game.fighters.assign_bot(npc)
        game.presenter.status.refresh(call.actor)
    if call.session is not None or not call.actor.is_wizard:  # A wizard's code would flood the log.
        game.audit(call.actor, npc.name, f"@order: {line}")
