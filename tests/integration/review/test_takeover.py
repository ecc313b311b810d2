"""The person takes a box over and hands it back."""
import pytest

from harness import Refused


def test_the_agent_is_held_back_until_the_hand_back(box):
    earlier = box.exec("echo before", execId="earlier")
    taken = box.call("POST", "/control", {"reason": "Signing in"}, role="person")
    assert taken["controlledBy"] == box.status()["controlledBy"] == "human"

    for action in (lambda: box.exec("touch ran"), lambda: box.exec("touch ran", background=True),
                   lambda: box.call("DELETE")):
        with pytest.raises(Refused) as refused:
            action()
        error = refused.value.error
        assert (refused.value.status, error["code"], error["reason"]) == (423, "taken_over", "Signing in")
        assert {key: error[key]
                for key in ("since", "reason", "until")} == taken["takeover"] and error["since"] < error["until"]
    assert box.output("ls", readOnly=True) == ""
    assert box.exec("echo before", execId="earlier") == earlier
    assert box.call("POST", "/shot")["width"] == 1280

    assert box.call("DELETE", "/control", {"message": "You are signed in"}, role="person")["controlledBy"] == "agent"
    assert [note["message"] for note in box.exec("true")["fromHuman"]] == ["You are signed in"]
    assert "fromHuman" not in box.exec("true")
    [step] = [step for step in box.status()["steps"] if step["kind"] == "takeover"]
    assert (step["actor"], step["note"], step["summary"], step["ok"]) == ("human", "Signing in", "You are signed in",
                                                                          True)


def test_only_the_person_controls(box):
    for method, path, body in (("POST", "/control", {}), ("DELETE", "/control", {}), ("POST", "/notes",
                                                                                      {"message": "x"})):
        with pytest.raises(Refused, match="403.*forbidden"):
            box.call(method, path, body)
    assert box.status()["controlledBy"] == "agent"


def test_notes_reach_the_agent_once_and_in_order(box):
    for message in ("First", "Second"):
        box.call("POST", "/notes", {"message": message}, role="person")
    assert "fromHuman" not in box.call("GET", role="person")
    assert [note["message"] for note in box.status()["fromHuman"]] == ["First", "Second"]
    assert "fromHuman" not in box.status()


def test_a_takeover_and_unread_notes_survive_a_restart(own_engine):
    box = own_engine.start().box()
    box.call("POST", "/notes", {"message": "Kept"}, role="person")
    box.call("POST", "/control", {}, role="person")
    own_engine.stop()
    own_engine.start()
    with pytest.raises(Refused, match="423"):
        box.exec("true")
    box.call("DELETE", "/control", role="person")
    assert [note["message"] for note in box.exec("true")["fromHuman"]] == ["Kept"]
