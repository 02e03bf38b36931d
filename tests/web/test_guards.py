"""The real product's server, asked over plain HTTP."""

import http.client
import re
import shlex
import socket
import sys
from contextlib import closing
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

from tests.support.browser import Product, origin_of
from tests.support.classroom import eventually
from voice_balance.folders import home
from voice_balance.language.intents import Intent
from voice_balance.web.app import PAGES
from voice_balance.web.requests import guards, page_key
from voice_balance.web.requests.page_request import MAX_FORM_BYTES

PLAYERS = ("--players", "Ann:red,Bob:blue")
PATHS = sorted({re.sub(r"{.*?}", "1", route.path) for module in PAGES for route in module.ROUTES})
METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS")


@pytest.fixture
def product():
    with Product(*PLAYERS) as product:
        yield product


@pytest.fixture
def client(product):
    with httpx.Client(base_url=product.url, trust_env=False, timeout=60) as client:
        yield client


def post(client, path, **fields):
    return client.post(path, data=fields, headers={"Origin": origin_of(str(client.base_url))})


def is_unplayed(client):
    return "<h1>Ann’s turn</h1>" in client.get("/").text


def test_a_plain_get_works_and_carries_the_policy(client):
    for path, status in (("/", 200), ("/static/keys.js", 200), ("/nowhere", 404)):
        response = client.get(path)
        assert response.status_code == status
        assert "default-src 'none'" in response.headers["content-security-policy"]
        assert "unsafe" not in response.headers["content-security-policy"]
        assert response.headers["cache-control"] == "no-store"


@pytest.mark.parametrize("header", ["Host", "Origin"])
def test_a_stranger_is_refused_on_every_route_and_method(client, header):
    stranger = {"Host": "example.org", "Origin": "http://example.org"}[header]
    headers = {"Origin": origin_of(str(client.base_url)), header: stranger}
    for path in (*PATHS, "/nowhere"):
        for method in METHODS:
            response = client.request(method, path, headers=headers, data={"text": "red C3"})
            assert response.status_code == 403, (method, path)
            assert "Ann" not in response.text
    assert is_unplayed(client)


def test_another_account_gets_nothing_without_the_key(product, client):
    key = urlsplit(product.url).path.strip("/")
    cookie = next(iter(client.get("/").cookies))
    with httpx.Client(base_url=product.origin, headers={"Origin": product.origin}, trust_env=False) as other:
        for path in {*PATHS, "/nowhere", "//", f"/{key[:-1]}/", "/ключ/"} - {"/static/1"}:
            for method in ("GET", "POST"):
                response = other.request(method, product.origin + path, data={"text": "red C3"})
                assert (response.status_code, "whoever started" in response.text) == (403, True), path
        assert other.get("/", headers={"Cookie": f"{cookie}={key[:-1]}"}).status_code == 403
        assert "Ann" in other.get(product.url).text
        assert "Ann" in other.get("/scores").text
    assert is_unplayed(client)


def test_the_address_on_the_browsers_command_line_opens_once(tmp_path, monkeypatch):
    noted = tmp_path / "address"
    note = f"import sys, pathlib; pathlib.Path({str(noted)!r}).write_text(sys.argv[1])"
    (tmp_path / "note.py").write_text(note)
    monkeypatch.setenv("BROWSER", f"{shlex.join([sys.executable, str(tmp_path / 'note.py')])} %s")
    with Product(command="home") as product:
        address = eventually(lambda: noted.exists() and noted.read_text())
        first, second = (httpx.get(address, follow_redirects=True, trust_env=False, timeout=60) for _ in "12")
        assert (first.status_code, first.url, second.status_code) == (200, f"{product.url}home", 403)


def test_the_key_lasts_is_its_owners_alone_and_is_made_anew_if_broken(tmp_path):
    path, secret = home() / page_key.FILE_NAME, page_key.PageKey(home()).secret
    assert page_key.PageKey(home()).secret == secret != page_key.PageKey(tmp_path).secret
    path.write_bytes(b"")
    path.chmod(0o644)
    assert not page_key.PageKey(home()).fits("")
    assert path.stat().st_mode & 0o777 == 0o600
    key_with_no_folder = page_key.PageKey(path / "nowhere")
    assert key_with_no_folder.fits(key_with_no_folder.secret)


