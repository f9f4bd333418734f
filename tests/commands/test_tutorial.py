"""+tutorial, played as a pupil would."""

import re

import pytest

from tests.table import Table

ANSWERS = {
    1: ["target partner"],
    2: ["strike partner"],
    3: ["strike partner", "strike partner"],
    4: ["+status"],
    5: ["dodge"],
    6: [],
    7: ["+odds"],
    8: ["strike/repeat partner"],
    9: [],
}


class Pupil:
    def __init__(self, table, name, *lines):
        self.player = table.player(name)
        self.seen, self.answered = self.player(*lines), 0

    @property
    def step(self):
        self.seen += self.player.read()
        return int(re.findall(r"Step (\d) of", self.seen)[-1])

    def answer(self):
        step, prompts = self.step, self.seen.count("] Step ")
        if prompts > self.answered:
            self.answered = prompts
            self.seen += self.player(*ANSWERS[step])


def enrol(table, name="Ann"):
    return Pupil(table, name, "holodeck", "+tutorial")


def play(table, pupils, until):
    for segments in range(400):
        for pupil in pupils:
            pupil.answer()
        if all(until(pupil) for pupil in pupils):
            return segments
        table.tick()
    raise AssertionError(pupils[0].seen)


def has_won(pupil):
    return "You won" in pupil.seen


def leftovers(table):
    return [
        o.name for o in table.game.world.objects.values() if re.search("Lesson|Partner", o.name)
    ]


@pytest.mark.parametrize("seed", range(6))
def test_pupils_at_once_each_win_within_five_minutes(seed, caplog):
    table = Table(game__seed=seed)
    pupils = [enrol(table, name) for name in ("Ann", "Bo", "Cy")]
    assert play(table, pupils, has_won) * table.game.segment_seconds < 300
    assert {event["who"] for event in pupils[0].player.events("attack")} == {"Ann", "Partner"}
    for pupil in pupils:
        assert table.game.world.get(pupil.player.obj.location).name == "The Holodeck"
        assert pupil.player.vitals["stun"] == pupil.player.vitals["maxstun"]
        assert pupil.seen.index("Odds against") < pupil.seen.index("Step 8")
    assert not leftovers(table)
    assert "ERROR" not in caplog.text


def test_it_is_signposted_and_starts_only_in_a_mock_room():
    ann = Table().player("Ann")
    assert "+tutorial" in ann("help")
    assert "holodeck" in ann("+tutorial")
    assert "+tutorial" in ann("holodeck")


def test_a_step_waits_for_the_deed():
    table = Table()
    ann = enrol(table)
    ann.player("dodge", "+status", "target nobody")
    table.tick(100)
    assert "Step 1 of" in ann.player("+tutorial")


@pytest.mark.parametrize("way", ["out", "home", "+tutorial/stop", "QUIT"])
def test_leaving_in_mid_fight_cleans_up(way, caplog):
    table = Table()
    ann = enrol(table)
    play(table, [ann], lambda pupil: pupil.step == 6)
    obj = ann.player.obj
    ann.player(way)
    if way == "QUIT":
        ann.player.drop_link()
        table.tick()
        table.wait(table.game.settings.game.room_reset_seconds)
    table.tick()
    assert not leftovers(table)
    assert not table.disk.records["lesson"]
    assert table.game.world.get(obj.location).name in ("The Holodeck", "The Lobby")
    assert "ERROR" not in caplog.text


@pytest.mark.parametrize(
    ("victim", "said"), [("Ann", "only practice"), ("Partner", "gets up again")]
)
@pytest.mark.parametrize("harm", ["60", "99/99"])
def test_an_early_fall_is_undone_and_the_lesson_goes_on(victim, said, harm):
    table = Table()
    ann = enrol(table)
    play(table, [ann], lambda pupil: pupil.step == 5)
    table.wizard(f"@teleport me=#{ann.player.obj.location}", f"@damage {victim}={harm}")
    table.tick()
    ann.seen += ann.player.read() + ann.player("target partner")
    table.tick(4)
    play(table, [ann], has_won)
    assert said in ann.seen


@pytest.mark.parametrize("gracefully", [False, True])
def test_a_restart_resumes_those_who_return_and_clears_up_after_the_rest(gracefully):
    table = Table()
    play(table, [enrol(table), enrol(table, "Bo")], lambda pupil: pupil.step >= 6)
    table = table.restart(gracefully)
    ann = Pupil(table, "Ann", "+tutorial")
    assert ann.step >= 6
    play(table, [ann], has_won)
    table.wait(table.game.settings.game.room_reset_seconds)
    table.tick(2)
    assert not leftovers(table)


@pytest.mark.parametrize("step", [1, 3, 6, 7, 9])
def test_a_lesson_outlasts_a_dropped_link(step):
    table = Table()
    ann = enrol(table)
    play(table, [ann], lambda pupil: pupil.step >= step)
    reached = ann.step
    ann.player.drop_link()
    table.tick(3)
    ann = Pupil(table, "Ann", "+tutorial")
    assert ann.step >= reached
    play(table, [ann], has_won)


@pytest.mark.parametrize("step", range(2, 9))
def test_a_pupil_who_relaxes_while_reading_can_go_on(step):
    table = Table()
    ann = enrol(table)
    while ann.step < step:
        ann.answer()
        table.tick()
    table.wizard("@setstat Ann/STUN=900", "@setstat Ann/BODY=900")
    table.tick_until(lambda: table.game.fighters.status(ann.player.obj).target is None)
    ann.seen += ann.player(*ANSWERS[ann.step])
    ann.answered = ann.seen.count("] Step ") - (ann.step > step)
    play(table, [ann], has_won)
    assert "Odds against" in ann.seen
