"""Names, owners and quotas."""

from commands.attributes.setting import write_attribute
from commands.building import rules
from commands.building.rules import QUOTA, label
from commands.core import events, verbs
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import find_player
from commands.core.mush import Mush
from commands.core.naming import object_name
from commands.core.registry import command
from mush import tasks
from mush.text import plain, table
from mush.world import accounts, locks, permissions
from mush.world.objects import GOD, Kind, Obj
from softcode_compat.values import strict_integer

_LARGEST_QUOTA = 1_000_000


def rename(game: Mush, actor: Obj, obj: Obj, typed: str) -> None:
    rules.require_builder(game, actor)
    rules.require_control(game, actor, obj)
    if obj.kind is Kind.PLAYER:
        name = plain(typed).strip().strip('"')
        if problem := accounts.name_problem(game, name, obj):
            raise Refusal(problem)
    else:
        name = object_name(typed, obj.kind)
    if game.fighters.fight_of(obj) and not actor.is_wizard:
        raise Refusal("Nobody can change their name in the middle of a fight.")
    old = obj.name
    rules.audit(game, actor, obj, f"@name: Renamed {label(obj)} to {name}.")
    game.world.rename(obj, name)
    events.queue(game, actor, "OBJECT`RENAME", obj, name, old)
    rules.tell(game, actor, "Name set.", minor=True)
    if obj.kind is Kind.PLAYER:
        verbs.did(game, obj, obj, (None, "ONAME", "ANAME"), args=(old, name))


@command("@name", "<object>=<new name>")
def name_command(call: Call) -> None:
    """Rename something that you control, or yourself. An exit's aliases follow: Galley;g"""
    name, new = call.sides()
    rename(call.game, call.actor, call.find(name), new)


@command("@moniker", "<object>=[<coloured text>]")
def moniker(call: Call) -> None:
    """Give a name colours for moniker(), letter by letter from those of some text."""
    game, obj = call.game, call.controlled(call.left)
    if call.right and plain(call.right) == call.right and not game.mux:
        raise Refusal("You need to specify a moniker with some ANSI.")
    write_attribute(game, call.actor, obj, "MONIKER", call.right or None)
    call.confirm(f"Moniker {'set' if call.right else 'cleared'}.", "Moniker set.")


def _may_chown(game: Mush, actor: Obj, obj: Obj, heir: Obj) -> bool:
    if actor.is_wizard:
        return True
    if "NOMODIFY" in obj.flags and not permissions.is_privileged(actor):
        return False
    own = obj.owner == actor.owner and permissions.may_change(game, actor, obj)
    if not own:
        if "CHOWN_OK" not in obj.flags or not locks.passes(game, actor, obj, "Chown"):
            return False
        if obj.kind is Kind.THING and obj.location != actor.id:
            raise Refusal("You must carry the object to @chown it.")
    shared = "SHARED" in heir.flags and locks.passes(game, actor, heir, "Zone", default=False)
    return heir.id == actor.owner or (own and shared)


def hand_over(game: Mush, obj: Obj, heir: Obj, preserve: bool) -> None:
    if not preserve:
        rules.disarm(game, obj)
    obj.flags.discard("CHOWN_OK")
    obj.zone = heir.zone
    for name, attribute in obj.attributes.items():
        if "locked" not in attribute.flags:  # Or the old owner could go on reading it.
            obj.attributes[name] = attribute._replace(owner=heir.id)
    game.world.give_to(obj, heir.id)


def _preserves(call: Call) -> bool:
    return not call.switches.isdisjoint(("preserve", "nostrip"))


def _heir(call: Call) -> Obj:
    name, game, actor = plain(call.right).strip(), call.game, call.actor
    heir = permissions.owner_of(game, actor)
    if name and name.lower() != "me":
        heir = find_player(game, actor, name)
    if _preserves(call) and not (actor.is_wizard and permissions.controls(game, actor, heir)):
        raise Refusal("You cannot @CHOWN/PRESERVE. Use normal @CHOWN.")
    return heir


@command("@chown", "<object>[=<player>]", switches=("preserve", "nostrip"))
def chown(call: Call) -> None:
    """Take over a CHOWN_OK object (a thing must be carried), or as a wizard, give any to anyone.

    It loses its privileges and is set HALT, unless a wizard adds /preserve or /nostrip. Read its
    code before you @set it !HALT.
    """
    game, actor, heir, obj = call.game, call.actor, _heir(call), call.find(call.left)
    if obj.kind is Kind.PLAYER:
        raise Refusal("Players always own themselves.")
    if not _may_chown(game, actor, obj, heir):
        raise Refusal(DENIED)
    if not actor.is_wizard and obj.owner != heir.id:
        rules.require_quota(game, heir)
    if actor.is_wizard and {obj.owner, heir.id} != {actor.owner}:
        old = permissions.owner_of(game, obj).name
        game.audit(actor, old, f"@chown: Gave {label(obj)} from {old} to {heir.name}.")
    was = label(permissions.owner_of(game, obj))
    hand_over(game, obj, heir, _preserves(call))
    call.confirm("Owner changed.", f"Owner of {label(obj)} changed from {was} to {label(heir)}.")


