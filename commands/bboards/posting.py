"""Writing posts and drafts, and changing or removing what is posted."""

from commands.bboards.numbers import Numbers
from commands.bboards.reading import post_lines
from commands.bboards.store import Draft, Group, Post, key_of
from commands.bboards.view import View, counted, is_number, passes, split, typed
from commands.core import authors
from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.talk.manners import require_unmuted, require_voice
from mush.reports.account import clean
from mush.text import heading
from mush.world.objects import Kind
from mush.world.permissions import is_guest, owner_of
from mush.world.sessions import defang

LONGEST_TITLE, LONGEST_TEXT, LONGEST_TIMEOUT = 80, 16_000, 3650
MOST_POSTS = 500  # For one player who is no wizard.
MOST_AT_ONCE = 100  # That one command removes, moves or times.


def _require_writer(view: View, group: Group) -> None:
    require_voice(view.game, view.who)
    for player in authors.behind(view.game, view.who):
        require_unmuted(view.game, player)
    if is_guest(view.game, view.who):
        raise Refusal("A guest can read the bulletin boards, but not post.")
    if not view.may_write(group):
        raise Refusal(f"You may read {group.name}, but not post there.")


def _within(text: str, what: str, longest: int) -> str:
    if not text.strip():
        raise Refusal(f"A post needs a {what}.")
    if len(text) > longest:
        raise Refusal(f"A post's {what} may have {longest:,} characters, not {len(text):,}.")
    return text


def _title(text: str) -> str:
    return _within(clean(text).strip(), "title", LONGEST_TITLE)


def _text(text: str) -> str:
    return _within(text, "text", LONGEST_TEXT)


def _publish(call: Call, view: View, group: Group, title: str, text: str) -> None:
    game, me, boards = call.game, call.actor, view.boards
    _require_writer(view, group)
    author = owner_of(game, me)
    held = sum(map(len, boards.written(author, view.all_groups).values()))
    if held >= MOST_POSTS and not author.is_wizard:
        raise Refusal(f"You have {MOST_POSTS} posts, which is the most. +bbremove frees some.")
    signature = me.name if me is author else f"{me.name} ({author.name}'s)"
    post = Post(title, _text(text), author.objid, signature, float(game.services.now()))
    key = key_of(group, number := boards.add(group, post))
    if me.kind is Kind.PLAYER:
        view.reader.mark(group, Numbers.only(number))
        view.save()
    call.tell(defang(f"You post '{title}' to {group.name} as {key}."))
    notice = defang(f"New post {key} in {group.name}, by {signature}: {title}")
    deaf = authors.deaf_to(game, me)
    for player in list(game.sessions.online):
        if player is not me and player not in deaf and passes(game, player, group.read_lock):
            reader = boards.reader(player)
            if group.number not in reader.left | reader.quiet:
                game.sessions.announce(player, notice)


def _draft(view: View) -> Draft:
    if view.reader.draft is None:
        raise Refusal("You have no draft. +bbpost <group>/<title> starts one.")
    return view.reader.draft


def _group_of(view: View, draft: Draft) -> Group:
    for group in view.groups:
        if group.number == draft.group:
            return group
    raise Refusal("Your draft's group is gone or locked. +bbproof shows it, and +bbtoss drops it.")


@command("+bbpost", "<group>/<title>=<text>\n<group>/<title>\n", switches=("noeval",), prose=True)
def bbpost(call: Call) -> None:
    """Post to a bulletin board. In the text, %r starts a new line.

    With no text it starts a draft, which +bbwrite adds to. By itself it posts the draft.
    """
    if not (line := typed(call)):
        draft = _draft(view := View.of(call))
        view.reader.draft = None  # This is saved only if the post is made.
        return _publish(call, view, _group_of(view, draft), draft.title, draft.text)
    head, equals, text = line.partition("=")
    name, title = split(call, head, "/")
    view = View(call.game, call.actor) if equals else View.of(call)
    group, title = view.group(name), _title(title)
    if equals:
        return _publish(call, view, group, title, text.strip())
    _require_writer(view, group)
    if view.reader.draft:
        raise Refusal("You already have a draft. +bbpost posts it, and +bbtoss drops it.")
    view.reader.draft = Draft(group.number, title)
    view.save()
    return call.tell(
        f"You start a draft for {group.name}. +bb <text> adds to it; +bbpost posts it."
    )


@command("+bbwrite", "<text>", aliases=("+bb",), switches=("noeval",), prose=True)
def bbwrite(call: Call) -> None:
    """Add to your draft of a post, after a space. %r starts a new line."""
    if not (text := typed(call, " ")):
        raise call.misused()
    draft = _draft(view := View.of(call))
    joined = not draft.text or draft.text.endswith("\n") or text.startswith("\n")
    draft.text = _text(draft.text + " " * (not joined) + text)
    view.save()
    call.tell("Added to your draft. +bbproof shows it.")


def _show_draft(call: Call, draft: Draft) -> None:
    top, bottom = heading(f"Draft for group {draft.group}", call.width), heading("", call.width)
    call.show([top, defang(f"Title: {draft.title}"), "", defang(draft.text), bottom])


@command("+bbproof")
def bbproof(call: Call) -> None:
    """Show your draft of a post."""
    _show_draft(call, _draft(View.of(call)))


