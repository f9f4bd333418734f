"""Making, locking and deleting groups."""

import re

from commands.attributes.locking import read_key
from commands.bboards.store import Group, Lock
from commands.bboards.view import View, counted, passes, split, typed
from commands.core import extensions
from commands.core.call import Call, Refusal, refusing
from commands.core.mush import Mush
from commands.core.registry import command
from mush.reports.account import clean
from mush.world.duties import Duty
from mush.world.locks import BadKey
from mush.world.saved import Contents

MOST_GROUPS, LONGEST_NAME = 100, 30
_CONFIRM_WITHIN = 300  # Seconds.
_FLAG_KEY = re.compile(r"\Aflag/(?=\w+\Z)", re.IGNORECASE)  # As Myrddin's BBS spells FLAG^.


def _name(view: View, text: str, renamed: Group | None = None) -> str:
    name = " ".join(clean(text).split())
    if not re.fullmatch(r"[^\W\d][^/=\[\]]*", name) or len(name) > LONGEST_NAME:
        raise Refusal(
            f"A group's name starts with a letter and has up to {LONGEST_NAME} characters, "
            "with no /, = or square brackets."
        )
    others = (group.name.casefold() for group in view.all_groups if group is not renamed)
    if name.casefold() in ("all", *others):
        raise Refusal(f"The name {name} is taken.")
    return name


@command("+bbnewgroup", "<name>", duty=Duty.MODERATE)
def bbnewgroup(call: Call) -> None:
    """Make a bulletin board. Everyone may read it and post there until it is locked."""
    view = View.of(call)
    if len(view.all_groups) >= MOST_GROUPS:
        raise Refusal(f"There are {MOST_GROUPS} groups, which is the most.")
    group = view.boards.create(_name(view, typed(call)))
    view.audit(group, f"made as {group.name}")
    call.tell(f"Group {group.number} is added as '{group.name}'.")


@command("+bbrename", "<group>=<name>", duty=Duty.MODERATE)
def bbrename(call: Call) -> None:
    """Rename a bulletin board."""
    view, (old, new) = View.of(call), split(call, typed(call), "=")
    group = view.group(old)
    group.name = _name(view, new, group)
    view.boards.save(group)
    view.audit(group, f"renamed {group.name}")
    call.tell(f"Group {group.number} is now '{group.name}'.")


def _lock(call: Call, reading: bool) -> None:
    view, (name, equals, text) = View.of(call), typed(call).partition("=")
    group = view.group(name)
    lock = group.read_lock if reading else group.write_lock
    if equals:
        lock = None
        if text := _FLAG_KEY.sub("FLAG^", text.strip()):
            with refusing(BadKey):
                lock = Lock(str(read_key(call.game, call.actor, text)), call.actor.objid)
        if not reading:
            group.write_lock = lock
        elif passes(call.game, call.actor, lock):
            group.read_lock = lock
        else:
            raise Refusal("That key would lock you out, and you could not undo it.")
    which = "read" if reading else "write"
    state = f"has the {which} lock {lock.key}" if lock else f"has no {which} lock"
    if equals:
        view.boards.save(group)
        view.audit(group, state)
    call.tell(f"{group.name} {state}.")


@command("+bblock", "<group>[=[<key>]]", duty=Duty.MODERATE, prose=True)
def bblock(call: Call) -> None:
    """Say who may see a bulletin board, with a key as for @lock, such as FLAG^ROYALTY.

    An empty key unlocks it, and with no = the lock is shown. Wizards pass every lock.
    """
    _lock(call, reading=True)


@command("+bbwritelock", "<group>[=[<key>]]", duty=Duty.MODERATE, prose=True)
def bbwritelock(call: Call) -> None:
    """Say which of a bulletin board's readers may post there. The key is as for +bblock."""
    _lock(call, reading=False)


@extensions.part
class Clearing:
    """The group that each moderator has asked to delete, and when. A restart forgets it."""

    def __init__(self, _game: Mush, _: Contents) -> None:
        self.asked: dict[str, tuple[int, float]] = {}


@command("+bbcleargroup", "<group>", duty=Duty.MODERATE)
def bbcleargroup(call: Call) -> None:
    """Delete a bulletin board with all of its posts, once you +bbconfirm it."""
    group = View.of(call).group(typed(call))
    call.game.part(Clearing).asked[call.actor.objid] = group.number, call.game.services.now()
    call.tell(
        f"That deletes {group.name} and its {counted(len(group.posts), 'post')} for good. "
        f"To go on: +bbconfirm {group.number}"
    )


@command("+bbconfirm", "<group>", duty=Duty.MODERATE)
def bbconfirm(call: Call) -> None:
    """Delete the group that you named to +bbcleargroup in the last five minutes."""
    group = (view := View.of(call)).group(typed(call))
    number, when = call.game.part(Clearing).asked.pop(call.actor.objid, (0, 0.0))
    if number != group.number or call.game.services.now() - when > _CONFIRM_WITHIN:
        raise Refusal(f"To delete {group.name}, first type +bbcleargroup {group.number}")
    view.boards.delete(group)
    view.audit(group, f"deleted {group.name} with {counted(len(group.posts), 'post')}")
    call.tell(f"{group.name} is deleted.")
