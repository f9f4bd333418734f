"""Coming and going."""

import time
from typing import TYPE_CHECKING

from commands.account import history, motd, screens
from commands.account.outage import Outage
from commands.account.who_list import WhoList
from commands.core import events, extensions, hearing
from commands.core.call import Call, Refusal
from commands.core.finding import blind_to
from commands.core.registry import command
from commands.hero import hero_view
from commands.place.looking import show_room
from mush.text import duration
from mush.world import attributes, money, permissions
from mush.world.objects import GOD, Obj
from mush.world.online import is_hidden
from mush.world.session import Session
from mush.world.sessions import defang, system_line

if TYPE_CHECKING:
    from commands.core.mush import Mush


def arrive(game: "Mush", session: Session, player: Obj, is_new: bool = False) -> None:
    again = player in game.sessions.online
    game.sessions.attach(session, player)
    session.apply_preferences()
    verb = "reconnected" if again else "connected"
    game.part(WhoList).enter(session)
    _pay_daily(game, player)
    now, site = time.ctime(game.services.now()), session.address
    _note(game, player, LAST=now, LASTSITE=site, LASTIP=site)
    for line in (*screens.on_login(game, player), *motd.greeting(game, player)):
        game.sessions.write(session, defang(line))
    with game.room_setup.arrival():
        game.room_setup.take_place(player)
        _announce(game, player, f"has {verb}.")
        game.fighters.holder(player)
        game.presenter.status.greet(session, player)
        game.recovery.welcome(player)
        game.runner.budgeted(player, lambda: show_room(game, player))
    if room_fight := game.fighters.room_fight_of(player):
        game.fights.resume(room_fight, player)
        if game.fighters.fight_of(player) and room_fight.fight.timed:
            game.sessions.write(session, system_line("You are in a fight, and take over again."))
    view = hero_view(game, player)
    if view.me.dead:
        game.sessions.announce(player, f"You are dead. {game.recovery.prospects(player)}")
    elif view.wakes_in is not None:
        wait = duration(view.wakes_in * game.segment_seconds)
        game.sessions.announce(player, f"You are unconscious, and will wake in about {wait}.")
    if game.paused:
        game.part(Outage).explain(player)
    game.presenter.status.refresh(player)
    port, count = game.part(WhoList).ports[session], len(game.sessions.of(player))
    if is_new:
        events.queue(game, None, "PLAYER`CREATE", player, player.name, "create", port)
    events.queue(game, player, "PLAYER`CONNECT", player, count, port)
    game.runner.defer(player, lambda: extensions.CONNECTED.fire(game, player))


def depart(game: "Mush", session: Session, player: Obj) -> None:
    game.sessions.detach(session, player)
    history.record(game, session, player)
    port, left = game.part(WhoList).ports.pop(session, -1), len(game.sessions.of(player))
    now = game.steady.now()
    ages = int(now - session.connected_at), int(now - session.typed_at)
    about = (int(is_hidden(player)), "quit", session.address, port, *ages)
    events.queue(game, player, "PLAYER`DISCONNECT", player, left, *about, "0/0/0")
    if player in game.sessions.online:
        _announce(game, player, "has partially disconnected.")
        return
    _note(game, player, LASTLOGOUT=time.ctime(game.services.now()))
    game.presenter.status.forget(player)
    game.fighters.assign_bot(player)
    room_fight, stays = game.fighters.room_fight_of(player), ""
    if room_fight is not None and room_fight.holds(player):
        stays = ", and stays to defend" if room_fight.fight.timed else ", and stays in the fight"
    _announce(game, player, "has disconnected.", f"has disconnected{stays}.")
    if room_fight is not None and not room_fight.holds(player):
        game.fights.withdraw(player)
    game.runner.defer(player, lambda: extensions.DISCONNECTED.fire(game, player))


def _pay_daily(game: "Mush", player: Obj) -> None:
    """Give the paycheck, at the first login of a day."""
    last, today = player.text("LAST"), time.ctime(game.services.now())
    if last and last[:10] != today[:10] and not game.paused:
        option = "guest_paycheck" if permissions.is_guest(game, player) else "paycheck"
        money.add(game, player, max(game.options.number(option), 0))


def _announce(game: "Mush", player: Obj, deed: str, shown: str = "") -> None:
    """Tell the room, unless they are hidden, and what they carry. `shown` is for people only."""
    news, places, untold = f"{player.name} {deed}", [player.id], {player}
    if not game.options.on("announce_connects"):
        return
    if not ("DARK" in player.flags and is_hidden(player)):
        untold.update(blind_to(game, player), game.sessions.ignored_by.get(player, ()))
        game.sessions.tell_room(player.location, f"{player.name} {shown or deed}", untold)
        places.append(player.location)

    for watcher in list(game.sessions.online) if game.mux else ():
        watching = "MONITOR" in watcher.flags and permissions.has_power(watcher, "MONITOR")
        if watching and (watcher.is_wizard or not is_hidden(player)):
            game.sessions.tell(watcher, f"GAME: {news}")

    def overhear() -> None:
        for place in places:
            hearing.notify_objects(game, place, news, player, untold)

    game.runner.defer(player, overhear)


def _note(game: "Mush", player: Obj, **values: str) -> None:
    if not game.paused and player.id in game.world.objects:
        for name, value in values.items():
            attributes.store(game.world, player, name, value, GOD)


@command("QUIT", harmless=True)
def quit_game(call: Call) -> None:
    """Disconnect. In a fight, your character stays and defends until you are back."""
    if call.session is not None:
        room_fight = call.game.fighters.room_fight_of(call.actor)
        if room_fight and room_fight.holds(call.actor):
            then = (
                "and defends"
                if room_fight.fight.timed
                else "which waits for you until its deadline"
            )
            call.game.sessions.write(call.session, f"Your character stays in the fight, {then}.")
        call.game.sessions.write(
            call.session, screens.screen(call.game, "quit", call.actor) or "Goodbye."
        )
        call.session.close()


@command("connect", "<name> <password>", aliases=("create",), harmless=True)
def connect(call: Call) -> None:
    """At the login screen, connect logs you in, and create makes a new character."""
    # Caught here so that a password typed twice goes no further.
    raise Refusal("You are already connected.")


@command("LOGOUT", harmless=True, mux_only=True)
def logout(call: Call) -> None:
    """Leave the game as QUIT does, but stay connected, at the login screen."""
    if call.session is not None:
        call.game.sessions.write(call.session, "Goodbye.")
        call.session.log_out()
