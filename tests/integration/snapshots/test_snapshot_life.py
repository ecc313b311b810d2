"""Naming, using and deleting snapshots; forks; and what is left when something dies half-way."""
import concurrent.futures
import contextlib
import json
import os
import signal
from pathlib import Path

import pytest

from harness import wait_until
from harness.accounts import ordinary_user
from harness.processes import keeper_pid
from snapshot_rig import delete, folders_of, forks_of, refusal, snapshot_of, snapshots_of, start_from


def running(engine):
    return sorted(box["id"] for box in engine.call("GET", "/v1/boxes")["boxes"])


def test_a_snapshot_outlives_its_box_and_the_engine_and_stays_while_it_is_used(own_engine):
    engine, name = own_engine.start(), "deps installed, é?"
    with engine.box() as source:
        source.output("head -c 3M /dev/urandom > /opt/tool; echo one > /work/file")
        saved = source.call("POST", "/snapshot", {"name": name})
        assert (saved["name"], saved["image"], saved["fromBox"]) == (name, "stdlib", source.id)
        assert 3 << 20 < saved["rootBytes"] < 4 << 20 and saved["workBytes"] == 4096 and "warning" not in saved
        assert source.status()["steps"][-1]["kind"] == "snapshot"
    engine.close()
    with start_from(engine.start(), name) as first:
        assert (first.started["snapshot"], first.started["image"]) == (saved["snapshot"], "stdlib")
        first.output("echo two >> /work/file; rm /opt/tool")
        engine.stop(signal.SIGKILL)
        assert snapshots_of(engine.start())[0]["usedBy"] == [first.id]
        refused = refusal(delete, engine, name)
        assert refused.status == 409 and first.id in refused.message
        with start_from(engine, saved["snapshot"]) as second:
            assert second.output("cat /work/file; stat -c %s /opt/tool") == "one\n3145728\n"
            assert second.status()["usage"]["diskMb"] < 1
            second.call("POST", "/snapshot", {"name": "child"})
    assert 3 << 20 < engine.call("GET", "/v1/storage")["snapshotBytes"] < 4 << 20
    assert [left["name"] for left in delete(engine, name)["snapshots"]] == ["child"]
    with start_from(engine, "child") as third:
        assert third.output("stat -c %s /opt/tool") == "3145728\n"
    delete(engine, "child")
    assert folders_of(engine) == [] and engine.call("GET", "/v1/storage")["snapshotBytes"] == 0


def test_bad_requests_are_refused_and_say_why(engine, box):
    for name in ["two\nlines", " padded", "a/b", "..", "x" * 81, "snap-0123456789ab"]:
        assert refusal(box.call, "POST", "/snapshot", {"name": name}).status == 400
    for count in [0, 51, "2", 1.5]:
        assert "count" in refusal(box.call, "POST", "/fork", {"count": count}).message
    assert refusal(start_from, engine, "../boxes").status == refusal(delete, engine, "unknown").status == 404
    box.output("head -c 3M /dev/zero > file")
    with snapshot_of(box, name="taken"):
        assert refusal(box.call, "POST", "/snapshot", {"name": "taken"}).status == 409
        assert '"stdlib"' in refusal(start_from, engine, "taken", image="workstation").message
        assert "diskMb" in refusal(start_from, engine, "taken", diskMb=2).hint
    box.call("POST", "/control", {"reason": "mine"}, role="person")
    assert [refusal(box.call, "POST", path, {}).status for path in ("/snapshot", "/fork")] == [423, 423]
    box.call("DELETE", role="person")
    assert refusal(box.call, "POST", "/snapshot", {}).code == "box_stopped"


def test_fifty_copies_have_the_settings_of_their_source_and_files_of_their_own(engine):
    engine.call("PUT", "/v1/environments/forked", {"settings": {"MODE": "from-the-environment"}}, role="person")
    settings = {"cpus": 1, "memoryMb": 300, "pids": 99, "diskMb": 77, "screen": {"width": 640, "height": 480},
                "network": {"mode": "allowlist", "allow": ["a.example.test"]}, "environment": "forked",
                "services": [{"name": "web", "port": 3000}]}
    with engine.box(goal="Find the bug", **settings) as source:
        source.output("echo base | tee /work/file > /opt/file")
        with forks_of(source, count=50, goal="Try a fix") as copies:
            assert len({copy.id for copy in copies}) == len({copy.started["name"] for copy in copies}) == 50
            for copy in copies:
                assert all(copy.started[key] == source.started[key] for key in ("limits", "screen", "network"))
                assert (copy.started["goal"], copy.started["environment"]) == ("Try a fix", "forked")
                (service,) = copy.started["services"]
                assert (service["name"], service["port"]) == ("web", 3000) and copy.id in service["url"]
            copies[0].output("echo changed | tee /work/file > /opt/file; grep -q from-the-environment .sbx/env")
            assert [box.output("cat /work/file /opt/file") for box in (source, copies[49])] == ["base\nbase\n"] * 2
            assert snapshots_of(engine) == []
    wait_until(lambda: not folders_of(engine), "the fork's layer is gone")
    engine.call("DELETE", "/v1/environments/forked", role="person")


