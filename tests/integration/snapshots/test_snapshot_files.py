"""What a box that starts from a snapshot, or a fork, finds."""
import contextlib
import os
import subprocess

import pytest

from harness import Box, wait_until
from harness.accounts import ordinary_user
from snapshot_rig import folders_of, forks_of, listing, make_awkward, snapshot_of, start_from

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="Making a user, or reading boxes' files, needs root")

CHANGE_THE_IMAGE = """set -e
rm /etc/issue; rm -r /etc/apt; mkdir /etc/apt; echo new > /etc/apt/only; rm -r /etc/dpkg; echo file > /etc/dpkg
rm /etc/motd; mkdir /etc/motd; echo more >> /etc/profile; chmod 700 /etc/skel; chown 1000 /work
"""


def check_everything_is_kept(engine):
    with engine.box() as source:
        make_awkward(source, "/opt/odd")
        make_awkward(source, "/work/odd")
        source.output(CHANGE_THE_IMAGE + "mknod /work/not-a-whiteout c 0 0")
        places = ["/opt", "/work", "/etc/apt", "/etc/dpkg", "/etc/motd", "/etc/profile", "/etc/skel"]
        before = listing(source, *places), source.output("ls -A /etc")
        with snapshot_of(source) as snapshot, start_from(engine, snapshot) as copy:
            assert (listing(copy, *places), copy.output("ls -A /etc")) == before
            assert len(before[0]) > 300 and "issue" not in before[1].split()
    wait_until(lambda: not folders_of(engine), "the snapshot's files are gone")


def test_every_kind_of_entry_is_kept(engine):
    passwd = os.stat("/etc/passwd")
    check_everything_is_kept(engine)
    assert os.stat("/etc/passwd").st_ctime_ns == passwd.st_ctime_ns, "A link was followed"


@needs_root
def test_an_ordinary_user_gets_the_same():
    with ordinary_user() as user, contextlib.closing(user.engine()) as engine:
        check_everything_is_kept(engine.start())


def test_generations_keep_every_change_on_a_stack_that_does_not_grow(engine):
    with contextlib.ExitStack() as stack:
        box = stack.enter_context(engine.box())
        for number in range(9):
            # Each deletes what the one before made, so that merging meets whiteouts with nothing under them.
            box.output(f"""set -e; mkdir -p /opt/kept /opt/gone/{number}; echo {number} > /opt/kept/{number}
                touch /opt/gone/{number}/file; rm -rf /opt/gone/{number - 1}; echo {number} >> /work/log
                case {number} in 1) rm -r /etc/apt; rm /etc/issue;; 2) mkdir /etc/apt; touch /etc/apt/only;; esac""")
            copy = stack.enter_context(Box(engine, box.call("POST", "/fork", {})["boxes"][0]))
            box.call("DELETE")
            box = copy
            assert box.output("ls -A /opt/gone").split() == [str(number)]
            root = next(line for line in box.output("cat /proc/mounts").splitlines() if " / overlay " in line)
            assert root.count(":") <= 4
        assert box.output("cat /opt/kept/*").split() == box.output("cat /work/log").split() == list("012345678")
        assert box.output("ls -A /etc/apt; test ! -e /etc/issue && rm -r /opt/gone /opt/kept") == "only\n"
        wait_until(lambda: len(folders_of(engine)) <= 4, "the layers that were merged are gone")
    wait_until(lambda: not folders_of(engine), "the last layers are gone")


def test_a_snapshot_is_of_one_moment_and_the_box_goes_on(box):
    # The root is copied before /work, and enough lies between the two for the writer to get far ahead.
    box.output("mkdir /var/many && cd /var/many && seq 1500 | xargs touch")
    writer = """import itertools, os
files = [os.open(path, os.O_WRONLY | os.O_CREAT) for path in ("/opt/count", "/work/count")]
for number in itertools.count():
    for file in files:
        os.pwrite(file, b"%12d" % number, 0)"""
    job = box.exec(argv=["python3", "-c", writer], background=True)["bgId"]
    box.output("until test -s /work/count; do sleep .01; done")
    with forks_of(box) as (copy,):
        in_root, in_work = map(int, copy.output("cat /opt/count /work/count").split())
        assert in_root - in_work in (0, 1)
        assert copy.status()["running"]["background"] == []
    wait_until(lambda: int(box.output("cat /work/count")) > in_root + 1, "the writer goes on")
    assert [running["bgId"] for running in box.status()["running"]["background"]] == [job]


@needs_root
def test_no_secret_that_vitrine_placed_is_carried_over(engine):
    value = "correct-horse-battery-staple"
    engine.call("PUT", "/v1/secrets/SNAPSHOT_TOKEN", {"value": value}, role="person")
    with engine.box(secrets=["SNAPSHOT_TOKEN"]) as source:
        log = source.exec("echo $SNAPSHOT_TOKEN; seq 100000", background=True)["logPath"]
        source.output(f"until grep -q 100000 {log}; do sleep .01; done; echo KEY=$SNAPSHOT_TOKEN > /work/.sbx/env")

        def holders(folder):
            return subprocess.run(["grep", "-rlD", "skip", value, folder], capture_output=True).stdout.splitlines()

        assert len(holders(engine.home / "boxes" / source.id)) == 2
        with snapshot_of(source) as snapshot, forks_of(source) as (copy,):
            assert folders_of(engine).count(snapshot) == 1 and holders(engine.home / "snapshots") == []
            assert holders(engine.home / "boxes" / copy.id) == []
            assert "secrets" not in copy.started and copy.output("echo ${SNAPSHOT_TOKEN-none}") == "none\n"
    engine.call("DELETE", "/v1/secrets/SNAPSHOT_TOKEN", role="person")


def test_what_was_synced_is_still_known(engine, box, tmp_path):
    for name in "abc":
        (tmp_path / name).write_text(f"{name}\n")
    assert engine.cli("sync", box.id, tmp_path, "app").returncode == 0
    box.output("echo more >> app/a; rm app/b")
    with forks_of(box) as (copy,):
        changes = copy.call("GET", "/changes?diff=true")["files"]
        assert {each["path"]: each["status"] for each in changes} == {"app/a": "modified", "app/b": "deleted"}
        assert changes[0]["diff"].endswith(" a\n+more\n")
        assert engine.cli("sync", copy.id, tmp_path, "app").returncode == 0
        assert copy.call("GET", "/changes")["files"] == []


def test_a_copy_of_a_box_with_a_screen_has_a_screen_of_its_own(workstation):
    workstation.output("xprop -root >/dev/null")
    with forks_of(workstation) as (copy,):
        assert not copy.started["screenOn"]
        copy.output("xprop -root >/dev/null")
        assert copy.status()["screenOn"]
