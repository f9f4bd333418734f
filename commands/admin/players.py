"""Looking after players."""

from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.registry import command
from commands.core.reporting import report
from commands.core.staff import require_junior
from mush.world.accounts import PASSWORD, password_problem
from mush.world.duties import Duty
from mush.world.objects import GOD, WIZARD, Obj


def _player(call: Call, name: str) -> Obj:
    if not name:
        raise call.misused()
    player = find_player(call.game, call.actor, name)
    if player.id == GOD and call.actor.id != GOD:
        raise Refusal(f"Only {player.name} can do that to {player.name}.")
    return player


@command("@boot", "<name>", duty=Duty.MODERATE, power="BOOT")
def boot(call: Call) -> None:
    """Disconnect a player."""
    player = _player(call, call.text)
    require_junior(call.game, call.actor, player)
    if not (sessions := list(call.game.sessions.of(player))):
        raise Refusal(f"{player.name} is not connected.")
    report(call, player, f"Booted {player.name}.", "disconnects you.")
    for session in sessions:
        session.close()


@command("@newpassword", "<name>=<password>", wizard=True)
def new_password(call: Call) -> None:
    """Set a player's password."""
    name, password = call.left, call.secret()
    player = _player(call, name)
    if problem := password_problem(password, call.game.settings.limits.shortest_password):
        raise Refusal(problem)

    def finish(new_hash: str) -> None:
        player.data[PASSWORD] = new_hash
        call.game.world.save(player)
        report(call, player, f"Changed {player.name}'s password.", "changes your password.")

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
