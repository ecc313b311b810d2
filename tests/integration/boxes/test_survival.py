"""Boxes outlive the engine and the keeper, and the records stay true when a box does not."""
import concurrent.futures
import contextlib
import os
import signal
import sqlite3

import pytest

from harness import Refused, wait_until
from harness.accounts import ordinary_user
from harness.processes import boxd_pid, cgroups_of, is_alive, keeper_pid, screend_pid


@pytest.fixture(params=["as run", "as another user"])
def engine(request, own_engine):
    if request.param == "as run":
        yield own_engine.start()
    elif os.geteuid() != 0:
        pytest.skip("Making a user for the test needs root")
    else:
        with ordinary_user() as user, contextlib.closing(user.engine()) as made:
            yield made.start()


def kill(pid):
    os.kill(pid, signal.SIGKILL)
    wait_until(lambda: not is_alive(pid), "the process has gone")


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_the_next_engine_picks_up_a_box_with_its_jobs(engine, how):
    box = engine.box(goal="Survive")
    job = box.exec("sleep 600", background=True, note="Serving")
    picture = box.call("POST", "/shot")["url"].removeprefix(engine.url)
    token = engine.token()
    with concurrent.futures.ThreadPoolExecutor() as pool:
        command = "echo ran >> runs; until [ -e go ]; do sleep .02; done; echo finished"
        cut_off = pool.submit(box.exec, command, execId="slow", note="Waiting")
        box.output("until [ -e runs ]; do sleep .02; done", timeoutSec=60)
        engine.stop(how)
        assert cut_off.exception()

    status = engine.start() and box.status()
    assert (status["status"], status["goal"], status["screenOn"], engine.token()) == ("ready", "Survive", True, token)
    assert (status["recentNotes"], status["activity"]["note"]) == (["Serving", "Waiting"], "Waiting")
    assert [running["bgId"] for running in status["running"]["background"]] == [job["bgId"]]
    assert engine.download(picture).startswith(b"\x89PNG")
    box.output("touch go")
    assert box.output(command, execId="slow") == "finished\n"
    assert box.output("cat runs") == "ran\n"
    assert [step["ok"] for step in box.status()["steps"] if step.get("execId") == "slow"] == [True]


@pytest.mark.parametrize("with_screen", [False, True])
def test_the_next_keeper_picks_up_a_box_too(engine, with_screen):
    box = engine.box(memoryMb=128)
    box.exec("sleep 600", background=True)
    if with_screen:
        box.call("POST", "/shot")
    first = boxd_pid(box)
    kill(keeper_pid(engine))

    wait_until(lambda: "memoryMb" in box.status()["usage"], "a new keeper measures the box")
    assert (box.status()["screenOn"], len(box.status()["running"]["background"])) == (with_screen, 1)
    assert box.call("POST", "/shot")["width"] == 1280
    screen = screend_pid(box)
    with engine.box() as new:
        assert new.output("echo new") == "new\n"
    box.call("DELETE")
    assert not is_alive(first) and not is_alive(screen) and not cgroups_of(box)


@pytest.mark.parametrize("unwatched", [False, True])
def test_a_box_that_loses_its_processes_is_interrupted(engine, unwatched):
    box = engine.box()
    box.call("POST", "/shot")
    pid, screen = boxd_pid(box), screend_pid(box)
    if unwatched:
        engine.stop(signal.SIGKILL)
        kill(keeper_pid(engine))
    kill(pid)
    if unwatched:
        engine.start()

    wait_until(lambda: box.status()["status"] == "interrupted", "the box is interrupted")
    wait_until(lambda: not is_alive(screen) and not cgroups_of(box), "its screen and cgroups have gone")
    with pytest.raises(Refused, match="box_stopped.*interrupted"):
        box.exec("true")
    assert (engine.home / "boxes" / box.id / "work").exists()
    assert box.call("DELETE")["status"] == "stopped"


def test_a_box_that_was_never_recorded_is_removed(own_engine):
    box = own_engine.start().box()
    pid = boxd_pid(box)
    own_engine.stop()
    with contextlib.closing(sqlite3.connect(own_engine.home / "vitrine.db")) as database, database:
        database.executescript("DELETE FROM steps; DELETE FROM boxes")
    own_engine.start()
    wait_until(lambda: not is_alive(pid) and not list(own_engine.home.glob("boxes/*")), "the box is gone")


def test_records_from_a_newer_release_are_refused_and_left_alone(own_engine):
    own_engine.start().stop()
    path = own_engine.home / "vitrine.db"
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    refused = own_engine.cli("serve", "--listen", "127.0.0.1:0")
    assert refused.returncode != 0 and "newer release" in refused.stderr
    assert path.read_bytes() == before


def test_an_old_command_that_still_runs_holds_its_box_after_a_restart(own_engine):
    box = own_engine.start().box()
    box.exec("sleep 600", stream=True, note="Long")
    for _ in range(31):
        box.exec(argv=["true"], readOnly=True)
    own_engine.stop()
    status = own_engine.start() and box.status()
    assert (status["activity"]["note"], status["freeze"]["blockedBy"]) == ("Long", ["command"])


def test_a_step_that_ended_just_before_a_clean_stop_keeps_its_picture(own_engine):
    box = own_engine.start().box("workstation")
    box.output("xterm >/dev/null 2>&1 & xdotool search --sync --onlyvisible --class xterm")
    own_engine.stop()
    media = own_engine.start() and box.status()["steps"][1]["media"]
    assert "screenshot" in [item["kind"] for item in media]
