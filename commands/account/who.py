"""Who is connected."""

from commands.account import who_list
from commands.core.call import DENIED, Call, Refusal
from commands.core.registry import command
from mush.game.game import Game
from mush.text import duration, plain, table
from mush.world import attributes, permissions
from mush.world.objects import Kind, Obj
from mush.world.online import HIDDEN, is_hidden, may_hide, seen_online

_MINUTE, _HOUR = 60, 3600


def who_lines(
    game: Game, prefix: str, width: int, wizard: bool, viewer: Obj | None = None
) -> list[str]:
    now, rows = game.steady.now(), []
    players = seen_online(game, viewer)
    for player in players:
        if player.name.casefold().startswith(prefix.casefold()):
            sessions = game.sessions.online[player]
            hours, seconds = divmod(max(int(now - sessions[0].connected_at), 0), _HOUR)
            idle = duration(max(now - max(session.typed_at for session in sessions), 0))
            row = [player.name, f"{hours:02}:{seconds // _MINUTE:02}", idle]
            if wizard:
                row += [f"#{player.location}", sessions[-1].address]
            notes = (
                "(hidden)" * is_hidden(player),
                "fighting" if game.fighters.fight_of(player) else "",
                who_list.doing_of(player),
            )
            rows.append([*row, " ".join(filter(None, notes))])
    headers = [
        "Player Name",
        "On For",
        "Idle",
        *["Room", "Address"] * wizard,
        who_list.poll_of(game),
    ]
    count = len(players)
    total = "There is one player" if count == 1 else f"There are {count or 'no'} players"
    return [
        *table(headers, rows, right=(1, 2), max_width=width, stacks=False),
        f"{total} connected.",
    ]


@command("WHO", "[<start of a name>]", harmless=True)
def who(call: Call) -> None:
    """List the connected players."""
    call.show(who_lines(call.game, plain(call.text), call.width, call.actor.is_wizard, call.actor))


@command("DOING", "[<start of a name>]", harmless=True)
def doing(call: Call) -> None:
    """WHO, without the columns that only wizards see."""
    call.show(who_lines(call.game, plain(call.text), call.width, False, call.actor))


@command("@doing", "[[<player>=]<text>]", switches=("header", "message", "poll", "quiet", "unique"))
def set_doing(call: Call) -> None:
    """Set the few words that WHO shows beside your name, or clear them. /header is @poll.

    /poll shows the heading, and /quiet says nothing. All your connections share one text.
    """
    if "poll" in call.switches:
        call.tell(f"Poll: {who_list.poll_of(call.game)}")
        return
    if "header" in call.switches:
        poll(call)
        return
    game, me = call.game, call.actor
    named = call.raw_left.lower() == "me" or call.raw_left.startswith(("*", "#"))
    if named and call.raw_right is not None:
        player, text = call.controlled(call.left), call.right_words()
    else:
        player, text = me, call.words()
    if player.kind is not Kind.PLAYER or not permissions.can_write(game, me, player, "DOING"):
        raise Refusal(DENIED)
    if shown := who_list.one_line(text):
        attributes.store(game.world, player, "DOING", shown, me.owner)
    else:
        attributes.remove(game.world, player, "DOING")
    if len(plain(shown).strip()) < len(plain(text).strip()):
        call.tell(f"Only the first {who_list.DOING_WIDTH} characters fit.")
    if "quiet" not in call.switches:
        call.confirm("Doing set." if shown else "Doing cleared.", "Set.")


@command("@poll", "[<question>]\n/clear", switches=("clear",))
def poll(call: Call) -> None:
    """Show the heading of WHO's last column or, with the Poll power, change it."""
    text = call.words()
    if not (text or "clear" in call.switches or "header" in call.switches):
        call.tell(f"The current poll is: {who_list.poll_of(call.game)}")
        return
    if not permissions.has_power(call.actor, "POLL"):
        raise Refusal(DENIED)
    call.game.world.set_note(
        who_list.POLL, "" if "clear" in call.switches else who_list.one_line(text)
    )
    if "quiet" not in call.switches:
        call.confirm(f"Poll set to: {who_list.poll_of(call.game)}", "Set.")


@command("@hide", "[<player>]", switches=("on", "off", "yes", "no"))
def hide(call: Call) -> None:
    """Leave the WHO list, or return to it. /on and /off say which. It takes the Hide power."""
    player = call.controlled(call.left) if call.left else call.actor
    if player.kind is not Kind.PLAYER or not may_hide(player):
        raise Refusal(DENIED)
    hidden = not player.data.get(HIDDEN)
    if call.switches & {"on", "yes", "off", "no"}:
        hidden = bool(call.switches & {"on", "yes"})
    player.data[HIDDEN] = hidden
    call.game.world.save(player)
    who = "You" if player is call.actor else f"{player.name} will"
    call.confirm(f"{who} {'no longer' if is_hidden(player) else 'now'} appear on the WHO list.")
