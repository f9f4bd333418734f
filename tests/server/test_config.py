from pathlib import Path
from typing import Literal

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mush.datafile import DataError, between
from mush.server.config import load_settings
from tests.settings import flatten


@attrs.frozen
class Net:
    host: str = "127.0.0.1"
    port: int = attrs.field(default=4201, validator=between(0, 65535))
    web_port: int | None = None
    banned: tuple[str, ...] = ()

    def __attrs_post_init__(self):
        if self.port == self.web_port:
            raise ValueError("port and web_port must differ")


@attrs.frozen
class Game:
    segment_seconds: float = 2.0
    permanent_death: bool = False
    dialect: Literal["penn", "mux"] = "penn"
    banner: Path | None = None
    costs: dict[str, int] = attrs.field(factory=dict)


@attrs.frozen
class Settings:
    net: Net = Net(host="localhost")
    game: Game = attrs.field(factory=Game)
    seed: int | None = None


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(toml="", environ=None, overrides=()):
        Path("mush.toml").write_text(toml)
        return load_settings(Settings, Path("mush.toml"), environ or {}, overrides)

    return load


def test_defaults_stand_and_other_variables_are_left_alone():
    environ = {"HOME": "x", "MUSH_WIZARD_PASSWORD": "secret", "MUSH_CONFIG": "a.toml"}
    assert load_settings(Settings, None, environ, []) == Settings()


def test_flags_beat_the_environment_which_beats_the_file(load):
    loaded = load(
        "seed = 1\n[Net]\nPORT = 1\nweb-port = 1\n[game.costs]\nSTR = 1",
        {"MUSH_NET_PORT": "2", "MUSH_NET_WEB_PORT": "2"},
        [("net.port", "3")],
    )
    assert loaded == Settings(Net("localhost", 3, 2), Game(costs={"STR": 1}), seed=1)


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("net.host", "1", "1"),
        ("net.banned", "a, b", ("a", "b")),
        ("net.banned", '["a,b"]', ("a,b",)),
        ("net.banned", "", ()),
        ("game.segment_seconds", "0.5", 0.5),
        ("game.permanent_death", "Yes", True),
        ("game.dialect", "MUX", "mux"),
        ("game.banner", "a.txt", Path("a.txt")),
        ("game.costs", "{ DEX = 3 }", {"DEX": 3}),
        ("seed", "0", 0),
        ("seed", "none", None),
    ],
)
def test_text_is_read_by_the_type_of_its_setting(load, key, text, value):
    assert flatten(load(overrides=[(key, text)]))[key] == value


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        (
            {"toml": "[net]\nprot = 1"},
            "mush.toml: net.prot: unknown setting; did you mean net.port?",
        ),
        (
            {"toml": "[nte]\nport = 1"},
            "mush.toml: nte.port: unknown setting; did you mean net.port?",
        ),
        ({"toml": "port = 1"}, "mush.toml: port: unknown setting; did you mean net.port?"),
        ({"toml": "net = 1"}, "mush.toml: net: is a section; its settings are net.host, "),
        ({"toml": "seed = 1\nSEED = 2"}, "mush.toml: SEED: is given twice"),
        (
            {"toml": "seed = '1'", "overrides": [("seed", "2")]},
            'mush.toml: seed: expected a whole number, got "1"',
        ),
        (
            {"environ": {"MUSH_PORT": "1"}},
            "environment: MUSH_PORT: unknown setting; did you mean MUSH_NET_PORT?",
        ),
        ({"environ": {"MUSH_WIZARD_PASWORD": "secret"}}, "did you mean MUSH_WIZARD_PASSWORD?"),
        (
            {"environ": {"MUSH_SEED": "x"}},
            'environment variable MUSH_SEED: seed: expected a whole number, got "x"',
        ),
        (
            {"overrides": [("game.dialect", "tiny")]},
            "command line: game.dialect: expected one of penn, mux",
        ),
        (
            {"overrides": [("game.segment_seconds", "nan")]},
            "command line: game.segment_seconds: expected a number",
        ),
        (
            {"overrides": [("net.port", "70000", "--port")]},
            "--port: net.port: must be from 0 to 65535, got 70000",
        ),
        (
            {"toml": "net.port = 1", "overrides": [("net.web_port", "1")]},
            "mush.toml, command line: net: port and web_port must differ",
        ),
    ],
)
def test_a_mistake_names_its_key_and_origin(load, sources, message):
    with pytest.raises(DataError) as caught:
        load(**sources)
    assert message in str(caught.value)
    assert "secret" not in str(caught.value)


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(list(flatten(Settings()))), st.text('[]{}",=a1-. ', max_size=8))
def test_any_text_gives_settings_or_an_error_naming_the_key(key, text):
    try:
        assert isinstance(load_settings(Settings, None, {}, [(key, text)]), Settings)
    except DataError as error:
        assert key in str(error)
