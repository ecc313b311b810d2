"""What each mode reaches, and what it says about the rest."""
import contextlib
import json
import urllib.parse

import pytest
from network_rig import CLOSED, GREETER, errors_of, log_of, probe, says

from harness import Refused, wait_until
from harness.accounts import ordinary_user
from harness.network import CARRIER, HOST_LAN, HOST_PUBLIC, LAN, LINK_LOCAL, NEIGHBOUR, PUBLIC, PUBLIC_V6, InsideEngine

HOST, PRIVATE, LINK = "an address of the host", "an address of a private network", "a link-local address"
BARRED_ADDRESSES = {HOST_LAN: HOST, HOST_PUBLIC: HOST, LAN: PRIVATE, NEIGHBOUR: PRIVATE, CARRIER: PRIVATE,
                    LINK_LOCAL: LINK}
BARRED_NAMES = {"loopback": HOST, "loopback6": HOST, "zero": HOST, "host": HOST, "own": HOST, "neighbour": PRIVATE,
                "lan": PRIVATE, "lan6": PRIVATE, "mapped": PRIVATE, "nat64": PRIVATE, "carrier": PRIVATE, "link": LINK}


def greeter(host):
    return f"{host}:{GREETER}"


def test_the_default_reaches_public_addresses_by_name_and_by_address(box):
    assert box.started["network"] == {"mode": "internet"}
    expected = {greeter("example.org"): PUBLIC, greeter(PUBLIC): PUBLIC, greeter("EXAMPLE.org."): PUBLIC,
                greeter("six.example.org"): PUBLIC_V6, greeter("mixed.example.org"): PUBLIC,
                greeter("absent.example.org"): "no such name"}
    said, result = probe(box, *expected)
    assert said == expected
    assert "privateEndpointErrors" not in result and "privateEndpointHint" not in result


def test_the_internet_has_neither_the_host_nor_its_networks(box, servers):
    expected = {greeter(address): f"refused by policy: it is {kind}" for address, kind in BARRED_ADDRESSES.items()}
    expected |= {greeter(f"{name}.example.org"): f"refused by policy: it resolves to {kind}"
                 for name, kind in BARRED_NAMES.items()}
    servers.reached.clear()
    said, result = probe(box, *expected)
    assert set(said.values()) == {"reset"} and servers.reached == []
    assert errors_of(result) == expected
    assert "allowPrivate" in result["privateEndpointHint"]
    assert "privateEndpointErrors" not in box.exec("true")
    again = box.call("POST", "/procs", {"action": "wait", "bgId": result["execId"]})["result"]
    assert again["privateEndpointErrors"] == result["privateEndpointErrors"]


def test_an_address_that_the_host_gets_later_is_the_hosts(box, world):
    assert says(box, greeter(PUBLIC)) == PUBLIC
    world.host.ip("address add 11.2.0.1/32 dev lo")
    assert errors_of(probe(box, greeter("11.2.0.1"))[1]) == {greeter("11.2.0.1"): f"refused by policy: it is {HOST}"}


def test_a_neighbour_that_only_a_route_tells_of_is_not_public(box, world, servers):
    neighbours, tunnelled = ["11.4.0.2", "2a00:74::2", "11.5.0.1"], "11.7.0.1"
    world.outside.ip(*(f"address add {address} dev downlink nodad" for address in neighbours))
    servers.names["near.example.org"] = ["2a00:74::2"]
    assert says(box, greeter(PUBLIC)) == PUBLIC
    world.host.ip("route add 11.4.0.0/24 dev uplink", "route add 2a00:74::/64 dev uplink",
                  "route add 11.8.0.0/16 via 11.5.0.1 dev uplink onlink", "route add local 11.6.0.0/24 dev lo",
                  "route add 0.0.0.0/1 dev uplink table 7", "route add local default dev lo table 8",
                  "tuntap add vpn mode tun", "link set vpn up", "route add 11.7.0.0/16 dev vpn table 7")
    world.outside.ip(f"address add {tunnelled} dev lo", "address add 11.8.0.1 dev lo")
    barred = {greeter("11.4.0.2"): f"it is {PRIVATE}", greeter("near.example.org"): f"it resolves to {PRIVATE}",
              greeter("11.5.0.1"): f"it is {PRIVATE}", greeter("11.6.0.9"): f"it is {HOST}"}
    public = {greeter(address): address for address in (PUBLIC, tunnelled, "11.8.0.1")}
    said, result = probe(box, *barred, *public)
    assert said == dict.fromkeys(barred, "reset") | public
    assert errors_of(result) == {target: f"refused by policy: {reason}" for target, reason in barred.items()}


