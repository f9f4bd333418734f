"""Reading the archive of fights."""

from collections.abc import Sequence

from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.fight_logs.exporting import KINDS, export, narrators
from commands.gm.fights import known_fighters
from commands.replay.watching import draw_moment
from mush.combat import archive
from mush.engine.history import FightHistory
from mush.engine.inputs import FighterId
from mush.fight_rows import FightRow
from mush.modes import mode_missing
from mush.reports.lines import Reading
from mush.text import table
from mush.world.duties import Duty, may

_LISTED, _PAGE = 20, 60
_USAGE = """
<fight>[/<page>]
<fight>=<roll>
/map <fight> [<side>|all][=<turn>[.<segment>] [<tile>]]
/before <fight>
/text <fight>
/html <fight>
/scenario <fight>"""


@command("+combat/log", _USAGE, switches=("before", "map", *KINDS), harmless=True)
def log(call: Call) -> None:
    """List your past fights, read one, or see a roll with its dice and modifiers.

    You see what you could know at the time. A GM sees every fight in full, even one that is going
    on. For the fight you can type "last". /before lists older fights. /text, /html and /scenario
    export one. /map draws the ground of a finished fight as it stood after a Turn or a segment,
    or at its end, around a tile if you name one. The views are those of +combat/replay.
      +combat/log/map 7=3.5
      +combat/log/map last all=end P-13
    """
    switches = call.switches & {"before", "map", *KINDS}
    if len(switches) > 1:
        raise call.misused()
    is_gm = may(call.actor, Duty.FIGHTS)
    fights, objid = call.game.services.fights, call.actor.objid
    whose = None if is_gm else objid
    if "map" in switches:
        draw_moment(call)
    elif "before" in switches or not (call.left or switches or call.raw_right):
        before = _number(call, call.left) if call.left or switches else None
        call.later(
            lambda: fights.latest(fighter=whose, before=before, limit=_LISTED + 1),
            lambda rows: _list(call, rows),
        )
    elif call.left.lower().partition("/")[0].strip() == "last":
        call.later(
            lambda: fights.latest(fighter=whose, limit=_LISTED),
            lambda rows: _open_last(call, rows, is_gm),
        )
    else:
        _open(call, _number(call, call.left.partition("/")[0]), is_gm)


def _number(call: Call, text: str) -> int:
    text = text.strip().removeprefix("#")
    if not (text.isascii() and text.isdigit() and len(text) < 16):
        raise call.misused()
    return int(text)


def _list(call: Call, rows: Sequence[FightRow]) -> None:
    if not rows:
        call.tell("There are no such fights in the log.")
        return
    shown = [archive.describe(row) for row in reversed(rows[:_LISTED])]
    running = {
        str(room_fight.log.number): room_fight
        for room_fight in call.game.fighters.room_fights.values()
    }
    for line in shown:
        if (room_fight := running.get(line[0])) and room_fight.fight.picture(None) is not None:
            line[-1] = ", ".join(known_fighters(call, room_fight).values())
    older = f" Older ones: +combat/log/before {shown[0][0]}" * (len(rows) > _LISTED)
    lines = table(archive.HEADINGS, shown, right=(0,), max_width=call.width)
    call.show([*lines, f"Read one: +combat/log {shown[-1][0]}.{older}"])


def _open_last(call: Call, rows: Sequence[FightRow], is_gm: bool) -> None:
    try:
        if (row := next((row for row in rows if is_gm or row.ended), None)) is None:
            raise Refusal("There is no finished fight of yours in the log.")
        _open(call, row.number, is_gm)
    except Refusal as refusal:
        call.tell(str(refusal))


def _open(call: Call, number: int, is_gm: bool) -> None:
    game, objid = call.game, call.actor.objid
    _, slash, typed_page = call.left.partition("/")
    page = _number(call, typed_page) if slash else 1
    roll = None if call.raw_right is None else _number(call, call.right)
    kind = next((kind for kind in KINDS if kind in call.switches), None)
    room_fight = next(
        (b for b in game.fighters.room_fights.values() if b.log.number == number > 0), None
    )
    # A GM who takes part in a fight reads it as a player does, until it is over.
    playing = room_fight is not None and room_fight.took_part(call.actor)
    is_gm = is_gm and (call.actor.is_wizard or not playing)
    unsaved, input_log = archive.so_far(room_fight) if room_fight else (None, None)
    seconds = game.segment_seconds
    mine: list[FighterId] = []  # The reader's fighters in it. A GM needs none.
    narrator_for = narrators(game)

    def read() -> FightHistory | list[str]:
        kept = game.services.fights.read(number)
        if unsaved is not None:
            pages = [*(kept.pages if kept else ()), *unsaved.pages]
            kept = unsaved._replace(pages=pages, rules=kept.rules if kept else {})
        mine.extend(() if is_gm or kept is None else archive.fighters_in(kept.row, objid))
        if kept is None or not (is_gm or mine):
            return [f"There is no fight {number}{'' if is_gm else ' of yours'} in the log."]
        if kept.row.ended is None and (not is_gm or input_log is None):
            return [f"Fight {number} is still going on. Try again when it is over."]
        history = archive.history_from(kept, input_log)
        if problem := mode_missing(history.input_log.mode):
            return [problem]
        if kind:
            return history
        reading = Reading(history, mine, narrator_for(history), seconds)
        return _page(reading, page) if roll is None else reading.roll(roll)

    def show(result: FightHistory | list[str]) -> None:
        if isinstance(result, list):
            call.show(result)
        elif kind:
            try:
                export(call, result, kind, mine)
            except Refusal as refusal:
                call.tell(str(refusal))

    call.later(read, show)


def _page(reading: Reading, page: int) -> list[str]:
    number, pages, lines = reading.history.number, 1, []
    for at, line in enumerate(reading.lines()):
        if (pages := at // _PAGE + 1) == page:
            lines.append(line)
    if not 1 <= page <= pages:
        return [f"The pages of fight {number} run from 1 to {pages}."]
    more = f" Next: +combat/log {number}/{page + 1}." * (page < pages)
    return [
        *reading.heading(),
        *lines,
        f"Page {page} of {pages}.{more} A roll in full: +combat/log {number}=<roll>",
    ]
