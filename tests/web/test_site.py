"""A real server's web port: files, origins, and playing over the WebSocket."""

import io
import json
import socket
import zipfile
from importlib.resources import files

import pytest

from mush.net.web.files import page_files
from tests.live import DO_GMCP, PASSWORD, Server
from tests.web.wire import BINARY, Socket, fetch, frame, header

PUBLIC, FRIEND = "https://play.example.org", "https://forum.example.org"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = ("--set", f"server.web_url={PUBLIC}/", "--set", f"server.web_origins={FRIEND}:443")
    with Server(tmp_path_factory.mktemp("web"), "--bench", *flags) as server:
        yield server
        assert "Traceback" not in server.log and "ERROR" not in server.log


def test_every_file_of_the_page_is_served_with_its_type(server):
    types = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
    folder = files("mush_data") / "web"
    assert fetch(server.web_port, "/?from=forum")[2] == (folder / "index.html").read_bytes()
    for file in filter(lambda file: file.is_file(), folder.iterdir()):
        status, headers, body = fetch(server.web_port, f"/{file.name}")
        assert (status, body) == (200, file.read_bytes())
        assert headers["Content-Type"].startswith(types.get(file.suffix[1:], ""))
        assert headers["X-Content-Type-Options"] == "nosniff"
        policy = headers["Content-Security-Policy"]
        assert "default-src 'none'; script-src 'self';" in policy and "unsafe" not in policy


def test_a_file_that_the_browser_has_is_not_sent_again(server):
    tag = fetch(server.web_port, "/")[1]["ETag"]
    assert fetch(server.web_port, "/", If_None_Match=f'"x", W/{tag}')[::2] == (304, b"")
    assert fetch(server.web_port, "/", If_None_Match='"old"')[0] == 200
    assert fetch(server.web_port, "/", "HEAD")[::2] == (200, b"")


@pytest.mark.parametrize("path", ["/../__init__.py", "/%2e%2e/hero/maneuvers.toml", "/mush.db"])
def test_nothing_else_is_served(server, path):
    assert fetch(server.web_port, path)[0] == 404


def test_hidden_files_and_other_kinds_are_not_part_of_the_page(tmp_path):
    for name in ("index.html", ".draft.html", "notes.py"):
        (tmp_path / name).write_text("x")
    assert set(page_files(tmp_path)) == {"/", "/index.html"}


def test_uploads_and_long_requests_are_refused(server):
    assert fetch(server.web_port, "/", "POST")[0] == 405
    assert fetch(server.web_port, "/", Cookie="x" * 33_000)[0] == 431
    assert fetch(server.web_port, "/ws")[0] == 426


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://127.0.0.1:{port}", 101),
        (PUBLIC, 101),
        (FRIEND, 101),
        ("http://forum.example.org", 403),
        (f"{PUBLIC}.example.net", 403),
        ("http://127.0.0.1:1", 403),
        ("null", 403),
    ],
)
def test_origins(server, origin, status):
    with Socket(server.web_port, Origin=origin.format(port=server.web_port)) as page:
        assert page.status == status


def test_a_page_and_telnet_share_the_game_and_the_cleaning(server):
    bo = server.player("Bo")
    with Socket(server.web_port) as ann:
        ann.log_in("Ann")
        typed = "say a\x1b[2Jb\x07\u202ec\tdx\b é"
        ann.send(line=typed)
        bo.expect('Ann says, "abc d é"')
        bo.send(typed)
        ann.expect('Bo says, "abc d é"')
        ann.send(line="say one\r\nsay two")
        assert "one" in bo.expect('Ann says, "two"')
        ann.send(line="QUIT")
        assert ann.close_code() == 1000


def test_a_password_is_asked_for_hidden(server):
    server.player("Cy")
    with Socket(server.web_port) as page:
        page.send(line="connect Cy")
        page.expect("True", "hide")
        page.send(line=PASSWORD)
        page.expect("Welcome")


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        (frame(b"look"), "not a JSON object"),
        (frame(b"[" * 50_000), "not a JSON object"),
        (frame(b'{"line": 7}'), "not a JSON object"),
        (frame(b'{"size": [-1, 2]}'), "not a JSON object"),
        (frame(b"\xff", BINARY), "not a JSON object"),
        (frame(rb'{"line": "\ud800"}'), "not valid UTF-8"),
        (frame(json.dumps({"line": "x" * 65_537}).encode()), "longer than 65,536 bytes"),
    ],
    ids=range(7),
)
def test_a_bad_message_is_explained_and_the_connection_lives(server, sent, answer):
    with Socket(server.web_port) as page:
        page.socket.sendall(sent)
        page.expect(answer)
        page.send(gmcp="Core.Ping")
        page.expect("Core.Ping", "gmcp")


def test_a_huge_message_is_refused_before_it_is_sent(server):
    with Socket(server.web_port) as page:
        page.socket.sendall(header(1 << 30))
        assert page.close_code() == 1009


def test_mudlet_is_offered_a_package_that_can_be_fetched(server):
    def offers(name):
        hello = json.dumps({"client": name, "version": "4"}).encode()
        client = server.client(DO_GMCP + b"\xff\xfa\xc9Core.Hello " + hello + b"\xff\xf0")
        client(f"create {name}Fan {PASSWORD}")
        return client.received("Client.GUI")

    assert offers("Other") == []
    (offer,) = offers("Mudlet")
    assert offer["url"] == f"{PUBLIC}/segment.mpackage"
    _, headers, body = fetch(server.web_port, "/segment.mpackage")
    assert offer["version"] in headers["ETag"]
    names = zipfile.ZipFile(io.BytesIO(body)).namelist()
    assert names == ["config.lua", "segment.lua", "segment.xml"]


def test_browsers_and_telnet_count_against_the_same_cap(tmp_path):
    with Server(tmp_path, "--set", "limits.connections=2") as server:
        server.client().expect("create")
        with Socket(server.web_port) as page, Socket(server.web_port) as extra:
            page.expect("create")
            extra.expect("The game is full")
            assert extra.close_code() == 1013
            server.client().expect("The game is full")


@pytest.fixture
def taken_port():
    """A port in use, with a free one before it."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = taken.getsockname()[1]
            try:
                socket.create_server(("127.0.0.1", port - 1)).close()
            except OSError:
                continue
            yield port
            return


def test_a_web_port_that_was_asked_for_must_be_free(tmp_path, taken_port):
    server = Server(tmp_path, "--web-port", str(taken_port))
    assert server.wait() == 2
    assert f"web client cannot use port {taken_port}" in server.log


def test_a_default_web_port_in_use_is_only_a_warning(tmp_path, taken_port):
    with Server(tmp_path, "--port", str(taken_port - 1)) as server:
        assert f"WARNING The web client cannot use port {taken_port}" in server.log
        assert server.web_port is None


def test_the_web_client_can_be_turned_off(tmp_path):
    with Server(tmp_path, "--no-web") as server:
        assert server.web_port is None and "web" not in server.log


@pytest.mark.parametrize("setting", ["web_url", "web_origins", "web_proxies"])
def test_a_bad_address_in_the_settings_is_named(tmp_path, setting):
    server = Server(tmp_path, "--set", f"server.{setting}=example.org")
    assert server.wait() == 2
    assert f"server.{setting}: expected" in server.log
