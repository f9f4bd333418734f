"""What a mission pays each of its party, held down for latecomers and for repeats."""

from mush.combat import careers
from mush.combat.missions.fight import MissionFight
from mush.engine.inputs import FighterId
from mush.text import span
from mush.world.objects import Obj

_EARNED = "mission_earnings"  # In a player's `data`, by mission: since when, and how much.


def pay(room_fight: MissionFight, player: Obj) -> str:
    """Reward a player, and return the words for it.

    It is saved in the batch that ends the fight, so a crash keeps both or neither.
    """
    game, mission, mode = room_fight.game, room_fight.mission, room_fight.mode
    if mode.career is None or player.ref in mission.paid:
        return ""
    who = _judged_by(room_fight, player)
    if who is None or not (worth := mode.career.worth(room_fight.fight, who)):
        return "Nothing is earned."
    present, notes = mission.present.get(player.ref, 0), []
    share = worth * present // mission.orders if mission.orders else worth
    if share < worth:
        notes.append(
            f"You were there for {present} of the {mission.orders} orders that players gave,"
            f" so your share is {share} of {worth}."
        )
    since, had = earned_lately(room_fight, player)
    if had:
        notes.append(repeat_notice(room_fight, player))
    if share <= had:
        return " ".join(("Nothing is earned.", *notes))
    before = careers.sheet_of(game, player, mode)
    after, news = mode.career.reward(before, share - had)
    _note_earned(room_fight, player, since, share)
    careers.keep_sheet(game, player, mode, after)
    mission.paid[player.ref] = [before, after, {"since": since, "had": had}]
    return " ".join((news, *notes))


def take_back(room_fight: MissionFight) -> None:
    """An undo has reopened it. One who has changed their sheet since is not paid again."""
    game, paid, mode = room_fight.game, room_fight.mission.paid, room_fight.mode
    for ref, (before, after, *earlier) in list(paid.items()):
        player = game.world.by_ref(ref)
        if player is not None and careers.sheet_of(game, player, mode) == after:
            for earned in earlier:
                _note_earned(room_fight, player, earned["since"], earned["had"])
            careers.keep_sheet(game, player, mode, before)
            del paid[ref]
            game.sessions.announce(player, "The mission goes on, so its reward is taken back.")


def earned_lately(room_fight: MissionFight, player: Obj) -> tuple[float, int]:
    """When their present period for this mission began, and what it has paid them in it."""
    now = room_fight.game.steady.now()
    since, had = player.data.get(_EARNED, {}).get(room_fight.mission.name, (now, 0))
    return (since, had) if had and now < since + _period(room_fight) else (now, 0)


def repeat_notice(room_fight: MissionFight, player: Obj) -> str:
    """Empty if the mission would pay them in full."""
    since, had = earned_lately(room_fight, player)
    if not had:
        return ""
    left = span(since + _period(room_fight) - room_fight.game.steady.now())
    return (
        f"This mission has lately paid you {had} experience, so for another {left} it pays only"
        " what a better result adds."
    )


def _period(room_fight: MissionFight) -> float:
    return room_fight.game.settings.game.mission_reward_hours * 3600


def _note_earned(room_fight: MissionFight, player: Obj, since: float, points: int) -> None:
    player.data[_EARNED] = player.data.get(_EARNED, {}) | {room_fight.mission.name: [since, points]}


def _judged_by(room_fight: MissionFight, player: Obj) -> FighterId | None:
    """Their own character, or else their chosen fighter, or else any of their side."""
    mission, members = room_fight.mission, room_fight.fight.members()
    seat, squad = room_fight.seats.get(player.id, ()), room_fight.squad(mission.sides[player.ref])
    return next((w for w in (mission.own.get(player.ref), *seat, *squad) if w in members), None)