@command("+bbtoss")
def bbtoss(call: Call) -> None:
    """Throw away your draft of a post."""
    _draft(view := View.of(call))
    view.reader.draft = None
    view.save()
    call.tell("Your draft is thrown away.")


def _replace(writing: Draft | Post, in_title: bool, old: str, new: str) -> None:
    if old not in (before := writing.title if in_title else writing.text):
        raise Refusal(f"Its {'title' if in_title else 'text'} does not hold those words.")
    if len(before) + before.count(old) * (len(new) - len(old)) > LONGEST_TEXT:
        raise Refusal(f"That would make it longer than {LONGEST_TEXT:,} characters.")
    if in_title:
        writing.title = _title(before.replace(old, new))
    else:
        writing.text = _text(before.replace(old, new))


@command(
    "+bbedit",
    "<group>/<post>=<old>/<new>\n/title <group>/<post>=<old>/<new>\ntext=<old>/<new>\n"
    "title=<old>/<new>",
    switches=("title", "noeval"),
    prose=True,
)
def bbedit(call: Call) -> None:
    """Replace words wherever they occur in a post of yours, or in your draft's text or title."""
    view, (target, change) = View.of(call), split(call, typed(call), "=")
    old, slash, new = change.partition("/")
    if not (old and slash):
        raise call.misused()
    if target.lower() in ("text", "title"):
        _replace(draft := _draft(view), target.lower() == "title", old, new)
        view.save()
        return _show_draft(call, draft)
    group, numbers = view.posts(target)
    if len(numbers) > 1 or numbers - view.own(group):
        raise Refusal("You can edit only your own posts, one at a time.")
    _require_writer(view, group)
    number, post = next(view.boards.each(group, numbers))
    _replace(post, "title" in call.switches, old, new)
    post.edited = True
    view.boards.rewrite(group, number, post)
    return call.show(post_lines(call, group, number, post))


def _changeable(view: View, text: str) -> tuple[Group, Numbers]:
    group, numbers = view.posts(text)
    if not view.moderates and numbers - view.own(group):
        raise Refusal("Only its author or a moderator can do that to a post.")
    if len(numbers) > MOST_AT_ONCE:
        raise Refusal(f"Name at most {MOST_AT_ONCE} posts at once, not {len(numbers):,}.")
    return group, numbers


def _audit(view: View, group: Group, number: int, post: Post, act: str) -> None:
    if post.author != view.who.objid:
        view.audit(group, f"{act}: {key_of(group, number)} by {post.signature}, '{post.title}'")


@command("+bbremove", "<group>/<posts>")
def bbremove(call: Call) -> None:
    """Remove posts of yours. A moderator can remove anyone's. The rest keep their numbers."""
    group, numbers = _changeable(view := View.of(call), typed(call))
    for number, post in view.boards.each(group, numbers):
        _audit(view, group, number, post, "removed")
    view.boards.remove(group, numbers)
    call.tell(f"You remove {counted(len(numbers), 'post')} from {group.name}.")


@command("+bbmove", "<group>/<posts> to <group>")
def bbmove(call: Call) -> None:
    """Move posts of yours to another group. A moderator can move anyone's."""
    view, (name, rest) = View.of(call), split(call, typed(call).lower(), "/")
    which, destination = split(call, rest, "=" if "=" in rest else " to ")
    group, numbers = _changeable(view, f"{name}/{which}")
    if (target := view.group(destination)) is group:
        raise Refusal(f"That is already in {group.name}.")
    _require_writer(view, target)
    posts = list(view.boards.each(group, numbers))
    view.boards.remove(group, numbers)
    for number, post in posts:
        _audit(view, group, number, post, f"moved to {target.name}")
        view.reader.mark(target, Numbers.only(new := view.boards.add(target, post)))
        call.tell(f"Post {key_of(group, number)} is now {key_of(target, new)}, in {target.name}.")
    view.save()


@command("+bbtimeout", "<group>/<posts>=<days>\n<group>=<days>")
def bbtimeout(call: Call) -> None:
    """Have posts of yours removed that many days from now. With 0 they stay.

    A moderator can time anyone's, outlast the group's timeout, and set that timeout for new posts.
    """
    view, (target, typed_days) = View.of(call), split(call, typed(call), "=")
    if not (is_number(typed_days) and (days := int(typed_days)) <= LONGEST_TIMEOUT):
        raise Refusal(f"A timeout is a number of days up to {LONGEST_TIMEOUT:,}, or 0 for none.")
    fate = f"expire in {counted(days, 'day')}" if days else "not expire"
    if "/" not in target:
        if not view.moderates:
            raise Refusal("Only a moderator can time a whole group. Name a post, as in 1/2=7.")
        (group := view.group(target)).timeout = days
        view.boards.save(group)
        view.audit(group, f"new posts will {fate}")
        return call.tell(f"New posts in {group.name} will {fate}.")
    group, numbers = _changeable(view, target)
    if group.timeout and not (view.moderates or 0 < days <= group.timeout):
        raise Refusal(f"Posts in {group.name} last at most {counted(group.timeout, 'day')}.")
    for number, post in view.boards.each(group, numbers):
        _audit(view, group, number, post, f"will {fate}")
        view.boards.set_timeout(group, number, post, days)
    return call.tell(f"{counted(len(numbers), 'post')} in {group.name} will {fate}.")
