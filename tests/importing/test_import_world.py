import bz2
import contextlib
import gzip
import random
from pathlib import Path

import pytest
from click.testing import CliRunner

from mush.cli import main
from mush.datafile import DataError
from mush.importing import markup, moving_in, mux_numbers
from mush.importing.source import Source, open_source
from mush.store.database import Database, StoreError
from mush.world.accounts import Passwords
from mush.world.objects import Kind
from mush.world.world import World
from tests.live import Server

WORLDS = Path(__file__).parents[2].parent / "shared/softcode/worlds"
HELD = {"SAFE", "HOUSE_FLAG"}
END = "***END OF DUMP***\n"


def penn_object(dbref, name, kind, location=0, exits=0, owner=1, parent=-1, key="#1", **values):
    return (
        f'!{dbref}\nname "{name}"\nlocation #{location}\nexits #{exits}\nparent #{parent}\n'
        f'lockcount 1\n type "Basic"\n  flags "no_inherit"\n  key "{key}"\nowner #{owner}\n'
        f'pennies 7\ntype {kind}\nflags "SAFE HOUSE_FLAG"\npowers "See_All"\ncreated 99\n'
        f"attrcount {len(values)}\n"
    ) + "".join(
        f' name "{k}"\n  owner #1\n  flags "visual"\n  value "{v}"\n' for k, v in values.items()
    )


def penn(*more):
    first = penn_object(0, "Café", 1, -1), penn_object(1, "Jean Luc", 8, XYXXY="in-clear")
    return "+V-4199422\n~20\n" + "".join((*first, *more)) + END


def mux_object(dbref, word, *values, location=0, lock=None):
    fields = [location, -1, -1, -1, 0, -1, 1, -1, *([] if lock is None else [lock])]
    lines = [f"!{dbref}", f'"Thing{dbref}"', *fields, 5, word, 0, 0, 0x80, 0]
    lines += [f'>{number}\n"{text}"' for number, text in values]
    return "".join(f"{line}\n" for line in (*lines, "<"))


def mux(*more, header=996100, lock=None):
    first = mux_object(0, 0, location=-1, lock=lock), mux_object(1, 19, lock=lock)
    return f'+X{header}\n+S9\n+A256\n"9:SECRET"\n' + "".join((*first, *more)) + END


def mush(*words, typed=None):
    return CliRunner().invoke(main, list(map(str, words)), input=typed)


def load(file):
    with contextlib.closing(Database.open(str(file))) as database:
        return World(database.load(), lambda: 0)


@pytest.fixture
def run(tmp_path):
    def run(data, *options):
        (tmp_path / "flat").write_bytes(data if isinstance(data, bytes) else data.encode())
        return mush("import-world", tmp_path / "flat", "--db", tmp_path / "mush.db", *options)

    return run


@pytest.fixture
def imported(run, tmp_path):
    def imported(data, *options):
        result = run(data, *options)
        assert result.exit_code == 0, (result.output, result.exception)
        return load(tmp_path / "mush.db"), result.output

    return imported


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.encode("latin-1"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: gzip.compress(text.encode()),
        lambda text: bz2.compress(text.encode()),
    ],
)
def test_a_penn_world_arrives_however_it_was_saved(imported, saved):
    note = 'a \\"b\\" \\\\\n!3\n\x02cr\x03red\x02c/\x03\x07'
    more = penn_object(2, "Globals", 1, -1, NOTE=note), penn_object(3, "Up", 4, 2, ALIAS="u")
    world, report = imported(saved(penn(*more, penn_object(4, "Garbage", 16))))
    room, way = world.get(2), world.get(3)
    assert (world.lobby.name, world.note("master_room"), world.get(4)) == ("Café", 2, None)
    assert room.attributes["NOTE"] == ('a "b" \\\n!3\n\x1b[31mred\x1b[0m', 1, {"visual"})
    assert (way.names, way.location, way.home, way.objid) == (["Up", "u"], 0, 2, "#3:99")
    assert (way.flags, way.data["powers"], way.data["pennies"]) == (HELD, ["SEE_ALL"], 7)
    assert (
        "Flag HOUSE_FLAG is kept for softcode and locks; it does no more: #0, #1, #2, #3" in report
    )
    assert world.get(1).data["password"].startswith("$argon2") and not world.get(1).attributes
    assert world.create(Kind.THING, "New", 1).id == 20


def test_a_mux_world_keeps_its_flags_locks_and_colour(imported):
    values = [(256, "\x011:64:\uf501\uf601a\uf500\\r\\n"), (3, "No."), (42, "=(#1)|!+(#0)")]
    values += [(218, "Thu Jan 01 00:01:39.5 1970"), (62, "#1&(")]
    world, report = imported(mux(mux_object(2, 0x2000001, *values), mux_object(3, 5)))
    thing = world.get(2)
    assert (world.note("dialect"), world.note("master_room"), world.get(3)) == ("mux", -1, None)
    assert thing.attributes["SECRET"] == ("\x1b[1;31ma\x1b[0m\n", 1, {"mortal_dark", "locked"})
    assert (thing.text("FAILURE"), thing.objid) == ("No.", "#2:99")
    assert (thing.flags, thing.data["powers"]) == ({"TRUST"}, ["SEE_ALL"])
    world.inherit_ranks()
    assert thing.is_wizard
    keys = {kind: lock["key"] for kind, lock in thing.data["locks"].items()}
    assert keys == {"Basic": "=#1|!+#0", "Use": "&#1&("}
    assert "shut to everyone: #2/Use" in report and "No usable password" in report


def test_a_lock_in_the_notation_before_mux_2_7(imported):
    thing = mux_object(2, 1, lock="((=1)|7:m*\n)")
    world, _ = imported(mux(thing, header=992002, lock=""))
    assert world.get(2).data["locks"]["Basic"]["key"] == "=#1|SEX:m*"


