"""The ports of a real server."""

import re
import shutil
import socket
import ssl
import subprocess

import pytest

from mush.net.tls import Credentials
from tests.live import PASSWORD, Server

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is absent")


def certify(folder, name):
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    names = f"-subj /CN=localhost -keyout {name}.key -out {name}.pem"
    subprocess.run(f"{request} {names}".split(), cwd=folder, check=True, capture_output=True)


def read_until(client, wanted):
    data = b""
    while wanted not in data:
        more = client.recv(65536)
        assert more, data
        data += more
    return data


def test_tls_behind_a_proxy_with_shared_caps_status_and_links(tmp_path):
    certify(tmp_path, "game")
    header = b"PROXY TCP4 192.0.2.7 192.0.2.1 5000 4201\r\n"
    settings = {
        "MUSH_SERVER_TLS_PORT": "0",
        "MUSH_SERVER_TLS_CERTIFICATE": "game.pem",
        "MUSH_SERVER_TLS_KEY": "game.key",
        "MUSH_SERVER_PROXY_PROTOCOL_FROM": "127.0.0.1",
        "MUSH_LIMITS_CONNECTIONS_PER_ADDRESS": "1",
    }
    with Server(tmp_path, **settings) as server:
        port = int(re.search(r"TLS is on port (\d+)", server.log)[1])
        bare = socket.create_connection(("127.0.0.1", port), 10)
        bare.sendall(header)
        context = ssl.create_default_context(cafile=tmp_path / "game.pem")
        with context.wrap_socket(bare, server_hostname="localhost") as client:
            client.sendall(b"\xff\xfd\x5bconnect Wizard %s\n" % PASSWORD.encode())
            way = re.search(rb'<send href="(goto #\d+)">', read_until(client, b"</send>"))[1]
            client.sendall(way + b"\n")
            read_until(client, b"Obvious exits")
            client.sendall(b"@listskills\n")
            read_until(client, b'<send href="STRIKE">')
            client.sendall(b"think ssl(me) [terminfo(me)]!\n")
            assert b"1 unknown telnet ssl 16color!" in read_until(client, b"!\r\n")
            client.sendall(b"\xff\xfd\x46")
            status = read_until(client, b"\1SSL\2%d" % port)
            assert b"\1NAME\2Segment\1PLAYERS\x021\1" in status
            assert b"\1PORT\2%d" % server.port in status
            with socket.create_connection(("127.0.0.1", server.port), 10) as second:
                second.sendall(header)
                read_until(second, b"too many connections")
        assert "Traceback" not in server.log


def test_several_hosts_share_a_port(tmp_path):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("no IPv6 loopback")
    with Server(tmp_path, "--host", "127.0.0.1, [::1]") as server:
        for host in ("127.0.0.1", "::1"):
            with socket.create_connection((host, server.port), 10) as client:
                assert read_until(client, b"Segment")


@pytest.mark.parametrize(
    ("certificate", "key", "cause"),
    [
        ("absent.pem", "a.key", "cannot read .*absent.pem"),
        ("a.key", "a.key", "no PEM certificate"),
        ("a.pem", "a.pem", "no PEM private key"),
        ("a.pem", "b.key", "not that of the certificate"),
    ],
)
def test_bad_credentials_name_the_cause(tmp_path, certificate, key, cause):
    certify(tmp_path, "a")
    certify(tmp_path, "b")
    with pytest.raises(ValueError, match=cause):
        Credentials(tmp_path / certificate, tmp_path / key)
