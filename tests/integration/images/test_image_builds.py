"""Real builds of the stdlib image: shared between engines, interrupted, and failing."""
import contextlib
import os
import signal
import stat
import subprocess
from pathlib import Path

import pytest

from harness import IMAGES, REPO, Refused, wait_until
from harness.accounts import ordinary_user
from harness.processes import is_alive, process_status

BUILD_SECONDS = 900
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can set up another user or a small disk")


def info(engine):
    return next(image for image in engine.call("GET", "/v1/images")["images"] if image["name"] == "stdlib")


def build(engine, **arguments):
    return engine.call("POST", "/v1/images", {"name": "stdlib", **arguments}, role="person")


def finished(engine):
    return wait_until(lambda: (image := info(engine))["status"] != "building" and image, "the build has ended",
                      BUILD_SECONDS)


def refusal(engine):
    with pytest.raises(Refused) as refused:
        engine.box()
    assert (refused.value.status, refused.value.code) == (503, "image_not_ready")
    return refused.value


def versions(store):
    return set(store.glob("*/stdlib/version-*"))


def descendants(pid):
    try:
        children = [int(child) for task in Path(f"/proc/{pid}/task").iterdir()
                    for child in (task / "children").read_text().split()]
    except (FileNotFoundError, ProcessLookupError):
        return []
    return [process for child in children for process in (child, *descendants(child))]


def build_processes(engine):
    """The builder, then everything below it."""
    builder = next(pid for pid in descendants(engine.process.pid) if process_status(pid)["Name"] == "vitrine-mkimage")
    return [builder, *descendants(builder)]


def wait_until_gone(processes, store):
    assert len(processes) > 3
    wait_until(lambda: not any(map(is_alive, processes)), "the build's processes have ended")
    assert store.parent.name not in Path("/proc/self/mountinfo").read_text()


def test_two_engines_share_one_build_and_a_box_keeps_its_version(start_engine, store, mirror):
    engines = [start_engine("first"), start_engine("second")]
    assert [info(engine)["status"] for engine in engines] == ["missing", "missing"]
    for engine in engines:
        assert "is being built: " in refusal(engine).message

    seen = [[], []]

    def both_are_done():
        images = [info(engine) for engine in engines]
        for image, history in zip(images, seen):
            if image["status"] == "building":
                history.append((image["percent"], image["progress"]))
        return all(image["status"] != "building" for image in images)

    wait_until(both_are_done, "the build has ended", BUILD_SECONDS)
    assert info(engines[0])["status"] == "ready" and info(engines[0]) == info(engines[1])
    for history in seen:
        percents = [percent for percent, _ in history]
        assert percents == sorted(percents) and len(set(percents)) > 20
        assert {"Installing the base system", "Installing packages"} <= {phase for _, phase in history}
    assert sum("/bash_" in path for path in mirror.requests) == 1
    assert any(path.startswith("/debian-security/dists/") for path in mirror.requests)

    assert stat.S_IMODE(store.stat().st_mode) == 0o700
    (first_version,) = versions(store)
    with engines[0].box() as box:
        assert box.output(f"grep -rlF {mirror.password} /etc /var /root /tmp; test $? = 1") == ""
        assert mirror.password not in (first_version.parent / "build.log").read_text()

        assert build(engines[1], force=True)["status"] == "building"
        with engines[1].box() as meanwhile:
            assert meanwhile.output("echo usable") == "usable\n"
        assert "problem" not in finished(engines[1])
        assert len(versions(store)) == 2
        assert box.output("python -c 'import sqlite3; print(6 * 7)'") == "42\n"

    wait_until(lambda: build(engines[0]) and finished(engines[0]) and len(versions(store)) == 1,
               "the unused version is removed")
    assert first_version not in versions(store)


def test_a_killed_builder_leaves_no_image_and_the_next_build_sweeps_up(start_engine, store, mirror):
    engine = start_engine()
    build(engine)
    wait_until(lambda: any(store.glob("*/stdlib/version-*/rootfs/usr/bin/bash")), "half an image is there",
               BUILD_SECONDS)
    processes = build_processes(engine)
    os.kill(processes[0], signal.SIGKILL)
    wait_until_gone(processes, store)
    assert finished(engine)["status"] == "failed"
    assert "SIGKILL" in refusal(engine).message

    (leftover,) = versions(store)
    mirror.behaviour = "stall"
    build(engine)
    wait_until(lambda: not leftover.exists(), "the leftover is swept")


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_build_ends_with_its_engine(start_engine, store, mirror, how):
    mirror.behaviour = "stall"
    engine = start_engine()
    build(engine)
    wait_until(lambda: mirror.requests, "the build has reached the mirror")
    processes = build_processes(engine)
    engine.stop(how)
    wait_until_gone(processes, store)
    assert not versions(store)
    assert info(engine.start())["status"] == "missing"


