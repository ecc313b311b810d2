"""Environments, and links between boxes."""
import json

import pytest
from network_rig import CLOSED, GREETER, errors_of, log_of, probe, says

from harness import Refused
from harness.network import LAN

NOTHING_ELSE = {"mode": "allowlist", "allow": []}
SETTINGS = {"DB_HOST": "db.internal", "DB_PASSWORD": "it's a $ecret \"word\"", "KEY": "first line\nsecond line",
            "EMPTY": ""}
GREET = """
import socket, sys
server = socket.create_server((sys.argv[1], 9000), family=socket.AF_INET6 if ":" in sys.argv[1] else socket.AF_INET)
while True:
    with server.accept()[0] as connection:
        connection.sendall(b"hello\\n")
"""


def declare(engine, name, **environment):
    return engine.call("PUT", f"/v1/environments/{name}", environment, role="person")


def serve(box, address="127.0.0.1"):
    job = box.exec(argv=["python3", "-c", GREET, address], background=True, readyPort=9000)
    box.call("POST", "/procs", {"action": "wait", "bgId": job["bgId"], "until": "ready"})


def test_an_environment_gives_its_boxes_its_addresses_and_no_others(engine, box):
    declare(engine, "staging", addresses=[{"address": "DB.internal:5432", "target": f"127.0.0.1:{GREETER}"},
                                          {"address": f"{LAN}:{GREETER}"},
                                          {"address": "down.internal:1", "target": f"127.0.0.1:{CLOSED}"},
                                          {"address": "gone.internal:1"}])
    expected = {"db.internal:5432": "127.0.0.1", f"{LAN}:{GREETER}": LAN, f"{LAN}:80": "reset",
                f"db.internal:{GREETER}": "reset", "down.internal:1": "reset", "gone.internal:1": "reset"}
    with engine.box(environment="staging", network=NOTHING_ELSE) as member:
        assert member.status()["environment"] == "staging"
        said, result = probe(member, *expected)
        assert said == expected
        assert errors_of(result)["down.internal:1"] == f"could not reach 127.0.0.1:{CLOSED}: connection refused"
        assert "no such host" in errors_of(result)["gone.internal:1"]
        assert "far side" in result["privateEndpointHint"]
        assert list(probe(box, "db.internal:5432", f"{LAN}:{GREETER}")[0].values()) == ["no such name", "reset"]
        with engine.box(environment="staging", network={"mode": "offline"}) as offline:
            assert says(offline, f"{LAN}:{GREETER}") == "reset"
        engine.call("DELETE", "/v1/environments/staging", role="person")
        assert says(member, f"{LAN}:{GREETER}") == "reset"


def test_settings_arrive_whole_are_masked_and_never_come_back(engine):
    listed = declare(engine, "settings", settings=SETTINGS)
    assert {"name": "settings", "addresses": [], "settings": sorted(SETTINGS)} in listed["environments"]
    declare(engine, "settings", keepSettings=["DB_HOST", "DB_PASSWORD", "KEY"], settings={"EMPTY": ""})
    with engine.box(environment="settings") as box:
        show = "set -a; . .sbx/env; python3 -c 'import json, os; print(json.dumps(dict(os.environ)).encode().hex())'"
        assert SETTINGS.items() <= json.loads(bytes.fromhex(box.output(show))).items()
        assert box.output('. .sbx/env; echo "$DB_HOST $DB_PASSWORD $KEY"') == "db.internal **** ****\n****\n"
        [fork] = box.call("POST", "/fork", {"count": 1})["boxes"]
        copied = engine.call("POST", f"/v1/boxes/{fork['id']}/exec", {"cmd": ". .sbx/env; echo $DB_HOST"})
        assert copied["stdout"] == "db.internal\n"
        engine.call("DELETE", f"/v1/boxes/{fork['id']}")
    assert "$ecret" not in json.dumps(engine.call("GET", "/v1/environments"))
    assert (engine.home / "environments.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("environment, problem", [
    ({"addresses": [{"address": "db.internal"}]}, "host with a port"),
    ({"addresses": [{"address": "localhost:5432"}]}, "does not leave"),
    ({"addresses": [{"address": "db:1"}, {"address": "DB:1"}]}, "twice"),
    ({"settings": {"A B": "x"}}, "not a name"), ({"settings": {"A": "x" * 300_000}}, "200 KB"),
    ({"keepSettings": ["A"]}, "to keep")])
