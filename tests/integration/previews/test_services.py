"""Services and their URLs, over a box's life."""
import json
import urllib.parse

import pytest

from harness import Refused
from preview_rig import as_received, fetch, open_socket, serve, url_of


def test_each_service_has_an_origin_of_its_own_and_the_box_knows_the_first(engine, site):
    hosts = [urllib.parse.urlsplit(service["url"]).netloc for service in site.started["services"]]
    assert len(set(hosts)) == 3 and all(host.endswith(".localhost:" + engine.url.split(":")[2]) for host in hosts)
    assert site.output("echo $SBX_SCENE_HOST") == hosts[0] + "\n"
    assert site.status()["services"] == site.started["services"]
    assert [as_received(url_of(site, name))["port"] for name in ("web", "six")] == [8000, 8006]


def test_a_url_opens_only_its_own_service(site, url):
    label, rest = url.removeprefix("http://").split(".", 1)
    changed_key = label[:-1] + ("0" if label[-1] != "0" else "1")
    for wrong in (changed_key, label.replace("-0-", "-1-"), label.replace("-0-", "-00-")):
        response = fetch(f"http://{wrong}.{rest}")
        assert response.status == 404 and b"no preview at this address" in response.body


def test_a_service_added_later_is_at_the_scene_host_and_keeps_its_url_at_another_port(box):
    scene = f"http://{box.output('echo -n $SBX_SCENE_HOST')}/"
    assert b"no service yet" in fetch(scene).body
    serve(box)
    assert box.call("POST", "/wire", {"service": "App", "port": 7000})["services"] == [
        {"name": "app", "port": 7000, "url": scene}]
    assert fetch(scene).status == 502
    box.call("POST", "/wire", {"service": "app", "port": 8000})
    assert as_received(scene)["port"] == 8000


@pytest.mark.parametrize("services, words", [
    ([{"name": "a b", "port": 80}], "not a name"), ([{"name": "<b>", "port": 80}], "not a name"),
    ([{"name": "web", "port": 0}], "port"), ([{"name": "web"}], "port"), ([{"name": "web", "port": 61053}], "own"),
    ([{"name": "web", "port": 1}, {"name": "WEB", "port": 2}], "Two services"),
    ([{"name": f"s{port}", "port": port} for port in range(1, 34)], "32 services")])
def test_bad_services_are_refused(engine, services, words):
    with pytest.raises(Refused, match=words):
        engine.box(services=services)


def test_a_url_and_a_review_outlive_the_engine_but_not_the_box(own_engine):
    box = own_engine.start().box(services=[{"name": "web", "port": 8000}])
    serve(box)
    before = url_of(box)
    box.call("POST", "/review", {"what": "Look", "open": "web", "path": "cart", "waitSec": 0})
    own_engine.serve_options = ["--listen", own_engine.url.removeprefix("http://")]
    own_engine.stop()
    own_engine.start()
    assert url_of(box) == before and as_received(before)["port"] == 8000
    assert box.status()["review"]["url"] == before + "cart"

    link = open_socket(before)
    assert link.recv() == "hello"
    box.call("DELETE")
    assert link.sock.recv(1) == b""
    link.shutdown()
    gone = fetch(before, headers={"Accept": "text/html"})
    assert gone.status == 410 and b"<h1>This box is no longer running." in gone.body
    assert box.status()["services"] == [{"name": "web", "port": 8000}]


def test_a_request_or_a_message_wakes_a_frozen_box(site, url):
    link = open_socket(url)
    assert link.recv() == "hello"
    for use in (lambda: as_received(url), lambda: (link.send("there?"), link.recv())):
        assert site.call("POST", "/freeze")["status"] == "frozen"
        use()
        assert site.status()["status"] == "ready"
    link.shutdown()


def test_a_web_review_hands_the_person_the_page(engine, box):
    def ask(**arguments):
        return box.call("POST", "/review", {"what": "Try the cart", "open": "web", "waitSec": 0, **arguments})

    for arguments, words in (({}, 'needs a "port"'), ({"port": 8000}, "Nothing listens on port 8000.*readyPort"),
                             ({"port": 8000, "path": "https://example.org/"}, "whole URL"),
                             ({"open": "box", "port": 8000}, "for a web page")):
        with pytest.raises(Refused, match=words):
            ask(**arguments)
    assert box.status()["services"] == [] and "review" not in box.status()

    serve(box)
    asked = ask(port=8000, path="//cart é?a=1&b=%20#total")
    assert asked["url"] == url_of(box) + "cart%20%c3%a9?a=1&b=%20#total"
    card, = (card for card in engine.call("GET", "/v1/reviews", role="person")["reviews"] if card["boxId"] == box.id)
    assert (card["open"], card["url"]) == ("web", asked["url"])
    assert ask(path="cart é?a=1&b=%20#total")["reviewId"] == asked["reviewId"]
    assert f"Try it: {asked['url']}\n" in engine.cli("review", "show", box.id).stdout

    other = ask(path="/other")
    assert other["reviewId"] != asked["reviewId"] and as_received(other["url"])["target"] == "/other"
    assert engine.cli("review", "approve", box.id).returncode == 0
    assert box.call("POST", "/review", {"reviewId": other["reviewId"]})["outcome"] == "approved"


def test_the_command_line_takes_services_and_shows_their_urls(engine):
    started = engine.cli("start", "--image", "stdlib", "--service", "5173", "--service", "api=8080")
    box = started.stdout.strip()
    services = json.loads(engine.cli("status", box, "--json").stdout)["services"]
    assert [(service["name"], service["port"]) for service in services] == [("web", 5173), ("api", 8080)]
    assert all(service["url"] in text for service in services
               for text in (started.stderr, engine.cli("status", box).stdout))
    engine.cli("stop", box)
    assert "NAME=PORT" in engine.cli("start", "--service", "web").stderr
