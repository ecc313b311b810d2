"""No value comes back, and none is written down."""
import json
import os
import signal

import pytest

from harness import Refused, wait_until
from harness.processes import boxd_pid
from secret_tools import places_holding, put

SLOWLY = 'for ((i = 0; i < ${#TOKEN}; i++)); do printf %s "${TOKEN:i:1}"; sleep .01; done'


@pytest.fixture
def engine(own_engine):
    own_engine.home.mkdir(mode=0o700)
    (own_engine.home / "settings.json").write_text('{"secretStore": "file"}')
    return own_engine.start()


@pytest.fixture
def value(engine):
    return put(engine, "TOKEN")


@pytest.fixture
def box(engine, value):
    with engine.box(secrets=["TOKEN"]) as started:
        yield started


def test_output_is_masked_however_it_arrives(engine, box):
    result = box.exec(f"{SLOWLY}; echo; ({SLOWLY}) >&2")
    assert (result["stdout"], result["stderr"]) == ("****\n", "****")
    assert box.output(SLOWLY, pty=True) == "****"
    streamed = engine.cli("exec", box.id, "--", "bash", "-c", f"{SLOWLY}; echo $TOKEN >&2")
    assert (streamed.stdout, streamed.stderr) == ("****", "****\n")


def test_a_tail_cut_shows_no_part_of_a_value(engine, box):
    for tail_bytes in (1, 5, 6, 9, 20):
        assert box.output('printf "12${TOKEN}end"', tailBytes=tail_bytes) == "12****end"[-tail_bytes:]
    result = box.exec('yes "$TOKEN" | head -n 100000')
    assert result["stdout"] == ("****\n" * 100000)[-16384:]
    assert engine.download(result["outputUrl"]) == b"****\n" * 100000


def test_a_key_is_masked_line_by_line(engine, box):
    put(engine, "PEM", "-----BEGIN KEY-----\nMIIEvQIBADANBgkq\nhk==\n-----END KEY-----")
    box.call("POST", "/secrets", {"names": ["PEM"]})
    assert box.output('echo "$PEM" | sed "s/^/> /"') == "> ****\n> ****\n> hk==\n> ****\n"


def test_background_commands_are_masked_but_their_logs_are_not_changed(box, value):
    job = box.exec(f"psbx-step {value} -- echo $TOKEN; echo ready; sleep 600", note=f"Use {value}", background=True)
    row = box.call("POST", "/procs", {"action": "wait", "bgId": job["bgId"], "until": "ready", "readyLog": "ready"})
    assert (row["logTail"], row["note"], row["steps"][0]["name"]) == ("****\nready\n", "Use ****", "****")
    for answer in (row, box.call("POST", "/procs", {}), box.status()):
        assert value not in json.dumps(answer) and "psbx-step ****" in json.dumps(answer)
    assert box.output(f'head -n 1 {job["logPath"]}; grep -c "$TOKEN" {job["logPath"]}') == "****\n1\n"


def test_settings_are_masked_unless_they_name_an_address(engine):
    with engine.box() as box:
        box.output("mkdir -p .sbx; cat > .sbx/env", stdin="DB_HOST=db.internal.test\nDB_PASSWORD=open-sesame\n")
        assert box.output("echo db.internal.test open-sesame") == "db.internal.test ****\n"
        assert box.status()["steps"][-1]["summary"] == "echo db.internal.test ****"


def test_names_of_compared_tests_are_masked(box):
    box.output("mkdir app app-baseline")
    assert box.exec("echo not ok 1 - signs in with $TOKEN", baseline=True, cwd="app")["alreadyFailing"] == [
        "signs in with ****"]


def write_everywhere(engine, box, value):
    """Sends the value in each text that is recorded, and returns every answer."""
    answers = [box.exec(f": {value}; true", note=f"Note {value}"),
               box.exec(argv=["true", f"it's {value}"]),
               box.exec(f": {'x' * 980} {value}; true"),  # where the step's summary is cut
               box.call("POST", "/notes", {"message": f"Try {value}"}, role="person"),
               box.call("POST", "/control", {"reason": f"Type {value}"}, role="person"),
               box.call("DELETE", "/control", {"message": f"Typed {value}"}, role="person"),
               box.status(), box.call("GET", "/steps"), engine.call("GET", "/v1/boxes")]
    with pytest.raises(Refused, match="execId") as refused:
        box.exec("true", execId=value)
    return json.dumps([*answers, refused.value.error])


def test_nothing_but_the_store_holds_a_value(engine, box, value):
    never_given = put(engine, "OTHER")
    box.exec("sleep 600", background=True)
    with engine.box(goal=f"Use {value}", name=never_given) as other:
        assert (other.started["goal"], other.started["name"]) == ("Use ****", "****")
        for secret in (value, never_given):
            answers = write_everywhere(engine, box, secret)
            assert secret[:16] not in answers and "Try ****" in answers
        with pytest.raises(Refused) as refused:
            other.exec("true", cwd=value)
        assert "/work/****" in refused.value.message
        assert places_holding(engine, value[:16], never_given[:16]) == ["secrets.json"]


def test_a_value_stays_masked_after_its_deletion_and_a_restart(engine, box, value):
    put(engine, "TOKEN")
    engine.call("DELETE", "/v1/secrets/TOKEN", role="person")
    engine.stop(signal.SIGKILL)
    assert engine.cli("list").returncode == 0  # starts an engine that logs to the data folder
    assert box.output("echo $TOKEN") == "****\n"
    assert value[:16] not in write_everywhere(engine, box, value)
    assert (engine.home / "logs/engine.log").stat().st_size > 0
    assert places_holding(engine, value[:16]) == []


def test_reviews_and_reports_are_masked(engine, value):
    with engine.box("workstation", secrets=["TOKEN"]) as box:
        box.exec("xterm", background=True)
        box.output("timeout 60 xdotool search --sync --onlyvisible --class xterm")
        engine.call("DELETE", "/v1/secrets/TOKEN", role="person")
        engine.stop()
        engine.start()
        wait_until(lambda: box.status()["screenOn"], "the engine knows of the screen")
        review = box.call("POST", "/review", {"what": f"Sign in with {value}", "waitSec": 0})
        assert engine.call("GET", "/v1/reviews", role="person")["reviews"][0]["what"] == "Sign in with ****"
        report = engine.call("POST", f"/v1/reviews/{review['reviewId']}/report",
                             {"verdict": "approved", "message": f"{value} works"}, role="person")
        assert report["message"] == "**** works" and places_holding(engine, value) == []


def test_text_is_not_recorded_while_the_box_cannot_mask_it(box):
    pid = boxd_pid(box)
    os.kill(pid, signal.SIGSTOP)
    try:
        with pytest.raises(Refused, match="did not mask"):
            box.call("POST", "/notes", {"message": "Anything at all"}, role="person")
        assert box.call("POST", "/control", {}, role="person")["controlledBy"] == "human"
    finally:
        os.kill(pid, signal.SIGCONT)
    assert "Anything" not in json.dumps(box.status())


def test_a_value_in_a_path_stays_out_of_the_steps(engine):
    value = put(engine, "IN_PATH")
    with engine.box() as box:
        with pytest.raises(Refused, match="404"):
            box.call("POST", "/get", {"path": value})
        [step] = wait_until(lambda: [step for step in box.status()["steps"] if step["kind"] == "get"], "the step")
    assert step["summary"] == "/work/****" and places_holding(engine, value) == ["secrets.json"]
