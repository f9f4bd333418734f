"""The standard orders have everyday names, which a game may have used for something else."""

import pytest

from mush.modes import load_mode
from tests.table import Table

WORDS = sorted(name for name, verb in load_mode("hero").verbs.items() if verb.gives_way)


@pytest.fixture
def pit():
    table = Table()
    wizard = table.wizard("@dig/teleport Pit", "@combat open")
    ann, bo = table.player("Ann"), table.player("Bo")
    wizard("@teleport *Ann=here", "@teleport *Bo=here")
    ann("@create ball", "@set ball=!no_command", "drop ball")
    return table, wizard, ann, bo


def test_the_released_orders_do_not_give_way():
    assert {"set", "throw", "switch", "attack", "invoke", "dive", "presence"} <= {*WORDS}
    assert not {"strike", "target", "paramedics", "pass", "mark", "move", "abort"} & {*WORDS}


def test_a_players_command_comes_first_until_there_is_a_fight(pit):
    table, _, ann, bo = pit
    for word in (*WORDS, "strike"):
        ann(f"&do_{word} ball=${word} *:@pemit %#=ball heard %0")
    for word in WORDS:
        assert "ball heard Ann" in bo(f"{word} Ann"), word
    assert "ball heard size=3" in bo("set size=[add(1,2)]")
    assert "ball heard" not in bo("strike Ann")
    table.tick_until(lambda: table.game.fighters.fight_of(bo.obj))
    assert "ball heard" not in bo("trip Ann")


def test_exits_and_channel_aliases_come_first(pit):
    _, wizard, ann, bo = pit
    wizard("@dig Pool=dive", "@channel/add Props")
    ann("addcom set=Props")
    assert "hello" in ann("set hello")
    assert "Pool" in bo("dive")


@pytest.mark.parametrize("word", WORDS)
def test_a_games_own_entry_is_used_and_outlasts_a_restart(pit, word):
    table, wizard, *_ = pit
    assert "Defined" in wizard(f"@define power {word}=label=own bolt effect=blast amount=5 level=8")
    wizard(f"@grant Ann={word}")
    table = table.restart(gracefully=True)
    ann, _ = table.player("Ann"), table.player("Bo")
    ann("target Bo", f"{word} Bo")
    table.tick(14)
    assert [event["label"] for event in ann.events("attack")] == ["own bolt"]


def test_the_standard_orders_are_offered_after_all_the_others(pit):
    table, _, ann, _ = pit
    ann.connection.gmcp_received("Core.Supports.Set", ["Char 1", "Combat 1"])
    table.tick()
    before = [move["command"] for move in ann.received("Combat.Moves")[-1]]
    ann("target Bo")
    table.tick(12)
    moves = ann.received("Combat.Moves")[-1]
    assert [move["command"] for move in moves[: len(before)]] == before
    added = {move["command"]: move for move in moves[len(before) :]}
    assert added.keys() == {"moveby", "movethrough", "trip", "shove", "dive"}
    assert added["moveby"]["label"] == "Move by" and 0 < added["trip"]["odds"] < 1
