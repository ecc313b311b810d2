"""Freezing and waking against the real freezer. tests/unit/boxes has the idle rules, which need a clock to move."""
import concurrent.futures
import contextlib
import os
import signal
from pathlib import Path

import pytest

from harness import Refused, wait_until
from harness.accounts import ordinary_user
from harness.processes import boxd_pid, cgroups_of, is_alive, keeper_pid, screend_pid

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="Making a user for the test needs root")
SERVER = "python3 -m http.server 8123 --bind 127.0.0.1"
FETCH = "python3 -c \"import urllib.request as r; print(r.urlopen('http://127.0.0.1:8123').status)\""


def kernel_states(box):
    """Whether the kernel has frozen the box's cgroup, and its screen's."""
    states = []
    for folder in sorted(cgroups_of(box)):
        if (folder / "freezer.state").exists():
            states.append((folder / "freezer.state").read_text() == "FROZEN\n")
        elif (folder / "cgroup.freeze").exists():
            states.append("frozen 1" in (folder / "cgroup.events").read_text())
    return states


def freeze(box):
    assert box.call("POST", "/freeze")["status"] == "frozen"
    wait_until(lambda: set(kernel_states(box)) == {True}, "the kernel has frozen the box")


def test_a_frozen_box_and_its_screen_take_no_cpu_and_looking_does_not_wake_them(engine, box):
    box.call("POST", "/shot")
    box.exec("while :; do :; done", background=True)
    freeze(box)
    used = box.status()["usage"]["cpuSec"]
    with engine.box() as other:
        other.output("for i in $(seq 50000); do :; done")  # time in which the loop would have run
    box.call("GET", "/steps")
    engine.call("GET", "/v1/boxes")
    status = box.status()
    assert (status["status"], status["usage"]["cpuSec"], kernel_states(box)) == ("frozen", used, [True, True])
    assert status["freeze"]["at"] < status["stopsAt"]

    assert box.call("POST", "/wake")["status"] == "ready"
    wait_until(lambda: box.status()["usage"]["cpuSec"] > used, "the loop runs again")
    assert kernel_states(box) == [False, False]


def test_a_forgotten_job_is_still_there(box):
    job = box.exec(SERVER, background=True, readyPort=8123)["bgId"]
    assert box.call("POST", "/procs", {"action": "wait", "bgId": job, "until": "ready"})["ready"]
    freeze(box)
    assert [row["bgId"] for row in box.status()["running"]["background"]] == [job]
    assert [row["bgId"] for row in box.call("POST", "/procs", {"action": "list"})["procs"]] == [job]
    assert box.output(FETCH) == "200\n"
    freeze(box)
    assert "GET / " in box.call("POST", "/procs", {"action": "stop", "bgId": job})["logTail"]
    assert "Connection refused" in box.exec(FETCH)["stderr"]


@pytest.mark.parametrize("method, path, body, role", [
    ("POST", "/exec", {"cmd": "true"}, "agent"),
    ("POST", "/shot", {}, "agent"),
    ("POST", "/get", {"path": "/etc/passwd"}, "agent"),
    ("GET", "/changes", None, "person"),
    ("POST", "/control", {}, "person"),
])
def test_any_use_wakes_it(box, method, path, body, role):
    freeze(box)
    box.call(method, path, body, role=role)
    assert box.status()["status"] == "ready" and not any(kernel_states(box))


def test_a_box_in_use_is_not_frozen_and_the_error_says_why(box):
    with concurrent.futures.ThreadPoolExecutor() as pool:
        running = pool.submit(box.output, "until [ -e go ]; do sleep .02; done", timeoutSec=60)
        wait_until(lambda: box.status().get("activity"), "the command runs")
        with pytest.raises(Refused, match="409.*command is running"):
            box.call("POST", "/freeze")
        box.output("touch go")
        running.result()
    box.call("POST", "/control", {}, role="person")
    with pytest.raises(Refused, match="409.*person"):
        box.call("POST", "/freeze")
    assert box.status()["freeze"] == {"blockedBy": ["person"]}
    box.call("DELETE", role="person")
    for action in ("/freeze", "/wake"):
        with pytest.raises(Refused, match="box_stopped"):
            box.call("POST", action)


def test_freezing_never_strands_a_command(box):
    def keep_freezing():
        while not commands.done():
            with contextlib.suppress(Refused):
                box.call("POST", "/freeze")

    with concurrent.futures.ThreadPoolExecutor() as pool:
        commands = pool.submit(lambda: [box.output(argv=["echo", "-n", str(n)]) for n in range(100)])
        keep_freezing()
    assert commands.result() == [str(n) for n in range(100)]


def test_a_frozen_box_stops_and_names_its_unsaved_work(box):
    box.call("POST", "/shot")
    box.output("echo draft > notes")
    processes = boxd_pid(box), screend_pid(box)
    freeze(box)
    assert box.call("DELETE")["unsavedWork"] == ["notes"]
    assert not any(map(is_alive, processes)) and not cgroups_of(box)


def test_freezing_gives_back_cached_files(box):
    def charged():
        [file] = [file for folder in cgroups_of(box) for name in ("memory.current", "memory.usage_in_bytes")
                  if (file := Path(folder, name)).exists()]
        return int(file.read_text()) >> 20

    box.output("head -c 128M /dev/zero > big")
    assert charged() >= 128
    freeze(box)
    wait_until(lambda: charged() < 64, "the memory is reclaimed")
    assert box.output("wc -c < big") == f"{128 << 20}\n"


def survive(engine):
    box = engine.start().box()
    job = box.exec("sleep 600", background=True)["bgId"]
    box.call("POST", "/shot")
    freeze(box)
    keeper = keeper_pid(engine)
    engine.stop(signal.SIGKILL)
    os.kill(keeper, signal.SIGKILL)
    wait_until(lambda: not is_alive(keeper), "the keeper has gone")

    status = engine.start() and box.status()
    assert (status["status"], [row["bgId"] for row in status["running"]["background"]]) == ("frozen", [job])
    assert kernel_states(box) == [True, True]
    assert box.output("pgrep -c sleep") == "1\n" and box.call("POST", "/shot")["width"] == 1280
    freeze(box)


def test_a_frozen_box_survives_its_engine_and_its_keeper(own_engine):
    survive(own_engine)


@needs_root
def test_so_it_does_for_an_ordinary_user():
    with ordinary_user() as user, contextlib.closing(user.engine()) as engine:
        survive(engine)


@needs_root
def test_without_a_freezer_it_says_so():
    with ordinary_user(cgroups=False) as user, contextlib.closing(user.engine()) as engine:
        box = engine.start().box()
        status = box.status()
        assert status["freeze"] == {"blockedBy": ["no_freezer"]} and status["stopsAt"]
        with pytest.raises(Refused, match="409.*no cgroup freezer"):
            box.call("POST", "/freeze")
        assert box.status()["status"] == "ready"


@pytest.mark.parametrize("minutes", [0, 10081, 1.5, "soon"])
def test_a_bad_idle_timeout_is_refused(engine, minutes):
    with pytest.raises(Refused, match="400.*idleTimeoutMin"):
        engine.box(idleTimeoutMin=minutes)


def test_the_status_line_is_one_line_and_stays_until_it_is_cleared(own_engine):
    box = own_engine.start().box()
    assert box.call("POST", "/say", {"text": "Half\nway \x1b"}) == {"statusLine": "Half way"}
    own_engine.stop()
    assert own_engine.start().call("GET", "/v1/boxes")["boxes"][0]["statusLine"] == "Half way"
    box.call("POST", "/say", {"text": ""})
    assert "statusLine" not in box.status()
