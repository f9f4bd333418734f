"""A plugin's records, and how far its faults reach."""

import enum
import random

import attrs
import pytest

from commands.core.records import Documents, Records, UnfitRecord
from tests.table import PASSWORD, Table


def fighters(table):
    ann, bo = table.player("Ann", "arena"), table.player("Bo", "arena")
    ann("strike Bo")
    table.tick_until(lambda: ann.events("attack"))
    return ann, bo


def test_the_example_counts_attacks_and_keeps_them_while_it_is_off(folder):
    table = Table(game__plugin_folder=folder.add("tally"))
    ann, bo = fighters(table)
    hits = int(ann.events("attack")[0]["hit"])
    assert ann("think tally()") == f"1 {hits}"
    assert bo("+tally") == "You have made no attack yet."
    assert "The game counts" in ann("help tallies")
    assert ["tally", "tally"] in [line.split() for line in ann("help functions").splitlines()]
    folder.unload()
    table = table.restart(game__plugins_off="tally")
    assert "Huh?" in table.player("Ann")("+tally")
    folder.unload()
    table = table.restart(gracefully=True, game__plugins_off="")
    assert table.player("Ann")("+tally") == f"Attacks: 1. Hits: {hits}."


def test_a_record_is_saved_before_it_is_confirmed(folder):
    table = Table(game__plugin_folder=folder.add("tally"))
    ann, _ = fighters(table)
    table.saving = False
    assert ann("+tally/reset") == ""
    assert table.disk.records["records.tallies"]
    table.saving = True
    table.settle()
    assert "starts again" in ann.read()
    assert not table.disk.records["records.tallies"]


class Mood(enum.Enum):
    GLAD = "glad"
    SAD = "sad"


@attrs.define
class Post:
    text: str = ""
    votes: dict[int, float] = attrs.field(factory=dict)
    readers: frozenset[str] = frozenset()
    mood: Mood | None = Mood.GLAD
    replies: "tuple[Post, ...]" = ()


def test_any_fit_value_comes_back_after_a_crash(folder):
    posts, dice = Records("posts", Post), random.Random(5)

    def post(depth):
        text = "".join(dice.choices('a"\\\n\0é\ud800😀%[', k=dice.randrange(6)))
        votes = {dice.randrange(-9, 9): dice.random() for _ in range(dice.randrange(3))}
        replies = tuple(post(depth - 1) for _ in range(dice.randrange(depth)))
        return Post(text, votes, frozenset(text), dice.choice([*Mood, None]), replies)

    table, written = Table(), {f"Post é{n}": post(3) for n in range(100)}
    posts.of(table.game).update(written)
    table.player("Ann")
    assert dict(posts.of(table.restart().game)) == written


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("a", Post(object())),
        ("a", Post(5)),
        ("a", Post(votes={1: float("nan")})),
        ("a", None),
        ("a", {"text": "a dict"}),
        (7, Post()),
        ("a" * 201, Post()),
        ("a\0", Post()),
    ],
)
def test_an_unfit_record_is_refused_at_once(folder, key, value):
    posts = Records("posts", Post)
    stored = posts.of((table := Table()).game)
    stored["a"] = Post("kept")
    with pytest.raises(UnfitRecord):
        stored[key] = value
    table.player("Ann")
    assert not table.game.paused
    assert dict(posts.of(table.restart().game)) == {"a": Post("kept")}


def test_changing_a_value_after_it_is_stored_cannot_spoil_the_save(folder):
    posts = Records("posts", Post)
    table, post = Table(), Post("kept")
    posts.of(table.game)["a"] = post
    post.text = object()
    table.player("Ann")
    assert posts.of(table.restart().game)["a"] == Post("kept")


def test_a_document_reads_as_it_was_last_written_before_during_and_after_its_save(folder):
    posts = Documents("posts", Post)
    table = Table()
    stored, table.saving = posts.of(table.game), False
    stored["a"], stored["b"] = Post("first"), Post("gone")
    assert stored.get("a") == Post("first")
    table.server.saving.save_then_speak()
    assert stored.get("a") == Post("first") and not table.disk.records.get("documents.posts")
    del stored["b"]
    table.server.saving.save_then_speak()
    assert stored.get("b") is None
    table.saving = True
    table.settle()
    again = posts.of(table.restart().game)
    assert (again.get("a"), again.get("b")) == (Post("first"), None)


def test_two_kinds_of_record_cannot_share_a_name(folder):
    Records("posts", Post)
    with pytest.raises(ValueError, match="two kinds"):
        Records("posts", int)


FAULTY = """
    from commands.core import extensions
    from commands.core.registry import command
    from mush.combat.listener import FightListener
    from softcode_compat.library import function

    def fail(*given, **named):
        raise RuntimeError(repr(given))

    for hook in vars(extensions).values():
        if isinstance(hook, extensions.Hook) and hook is not extensions.SENT:
            hook(fail)
    names = [name for name in vars(FightListener) if name[0] != "_"]
    Listener = type("Listener", (FightListener,), dict.fromkeys(names, fail))
    extensions.part(lambda game, contents: game.listeners.add(Listener()))
    command("+fail")(fail)
    function("fail")(lambda f: fail())
"""


def test_hooks_and_listeners_that_always_raise_change_nothing(folder, caplog):
    def play(table):
        ann, bo = fighters(table)
        table.tick(30)
        said = bo.read() + ann("xyzzy", f"@password {PASSWORD}=fig-tree-77", "fig-tree-77")
        return said, ann.signals

    usual = play(Table())
    folder.write("faulty.py", FAULTY)
    assert play(Table(game__plugin_folder=folder)) == usual
    assert "A fault in plugin faulty: RuntimeError" in caplog.text
    assert 'faulty.py", line 7' in caplog.text
    assert PASSWORD not in caplog.text and "fig-tree" not in caplog.text
    assert len(caplog.records) < 10


@pytest.mark.parametrize("line", ["+fail", "think fail()", "@wait 0=+fail"])
def test_a_command_or_function_that_raises_fails_alone(folder, caplog, line):
    folder.write("faulty.py", FAULTY.replace("hook(fail)", "pass").replace("names, fail", "()"))
    table = Table(game__plugin_folder=folder)
    ann = table.player("Ann")
    assert ("Something went wrong" in ann(line)) == (line[0] != "@")
    table.tick()
    assert "faulty.py" in caplog.text
    assert ann("@wait 0=think Still here.") == "Still here."
