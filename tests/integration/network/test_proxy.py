"""Boxes go through the machine's own proxy without knowing of it."""
import base64
import json
import socket
import subprocess

import pytest
from network_rig import GREETER, ask, errors_of, hold, log_of, probe, says

from harness import Refused, wait_until
from harness.network import LAN, PUBLIC

HTTP, SOCKS = 3128, 1080
FETCH = "import sys, urllib.request as r; print(*(r.urlopen(url).read().decode() for url in sys.argv[1:]))"


@pytest.fixture(scope="module", autouse=True)
def proxies(world):
    """Only they can resolve proxied.example.org. Like most, the HTTP one allows no tunnel to port 80."""
    configuration = world.folder / "tinyproxy.conf"
    configuration.write_text(f"Port {HTTP}\nListen {LAN}\nBasicAuth me pass.word\n"
                             f"ConnectPort 443\nConnectPort {GREETER}\n")
    world.outside.start("tinyproxy", "-d", "-c", configuration, stdout=subprocess.DEVNULL)
    world.outside.start("microsocks", "-i", LAN, "-p", str(SOCKS), "-u", "me", "-P", "p@ss", stderr=subprocess.DEVNULL)

    def listens(port):
        with world.host.entered(), socket.socket() as connection:
            return connection.connect_ex((LAN, port)) == 0

    wait_until(lambda: listens(HTTP) and listens(SOCKS), "the proxies listen")


def routes_of(box):
    return {f"{entry['host']}:{entry['port']}": entry["route"] for entry in log_of(box)["entries"] if entry["allowed"]}


def test_the_machines_proxy_is_used_with_its_exceptions_and_the_policy_still_holds(own_engine, servers):
    proxy = f"http://me:pass.word@{LAN}:{HTTP}"
    own_engine.env.update(http_proxy=proxy, HTTPS_PROXY=proxy, no_proxy="localhost, .example.net")
    own_engine.home.mkdir()
    (own_engine.home / "settings.json").write_text(json.dumps({"caCertificates": [servers.authority]}))
    with own_engine.start().box() as box:
        assert box.output(argv=["python3", "-c", FETCH, "https://proxied.example.org/", "http://proxied.example.org/"]
                          ).count("hello from outside") == 2
        expected = {f"proxied.example.org:{GREETER}": PUBLIC, f"example.net:{GREETER}": PUBLIC,
                    f"lan.example.org:{GREETER}": "reset", f"mixed.example.org:{GREETER}": "reset",
                    "example.org:22": "reset", f"{LAN}:{HTTP}": "reset", f"printer.local:{GREETER}": "no such name"}
        said, result = probe(box, *expected)
        assert said == expected and errors_of(result)["example.org:22"] == "the proxy answered 403"
        routes = routes_of(box)
        assert routes[f"example.net:{GREETER}"] == "direct" and routes["proxied.example.org:80"] == "proxy"
        assert "pass.word" not in json.dumps([result, log_of(box), box.output("env")])


def test_an_error_page_that_quotes_the_request_does_not_reach_the_box(box, world, change):
    requests = []

    def quote_as_squid_does(connection):
        head = b"".join(iter(connection.makefile("rb").readline, b"\r\n"))
        requests.append(head.decode())
        status = b"403 Forbidden" if head.startswith(b"CONNECT") else b"503 Service Unavailable"
        connection.sendall(b"HTTP/1.1 %s\r\nContent-Length: %d\r\n\r\n%s" % (status, len(head), head))

    world.outside.serve(3129, quote_as_squid_does)
    change(networkProxy=f"http://me:pass.word@{LAN}:3129")
    answer = box.output(r"exec 3<>/dev/tcp/example.org/80; printf 'GET / HTTP/1.1\r\n\r\n' >&3; cat <&3")
    login = base64.b64encode(b"me:pass.word").decode()
    assert requests[-1].startswith("GET") and login in requests[-1]
    assert answer.startswith("HTTP/1.1 503") and "left out" in answer and login not in answer


def test_a_private_name_that_only_the_proxy_resolves_is_cut_with_its_rule(engine, box, change):
    change(networkProxy=f"socks5://me:p%40ss@{LAN}:{SOCKS}", allowPrivate=["db.internal"])
    with engine.box() as other:
        hold(box, "db.internal")
        hold(other, "proxied.example.org")
        change(allowPrivate=[], networkProxy="none")
        assert ask(box) == "reset\n" and ask(other) == "ping\n"


def test_the_setting_names_a_proxy_or_none(box, change):
    target = f"proxied.example.org:{GREETER}"
    change(networkProxy=f"socks5://me:p%40ss@{LAN}:{SOCKS}")
    assert says(box, target) == PUBLIC
    for proxy, problem in [(f"socks5://me:no@{LAN}:{SOCKS}", "password"), (f"{LAN}:{HTTP}", "407"),
                           (f"{LAN}:9", "could not reach the proxy")]:
        change(networkProxy=proxy)
        assert problem in errors_of(probe(box, f"example.org:{GREETER}")[1])[f"example.org:{GREETER}"]
    change(networkProxy="none")
    assert says(box, f"example.org:{GREETER}") == PUBLIC
    with pytest.raises(Refused, match="networkProxy") as refusal:
        change(networkProxy="ftp://me:hidden-words@example.org")
    assert "hidden-words" not in str(refusal.value)