def test_a_bad_environment_is_refused(engine, environment, problem):
    with pytest.raises(Refused, match=problem):
        declare(engine, "bad", **environment)
    with pytest.raises(Refused, match="no environment"):
        engine.box(environment="bad")


def test_an_agent_cannot_declare_one(engine):
    with pytest.raises(Refused, match="403"):
        engine.call("PUT", "/v1/environments/mine", {"addresses": [{"address": f"{LAN}:{GREETER}"}]})


@pytest.mark.parametrize("address", ["127.0.0.1", "::1"])
def test_a_link_leads_to_one_port_of_another_box_and_wakes_it(engine, box, address):
    with engine.box(network={"mode": "offline"}) as server:
        serve(server, address)
        assert says(box, "db:5432") == "no such name"
        wired = box.call("POST", "/wire", {"service": "db", "port": 5432, "fromBox": server.id, "fromPort": 9000})
        assert wired["services"] == [{"name": "db", "port": 5432, "fromBox": server.id, "fromPort": 9000}]
        server.call("POST", "/freeze")
        assert probe(box, "db:5432", "db:9000")[0] == {"db:5432": "hello", "db:9000": "reset"}
        assert server.status()["status"] == "ready"
        assert [entry["bytesReceived"] for entry in log_of(box)["entries"] if entry["route"] == "link"] == [6]
        box.call("POST", "/wire", {"service": "db", "port": 5432, "fromBox": server.id})
        assert errors_of(probe(box, "db:5432")[1]) == {
            "db:5432": f"could not reach port 5432 of {server.id}: connection refused"}
    assert errors_of(probe(box, "db:5432")[1]) == {"db:5432": f"the box {server.id} is not running"}


def test_wire_without_a_box_gives_a_url_and_a_bad_link_is_refused(engine, box):
    [service] = box.call("POST", "/wire", {"service": "web", "port": 3000})["services"]
    assert service["url"].startswith("http://")
    with engine.box(network={"mode": "offline"}) as offline:
        for asking, arguments, problem in [(box, {"fromBox": "box-absent"}, "box-absent"),
                                           (box, {"fromPort": 1}, "fromBox"),
                                           (box, {"fromBox": offline.id, "service": "localhost"}, "cannot be the name"),
                                           (offline, {"fromBox": box.id}, "offline")]:
            with pytest.raises(Refused, match=problem):
                asking.call("POST", "/wire", {"service": "db", "port": 1, **arguments})


def test_the_command_line(engine, box, tmp_path):
    def vitrine(*arguments):
        result = engine.cli(*arguments)
        assert result.returncode == 0, result
        return result.stdout

    (tmp_path / ".env").write_bytes(b"\xef\xbb\xbf# ours\r\nexport DB_HOST=db.internal\r\nTOKEN='a b c d e'\r\n")
    vitrine("env", "set", "typed", "--address", f"db.internal:5432=127.0.0.1:{GREETER}", "--file", tmp_path / ".env")
    assert "DB_HOST STAGE TOKEN" in vitrine("env", "set", "typed", "--setting", "STAGE=test")
    (tmp_path / ".env").write_text("A=1\nB='open\nC=2\n")
    assert "Line 2" in engine.cli("env", "set", "typed", "--file", tmp_path / ".env").stderr
    assert "no settings" in engine.cli("env", "set", "typed", "--file", "/dev/null").stderr

    started = vitrine("start", "--image", "stdlib", "--environment", "typed", "--allow", "example.net").strip()
    assert vitrine("exec", started, ". .sbx/env; cat < /dev/tcp/$DB_HOST/5432") == "127.0.0.1\n"
    refused = engine.cli("exec", started, f"cat < /dev/tcp/example.org/{GREETER}")
    assert refused.returncode == 1 and "example.org: refused by policy" in refused.stderr
    vitrine("network", "allow", started, "example.org")
    serve(box)
    vitrine("network", "link", started, "api:80", f"{box.id}:9000")
    assert "hello" in vitrine("exec", started, f"cat < /dev/tcp/example.org/{GREETER} && cat < /dev/tcp/api/80")
    log = vitrine("network", started)
    assert "refused: it is not on the box's allowlist" in log and "allowed (link)" in log
    vitrine("stop", started)
    vitrine("env", "rm", "typed")
    assert "typed" not in vitrine("env")
