"""Starting, joining and leaving a mission."""

from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.registry import command
from mush.datafile import DataError
from mush.names import pick
from mush.text import heading, listed, table, wrap
from mush.world import permissions
from mush.world.combat import mission_seats as seats
from mush.world.combat.bout import Bout
from mush.world.combat.mission_file import Mission
from mush.world.combat.mission_seats import mission_of
from mush.world.combat.mission_steward import objectives


@command("+mission", "[<name>]", aliases=("+missions",), harmless=True)
def show(call: Call) -> None:
    """Show the missions on offer here, or the one under way: its briefing, your objectives, and
    who commands whom. See also: help missions, +mission/start, +mission/join
    """
    if not call.left and (bout := call.game.referee.missions.at(call.actor.location)):
        call.show(_under_way(call, bout))
        return
    names = _offered(call)
    if call.left or len(names) == 1:
        call.show(_billed(call, _load(call, _named(call.left, names))))
        return
    rows = []
    for name in names:
        try:
            rows.append((name, _load(call, name).title))
        except Refusal as fault:
            rows.append((name, str(fault)))
    footer = "+mission <name> has its briefing, and +mission/start <name> begins it."
    call.show([heading("Missions", call.width), *table([], rows, max_width=call.width), footer])


def _offered(call: Call) -> list[str]:
    room = call.game.world.objects[call.actor.location]
    if not (names := call.game.referee.missions.offered(room)):
        raise Refusal("No mission is offered here. See: help missions")
    return names


def _named(text: str, names: list[str]) -> str:
    """With no text, the first."""
    return pick(text, {name: (name,) for name in names}, "mission here") if text else names[0]


def _load(call: Call, name: str) -> Mission:
    try:
        return call.game.referee.missions.catalogue.load(name)
    except DataError as error:
        detail = f": {error}" if call.actor.is_wizard else ". A wizard can see it with +mission."
        raise Refusal(f"The file of {name} has a mistake{detail}") from None


def _paragraphs(text: str, width: int) -> list[str]:
    return [line for part in text.strip().splitlines() for line in wrap(part, width) or [""]]


def _billed(call: Call, mission: Mission) -> list[str]:
    lines = [heading(mission.title, call.width), *_paragraphs(mission.billing.briefing, call.width)]
    squads: dict[str, list[str]] = {}
    for who, role in mission.roles.items():
        if role.seat:
            squads.setdefault(role.side, []).append(who)
    for side, squad in squads.items():
        lines += wrap(f"Players command {side}: {listed(squad)}.", call.width)
        lines += [f"  {label}" for of, label in mission.objectives if of.lower() == side.lower()]
    levels = mission.billing.difficulties
    return [
        *lines,
        f"To begin: +mission/start {mission.name}" + f" [{'|'.join(levels)}]" * bool(levels),
    ]


def _under_way(call: Call, bout: Bout) -> list[str]:
    mission, me = mission_of(bout), call.actor
    title = f"{mission.title} ({mission.difficulty})" if mission.difficulty else mission.title
    mine = bout.seats.get(me.id, ())
    rows = []
    for who in seats.squad(bout):
        side, player = seats.side_of(bout, who), call.game.referee.pacer.player_of(bout, who)
        state = ""
        if mine and side == mission.sides[me.ref]:
            able = "can act" if who in bout.fight.waiting_for() else "waits"
            state = able if seats.is_up(bout, who) else bout.fight.status(who)["state"]
        rows.append((who, side, player.name if player else "a bot", state))
    return [
        heading(title, call.width),
        *_paragraphs(mission.briefing, call.width),
        *objectives(bout, me),
        *table(["Fighter", "Side", "Commanded by", ""], rows, max_width=call.width),
        *["To take part: +mission/join [<fighter or side>]"] * (not mine),
    ]


@command("+mission/start", "[<name>] [<difficulty>]")
def start(call: Call) -> None:
    """Begin a mission that is offered here: the first, unless you name one. You command every
    fighter of your side that has a seat, until others join. +mission lists its difficulties.
    """
    names, words = _offered(call), call.left.lower().split()
    nameless = len(words) == 1 and not any(name.startswith(words[0]) for name in names)
    if nameless and words[0] in _load(call, names[0]).billing.difficulties:
        words.insert(0, names[0])
    if len(words) > 2:
        raise call.misused()
    mission, difficulty = _load(call, _named(words[0] if words else "", names)), ""
    if words[1:]:
        if not (levels := mission.billing.difficulties):
            raise Refusal(f"{mission.title} has no difficulties to choose from.")
        what = f"difficulty ({listed(levels, 'or')})"
        difficulty = pick(words[1], {level: (level,) for level in levels}, what)
    call.game.referee.missions.start(call.actor, mission, difficulty)


def _here(call: Call) -> Bout:
    if (bout := call.game.referee.missions.at(call.actor.location)) is None:
        raise Refusal("No mission is under way here. +mission shows what is offered.")
    return bout


def own_mission(call: Call) -> Bout:
    if (bout := call.game.referee.missions.seated(call.actor)) is None:
        raise Refusal("You are not in a mission. See: help missions")
    return bout


@command("+mission/join", "[<fighter or side>]")
def join(call: Call) -> None:
    """Take part in the mission under way here, with your share of a side's fighters.

    In the first round, your own character takes the place of one who has yet to act. Name a
    fighter to command that one as they are. Once you have had a side, you cannot join another.
    """
    bout = _here(call)
    known, wanted = mission_of(bout).sides, None
    sides = {who: seats.side_of(bout, who) for who in seats.squad(bout)}
    side = known.get(call.actor.ref) or next(iter([*known.values(), *sides.values()]), "")
    if call.left:
        choices = {name: (name,) for name in (*sides.values(), *sides)}
        side = pick(call.left, choices, "side or fighter with a seat")
        if side not in sides.values():
            wanted, side = side, sides[side]
    call.game.referee.missions.join(bout, call.actor, side, wanted)


@command("+mission/give", "<fighter>=<player>")
def give(call: Call) -> None:
    """Hand one of your fighters to another player on your side."""
    bout, (name, taker) = own_mission(call), call.sides()
    who = pick(name, {who: (who,) for who in bout.seats[call.actor.id]}, "fighter of yours")
    player = find_player(call.game, call.actor, taker)
    call.game.referee.missions.give(bout, call.actor, who, player)


@command("+mission/leave")
def leave(call: Call) -> None:
    """Hand your fighters to your side's other players, or to bots, as leaving the room does.

    Only those who are in a mission at its end are rewarded. +mission/join brings you back.
    """
    own_mission(call)
    call.game.referee.missions.leave(call.actor)


@command("+mission/abandon")
def abandon(call: Call) -> None:
    """End the mission here, with no reward. You must be its only player, or control the room."""
    game, me, bout = call.game, call.actor, _here(call)
    others = [player.name for player in game.referee.players(bout) if player is not me]
    if not permissions.controls(game, me, game.world.objects[bout.room]):
        if others:
            way_out = " +mission/leave takes only you out." * (me.id in bout.seats)
            raise Refusal(f"It is still being played by {listed(others)}.{way_out}")
        if bout.pause is not None:
            raise Refusal("A GM has paused the mission.")
    game.referee.missions.abandon(bout, me)
