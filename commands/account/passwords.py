"""pcreate() and checkpass(). Their hashes hold up the clock, so the whole game shares a ration."""

from collections import deque

from commands.core import events, extensions, restrictions
from commands.core.call import Refusal
from commands.core.mush import Mush, executor_of, game_of
from commands.functions.support import find, refusals, tell
from mush.game.starter import create_player
from mush.text import plain
from mush.world import accounts, permissions
from mush.world.objects import Kind
from mush.world.saved import Contents
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function
from softcode_compat.values import flag

_SECONDS, _SHARES = 10, 40  # So many shares of hashing may be had in so many seconds.
_NEW_HASH, _CHECK = 1, 5  # In shares.
_NO_PLAYER = "#-1 NO SUCH PLAYER"


@extensions.part
class HashRation:
    """When each share of hashing was spent."""

    def __init__(self, game: Mush, contents: Contents) -> None:
        self._now = game.services.monotonic
        self._spent: deque[float] = deque()

    def spend(self, f: Frame, shares: int) -> None:
        f.budget.check()
        now = self._now()
        while self._spent and self._spent[0] <= now - _SECONDS:
            self._spent.popleft()
        if len(self._spent) + shares > _SHARES:
            raise SoftError("#-1 TOO MANY PASSWORDS AT ONCE")
        self._spent.extend([now] * shares)


@function("pcreate", takes=Takes.PLAIN, only=Dialect.PENN)
def pcreate(f: Frame, name: str, password: str, dbref: str = "") -> str:
    """Make a player, and give their dbref. It takes the Player_Create power.

    A dbref cannot be chosen, since none is used twice. The game makes at most 40 in ten seconds.
    """
    game, me, name = game_of(f), executor_of(f), plain(name).strip()
    with refusals(f):
        if not permissions.has_power(me, "PLAYER_CREATE"):
            raise Refusal("You do not have the power over body and mind!")
        restrictions.require_usable(game, me, "@pcreate")
        if dbref.strip():
            raise Refusal("A dbref cannot be chosen: none is used twice.")
        if game.world.player_named(name):
            raise Refusal(f"Failure creating '{name}' (name in use)")
        if accounts.name_problem(game, name):
            raise Refusal(f"Failure creating '{name[:40]}' (bad name)")
        if accounts.password_problem(password, game.settings.limits.shortest_password):
            raise Refusal(f"Failure creating '{name}' (bad password)")
    game.part(HashRation).spend(f, _NEW_HASH)
    player = create_player(game, name, game.passwords.quick_hash(password))
    game.audit(me, name, f"pcreate(): Created {name}({player.ref}).")
    tell(f, f"New player '{name}' ({player.ref}) created.")
    events.queue(game, me, "PLAYER`CREATE", player, name, "pcreate")
    return player.ref


@function("checkpass", takes=Takes.PLAIN, only=Dialect.PENN)
def checkpass(f: Frame, player: str, password: str) -> str:
    """Whether this is the player's password. Only a wizard may ask.

    The game answers at most 8 in ten seconds, and then gives an error.
    """
    game = game_of(f)
    if not executor_of(f).is_wizard:
        return PERMISSION_DENIED
    if (found := find(f, player, _NO_PLAYER)).kind is not Kind.PLAYER:
        return _NO_PLAYER
    if not 0 < len(password) <= accounts.LONGEST_PASSWORD:
        return "0"
    game.part(HashRation).spend(f, _CHECK)
    return flag(game.passwords.matches(found.data.get(accounts.PASSWORD, ""), password))
