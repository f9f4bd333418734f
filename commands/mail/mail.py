"""The @mail command."""

from functools import partial

from commands.core.call import Call
from commands.core.registry import Handler, command
from commands.mail import aliases, composing, mailbox, mux_mail, statistics

# The first that is given acts, so /quick/urgent is quick.
_ACTIONS: dict[str, Handler] = {
    **{name: partial(mailbox.mark, name=name) for name in mailbox.MARKS},
    "read": mailbox.read,
    "list": mailbox.show_list,
    "status": mailbox.set_status,
    **{name: partial(statistics.show, depth=name) for name in ("stats", "dstats", "fstats")},
    "cstats": mailbox.stats,
    "nuke": statistics.nuke,
    "unfolder": mailbox.unname_folder,
    "purge": mailbox.purge,
    "file": mailbox.file,
    "folder": mailbox.folders,
    "folders": mailbox.folders,
    "review": mailbox.review,
    "retract": mailbox.retract,
    **dict.fromkeys(("reply", "replyall", "quote"), composing.reply),
    "cc": composing.copy_to,
    "bcc": composing.copy_to,
    "edit": composing.edit,
    "alias": aliases.malias,
    "alist": aliases.malias,
    "forward": composing.forward,
    "fwd": composing.forward,
    "quick": composing.quick,
    "proof": composing.proof,
    "abort": composing.abort,
    **dict.fromkeys(("send", "urgent", "silent", "nosig"), composing.write),
}


@command(
    "@mail",
    "[<messages>]\n<names>=[<subject>/]<text>\n/<switch> <messages>[=<value>]",
    switches=tuple(_ACTIONS),
)
def mail(call: Call) -> None:
    """Send and read mail. Alone it lists your messages, and with a number it reads one.

    Messages are named as 3, 2-5, 1:4 (in folder 1), *<sender>, >7 or <7 (days old), unread, read,
    cleared, tagged, urgent or all.

    Sending takes /urgent, /silent and /nosig. Also: /reply <number>=<text>, /forward
    <number>=<names>, /review [<player>[=<number>]], and /retract <player>=<number> while unread.

    Keeping: /list, /read, /tag, /untag, /unread, /status, /cstats, /file <messages>=<folder> and
    /folder [<folder>[=<name>]]. What you /clear, and do not /unclear, goes when you /purge or
    disconnect. /unfolder <folder> drops a name. /stats, /dstats and /fstats count a player's mail,
    or for a wizard everyone's, and #1 can /nuke it all.

    Your MAILFORWARDLIST, of dbrefs, gets your mail instead of you. Each must be you, or have a
    Mailforward lock that you pass. Your MAILFILTER, given the sender, subject, text and marks as %0
    to %3, may name a folder for each new message.

    In the TinyMUX dialect, @mail <names>=<subject> starts a draft, -<text> adds to it, and -- sends
    it; see it with /proof, or /abort it. /quick <names>/<subject>=<text> sends at once.
    A draft takes /cc <names>, /bcc <names> and /edit <old>=<new>. /replyall answers everyone, and
    /quote includes the message. /safe marks one.
    """
    actions = _ACTIONS | mux_mail.ACTIONS if call.game.mux else _ACTIONS
    action = next((run for switch, run in actions.items() if switch in call.switches), None)
    if action is not None:
        action(call)
    elif call.raw_right is not None:
        composing.write(call)
    elif call.left.rpartition(":")[2].isdecimal():
        actions["read"](call)
    else:
        actions["list"](call)