def test_near_misses_of_our_own_address_are_strangers(client):
    port = client.base_url.port
    for origin in (
        "null",
        "",
        f"https://127.0.0.1:{port}",
        f"http://127.0.0.1:{port + 1}",
        "http://127.0.0.1",
    ):
        assert client.get("/", headers={"Origin": origin}).status_code == 403, origin
    for host in (f"127.0.0.1.example.org:{port}", f"localhost:{port + 1}", "localhost"):
        assert client.get("/", headers={"Host": host}).status_code == 403, host
    assert client.get("/", headers={"Host": f"localhost:{port}"}).status_code == 200


def test_another_site_may_link_to_the_page_but_not_load_it(client):
    def status(use):
        return client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": use}).status_code

    assert [status(use) for use in ("document", "iframe", "script", "image")] == [200, 403, 403, 403]


def test_a_change_needs_our_origin(client):
    assert client.post("/type", data={"text": "red C3"}).status_code == 403
    assert is_unplayed(client)
    assert post(client, "/type", text="red C3").status_code == 204
    assert not is_unplayed(client)


@pytest.mark.parametrize(
    "fields",
    [{}, {"intent": "quit"}, {"intent": "move", "cell": "F9"}, {"intent": "roll", "roll": "9" * 5000}],
)
def test_a_malformed_press_is_explained_and_changes_nothing(client, fields):
    response = post(client, "/press", **fields)
    assert response.status_code == 400
    assert "Check it and try again" in response.text
    assert is_unplayed(client)


def test_a_late_answer_changes_nothing(client):
    post(client, "/press", intent=Intent.FALL)
    ann = re.search(r'data-choice="(.+?)"', client.get("/").text)[1]
    post(client, "/type", text="cancel")
    assert "no longer open" in post(client, "/choose", choice=ann).text
    assert "−10" not in client.get("/").text


def test_only_the_packaged_assets_are_served(client):
    for name in ("..%2Fserver.py", "..%5Cserver.py", "%2E%2E", "nothing.css"):
        assert client.get(f"/static/{name}").status_code == 404


def test_a_large_form_is_refused(client):
    response = post(client, "/type", text="x" * MAX_FORM_BYTES)
    assert (response.status_code, "too large" in response.text) == (413, True)


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [("Content-Length", guards.MAX_REQUEST_BYTES + 1, 413), ("Transfer-Encoding", "chunked", 411)],
)
def test_an_unbounded_request_is_refused_before_its_body(product, header, value, status):
    with closing(http.client.HTTPConnection(urlsplit(product.url).netloc, timeout=60)) as connection:
        connection.request("POST", "/type", headers={"Origin": product.origin, header: value})
        assert connection.getresponse().status == status


def test_the_allowance_runs_out_and_comes_back():
    now = 0.0
    allowance = guards.Allowance(lambda: now)
    assert sum(allowance.take() for _ in range(1000)) == guards.REQUESTS_IN_A_BURST
    now += 1
    assert sum(allowance.take() for _ in range(1000)) == guards.REQUESTS_PER_SECOND


def test_a_flood_is_refused_and_play_goes_on(product):
    # Sent without waiting for answers, so that it outruns the allowance on a slow machine too.
    address = urlsplit(product.url)
    request = f"GET {address.path}static/icon.svg HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode()
    with socket.create_connection((address.hostname, address.port), timeout=60) as connection:
        answers = connection.makefile("rb")
        for _ in range(100):
            connection.sendall(request * 100)
            statuses = (line.split()[1] for line in answers if line.startswith(b"HTTP/1.1"))
            if refused := any(next(statuses) == b"429" for _ in range(100)):
                break
    assert refused
    product.type("red C3")
    assert product.wait_for("placed")["cell"] == "C3"


def test_it_listens_on_loopback_alone(product):
    sockets = psutil.Process(product.process.pid).net_connections()
    assert [one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


def test_a_port_in_use_is_no_error(product):
    with Product(*PLAYERS) as second:
        assert second.url != product.url
        assert httpx.get(second.url, trust_env=False, timeout=60).status_code == 200


def test_a_stalled_browser_never_holds_up_the_game(product, client):
    address = urlsplit(product.url)
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect((address.hostname, address.port))
        stalled.sendall(f"GET {address.path}events HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode())
        assert stalled.recv(12) == b"HTTP/1.1 200"
        for _ in range(500):  # Pages enough to fill every buffer on the way.
            product.type("score")
            product.wait_for("answered")
        product.type("red C3")
        assert product.wait_for("placed")["cell"] == "C3"
        assert not is_unplayed(client)
        product.process.stdin.close()
        assert product.process.wait(60) == 0