@command(
    "@chownall",
    "<player>[=<new owner>]",
    switches=("preserve", "nostrip", "things", "rooms", "exits"),
    wizard=True,
)
def chownall(call: Call) -> None:
    """@chown all that a player owns, or only their /things, /rooms or /exits."""
    game = call.game
    if not call.left:
        raise call.misused()
    old, heir = find_player(game, call.actor, call.left), _heir(call)
    rules.require_control(game, call.actor, old)
    kinds = [Kind.THING, Kind.ROOM, Kind.EXIT]
    kinds = [kind for kind in kinds if f"{kind}s" in call.switches] or kinds
    owned = [obj for obj in game.world.owned_by(old.id) if obj.kind in kinds]
    for obj in tasks.paced(owned):
        hand_over(game, obj, heir, _preserves(call))
    gift = f"{len(owned)} objects from {old.name} to {heir.name}"
    game.audit(call.actor, old.name, f"@chownall: Gave {gift}.")
    call.confirm(f"Ownership changed for {len(owned)} objects.")


def may_see_quota(game: Mush, actor: Obj, player: Obj) -> bool:
    if player.id == actor.owner or permissions.has_power(actor, "QUOTAS"):
        return True
    return permissions.sees_all(actor) or permissions.controls(game, actor, player)


def _limit(game: Mush, player: Obj) -> str:
    most = rules.quota_of(game, player)
    return "unlimited" if most is None else str(most)


def _new_limit(call: Call, typed: str, player: Obj) -> int:
    if not permissions.has_power(call.actor, "QUOTAS"):
        raise Refusal(DENIED)
    typed = plain(typed).strip()
    if (limit := strict_integer(typed)) is None or not typed:
        raise Refusal("A quota is a whole number, or a change such as +5 or -5.")
    if typed[0] in "+-":
        limit += player.data.get(QUOTA, call.game.settings.building.quota)
    return min(max(limit, 0), _LARGEST_QUOTA)


@command(
    "@quota",
    "[<player>]\n/set <player>=[+|-]<amount>",
    aliases=("@squota",),
    switches=("set", "total", "remaining", "fix", "all"),
)
def quota(call: Call) -> None:
    """Show how many objects a player owns, and may own. Setting it takes the Quotas power.

    Wizards, royalty and those with the No_Quota power have no limit. /total is /set, and /remaining
    gives how many more they may make. What is owned is counted afresh each time, as /fix asks.
    /all is @allquota.
    """
    game, actor = call.game, call.actor
    if "all" in call.switches:
        if not actor.is_wizard:
            raise Refusal(DENIED)
        allquota(call)
        return
    player = find_player(game, actor, call.left or f"#{actor.owner}")
    if not may_see_quota(game, actor, player):
        raise Refusal("You can't look at someone else's quota.")
    owned = rules.owned_count(game, player)
    if call.raw_right is not None or call.switches & {"set", "total", "remaining"}:
        limit = _new_limit(call, call.right, player) + owned * ("remaining" in call.switches)
        player.data[QUOTA] = limit
        game.world.save(player)
        game.audit(actor, player.name, f"@quota: Set {player.name}'s quota to {limit}.")
    most = _limit(game, player)
    mux = f"{player.name:.16} Quota: {most.upper():>9}  Used: {owned:9}"
    call.tell(mux if game.mux else f"Objects: {owned}   Limit: {most}")


@command("@allquota", "[<amount>]", switches=("quiet",), wizard=True)
def allquota(call: Call) -> None:
    """List every player's quota, first setting them all if you give an amount."""
    game = call.game
    players = [player for player in game.world.all_players() if player.id != GOD]
    if call.text:
        for player in players:
            player.data[QUOTA] = _new_limit(call, call.text, player)
            game.world.save(player)
        game.audit(call.actor, "", f"@allquota: Set every quota ({call.text}).")
    if "quiet" in call.switches:
        call.confirm("Done.")
        return
    rows = [(one.name, str(rules.owned_count(game, one)), _limit(game, one)) for one in players]
    call.show(table(["Player", "Objects", "Limit"], rows, max_width=call.width))
