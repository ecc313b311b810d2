"""Thumbnails and live figures, which look at a box without using it."""
import contextlib
import json
import struct

import pytest

from harness import Refused, wait_until
from harness.x_client import SOURCE


@contextlib.contextmanager
def thumbnails(engine, *boxes):
    """Gives a function that waits for the next one that meets a condition."""
    ids = ",".join(box.id for box in boxes)
    with engine.request("GET", f"/v1/thumbnails?boxes={ids}&side=160", role="person") as stream:
        assert stream.status == 200

        def next_with(condition):
            while True:
                if (line := stream.readline()) != b"\n":
                    head = json.loads(line)
                    head["png"] = stream.read(head["pngBytes"]) if head["pngBytes"] else b""
                    if condition(head):
                        return head

        yield next_with


def test_a_screen_is_sent_when_it_changes_and_only_then(engine, box):
    with engine.box() as other, thumbnails(engine, box, other) as next_with:
        job = box.exec(argv=["python3", "-c", SOURCE, "button"], background=True, readyLog="ready")
        box.call("POST", "/procs", {"action": "wait", "until": "ready", "bgId": job["bgId"]})
        assert struct.unpack(">II", next_with(lambda head: head["png"])["png"][16:24]) == (160, 100)

        with thumbnails(engine, box, other) as later:
            red = later(lambda head: head["png"])
            for word in "one", "two":  # each of these takes longer than a screen's turn
                other.exec(f"echo {word}")
                assert later(lambda head: head["id"] == box.id or head.get("output") == f"{word}\n")["id"] == other.id
            window = box.call("POST", "/shot", {"target": "window"})["windows"][0]
            box.call("POST", "/input", {"actions": [{"click": {"x": window["x"] + 50, "y": window["y"] + 50}}]})
            assert later(lambda head: head["png"])["png"] != red["png"]

        box.call("POST", "/procs", {"action": "stop", "bgId": job["bgId"]})
        assert next_with(lambda head: head["id"] == box.id and not head["png"])["command"].startswith("python3")


def test_looking_starts_no_screen_wakes_nothing_and_is_no_use(engine, box):
    box.exec("echo resting")
    with thumbnails(engine, box) as next_with:
        assert next_with(bool)["output"] == "resting\n"
        frozen = box.call("POST", "/freeze")
    with thumbnails(engine, box) as next_with:
        assert next_with(bool)["command"] == "echo resting"
        assert engine.call("GET", f"/v1/usage?boxes={box.id}")["boxes"][0]["memoryMb"] > 0
    listed = next(each for each in engine.call("GET", "/v1/boxes")["boxes"] if each["id"] == box.id)
    assert (listed["status"], listed["screenOn"], listed["lastUsedAt"]) == ("frozen", False, frozen["lastUsedAt"])
    assert listed["stopsAt"] == box.status()["stopsAt"]


def test_usage_follows_the_work(engine, box):
    def usage(query=""):
        return {each["id"]: each for each in engine.call("GET", f"/v1/usage{query}")["boxes"]}

    box.exec("python3 -c 'held = b\"x\" * (64 << 20)\nwhile True: pass'", background=True)
    wait_until(lambda: usage()[box.id]["memoryMb"] > 64 and usage()[box.id]["cpuSec"] > 0.2, "the job shows")
    assert list(usage(f"?boxes=nothing,{box.id}")) == [box.id] and not usage("?boxes=")
    machine = engine.call("GET", "/v1/usage?boxes=")
    assert 64 < machine["machineUsedMb"] < machine["machineMemoryMb"]


def test_thumbnails_are_for_the_person_and_for_64_boxes(engine):
    with pytest.raises(Refused, match="403"):
        engine.call("GET", "/v1/thumbnails?boxes=a")
    with pytest.raises(Refused, match="the limit is 64"):
        engine.call("GET", "/v1/thumbnails?boxes=" + "a," * 65, role="person")