def test_a_fork_that_cannot_make_all_its_copies_makes_none(own_engine):
    engine = own_engine.start()
    engine.call("PATCH", "/v1/settings", {"maxBoxes": 12, "maxSnapshots": 1}, role="person")
    with engine.box() as source:
        assert "maxBoxes" in refusal(source.call, "POST", "/fork", {"count": 12}).message
        with snapshot_of(source):
            assert "maxSnapshots" in refusal(source.call, "POST", "/snapshot", {}).message
        source.output("mkdir many && cd many && seq 1000 | xargs touch")
        with concurrent.futures.ThreadPoolExecutor() as pool:
            engine.call("PATCH", "/v1/settings", {"maxBoxes": 60}, role="person")
            forking = pool.submit(source.call, "POST", "/fork", {"count": 50})
            wait_until(lambda: len(running(engine)) > 1, "the first copy runs")
            engine.call("PATCH", "/v1/settings", {"maxBoxes": 2}, role="person")
            assert refusal(forking.result).message.startswith("No copy was made.")
        assert running(engine) == [source.id] and folders_of(engine) == []
        assert source.status()["steps"][-1]["ok"] is False


@contextlib.contextmanager
def stopped(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)


def catch_the_copier(engine):
    """The pid of the keeper's child that is writing a snapshot."""
    keeper = keeper_pid(engine)

    def copier():
        for pid in Path(f"/proc/{keeper}/task/{keeper}/children").read_text().split():
            with contextlib.suppress(OSError):
                if any("/snapshots/" in os.readlink(link) for link in Path(f"/proc/{pid}/fd").iterdir()):
                    return int(pid)

    return wait_until(copier, "the copy is under way")


@pytest.mark.skipif(os.geteuid() != 0, reason="Looking at the keeper's descriptors needs root")
def test_an_interrupted_snapshot_leaves_nothing_and_the_box_runs_on(own_engine):
    engine = own_engine.start()
    box = engine.box()
    box.output("mkdir many && cd many && seq 12000 | xargs touch")
    for victim in ("copier", "keeper", "engine", "box"):
        with concurrent.futures.ThreadPoolExecutor() as pool:
            saving = pool.submit(box.call, "POST", "/snapshot", {"name": "half"})
            with stopped(copier := catch_the_copier(engine)):
                if victim == "engine":
                    engine.stop(signal.SIGKILL)
                elif victim == "box":
                    box.call("DELETE")
                else:
                    os.kill(copier if victim == "copier" else keeper_pid(engine), signal.SIGKILL)
                assert saving.exception(60)
        wait_until(lambda: not folders_of(engine), f"nothing is left after the {victim} has ended")
        if victim == "engine":
            engine.start()
        assert snapshots_of(engine) == []
        assert victim == "box" or box.output("ls many | wc -l") == "12000\n"


def test_the_next_engine_stops_the_copies_of_a_fork_that_was_not_finished(own_engine):
    engine = own_engine.start()
    with engine.box() as source, concurrent.futures.ThreadPoolExecutor() as pool:
        source.output("mkdir many && cd many && seq 1000 | xargs touch")
        forking = pool.submit(source.call, "POST", "/fork", {"count": 50})
        wait_until(lambda: len(running(engine)) > 1, "the first copy runs")
        engine.stop(signal.SIGKILL)
        assert forking.exception(60)
        engine.start()
        wait_until(lambda: running(engine) == [source.id] and not folders_of(engine), "the fork is undone")


@pytest.mark.skipif(os.geteuid() != 0, reason="Making a user for the test needs root")
def test_without_a_freezer_the_copy_is_made_and_says_so():
    with ordinary_user(cgroups=False) as user, contextlib.closing(user.engine()) as engine:
        with engine.start().box() as source:
            source.output("echo kept > file")
            forked = source.call("POST", "/fork", {})
            assert "freezer" in forked["warning"]
            assert engine.cli("exec", forked["boxes"][0]["id"], "cat file").stdout == "kept\n"


def test_the_command_line(engine, box):
    box.output("echo kept > /opt/file")
    snapshot = engine.cli("snapshot", box.id, "--name", "base").stdout.strip()
    assert engine.cli("snapshot").stdout.splitlines()[1].split()[:3] == [snapshot, "base", "stdlib"]
    assert engine.cli("run", "--snapshot", "base", "--disk-mb", "50", "cat /opt/file").stdout == "kept\n"
    copies = engine.cli("fork", box.id, "-n", "2").stdout.split()
    assert [engine.cli("exec", copy, "cat /opt/file").stdout for copy in copies] == ["kept\n"] * 2
    assert engine.cli("stop", *copies).returncode == 0
    removed = engine.cli("snapshot", "rm", "unknown", "base")
    assert (removed.returncode, removed.stdout) == (1, "Removed base.\n") and '"unknown"' in removed.stderr
    assert json.loads(engine.cli("snapshot", "list", "--json").stdout) == {"snapshots": []}
