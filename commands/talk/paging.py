"""Talking to players anywhere."""

from functools import partial

from commands.core import words
from commands.core.call import Call, Refusal
from commands.core.finding import among, find_player
from commands.core.hearing import notify
from commands.core.registry import command
from commands.talk import manners
from commands.talk.chat_feed import relay
from commands.talk.emitter import Emitter
from mush.names import NoMatch
from mush.text import listed, plain
from mush.world import locks, permissions
from mush.world.objects import Kind, Obj
from mush.world.online import seen_online, sees_online

_LAST_PAGED = "last_paged"
_MOST_RECIPIENTS = 20


@command(
    "page",
    "<names>=<text>\n<text>",
    aliases=("p",),
    switches=(
        "list",
        "override",
        "port",
    ),
    harmless=True,
)
def page(call: Call) -> None:
    """Send a private message to connected players. With no names, it goes to the last ones.

    If such a text holds an =, type: page =<text>

    Start the text with : or ; to pose it. Those who page you see your @away if you are not
    connected, your @haven if you refuse them, and otherwise your @idle. @pageformat and
    @outpageformat reword pages: %0 is the text, %1 is " : or ;, %2 the sender's alias, %3 the
    recipients and %4 the usual line.

    With the Pemit_All power, /override passes a refusal. With /port, staff page one connection.
    """
    game, me = call.game, call.actor
    manners.require_voice(game, me)
    if "port" in call.switches:
        _page_port(call)
        return
    if _is_addressed(call):  # What seem to be names may be words for the last ones paged.
        names = plain(call.read(call.raw_left)).strip()
        text = call.read(words.as_typed(game, call.frame, call.raw_right or ""))
    else:
        names, text = "", call.words()
    if names:
        try:
            wanted = _recipients(call, names)
        except NoMatch as error:
            if not (call.keeps_words and _LAST_PAGED in me.data):
                raise
            raise Refusal(f"{error} To page the last ones again, type: page =<text>") from error
    else:
        wanted = [obj for dbref in me.data.get(_LAST_PAGED, ()) if (obj := game.world.get(dbref))]
    if not wanted:
        raise Refusal("You haven't paged anyone yet. Type: page <name>=<text>")
    if not text.strip():
        raise Refusal(
            "What do you want to page?" if names else f"You last paged {_names(call, wanted)}."
        )
    if reached := [player for player in dict.fromkeys(wanted) if _reachable(call, player)]:
        me.data[_LAST_PAGED] = [player.id for player in reached]  # Not worth a save of its own.
        _deliver(call, reached, text)


def _page_port(call: Call) -> None:
    me, text = call.actor, call.right_words()
    if not text:
        raise Refusal("What do you want to page with?")
    posed = manners.posed(me.title, text)
    heard = f"From afar, {posed}" if posed else f"{me.title} pages: {text}"
    name = Emitter(call.game, me).to_port(call.left, heard).name
    call.tell(f"Long distance to {name}: {posed}" if posed else f"You paged {name} with '{text}'")


def _is_addressed(call: Call) -> bool:
    """Whether names come before an =. One in a pose or a link is only text.

    Any other may follow a mistyped name, and that page must not go to the last ones paged.
    """
    if call.raw_right is None:
        return False
    if not call.keeps_words:
        return True
    equals = call.raw.index("=", len(call.raw_left))
    return call.raw[0] not in ":;" and words.without_links(call.raw).startswith("=", equals)


def _recipients(call: Call, names: str) -> list[Obj]:
    game, me = call.game, call.actor
    if whole := game.world.player_named(names):
        return [whole]
    each = manners.names_in(names.replace(",", " "))
    if len(each) > _MOST_RECIPIENTS:
        raise Refusal(f"You can page at most {_MOST_RECIPIENTS} players at once.")
    online = seen_online(game, me)
    return [
        me
        if name.lower() == "me" and me.kind is Kind.PLAYER
        else game.world.player_named(name) or among(name, online) or find_player(game, me, name)
        for name in each
    ]


def _reachable(call: Call, player: Obj) -> bool:
    game, me = call.game, call.actor
    refuses = "HAVEN" in player.flags or not locks.passes(game, me, player, "Page")
    overriding = "override" in call.switches and permissions.has_power(me, "PEMIT_ALL")
    refuses = refuses and not (me.is_wizard or overriding)
    # A refusal must not give away someone who is hidden.
    if player not in game.sessions.online or (refuses and not sees_online(game, me, player)):
        if not _reply(call, player, "Away"):
            call.tell(f"{player.name} is not connected.")
        return False
    if refuses:
        _reply(call, player, "Haven")
        refusal = f"{player.name} is not accepting {'any' if 'HAVEN' in player.flags else 'your'}"
        refusal = f"Sorry, {player.name} is not accepting" if game.mux else refusal
        manners.lock_failed(game, me, player, "PAGE", f"{refusal} pages.")
    elif game.mux and not me.is_wizard and not locks.passes(game, player, me, "Page"):
        call.tell(f"Sorry, {player.name} can't return your page.")
        return False
    return not refuses


def _reply(call: Call, player: Obj, kind: str) -> bool:
    if text := call.game.evaluate_attribute(player, kind.upper(), call.actor):
        call.tell(f"{kind} message from {player.name}: {text}")
    return bool(text)


def _names(call: Call, players: list[Obj]) -> str:
    if call.game.mux and len(players) > 1:
        return f"({', '.join(player.name for player in players)})"
    return listed(player.name for player in players)


def _whole(call: Call, worded: str | None, usual: str) -> str:
    return usual if not worded or words.is_cut(call.game, worded, usual) else worded


def _deliver(call: Call, reached: list[Obj], text: str) -> None:
    game, me = call.game, call.actor
    to, several = _names(call, reached), len(reached) > 1
    if posed := manners.posed(me.title, text):
        sign, text = text[0], text[1:]
        sent = f"Long distance to {to}: {posed}"
        heard = f"From afar{f' (to {to})' * several}, {posed}"
        if game.mux and several:
            heard = f"From afar, to {to}: {posed}"
    else:
        sign = '"'
        sent = f"You paged {to} with '{text}'"
        heard = f"{me.title} pages{f' {to}' * several}: {text}"
        if game.mux and several:
            heard = f"To {to}, {me.title} pages: {text}"
    args = (text, sign, me.text("ALIAS").partition(";")[0], " ".join(obj.ref for obj in reached))
    call.tell(_whole(call, game.evaluate_attribute(me, "OUTPAGEFORMAT", me, (*args, sent)), sent))
    relay(game, game.sessions.of(me), "page", me, sent)
    for player in reached:
        # On the recipient's account, so that a slow format cannot stop the others' pages.
        worded = game.runner.on_account(
            player, partial(game.evaluate_attribute, player, "PAGEFORMAT", me, (*args, heard))
        )
        notify(game, player, _whole(call, worded, heard), me, tagged=me.kind is not Kind.PLAYER)
        relay(game, game.sessions.of(player), "page", me, heard)
        _reply(call, player, "Idle")
