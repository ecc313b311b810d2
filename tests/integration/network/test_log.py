"""The network log, its event and the review card."""
import json

from network_rig import ECHO, GREETER, LOOK_UP, log_of, probe

from harness import wait_until
from harness.network import LAN, PUBLIC

EXCHANGE = f"""
import socket, sys
for size in map(int, sys.argv[1:]):
    with socket.create_connection(("example.org", {ECHO})) as connection:
        connection.sendall(bytes(size))
        connection.shutdown(socket.SHUT_WR)
        assert len(connection.makefile("rb").read()) == size
"""


def test_each_step_has_its_destinations_and_bytes_also_after_the_stop(engine):
    with engine.box() as box:
        box.output(argv=["python3", "-c", EXCHANGE, "1000", "234"], note="Exchange")
        probe(box, f"{LAN}:{GREETER}", f"{PUBLIC}:{GREETER}")
        first, second = (step["id"] for step in box.status()["steps"][-2:])
        job = box.exec("python3 -m http.server 8000", background=True, readyPort=8000)
        box.call("POST", "/procs", {"action": "wait", "bgId": job["bgId"], "until": "ready"})
        box.call("POST", "/review", {"what": "Look", "open": "web", "port": 8000, "waitSec": 0})
        cards = engine.call("GET", "/v1/reviews", role="person")["reviews"]
        [card] = [card for card in cards if card["boxId"] == box.id]
    log = log_of(box)
    columns = ["stepId", "host", "port", "allowed", "connections", "bytesSent", "bytesReceived"]
    assert sorted([entry[name] for name in columns] for entry in log["entries"]) == sorted([
        [first, "example.org", ECHO, True, 2, 1234, 1234], [second, LAN, GREETER, False, 1, 0, 0],
        [second, PUBLIC, GREETER, True, 1, 0, len(PUBLIC) + 1]])
    assert card["observed"]["network"] == log["summary"] == {
        "connections": 3, "refused": 1, "bytesSent": 1234, "bytesReceived": 1235 + len(PUBLIC), "destinations": 2,
        "reachedNames": ["example.org", PUBLIC], "refusedNames": [LAN]}
    assert [entry["stepNote"] for entry in log_of(box, f"?stepId={first}")["entries"]] == ["Exchange"]
    page = log_of(box, "?limit=2")
    assert page["entries"] + log_of(box, f"?cursor={page['nextCursor']}")["entries"] == log["entries"]


def test_a_background_jobs_traffic_is_announced_while_its_connection_is_open(engine, box):
    with engine.request("GET", "/v1/events") as events:
        job = box.exec(f"exec 3<>/dev/tcp/example.org/{ECHO}; echo 1234 >&3; sleep infinity", background=True)

        def announced():
            if events.readline() == b"event: network\n":
                event = json.loads(events.readline().removeprefix(b"data: "))
                return event["boxId"] == box.id and event["summary"]["bytesReceived"] == 5

        wait_until(announced, "the event comes")
    [step] = [step for step in box.status()["steps"] if step.get("bgId") == job["bgId"]]
    assert [entry["stepId"] for entry in log_of(box)["entries"]] == [step["id"]]


def test_a_flood_of_names_is_bounded_counted_and_hides_nothing_that_was_reached(engine):
    flood = """
import contextlib, socket
for n in range(3000):
    with contextlib.suppress(OSError):
        socket.gethostbyname(f"n{n}.example")
"""
    with engine.box(network={"mode": "allowlist", "allow": ["example.org"]}) as box:
        result = box.exec(argv=["python3", "-c", f"{flood}\n{EXCHANGE}", "1"])
        log = log_of(box, "?limit=5000")
    assert len(result["privateEndpointErrors"]) == 21
    assert sum(error["count"] for error in result["privateEndpointErrors"]) == log["summary"]["refused"] == 3000
    assert log["summary"]["reachedNames"] == ["example.org"]


def test_lookups_of_records_hide_no_connection_and_are_not_summed_up_as_such(box):
    flood = "for n in range(600): look_up(f'n{n}.example', 16)"
    box.output(argv=["python3", "-c", f"{LOOK_UP}\n{flood}\n{EXCHANGE}", "1"])
    log = log_of(box, "?limit=5000")
    assert [(entry["host"], entry["port"]) for entry in log["entries"] if entry["port"]] == [("example.org", ECHO)]
    assert sum(entry["connections"] for entry in log["entries"] if not entry["port"]) == 600
    assert (log["summary"]["connections"], log["summary"]["reachedNames"]) == (1, ["example.org"])


def test_a_refused_lookup_counts_once_whichever_families_it_asks_for(engine):
    asked = "[('six', 28), ('both', 28), ('both', 1), ('four', 1), ('twice', 1), ('twice', 1)]"
    with engine.box(network={"mode": "offline"}) as box:
        box.output(argv=["python3", "-c", f"{LOOK_UP}\nfor pair in {asked}: look_up(*pair)"])
        assert {entry["host"]: entry["connections"] for entry in log_of(box)["entries"]} == {
            "six": 1, "both": 1, "four": 1, "twice": 2}


def test_a_secret_in_a_name_is_masked(engine):
    engine.call("PUT", "/v1/secrets/NAME_TOKEN", {"value": "abcdef0123456789"}, role="person")
    with engine.box(secrets=["NAME_TOKEN"], network={"mode": "offline"}) as box:
        result = box.exec("getent ahostsv4 $NAME_TOKEN.example.org")
        assert [entry["host"] for entry in log_of(box)["entries"]] == ["****.example.org"]
        assert "abcdef" not in json.dumps(result)
