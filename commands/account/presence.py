"""Coming and going."""

import time
from typing import TYPE_CHECKING

from commands.account.outage import Outage
from commands.account.roll import Roll, is_hidden
from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import blind_to
from commands.core.registry import command
from commands.place.looking import show_room
from mush.text import duration
from mush.world import attributes
from mush.world.objects import GOD, Obj
from mush.world.post import system_line
from mush.world.session import Session

if TYPE_CHECKING:
    from commands.core.mush import Mush


def arrive(game: "Mush", session: Session, player: Obj) -> None:
    again = player in game.post.online
    game.post.attach(session, player)
    session.apply_preferences()
    verb = "reconnected" if again else "connected"
    game.part(Roll).enter(session)
    _note(game, player, LAST=time.ctime(game.services.now()), LASTSITE=session.address)
    with game.referee.stage.arrival():
        game.referee.stage.take_place(player)
        if not _unseen(player):
            untold = (player, *blind_to(game, player))
            game.post.tell_room(player.location, f"{player.name} has {verb}.", but=untold)
        game.herald.greet(session, player)
        game.aftermath.welcome(player)
        game.runner.budgeted(player, lambda: show_room(game, player))
    if bout := game.referee.bout_of(player):
        game.referee.resume(bout, player)
        if bout.in_earnest and bout.fight.timed:
            game.post.write(session, system_line("You are in a fight, and take over again."))
    status = game.referee.status(player)
    if status["state"] == "dead":
        game.post.announce(player, f"You are dead. {game.aftermath.prospects(player)}")
    elif status["wakes_in"] is not None:
        wait = duration(status["wakes_in"] * game.segment_seconds)
        game.post.announce(player, f"You are unconscious, and will wake in about {wait}.")
    if game.paused:
        game.part(Outage).explain(player)
    game.herald.refresh(player)
    game.runner.defer(player, lambda: extensions.CONNECTED.fire(game, player))


def depart(game: "Mush", session: Session, player: Obj) -> None:
    game.post.detach(session, player)
    game.part(Roll).ports.pop(session, None)
    if player in game.post.online:
        return
    _note(game, player, LASTLOGOUT=time.ctime(game.services.now()))
    game.herald.forget(player)
    game.referee.assign_bot(player)
    bout, stays = game.referee.bout_of(player), ""
    if bout is not None and not bout.idle:
        stays = ", and stays to defend" if bout.fight.timed else ", and stays in the fight"
    if not _unseen(player):
        news = f"{player.name} has disconnected{stays}."
        game.post.tell_room(player.location, news, blind_to(game, player))
    if bout is not None and bout.idle:
        game.referee.withdraw(player)
    game.runner.defer(player, lambda: extensions.DISCONNECTED.fire(game, player))


def _unseen(player: Obj) -> bool:
    return "DARK" in player.flags and is_hidden(player)


def _note(game: "Mush", player: Obj, **values: str) -> None:
    if not game.paused and player.id in game.world.objects:
        for name, value in values.items():
            attributes.store(game.world, player, name, value, GOD)


@command("QUIT", harmless=True)
def quit_game(call: Call) -> None:
    """Disconnect. In a fight, your character stays and defends until you are back."""
    if call.session is not None:
        if (bout := call.game.referee.bout_of(call.actor)) and not bout.idle:
            then = "and defends" if bout.fight.timed else "which waits for you until its deadline"
            call.game.post.write(call.session, f"Your character stays in the fight, {then}.")
        call.game.post.write(call.session, "Goodbye.")
        call.session.close()


@command("connect", "<name> <password>", aliases=("create",), harmless=True)
def connect(call: Call) -> None:
    """At the login screen, connect logs you in, and create makes a new character."""
    # Caught here so that a password typed twice goes no further.
    raise Refusal("You are already connected.")
