"""Reading and keeping one's mail."""

import time

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.mush import Mush
from commands.mail import choosing
from commands.mail.choosing import Numbered
from commands.mail.office import Letter, PostOffice
from mush import tasks
from mush.text import fit, heading, plain, table
from mush.world.objects import Kind, Obj

MOST_READ_AT_ONCE, _LONGEST_FOLDER_NAME = 25, 30

# For each mark: the field, its value, and what the letter is then said to be.
MARKS = {
    "clear": ("cleared", True, "cleared"),
    "unclear": ("cleared", False, "uncleared"),
    "tag": ("tagged", True, "tagged"),
    "untag": ("tagged", False, "untagged"),
    "safe": ("safe", True, "marked safe"),
    "unread": ("read", False, "marked as unread"),
    "read": ("read", True, "marked as read"),
}


def sender_of(game: Mush, letter: Letter) -> str:
    """An object can have any name, so it is told from a player."""
    if (sender := game.world.get(letter.sender)) is None:
        return f"(gone) {letter.sender_name}"
    return sender.name if sender.kind is Kind.PLAYER else f"({sender.ref}) {sender.name}"


def _listing(call: Call, title: str, party: str, rows: list[tuple[str, str, Letter]]) -> None:
    cells = [
        (f"[{m.status}]", label, fit(name, 16), time.ctime(m.time)[4:16], m.subject)
        for label, name, m in tasks.paced(rows)
    ]
    lines = table(("", "#", party, "Sent", "Subject"), cells, max_width=call.width)
    call.show([heading(title, call.width), *lines, heading("", call.width)])


def _show(call: Call, label: str, letter: Letter, status: str) -> None:
    rule = "-" * call.width
    head = [
        f"From: {sender_of(call.game, letter)}",
        f"To: {letter.to}",
        f"Date: {time.ctime(letter.time)}   Message: {label}   Status: {status}",
        f"Subject: {letter.subject}",
    ]
    call.show([rule, *head, rule, letter.text, rule])


def show_list(call: Call) -> None:
    if not (found := choosing.choose(call.game, call.actor, call.left)):
        raise Refusal(f"MAIL: You have no {'matching ' if call.left else ''}mail in that folder.")
    rows = [(each.label, sender_of(call.game, each.letter), each.letter) for each in found]
    _listing(call, "MAIL", "From", rows)


def read(call: Call) -> None:
    found = choosing.some(call.game, call.actor, call.left)
    for each in found[:MOST_READ_AT_ONCE]:
        _show(call, each.label, each.letter, each.letter.status)
        if not each.letter.read:
            each.letter.read = True
            call.game.part(PostOffice).save(each.letter)
    note_the_rest(call, found)


def note_the_rest(call: Call, found: list[Numbered]) -> None:
    if len(found) > MOST_READ_AT_ONCE:
        call.tell(f"MAIL: That was the first {MOST_READ_AT_ONCE} of {len(found)}.")


def mark(call: Call, name: str) -> None:
    if name not in MARKS:
        raise Refusal(f"MAIL: A status is one of: {', '.join(MARKS)}.")
    (field, value, done), lines = MARKS[name], []
    for each in choosing.some(call.game, call.actor, call.left):
        setattr(each.letter, field, value)
        call.game.part(PostOffice).save(each.letter)
        unread = "Unread " if name == "clear" and not each.letter.read else ""
        said = f"MAIL: {unread}Msg #{each.number if call.game.mux else each.label} {done}"
        advice = f"! Use @mail/unclear {each.number} to recover."
        lines.append(said + (advice if unread and call.game.mux else "."))
    call.show(lines)


def set_status(call: Call) -> None:
    name = call.sides()[1].lower()
    mark(call, next((mark for mark, (_, _, done) in MARKS.items() if done == name), name))


def _purge(game: Mush, player: Obj) -> None:
    office = game.part(PostOffice)
    for letter in office.mailbox(player.id):
        if letter.cleared:
            office.delete(letter)


def purge(call: Call) -> None:
    _purge(call.game, call.actor)
    call.tell("MAIL: Mailbox purged.")


def file(call: Call) -> None:
    me, lines = call.actor, []
    folder = choosing.folder_named(me, call.sides()[1])
    where = f"folder {folder} [{choosing.folder_name(me, folder)}]"
    for each in choosing.some(call.game, me, call.left):
        told = f"{each.number} filed in folder {folder}"
        lines.append(f"MAIL: Msg {told if call.game.mux else f'{each.label} filed in {where}.'}")
        each.letter.folder, each.letter.cleared = folder, False
        call.game.part(PostOffice).save(each.letter)
    call.show(lines)


