"""Listing, reading and searching posts, and choosing which groups to follow."""

from datetime import UTC, datetime
from itertools import islice

from commands.bboards.numbers import NONE, Numbers
from commands.bboards.store import DAY, Group, Post, key_of
from commands.bboards.view import View, counted, is_number, split, typed
from commands.core.call import Call, Refusal
from commands.core.registry import command
from mush.text import heading, table
from mush.world.sessions import defang

LISTED, READ_AT_ONCE, SEARCHED = 20, 10, 200
_SCANNED = 10  # Numbers that +bbscan gives for a group.
_NOTHING_NEW = "There are no unread posts."


def date(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d}"


def post_lines(call: Call, group: Group, number: int, post: Post) -> list[str]:
    notes = ", edited" * post.edited + f", expires {date(post.expires * DAY)}" * bool(post.expires)
    return [
        heading(f"{group.name} {key_of(group, number)}", call.width),
        defang(f"Title: {post.title}"),
        defang(f"By {post.signature}, {date(post.posted)}{notes}"),
        "",
        defang(post.text),
        heading("", call.width),
    ]


def _require_groups(view: View) -> None:
    if not view.groups:
        how = " +bbnewgroup <name> makes one." * view.moderates
        raise Refusal(f"There are no bulletin boards that you can read.{how}")


def _overview(call: Call, view: View) -> None:
    _require_groups(view)
    if not view.joined:
        raise Refusal("You have left every group. +bblist shows them, and +bbjoin joins one.")
    rows = [
        (
            group.number,
            group.name,
            date(group.last_posted) if group.posts else "",
            len(view.shown(group)),
            len(view.unread(group)),
        )
        for group in view.joined
    ]
    lines = table(["#", "Group", "Last post", "Posts", "Unread"], rows, right=(0, 3, 4))
    hint = "+bbread <group> lists its posts, and +bbnext reads the next unread."
    call.show([heading("Bulletin boards", call.width), *lines, hint])


