"""After a reboot a box's processes are gone, and its /work can still be read."""
import contextlib
import os
import signal
from pathlib import Path

import pytest

from harness import Refused, wait_until
from harness.accounts import ordinary_user
from harness.processes import boxd_pid, cgroups_of, is_alive, keeper_pid, process_status


def end(pid):
    os.kill(pid, signal.SIGKILL)
    wait_until(lambda: not is_alive(pid), "the process has gone")


def reboot(box):
    processes = keeper_pid(box.engine), boxd_pid(box)
    box.engine.stop(signal.SIGKILL)
    for pid in processes:
        end(pid)
    assert box.engine.start() and box.status()["status"] == "interrupted"


def fetch(box, path):
    return box.engine.download(box.call("POST", "/get", {"path": path})["url"])


def test_its_work_can_be_compared_fetched_and_pulled(own_engine, tmp_path):
    box = own_engine.start().box()
    project = tmp_path / "project"
    project.mkdir()
    for name in ("edited", "untouched"):
        (project / name).write_text("one\n")
    assert own_engine.cli("sync", box.id, project).returncode == 0
    box.output("cd $(dirname $(find /work -name edited)); echo two >> edited; echo new > private; "
               "chown 1234 private; chmod 600 private; cp private /work/top")
    before = box.call("GET", "/changes")
    reboot(box)

    assert box.status()["stopsAt"] and box.call("GET", "/changes") == before and before["filesTotal"] == 3
    assert fetch(box, "top") == b"new\n"
    pulled = own_engine.cli("pull", box.id, "/work", tmp_path / "rescued")
    assert pulled.returncode == 0, pulled.stderr
    assert [path.read_text() for name in ("edited", "private") for path in tmp_path.glob(f"rescued/**/{name}")] == [
        "one\ntwo\n", "new\n"]
    assert [step["kind"] for step in box.status()["steps"]][-2:] == ["get", "pull"]
    assert box.call("DELETE")["unsavedWork"] == [] and not cgroups_of(box)


def test_nothing_runs_in_it_and_nothing_goes_into_it(own_engine):
    box = own_engine.start().box()
    box.output("echo kept > file")
    reboot(box)
    assert fetch(box, "file") == b"kept\n"
    for method, path, body in (("POST", "/exec", {"cmd": "true"}), ("PUT", "/files?path=file", b"new"),
                               ("POST", "/shot", {}), ("POST", "/wake", {})):
        with pytest.raises(Refused, match="box_stopped.*interrupted.*sandbox_pull"):
            box.call(method, path, body)
    with pytest.raises(Refused, match="404.*missing"):
        fetch(box, "missing")
    assert box.call("DELETE")["unsavedWork"] == []


def test_the_reader_is_confined_and_links_lead_nowhere(own_engine, tmp_path):
    (tmp_path / "outside").write_text("the host's")
    box = own_engine.start().box()
    box.output(f"ln -s {tmp_path}/outside link; ln -s {tmp_path} /var/lib/vitrine-sync; echo kept > file")
    reboot(box)
    for path in ("link", str(tmp_path / "outside"), "/etc/passwd"):
        with pytest.raises(Refused, match="40[04]"):
            fetch(box, path)
    assert fetch(box, "file") == b"kept\n"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "outside"]
    reader = boxd_pid(box)
    assert process_status(reader)["Seccomp"] == "2" and int(process_status(reader)["Uid"].split()[0]) != os.getuid()
    assert len(Path(f"/proc/{reader}/net/dev").read_text().splitlines()) == 3  # two headings and lo


def test_the_reader_leaves_with_the_engine_and_outlives_a_keeper_without_reviving_the_box(own_engine):
    box = own_engine.start().box()
    box.output("echo kept > file")
    reboot(box)
    assert fetch(box, "file") == b"kept\n"
    end(keeper_pid(own_engine))
    assert fetch(box, "file") == b"kept\n" and box.status()["status"] == "interrupted"
    processes = boxd_pid(box), keeper_pid(own_engine)
    own_engine.stop()
    wait_until(lambda: not any(map(is_alive, processes)), "the reader and the keeper have left")


@pytest.mark.skipif(os.geteuid() != 0, reason="Making a user for the test needs root")
def test_an_ordinary_user_can_read_it_too():
    with ordinary_user() as user, contextlib.closing(user.engine()) as engine:
        box = engine.start().box()
        box.output("echo kept > file; chmod 600 file")
        reboot(box)
        assert fetch(box, "file") == b"kept\n"
