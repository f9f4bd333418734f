"""No command, function or ruling tells a mortal that a hidden fighter is here."""

import pytest

from commands.core.registry import all_commands
from softcode_compat.library import Dialect, functions_for
from tests.fog.test_twin_fights import Twin

COMMAND_FORMS = ("{}", "{}=me", "me={}", "{}/describe", "{}/describe=1", "", "here")
FUNCTION_FORMS = (
    "{}",
    "{},me",
    "me,{}",
    "{}/describe",
    "{},describe",
    "me,{},*",
    "{},me,*",
    "here",
    "",
)
UNASKED = {
    *("quit", "logout", "tutorial", "+tutorial", "home"),  # They end the test's fight.
    *("benchmark", "scramble", "uptime"),  # Their answers vary.
    *("@stats", "stats", "lstats"),  # They count the whole game's objects.
    *("who", "doing", "@teleport", "tel"),  # They say that a player is fighting, but not where.
}


def questions():
    for name in sorted({command.name.lower() for command in all_commands().values()} - UNASKED):
        yield from (f"{name} {form}" for form in COMMAND_FORMS)
    for name in sorted(set(map(str.lower, functions_for(Dialect.PENN))) - UNASKED):
        yield "think " + "|".join(f"[{name}({form})]" for form in FUNCTION_FORMS)


def differences(twins, name):
    one, two = twins
    for twin in twins:
        twin.seen()
    for question in questions():
        line = question.replace("{}", name)
        if (first := one.ann(line)) != (second := two.ann(line)):
            yield f"{line}: {first!r} / {second!r}"


def described_twins():
    twins = Twin(0, "hero"), Twin(0, "hero")
    for twin in twins:
        twin.wizard(*(f"@describe {obj.ref}=Lurking." for obj in (twin.hid.obj, twin.lurker)))
        twin.wizard(f"@listen {twin.lurker.ref}=psst", f"&call {twin.lurker.ref}=$psst:think")
    return twins


def test_a_hidden_npc_answers_as_one_that_does_not_exist():
    twins = here, gone = described_twins()
    gone.wizard(f"@nuke/instant {gone.lurker.ref}")
    found = [*differences(twins, here.lurker.ref), *differences(twins, "Lurker")]
    assert not found, "\n".join(found)


def test_a_hidden_player_answers_as_an_unfindable_one_elsewhere():
    twins = here, away = described_twins()
    here.wizard("@set #0=UNFINDABLE")
    away.wizard("@teleport *Hid=#0", "@set #0=UNFINDABLE")
    assert not (found := list(differences(twins, "*Hid"))), "\n".join(found)


@pytest.mark.parametrize("mode", ["hero", "posed"])
@pytest.mark.parametrize("ruling", ["damage {}=3", "modifier {}=DCV -2", "remove {}"])
def test_a_ruling_is_told_only_to_those_who_see_its_fighter(mode, ruling):
    twin = Twin(0, mode)
    twin.wizard(f"@teleport {twin.table.game.world.get(twin.ann.obj.location).ref}")
    twin.wizard("+gm/remove me")
    twin.seen(), twin.hid.read()
    assert "Lurker" in twin.wizard("+gm/" + ruling.format("Lurker"))
    assert "Lurker" in twin.hid.read()
    assert "GM" not in twin.ann.read() + twin.sam.read() + str(twin.ann.events("gm"))
    twin.wizard("+gm/" + ruling.format("Cy"), "+gm/undo", "+gm/undo")
    assert "Cy" in twin.ann.read()
    assert "Lurker" not in twin.sam.read() + twin.ann("+combat/log/text 1", "+combat/log 1")


def test_an_undo_does_not_name_a_hidden_fighter():
    twin = Twin(0, "hero")
    twin.hid("dodge")
    twin.table.tick(6)
    twin.seen()
    assert "undoes" in twin.wizard("+gm/undo Halves")
    told = str(twin.seen())
    assert "undoes the last action" in told and "Hid" not in told