def test_an_engine_that_waited_takes_over_an_interrupted_build(start_engine, store, mirror):
    mirror.behaviour = "stall"
    first, second = start_engine("first"), start_engine("second")
    build(first)
    wait_until(lambda: mirror.requests, "the build has reached the mirror")
    assert info(second)["status"] == "building"
    build(second)
    abandoned = versions(store)
    first.stop(signal.SIGKILL)
    wait_until(lambda: len(mirror.requests) > 1, "the second builder has reached the mirror")
    assert len(versions(store)) == 1 and versions(store) != abandoned


def test_a_failing_mirror_is_named_and_not_asked_again(start_engine, store, mirror):
    mirror.behaviour = "missing"
    engine = start_engine()
    result = engine.cli("image", "build", "stdlib")
    assert result.returncode != 0 and f"127.0.0.1:{mirror.server_port}" in result.stderr
    assert not versions(store)

    refused = refusal(engine)
    assert "does not have a Release file" in refused.message and mirror.password not in refused.message
    assert "debianMirror" in refused.hint and "vitrine image build stdlib" in refused.hint
    assert info(engine)["status"] == "failed"


@needs_root
def test_a_full_disk_is_named_and_freed_again(start_engine, store):
    store.mkdir()
    on_small_disk = ["unshare", "--mount", "sh", "-c", 'mount -t tmpfs -o size=40m small "$0" && exec "$@"', store]
    engine = start_engine(prefix=on_small_disk)
    build(engine)
    assert "The disk that holds the images is full." in finished(engine)["problem"]
    left = subprocess.check_output(["ls", *Path(f"/proc/{engine.process.pid}/root{store}").glob("*/stdlib")], text=True)
    assert left.split() == ["build.lock", "build.log", "status.json"]


@needs_root
def test_an_ordinary_user_builds_an_image_below_a_private_home():
    with ordinary_user() as user, contextlib.closing(user.engine(user.home / "images, with: spaces")) as engine:
        result = engine.start().cli("image", "build", "stdlib", timeout=BUILD_SECONDS)
        assert result.returncode == 0, result.stderr
        with engine.box() as box:
            assert box.output("stat -c '%U %G %a' /etc/shadow /usr/bin/su") == "root shadow 640\nroot root 4755\n"


@needs_root
def test_a_store_that_can_only_be_read_starts_boxes_and_refuses_builds():
    with ordinary_user() as user, contextlib.closing(user.engine()) as engine:
        with engine.start().box() as box:
            assert box.output("echo started") == "started\n"
        result = engine.cli("image", "build", "--force", "stdlib")
        assert result.returncode != 0 and "Cannot write to" in result.stderr and "VITRINE_IMAGES" in result.stderr


@needs_root
def test_an_npm_registry_that_fails_is_named(mirror, tmp_path):
    """Runs that one step of a build on a scratch overlay of the image, which saves the minutes before it."""
    mirror.behaviour = "missing"
    script = """set -e; cd "$1"; mkdir scratch; mount -t tmpfs scratch scratch; cd scratch; mkdir lower upper work root
        mount --bind "$2" lower; mount -t overlay -o lowerdir=lower,upperdir=upper,workdir=work image root
        cp -R "$3/bootstrap/npm.sh" "$3/workstation/npm" .
        mount -t tmpfs stage /tmp; mkdir /tmp/host; touch /tmp/host/npm-ca.pem; echo "registry=$4" >/tmp/host/npmrc
        sh npm.sh root npm"""
    result = subprocess.run(["unshare", "--mount", "sh", "-c", script, "sh", tmp_path,
                             next(IMAGES.glob("*/workstation/current/rootfs")), REPO / "resources/images",
                             f"http://127.0.0.1:{mirror.server_port}/npm/"], capture_output=True, text=True)
    assert result.stdout.endswith("\nE: The image's Node packages could not be fetched from the npm registry (E404)\n")
    assert result.returncode == 1 and any("playwright" in path for path in mirror.requests)