def test_the_bit_tables_are_whole():
    assert {len(row.split()) for row in mux_numbers.FLAGS + mux_numbers.POWERS} == {32}


def test_markup():
    assert markup.from_mux("\uf6ec\U000f0012\U000f0134\U000f0256b") == "\x1b[38;2;18;52;86mb\x1b[0m"
    nested = "\x02cr\x03a\x02ch\x03b\x02c/\x03c\x02c/\x03\x02pB\x03d"
    assert markup.from_penn(nested) == "\x1b[31ma\x1b[0m\x1b[1;31mb\x1b[0m\x1b[31mc\x1b[0md"


def test_any_tangle_of_references_is_mended():
    dice = random.Random(1)
    for _ in range(100):
        more = [
            penn_object(n, "Twin", dice.choice((1, 2, 2, 4, 8)), *dice.choices(range(-1, 11), k=4))
            for n in range(2, 9)
        ]
        dump = moving_in.read_dump(Source("flat", penn(*more).replace("in-clear", "")))
        rows = {row.id: row for row in moving_in.convert(dump, 0, -1).objects}
        names = [row.name for row in rows.values() if row.kind == "player"]
        assert len(names) == len(set(names))
        for row in rows.values():
            assert rows[row.owner].kind == "player" and row.home in (-1, *rows)
            place = ancestor = row.id
            for _ in rows:
                place = place if rows[place].kind == "room" else rows[place].location
                ancestor = -1 if ancestor == -1 else rows[ancestor].parent
            assert (rows[place].kind, ancestor) == ("room", -1)


@pytest.mark.parametrize("text", [penn(), mux(mux_object(2, 1, (6, "a"), (42, "(#1)")))])
def test_damage_never_causes_a_crash(text):
    dice = random.Random(2)
    for cut in range(len(text) - 1):
        with pytest.raises(DataError, match=r"flat, line \d+: "):
            moving_in.read_dump(Source("flat", text[:cut]))
        damaged = text[:cut] + dice.choice('"\\\n-9#!<x') + text[cut + 1 :]
        with contextlib.suppress(DataError):
            dump = moving_in.read_dump(Source("flat", damaged.replace("XYXXY", "A")))
            moving_in.convert(dump, moving_in.choose_lobby(dump, None), -1)


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        ("hello", (), "line 1: this is not a PennMUSH"),
        (penn()[:60], (), "cut short"),
        (penn().replace("pennies 7", "pennies x", 1), (), "line 13: expected a number"),
        (gzip.compress(penn().encode(), mtime=0)[:-20], (), "damaged or cut short"),
        (mux(header=996100 | 0x400), (), "@dump/flatfile"),
        (penn(), ("--lobby", "#1"), "#1 is not a room"),
    ],
    ids=range(6),
)
def test_a_failure_leaves_nothing(run, tmp_path, data, options, words):
    result = run(data, *options)
    assert result.exit_code == 2 and words in result.output
    assert [file.name for file in tmp_path.iterdir()] == ["flat"]


def test_a_failed_write_leaves_nothing(run, tmp_path, monkeypatch):
    def full(*_):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(Database, "commit", full)
    assert run(mux()).exit_code == 2
    assert [file.name for file in tmp_path.iterdir()] == ["flat"]


def test_a_game_is_never_overwritten(imported, run, tmp_path):
    imported(mux())
    result = run(penn())
    assert result.exit_code == 2 and "already holds a game" in result.output
    assert load(tmp_path / "mush.db").lobby.name == "Thing0"


def test_setting_a_password(imported, tmp_path):
    file = tmp_path / "mush.db"
    assert mush("password", "Thing1", "--db", file).exit_code == 2 and not file.exists()
    imported(mux())
    for name, typed, code in (("#0", "long-one", 2), ("#1", "x", 2), ("thing1", "long-one\r\n", 0)):
        assert mush("password", name, "--db", file, typed=typed).exit_code == code
    assert Passwords().check(load(file).get(1).data["password"], "long-one")


@pytest.mark.skipif(not WORLDS.is_dir(), reason="the sample worlds are not here")
@pytest.mark.parametrize(
    ("file", "god", "dbref"), [("penn.db", "One god-pass", 8), ("mux.flat", "Wizard potrzebie", 7)]
)
def test_a_real_world_plays_as_it_did(imported, tmp_path, file, god, dbref):
    imported((WORLDS / file).read_bytes())
    with Server(tmp_path) as server:
        wizard, ada = server.client(), server.client()
        assert "Welcome back" in wizard(f"connect {god}")
        wizard("@grant Ada=MSTRIKE")
        sheet = wizard("+sheet Ada").lower()
        assert "human" in sheet and "mstrike" in sheet
        assert "Welcome back" in ada("connect Ada tea-kettle")
        ada("Back")  # She was saved in the Galley.
        ada.send("greet kim")
        ada.expect("Hello, Kim. 5 credits.")
        assert "It is bolted down." in ada("get Replicator")
        assert "Steel tables in rows." in ada("Galley")
        ada("Back")
        thought = ada("think [get(Replicator/PRICE)] [v(RANK)] [num(Replicator)]")
        assert f"12 Ensign #{dbref}" in thought
    assert load(tmp_path / "mush.db").player_named("Ada").data["password"].startswith("$argon2")


def test_a_flatfile_may_mix_utf_8_and_latin_1(tmp_path):
    file = tmp_path / "old.db"
    file.write_bytes("café Zoë 山\n".encode() + "Renée\x02c\x03\n".encode("latin-1"))
    assert open_source(file).text == "café Zoë 山\nRenée\x02c\x03\n"
