"""An agent asks the person to take its box over, and waits for the hand-back."""
import concurrent.futures
import json
import signal

import pytest

from harness import Refused, wait_until


def ask(box, **arguments):
    return box.call("POST", "/takeover", {"note": "Please sign in", "waitSec": 0, **arguments})


def take(box):
    box.call("POST", "/control", {}, role="person")


def hand_back(box, **body):
    return box.call("DELETE", "/control", body, role="person")


def test_the_waiting_agent_gets_the_message_once(engine, box):
    with concurrent.futures.ThreadPoolExecutor() as pool, engine.request("GET", "/v1/events", role="person") as events:
        waiting = pool.submit(ask, box, waitSec=100)
        shown = (json.loads(line[6:]) for line in events if line.startswith(b"data: "))
        request = next(event["takeoverRequest"] for event in shown
                       if event.get("id") == box.id and "takeoverRequest" in event)
        assert request["note"] == "Please sign in" and box.status()["controlledBy"] == "agent"
        take(box)
        assert box.status()["takeoverRequest"] == request
        assert "takeoverRequest" not in hand_back(box, message="Signed in")
        result = waiting.result()
    assert (result["takeoverId"], result["outcome"], result["message"]) == (request["takeoverId"], "handed_back",
                                                                            "Signed in")
    assert "fromHuman" not in result and "fromHuman" not in box.exec("true")
    assert [(step["actor"], step["summary"]) for step in box.status()["steps"] if step["kind"] == "takeover"] == [
        ("agent", "Please sign in"), ("human", "Signed in")]


def test_a_wait_that_runs_out_can_be_resumed_across_restarts(own_engine):
    box = own_engine.start().box()
    first = ask(box, waitSec=0.1)
    assert (first["outcome"], first["takeoverUrl"]) == ("waiting", box.started["takeoverUrl"])
    own_engine.stop(signal.SIGKILL)
    assert own_engine.start() and ask(box)["takeoverId"] == first["takeoverId"]  # a call sent again asks only once
    take(box)
    hand_back(box, message="Done")
    own_engine.stop(signal.SIGKILL)
    resumed = own_engine.start() and box.call("POST", "/takeover", {"takeoverId": first["takeoverId"]})
    assert (resumed["outcome"], resumed["message"], resumed.get("fromHuman")) == ("handed_back", "Done", None)


def test_an_agent_that_went_on_hears_of_the_answer(box):
    request = ask(box)
    hand_back(box, message="Use the test account")
    [note] = box.exec("true")["fromHuman"]
    assert (note["takeoverId"], note["outcome"], note["message"]) == (request["takeoverId"], "declined",
                                                                      "Use the test account")
    assert "fromHuman" not in box.exec("true")


def test_a_newer_request_or_a_stop_closes_it(box):
    first, second = ask(box), ask(box, note="Solve the puzzle")
    assert ask(box, takeoverId=first["takeoverId"])["outcome"] == "closed"
    with concurrent.futures.ThreadPoolExecutor() as pool:
        waiting = pool.submit(ask, box, takeoverId=second["takeoverId"], waitSec=100)
        box.call("DELETE")
        assert waiting.result()["outcome"] == "closed"
    wait_until(lambda: "takeoverRequest" not in box.status(), "the request has gone")
    with pytest.raises(Refused, match="box_stopped"):
        ask(box)


def test_bad_requests(engine, box):
    with engine.box() as other:
        for arguments, expected in (({"note": " "}, "400.*note"), ({"waitSec": 1801}, "400.*waitSec"),
                                    ({"takeoverId": "unknown"}, "404"),
                                    ({"takeoverId": ask(other)["takeoverId"]}, "404")):
            with pytest.raises(Refused, match=expected):
                ask(box, **arguments)
