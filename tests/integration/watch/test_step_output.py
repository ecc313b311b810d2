"""A step opens to its output: while it runs, afterwards, and when its box is frozen or gone."""
import pytest

from harness import Refused, wait_until


def last_step(box):
    return box.call("GET", "/steps?limit=1")["steps"][0]["id"]


def output_of(box, step):
    return box.call("GET", f"/steps/{step}").get("output")


def test_output_outlives_the_box(box):
    steps = []
    for cmd, options in [("echo out; echo err >&2; exit 3", {}), ("true", {}), ("seq 100000", {"tailBytes": 10}),
                         ("echo begun; sleep 60", {"timeoutSec": 1}), (r"printf 'a\0b\377c, and so on'", {})]:
        box.exec(cmd, **options)
        steps.append(last_step(box))
    box.call("DELETE")

    failed, silent, long, late, odd = (output_of(box, step) for step in steps)
    assert failed == {"stdout": "out\n", "stderr": "err\n"} and box.call("GET", f"/steps/{steps[0]}")["exitCode"] == 3
    assert silent == {"stdout": ""}
    assert long["truncated"] and long["stdout"].endswith("\n100000\n") and len(long["stdout"]) == 16384
    assert late["timedOut"]
    assert odd["stdout"] == "a␀b\ufffdc, and so on"
    assert output_of(box, last_step(box)) is None  # the stop is no command


def test_a_running_command_shows_what_it_has_printed(box):
    box.exec("echo first; until test -e go; do sleep 0.02; done; echo second", stream=True)
    step = last_step(box)
    wait_until(lambda: output_of(box, step) == {"stdout": "first\n", "running": True}, "the first line shows")
    box.exec("touch go")
    wait_until(lambda: box.call("GET", f"/steps/{step}").get("ok"), "the step has ended")
    assert output_of(box, step) == {"stdout": "first\nsecond\n"}


def test_background_jobs_are_read_without_waking_and_kept_at_the_stop(box):
    box.exec("echo serving; until test -e more; do sleep 0.02; done; echo more; sleep 600", background=True)
    server = last_step(box)
    box.exec("echo done; exit 4", background=True)
    short = last_step(box)
    wait_until(lambda: output_of(box, server)["stdout"] and "exitCode" in output_of(box, short), "both have printed")

    used = box.call("POST", "/freeze")["lastUsedAt"]
    assert output_of(box, server) == {"stdout": "serving\n", "running": True}
    assert (box.status()["status"], box.status()["lastUsedAt"]) == ("frozen", used)

    box.exec("touch more")
    wait_until(lambda: "more" in output_of(box, server)["stdout"], "the server has printed again")
    box.call("DELETE")
    assert output_of(box, server) == {"stdout": "serving\nmore\n"}
    assert output_of(box, short) == {"stdout": "done\n", "exitCode": 4}


def test_a_secret_is_masked_in_the_stored_output(engine):
    engine.call("PUT", "/v1/secrets/STEP_KEY", {"value": "hunter2-hunter2"}, role="person")
    with engine.box(secrets=["STEP_KEY"]) as box:
        box.exec("echo key=$STEP_KEY")
        shown = output_of(box, last_step(box))["stdout"]
    assert shown.startswith("key=") and "hunter2" not in shown


def test_a_step_is_found_only_in_its_own_box(engine, box):
    with engine.box() as other:
        for step in last_step(other), "step-999999999", "step-", "nonsense":
            with pytest.raises(Refused, match="has no step") as refusal:
                output_of(box, step)
            assert refusal.value.status == 404