def test_the_engines_public_names_and_their_addresses_are_the_hosts(own_engine, world, servers):
    front, previews = "11.9.0.1", "11.9.0.2"
    world.outside.ip(f"address add {front} dev lo", f"address add {previews} dev lo")
    servers.names |= {"engine.example.net": [front], "alias.example.net": [front],
                      "any.preview.example.net": [previews], "key.preview.example.net": [previews]}
    own_engine.home.mkdir()
    (own_engine.home / "settings.json").write_text(json.dumps({"publicUrl": f"http://Engine.example.net:{GREETER}"}))
    with own_engine.start().box() as box:
        assert says(box, greeter(previews)) == previews
        own_engine.call("PATCH", "/v1/settings", {"previewDomain": "preview.example.net"}, role="person")
        barred = [greeter(host) for host in (front, "engine.example.net", "alias.example.net", previews,
                                             "key.preview.example.net")]
        said, result = probe(box, *barred, greeter("example.net"))
        assert list(said.values()) == ["reset"] * len(barred) + [PUBLIC]
        assert all(errors_of(result)[target].endswith(HOST) for target in barred)
        own_engine.call("PATCH", "/v1/settings", {"allowPrivate": ["engine.example.net", "alias.example.net"]},
                        role="person")
        assert list(probe(box, *barred[1:3])[0].values()) == ["reset", front]


def test_a_server_that_refuses_is_told_from_a_policy_that_does(box):
    _, result = probe(box, *[f"example.org:{CLOSED}"] * 3)
    assert result["privateEndpointErrors"] == [{"target": f"example.org:{CLOSED}", "error": "connection refused",
                                                "count": 3}]


def test_a_server_that_never_answers_is_reported_when_the_program_gives_up(box):
    result = box.exec("timeout 1 cat < /dev/tcp/11.3.0.1/80")  # the router drops what it has no route for
    assert errors_of(result) == {"11.3.0.1:80": "no answer had come when the program gave up"}


def test_udp_is_refused_at_once(box):
    assert "Connection refused" in box.exec(f"exec 3<>/dev/udp/{PUBLIC}/443; echo >&3; cat <&3")["stderr"]


def test_offline_reaches_nothing_and_asks_nobody(engine, servers):
    servers.asked.clear()
    servers.reached.clear()
    with engine.box(network={"mode": "offline"}) as box:
        said, result = probe(box, greeter("example.org"), greeter(PUBLIC))
    assert list(said.values()) == ["no such name", "reset"]
    assert errors_of(result) == dict.fromkeys(["example.org", greeter(PUBLIC)], "refused by policy: the box is offline")
    assert servers.asked == [] and servers.reached == []


def test_an_allowlist_goes_by_name_wildcard_and_port_and_leaks_no_other_name(engine, servers):
    servers.asked.clear()
    expected = {greeter("www.example.org"): PUBLIC, greeter("a.b.example.org"): PUBLIC, greeter("example.net"): PUBLIC,
                "example.net:80": "reset", greeter(PUBLIC): "reset", greeter("lan.example.org"): "reset",
                greeter("example.org"): "no such name", greeter("badexample.org"): "no such name",
                greeter("absent.example.org"): "no such name"}
    with engine.box(network={"mode": "allowlist", "allow": ["*.Example.org", greeter("example.net")]}) as box:
        said, result = probe(box, *expected)
    assert said == expected
    assert errors_of(result)["example.net:80"] == "refused by policy: the box's allowlist does not have this port"
    assert errors_of(result)["badexample.org"] == "refused by policy: it is not on the box's allowlist"
    assert set(servers.asked) == {"www.example.org", "a.b.example.org", "example.net", "lan.example.org",
                                  "absent.example.org"}