def _summary(game: Mush, player: Obj) -> list[str]:
    letters, lines = game.part(PostOffice).mailbox(player.id), []
    for folder in sorted({letter.folder for letter in letters}):
        held = [letter for letter in letters if letter.folder == folder]
        _, unread, cleared = choosing.tally(held)
        lines.append(
            f"MAIL: {len(held)} message{'s' * (game.mux or len(held) != 1)} in folder {folder} "
            f"[{choosing.folder_name(player, folder)}] ({unread} unread, {cleared} cleared)."
        )
    return lines


def stats(call: Call) -> None:
    call.show(_summary(call.game, call.actor) or ["MAIL: You have no mail."])


def folders(call: Call) -> None:
    me = call.actor
    if not call.left:
        stats(call)
    elif call.raw_right is not None:
        _name_folder(call, choosing.folder_named(me, call.left), plain(call.right).strip().upper())
        return
    else:
        me.data[choosing.CURRENT_FOLDER] = choosing.folder_named(me, call.left)
        call.game.world.save(me)
    folder = choosing.current_folder(me)
    state = "set to" if call.game.mux and call.left else "is"
    call.tell(f"MAIL: Current folder {state} {folder} [{choosing.folder_name(me, folder)}].")


def unname_folder(call: Call) -> None:
    _name_folder(call, choosing.folder_named(call.actor, call.left), "")


def _name_folder(call: Call, folder: int, name: str) -> None:
    me = call.actor
    if name and not (name.isalnum() and name[0].isalpha() and len(name) <= _LONGEST_FOLDER_NAME):
        raise Refusal(
            f"MAIL: A folder's name is one word of at most {_LONGEST_FOLDER_NAME} letters."
        )
    if any(choosing.folder_name(me, n) == name for n in range(choosing.FOLDERS) if n != folder):
        raise Refusal("MAIL: Another folder has that name.")
    names = me.data.get(choosing.FOLDER_NAMES, {}) | {str(folder): name}
    me.data[choosing.FOLDER_NAMES] = {number: name for number, name in names.items() if name}
    call.game.world.save(me)
    state = f"named '{name}'." if name else "has no name"
    call.tell(f"MAIL: Folder {folder} now {state}")


def _sent(call: Call) -> list[Numbered]:
    game, me = call.game, call.actor
    to = find_player(game, me, call.left).id if call.left else None
    mine = [m for m in game.part(PostOffice).sent_by(me.owner, to) if m.sender == me.id]
    numbered = [Numbered(*pair) for pair in enumerate(mine, 1)]
    # Only by number: how the recipient has tagged or cleared a letter is their own affair.
    if (wanted := plain(call.right).strip()).strip("0123456789-"):
        raise Refusal("MAIL: Give a number or a range, as @mail/review <player> lists them.")
    if not (found := choosing.narrowed(game, me, numbered, wanted)):
        raise Refusal("MAIL: You have sent no matching messages.")
    return found


def review(call: Call) -> None:
    found, rows = _sent(call), []
    if call.raw_right:
        for number, letter in found[:MOST_READ_AT_ONCE]:
            _show(call, str(number), letter, "Read" if letter.read else "Unread")
        note_the_rest(call, found)
        return
    for number, m in tasks.paced(found):
        seen = Letter(m.key, m.sender, "", m.to, m.time, m.subject, "", read=m.read)
        rows.append((str(number), call.game.engine.host.name(m.recipient), seen))
    _listing(call, "MAIL: sent", "To", rows)


def retract(call: Call) -> None:
    call.sides()
    lines = []
    for number, letter in tasks.paced(_sent(call)):
        lines.append(f"MAIL: Message {number} has been {'read' if letter.read else 'retracted'}.")
        if not letter.read:
            call.game.part(PostOffice).delete(letter)
    call.show(lines)


@extensions.CONNECTED
def _connected(game: Mush, player: Obj) -> None:
    for line in _summary(game, player):
        game.sessions.tell(player, line)


@extensions.DISCONNECTED
def _disconnected(game: Mush, player: Obj) -> None:
    if not game.paused:
        _purge(game, player)


@extensions.DESTROYING
def _forget(game: Mush, obj: Obj) -> None:
    if obj.kind is not Kind.PLAYER:
        return
    office = game.part(PostOffice)
    for letter in office.mailbox(obj.id):
        office.delete(letter)
    for alias in list(office.aliases.values()):
        if alias.owner == obj.id:
            office.set_alias(alias.name, None)
        elif obj.id in alias.members:
            rest = [dbref for dbref in alias.members if dbref != obj.id]
            office.set_alias(alias.name, alias._replace(members=rest))
