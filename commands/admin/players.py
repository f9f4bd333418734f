"""Looking after players."""

import secrets

from commands.account.who_list import session_at
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import find_player
from commands.core.registry import command
from commands.core.reporting import report
from commands.core.staff import require_duty, require_junior
from mush.text import Secret
from mush.world import permissions
from mush.world.accounts import PASSWORD, password_problem
from mush.world.duties import Duty
from mush.world.objects import GOD, WIZARD, Obj
from mush.world.session import Session

_IDLE_SECONDS = 60


def _player(call: Call, name: str) -> Obj:
    if not name:
        raise call.misused()
    player = find_player(call.game, call.actor, name)
    if player.id == GOD and call.actor.id != GOD:
        raise Refusal(f"Only {player.name} can do that to {player.name}.")
    return player


def _booted(call: Call) -> tuple[Obj, list[Session]]:
    game, me = call.game, call.actor
    if "port" in call.switches:
        if (session := session_at(game, call.text)) and session.player:
            if session is call.session:
                raise Refusal("If you want to quit, use QUIT.")
            return _player(call, session.player.ref), [session]
        if me.is_wizard:
            raise Refusal("There is noone connected on that descriptor.")
        raise Refusal(DENIED)
    player = me if "me" in call.switches else _player(call, call.text)
    sessions = sorted(game.sessions.of(player), key=lambda session: session.typed_at)
    if player is not me:
        return player, sessions
    idle = [s for s in sessions if game.steady.now() - s.typed_at > _IDLE_SECONDS]
    if not (idle := [session for session in idle if session is not call.session]):
        raise Refusal("None of your connections are idle. If you want to quit, use QUIT.")
    return me, idle


@command("@boot", "<name>\n/port <port>\n/me", switches=("port", "me", "silent", "quiet"))
def boot(call: Call) -> None:
    """Disconnect a player, or one port. With /silent they are not told.

    It takes the moderate duty or the Boot power.
    Anyone may use /me, which drops their own connections that have been idle for a minute.
    """
    player, sessions = _booted(call)
    if player is not call.actor:
        if not permissions.has_power(call.actor, "BOOT"):
            require_duty(call, Duty.MODERATE)
        require_junior(call.game, call.actor, player)
    if not sessions:
        raise Refusal(f"{player.name} is not connected.")
    if player is call.actor:
        call.tell("You boot an idle self.")
    elif call.switches & {"silent", "quiet"}:
        call.game.audit(call.actor, player.name, f"@boot: Booted {player.name}.")
        call.tell(f"Booted {player.name}.")
    else:
        report(call, player, f"Booted {player.name}.", "disconnects you.")
    for session in sessions:
        session.close()


@command("@newpassword", "<name>=<password>\n/generate <name>", switches=("generate",), wizard=True)
def new_password(call: Call) -> None:
    """Set a player's password. /generate makes one up, and shows it to you."""
    made_up = "generate" in call.switches
    length = max(call.game.settings.limits.shortest_password, 12)
    name = call.left
    password = secrets.token_hex(length)[:length] if made_up else call.secret()
    player = _player(call, name)
    if problem := password_problem(password, call.game.settings.limits.shortest_password):
        raise Refusal(problem)

    def finish(new_hash: str) -> None:
        player.data[PASSWORD] = new_hash
        call.game.world.save(player)
        report(call, player, f"Changed {player.name}'s password.", "changes your password.")
        if call.session and player is call.actor:
            call.session.password_changed()
        if made_up and call.session:  # To the connection, so that no listener hears it.
            call.game.sessions.write(call.session, Secret(f"It is now: {password}"))

    call.later(lambda: call.game.passwords.hash(password), finish)


@command("@wizard", "<name>\n/remove <name>", switches=("remove",), wizard=True)
def wizard(call: Call) -> None:
    """Make a player a wizard, or a mortal again. The first wizard always stays one."""
    player, making = _player(call, call.text), "remove" not in call.switches
    rank = "a wizard" if making else "a mortal"
    if player.is_wizard == making:
        raise Refusal(f"{player.name} is already {rank}.")
    if player.id == GOD:
        raise Refusal("The first wizard always stays one.")
    player.flags ^= {WIZARD}
    call.game.world.save(player)
    report(call, player, f"Made {player.name} {rank}.", f"makes you {rank}.")