def test_only_the_person_allows_a_refused_name(engine):
    with engine.box(network={"mode": "offline"}) as box:
        with pytest.raises(Refused) as refusal:
            box.call("POST", "/network/allow", {"name": "example.org"})
        assert refusal.value.status == 403 and says(box, greeter("example.org")) == "no such name"
        policy = box.call("POST", "/network/allow", {"name": "example.org"}, role="person")
        assert policy == {"mode": "allowlist", "allow": ["example.org"]} == log_of(box)["network"]
        said, result = probe(box, greeter("example.org"), greeter("example.net"))
        assert list(said.values()) == [PUBLIC, "no such name"]
        assert "example.org" in result["fromHuman"][0]["message"]


def test_the_person_allows_private_names_for_running_boxes_but_never_the_engine(engine, box, change):
    engine_port = urllib.parse.urlsplit(engine.url).port
    change(allowPrivate=[greeter("lan.example.org"), "loopback.example.org", "100.64.0.0/24"])
    expected = {greeter("lan.example.org"): LAN, "lan.example.org:80": "reset", greeter(LAN): "reset",
                greeter("loopback.example.org"): "127.0.0.1", f"loopback.example.org:{engine_port}": "reset",
                greeter(CARRIER): CARRIER, greeter("carrier.example.org"): CARRIER}
    assert probe(box, *expected)[0] == expected
    change(allowPrivate=["*.example.org"])
    expected = {greeter("lan.example.org"): LAN, greeter("loopback.example.org"): "reset",
                greeter("link.example.org"): "reset"}
    assert probe(box, *expected)[0] == expected


@pytest.mark.parametrize("rule, problem", [
    ("https://example.org/", "URL"), ("*", "*"), ("a.*.org", "*"), ("example.org:0", "port"), ("", "neither"),
    ("example.org:http", "port"), ("exa mple.org", "neither"), ("10.0.0.0/33", "neither"), ("bücher.example", "xn--")])
def test_a_malformed_rule_is_refused_by_name(engine, change, rule, problem):
    for attempt in (lambda: engine.box(network={"mode": "allowlist", "allow": [rule]}),
                    lambda: change(allowPrivate=[rule])):
        with pytest.raises(Refused) as refusal:
            attempt()
        assert refusal.value.status == 400 and f'"{rule}"' in refusal.value.message and problem in refusal.value.message


def test_it_all_holds_for_an_ordinary_user(world, servers):
    with ordinary_user() as account:
        engine = InsideEngine(world.host, account.home / "data", account.images, account.prefix, account.programs)
        with contextlib.closing(engine.start()), engine.box() as box, engine.box() as other:
            job = other.exec("python3 -m http.server 8000", background=True, readyPort=8000)
            other.call("POST", "/procs", {"action": "wait", "bgId": job["bgId"], "until": "ready"})
            box.call("POST", "/wire", {"service": "files", "port": 80, "fromBox": other.id, "fromPort": 8000})
            expected = {greeter("example.org"): PUBLIC, greeter("lan.example.org"): "reset",
                        greeter(HOST_PUBLIC): "reset"}
            assert probe(box, *expected)[0] == expected
            fetch = "import urllib.request as r; print(r.urlopen('http://files/').status)"
            assert box.output(argv=["python3", "-c", fetch]) == "200\n"
            wait_until(lambda: "eth0" in box.output("ls /sys/class/net"), "the box has an interface")