def _list(call: Call, view: View, group: Group, numbers: Numbers, page: str, again: str) -> None:
    """Page 1 holds the newest. `again` is the command that a page's number is to follow."""
    last = -(-len(numbers) // LISTED)
    if not (is_number(page) and 1 <= (at := int(page)) <= last):
        raise Refusal(f"The pages run from 1 to {last}.")
    chosen = sorted(islice(reversed(numbers), (at - 1) * LISTED, at * LISTED))
    unread = view.unread(group)
    rows = [
        (key_of(group, n), "U" * (n in unread), date(post.posted), post.signature, post.title)
        for n, post in view.boards.each(group, chosen)
    ]
    lines = table(["Post", "New", "Posted", "By", "Title"], rows, max_width=call.width)
    older = f" Older: {again}{at + 1}" * (at < last)
    footer = f"Page {at} of {last}. Read one: +bbread {key_of(group, chosen[-1])}{older}"
    call.show([heading(group.name, call.width), *map(defang, lines), footer])


def _read(call: Call, view: View, group: Group, numbers: Numbers) -> None:
    first = list(islice(numbers, READ_AT_ONCE))
    view.reader.mark(group, done := numbers & Numbers.span(first[0], first[-1]))
    view.save()
    for number, post in view.boards.each(group, first):
        call.show(post_lines(call, group, number, post))
    if rest := numbers - done:
        call.tell(f"That leaves {len(rest):,} more, from {key_of(group, next(iter(rest)))}.")


@command("+bbread", "[<group>]\n<group>/p<page>\n<group>/<posts>\n<group>/u")
def bbread(call: Call) -> None:
    """List the bulletin boards, list a group's posts, or read some.

    A group is a name or a number. Posts are numbers and ranges, as in +bbread Notices/1-3 7, or u
    for the unread. Page 1 lists the newest. See also: help bboards
    """
    view, text = View.of(call), typed(call)
    if not text:
        return _overview(call, view)
    name, _, which = text.partition("/")
    group, which = view.group(name), which.strip().lower() or "p1"
    if which in ("u", "unread"):
        if not (unread := view.unread(group)):
            raise Refusal(f"{group.name} has no unread posts.")
        return _read(call, view, group, unread)
    if which.startswith("p"):
        if not (shown := view.shown(group)):
            raise Refusal(f"{group.name} has no posts to show.")
        return _list(call, view, group, shown, which[1:], f"+bbread {group.number}/p")
    if not (numbers := view.posts(text)[1] & view.shown(group)):
        raise Refusal("That is by someone whom you ignore.")
    return _read(call, view, group, numbers)


@command("+bbnext", "[<group>]", aliases=("+bbnew",))
def bbnext(call: Call) -> None:
    """Read your next unread post on the bulletin boards."""
    view, name = View.of(call), typed(call)
    for group in [view.group(name)] if name else view.joined:
        if unread := view.unread(group):
            return _read(call, view, group, Numbers.only(next(iter(unread))))
    return call.tell(_NOTHING_NEW)


@command("+bbscan")
def bbscan(call: Call) -> None:
    """Show which of your bulletin boards have unread posts."""
    view, lines = View.of(call), []
    for group in view.joined:
        if unread := view.unread(group):
            some = ", ".join(map(str, islice(unread, _SCANNED))) + ", ..." * (
                len(unread) > _SCANNED
            )
            lines.append(f"{group.name} (#{group.number}): {len(unread):,} unread ({some})")
    call.show([heading("Unread posts", call.width), *lines] if lines else [_NOTHING_NEW])


@command("+bbcatchup", "<group>\nall")
def bbcatchup(call: Call) -> None:
    """Mark every post in a group as read, or in all groups."""
    view, name = View.of(call), typed(call)
    if not name:
        raise call.misused()
    groups = view.groups if name.lower() == "all" else [view.group(name)]
    count = sum(len(view.unread(group)) for group in groups)
    for group in groups:
        view.reader.mark(group, group.posts)
    view.save()
    call.tell(f"You mark {counted(count, 'post')} as read.")


@command("+bbsearch", "<group>/<player or words>[=<page>]", prose=True)
def bbsearch(call: Call) -> None:
    """List a player's posts in a group, and those of its latest 200 that hold the words."""
    view, text = View.of(call), typed(call)
    query, equals, page = text.rpartition("=")
    if not (equals and is_number(page := page.strip())):
        query, page = text, "1"
    name, sought = split(call, query, "/")
    shown = view.shown(group := view.group(name))
    player, found = call.game.world.player_named(sought), NONE
    if player:
        found = view.boards.written(player, [group])[group.number] & shown
    for number, post in view.boards.each(group, islice(reversed(shown), SEARCHED)):
        if sought.casefold() in f"{post.signature}\n{post.title}\n{post.text}".casefold():
            found |= Numbers.only(number)
    if found:
        _list(call, view, group, found, page, f"+bbsearch {group.number}/{sought}=")
    else:
        call.tell(f"No post in {group.name} matches.")
    if len(shown) > SEARCHED:
        call.tell(f"Words were sought only in the latest {SEARCHED} posts.")


@command("+bblist")
def bblist(call: Call) -> None:
    """List every bulletin board that you may read, with those that you have left."""
    _require_groups(view := View.of(call))

    def yes(truth: bool) -> str:
        return "yes" if truth else "no"

    rows = [
        (
            group.number,
            group.name,
            yes(group.number not in view.reader.left),
            yes(group.number not in view.reader.left | view.reader.quiet),
            counted(group.timeout, "day") if group.timeout else "none",
            ("read, post" if view.may_write(group) else "read")
            + " (locked)" * bool(group.read_lock),
        )
        for group in view.groups
    ]
    headers = ["#", "Group", "Joined", "Notify", "Timeout", "Access"]
    call.show(table(headers, rows, right=(0,), max_width=call.width))


@command("+bbjoin", "<group>")
def bbjoin(call: Call) -> None:
    """Follow a bulletin board again. You start out following all that you may read."""
    view = View.of(call)
    if (group := view.group(typed(call))).number not in view.reader.left:
        raise Refusal(f"You already follow {group.name}.")
    view.reader.left.remove(group.number)
    view.save()
    call.tell(f"You join {group.name}.")


@command("+bbleave", "<group>")
def bbleave(call: Call) -> None:
    """Leave a bulletin board out of your lists, notices and unread counts."""
    view = View.of(call)
    if (group := view.group(typed(call))).number in view.reader.left:
        raise Refusal(f"You have already left {group.name}.")
    view.reader.left.add(group.number)
    view.save()
    call.tell(f"You leave {group.name}. +bbjoin {group.number} brings it back.")


@command("+bbnotify", "<group>=on|off")
def bbnotify(call: Call) -> None:
    """Choose whether you are told of each new post in a group."""
    view, (name, choice) = View.of(call), split(call, typed(call).lower(), "=")
    if choice not in ("on", "off"):
        raise call.misused()
    group, quiet = view.group(name), view.reader.quiet
    (quiet.add if choice == "off" else quiet.discard)(group.number)
    view.save()
    call.tell(f"Notices of new posts in {group.name} are {choice}.")
