"""Starting, joining and leaving a mission."""

from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.registry import command
from mush.combat.missions.fight import MissionFight
from mush.combat.missions.file import Mission
from mush.combat.missions.joining import objectives, time_limit
from mush.datafile import DataError
from mush.names import pick
from mush.text import heading, listed, table, wrap


@command("+mission", "[<name>]", aliases=("+missions",), harmless=True)
def show(call: Call) -> None:
    """Show the missions on offer here, or the one that you are in: its briefing, your objectives,
    and who commands whom. See also: help missions, +mission/start, +mission/list
    """
    if not call.left and (room_fight := call.game.fighters.seated(call.actor)):
        call.show(_under_way(call, room_fight))
        return
    names = _offered(call)
    if call.left or len(names) == 1:
        call.show([*_billed(call, _load(call, _named(call.left, names))), *_more(call)])
        return
    rows = []
    for name in names:
        try:
            rows.append((name, _load(call, name).title))
        except Refusal as fault:
            rows.append((name, str(fault)))
    footer = "+mission <name> has its briefing, and +mission/start <name> begins it."
    lines = table([], rows, max_width=call.width)
    call.show([heading("Missions", call.width), *lines, footer, *_more(call)])


def _more(call: Call) -> list[str]:
    count = len(call.game.parties.listed_for(call.actor))
    return [f"Under way, for you to resume or join: {count}. See +mission/list."] * bool(count)


def _offered(call: Call) -> list[str]:
    room = call.game.world.objects[call.actor.location]
    if not (names := call.game.missions.offered(room)):
        raise Refusal("No mission is offered here. See: help missions")
    return names


def _named(text: str, names: list[str]) -> str:
    """With no text, the first."""
    return pick(text, {name: (name,) for name in names}, "mission here") if text else names[0]


def _load(call: Call, name: str) -> Mission:
    try:
        return call.game.missions.catalogue.load(name)
    except DataError as error:
        detail = f": {error}" if call.actor.is_wizard else ". A wizard can see it with +mission."
        raise Refusal(f"The file of {name} has a mistake{detail}") from None


def _paragraphs(text: str, width: int) -> list[str]:
    return [line for part in text.strip().splitlines() for line in wrap(part, width) or [""]]


def _billed(call: Call, mission: Mission) -> list[str]:
    lines = [heading(mission.title, call.width), *_paragraphs(mission.header.briefing, call.width)]
    squads: dict[str, list[str]] = {}
    for who, role in mission.roles.items():
        if role.seat:
            squads.setdefault(role.side, []).append(who)
    for side, squad in squads.items():
        lines += wrap(f"Players command {side}: {listed(squad)}.", call.width)
        lines += [f"  {label}" for of, label in mission.objectives if of.lower() == side.lower()]
    levels = mission.header.difficulties
    return [
        *lines,
        *time_limit(mission.rounds),
        f"To begin: +mission/start {mission.name}" + f" [{'|'.join(levels)}]" * bool(levels),
    ]


def _under_way(call: Call, room_fight: MissionFight) -> list[str]:
    mission, me = room_fight.mission, call.actor
    title = f"{mission.title} ({mission.difficulty})" if mission.difficulty else mission.title
    mine = room_fight.seats.get(me.id, ())
    rows = []
    for who in room_fight.squad():
        side, player = (
            room_fight.side_of(who),
            room_fight.player_of(who),
        )
        state = ""
        if mine and side == mission.sides[me.ref]:
            able = "can act" if who in room_fight.fight.waiting_for() else "waits"
            state = able if room_fight.is_up(who) else room_fight.fight.status(who).state
        rows.append((who, side, player.name if player else "a bot", state))
    return [
        heading(title, call.width),
        *_paragraphs(mission.briefing, call.width),
        *objectives(room_fight, me),
        *table(["Fighter", "Side", "Commanded by", ""], rows, max_width=call.width),
        f"This is mission {mission.number}, led by {room_fight.party()[0].name}."
        f" It is {'open to all' if mission.open else 'private'}.",
    ]


@command("+mission/start", "[<name>] [<difficulty>] [new]")
def start(call: Call) -> None:
    """Begin a mission that is offered here: the first, unless you name one. You command every
    fighter of your side that has a seat, until others join. +mission lists its difficulties.

    It is yours alone until you +mission/invite someone, or +mission/open it. If you have left the
    same mission unfinished here, you are asked first; "new" starts another and keeps that one.
    """
    names, words = _offered(call), call.left.lower().split()
    if afresh := words[-1:] == ["new"] and (len(words) > 1 or "new" not in names):
        words.pop()
    nameless = len(words) == 1 and not any(name.startswith(words[0]) for name in names)
    if nameless and words[0] in _load(call, names[0]).header.difficulties:
        words.insert(0, names[0])
    if len(words) > 2:
        raise call.misused()
    mission, difficulty = _load(call, _named(words[0] if words else "", names)), ""
    if words[1:]:
        if not (levels := mission.header.difficulties):
            raise Refusal(f"{mission.title} has no difficulties to choose from.")
        what = f"difficulty ({listed(levels, 'or')})"
        difficulty = pick(words[1], {level: (level,) for level in levels}, what)
    left = [f for f in call.game.parties.resumable(call.actor) if f.mission.name == mission.name]
    if left and not afresh and not call.game.fighters.seated(call.actor):
        again = " ".join(filter(None, ("+mission/start", mission.name, difficulty, "new")))
        raise Refusal(
            f"You have not finished {left[-1].label}. Go on with it, or start another? Type"
            f" +mission/resume {left[-1].mission.number}, or {again}, which keeps both."
        )
    call.game.missions.start(call.actor, mission, difficulty)


def own_mission(call: Call) -> MissionFight:
    if (room_fight := call.game.fighters.seated(call.actor)) is None:
        raise Refusal("You are not in a mission. See: help missions")
    return room_fight


@command("+mission/give", "<fighter>=<player>")
def give(call: Call) -> None:
    """Hand one of your fighters to another player on your side."""
    room_fight, (name, taker) = own_mission(call), call.sides()
    who = pick(name, {who: (who,) for who in room_fight.seats[call.actor.id]}, "fighter of yours")
    player = find_player(call.game, call.actor, taker)
    call.game.missions.give(room_fight, call.actor, who, player)


@command("+mission/objectives", aliases=("+objectives",), harmless=True)
def show_objectives(call: Call) -> None:
    """Show again what your side must do to win. +mission has the whole briefing."""
    room_fight = own_mission(call)
    call.show(objectives(room_fight, call.actor) or ["To win, be the last side standing."])


@command("+mission/leave")
def leave(call: Call) -> None:
    """Step out of your mission, as leaving the room does. +mission/resume brings you back.

    If nobody else is playing, it is suspended. Otherwise your fighters go to your side's other
    players, or to bots, and your share of the reward shrinks while you are away.
    """
    own_mission(call)
    call.game.missions.leave(call.actor)
