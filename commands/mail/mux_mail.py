"""TinyMUX's ways of listing, reading and filing mail."""

from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.registry import Handler, command
from commands.mail import choosing, mailbox, mux_views
from commands.mail.choosing import Numbered
from commands.mail.office import PostOffice
from mush.text import plain

_TOO_FEW = "MAIL: You don't have that many matching messages!"


def _folder_and_messages(call: Call) -> tuple[int, str]:
    """From <messages> or <folder>=<messages>."""
    if call.raw_right is None:
        return choosing.current_folder(call.actor), call.left
    return choosing.folder_named(call.actor, call.left), plain(call.right).strip()


def _chosen(call: Call, folder: int, wanted: str) -> list[Numbered]:
    named = wanted if ":" in wanted or wanted == "all" else f"{folder}:{wanted}"
    return choosing.choose(call.game, call.actor, named)


def _list(call: Call, folder: int, wanted: str) -> None:
    found = _chosen(call, folder, wanted)
    named = [(each, mailbox.sender_of(call.game, each.letter)) for each in found]
    call.show(mux_views.listing(f"{'-' * 27}   MAIL: Folder {folder}   {'-' * 28}", named))


def show_list(call: Call) -> None:
    _list(call, *_folder_and_messages(call))


def read(call: Call) -> None:
    if not (found := _chosen(call, *_folder_and_messages(call))):
        raise Refusal(_TOO_FEW)
    for number, letter in found[: mailbox.MOST_READ_AT_ONCE]:
        call.show(mux_views.opened(call, number, letter, mailbox.sender_of(call.game, letter)))
        if not letter.read:
            letter.read = True
            call.game.part(PostOffice).save(letter)
    mailbox.note_the_rest(call, found)


def _review(call: Call) -> None:
    if call.raw_right or not call.left:
        mailbox.review(call)
        return
    game, me = call.game, call.actor
    to = find_player(game, me, call.left)
    sent = [m for m in game.part(PostOffice).sent_by(me.owner, to.id) if m.sender == me.id]
    named = [(Numbered(n, m.as_sent()), me.name) for n, m in enumerate(sent, 1)]
    call.show(mux_views.listing(f"{'-' * 20}   MAIL: {to.name:25.25}   {'-' * 18}", named))


# What these switches of @mail do in TinyMUX's dialect.
ACTIONS: dict[str, Handler] = {
    "read": read,
    "list": show_list,
    "review": _review,
}


def _list_folder(call: Call) -> None:
    me = call.actor
    folder = choosing.folder_named(me, call.left) if call.left else choosing.current_folder(me)
    _list(call, folder, plain(call.right).strip())


_FOLDER_ACTIONS: dict[str, Handler] = {
    "file": mailbox.file,
    "list": _list_folder,
    "read": read,
    "set": mailbox.folders,
}


@command(
    "@folder",
    "[<folder>]\n/set <folder>=<name>\n/file <messages>=<folder>\n/list <folder>[=<messages>]\n"
    "/read <folder>=<messages>",
    switches=tuple(_FOLDER_ACTIONS),
)
def folder_command(call: Call) -> None:
    """Show your mail folders or change to one; or name, fill, list or read one. See also: @mail"""
    usual = mailbox.folders if call.raw_right is None else read
    next((run for name, run in _FOLDER_ACTIONS.items() if name in call.switches), usual)(call)
