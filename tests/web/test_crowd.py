"""Connections that are opened and left idle. The server is the test's own, on loopback."""

import socket
import ssl
from contextlib import ExitStack

import pytest

from voice_balance.web.requests.crowd import MAX_CONNECTIONS
from voice_balance.web.tablets import certificate


@pytest.mark.parametrize(
    ("addresses", "shakes_hands"), [(1, True), (1, False), (MAX_CONNECTIONS + 20, False)]
)
def test_idle_connections_do_not_lock_a_tablet_out(school, tmp_path, addresses, shakes_hands):
    tablet = school.tablet(table=1)
    server = tablet.base_url.host, tablet.base_url.port
    trust = ssl.create_default_context(cafile=tmp_path / certificate.FILE_NAME)
    with ExitStack() as stack:
        lines = stack.enter_context(tablet.stream("GET", "/events")).iter_lines()
        assert "Ann" in next(lines)
        idle = []
        for number in range(MAX_CONNECTIONS + 20):
            plain = socket.create_connection(server, 30, (f"127.0.0.{2 + number % addresses}", 0))
            opened = trust.wrap_socket(plain, server_hostname=server[0]) if shakes_hands else plain
            idle.append(stack.enter_context(opened))
            if number % 20 == 0:
                assert tablet.get("/alive").status_code == 204
        assert tablet.post("/type", data={"text": "C3"}).status_code == 204
        assert any("Bob’s turn" in line for line in lines)
        assert idle[0].recv(1) == b""
