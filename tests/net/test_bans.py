"""A ban holds on every port of a real server, behind a proxy."""

import re
import shutil
import socket
import ssl

import pytest

from tests.live import PASSWORD, PATIENCE, Server
from tests.net.test_ports import certify, read_until
from tests.web.wire import Socket


def header(client):
    return f"PROXY TCP4 {client} 192.0.2.1 5000 4201\r\n".encode()


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is absent")
def test_a_ban_holds_on_telnet_tls_and_the_web(tmp_path):
    certify(tmp_path, "game")
    settings = {
        "MUSH_SERVER_TLS_PORT": "0",
        "MUSH_SERVER_TLS_CERTIFICATE": "game.pem",
        "MUSH_SERVER_TLS_KEY": "game.key",
        "MUSH_SERVER_PROXY_PROTOCOL_FROM": "127.0.0.1",
        "MUSH_SERVER_WEB_PROXIES": "127.0.0.1",
    }
    with Server(tmp_path, **settings) as server:
        wizard = server.client(header("198.51.100.1"))
        assert "is banned" in wizard(f"connect Wizard {PASSWORD}", "@sitelock/ban 192.0.2.*=Spam.")
        assert "Spam." in server.client(header("192.0.2.7")).read_to_end()

        port = int(re.search(r"TLS is on port (\d+)", server.log)[1])
        bare = socket.create_connection(("127.0.0.1", port), PATIENCE)
        bare.sendall(header("192.0.2.7"))
        context = ssl.create_default_context(cafile=tmp_path / "game.pem")
        with context.wrap_socket(bare, server_hostname="localhost") as client:
            assert b"create <name>" not in read_until(client, b"Spam.")

        with Socket(server.web_port, X_Forwarded_For="::ffff:192.0.2.7") as page:
            page.expect("Spam.")
            assert page.close_code() == 1000
        assert "A fault" not in server.log
