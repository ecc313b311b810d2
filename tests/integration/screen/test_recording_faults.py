"""What is kept, and what the step says, when a part of the screen dies or the disk fills up."""
import concurrent.futures
import contextlib
import itertools
import os
import shutil
import signal
import socket
import struct
import subprocess

import pytest

from harness import BIN, Engine, Refused, wait_until
from harness.processes import process_status, screend_pid
from screen_rig import (BLUE, CLICK, RED, Button, act, codec_report, colours_in, media_of, picture_of, probe,
                        recorders_of, step_of, wait_for_fragments, x_program)

WAIT = "until [ -e go ]; do sleep 0.02; done"


@contextlib.contextmanager
def step_running(box, note):
    """A command that lasts as long as the block."""
    with concurrent.futures.ThreadPoolExecutor() as pool:
        pool.submit(box.exec, "touch running; " + WAIT, note=note)
        wait_until(lambda: box.exec("test -e running", readOnly=True)["exitCode"] == 0, "the command runs")
        try:
            yield
        finally:
            box.output("touch go", readOnly=True)


def test_a_dead_recorder_costs_only_a_moment(engine, box):
    with step_running(box, "Watching"):
        box.exec(argv=x_program("moving", 600), background=True)
        wait_for_fragments(engine, 7)  # about three seconds
        [recorder] = recorders_of(engine)
        assert process_status(recorder)["Seccomp"] == "2"
        os.kill(recorder, signal.SIGKILL)
        [earlier] = media_of(box, "Watching", "recording")
        wait_for_fragments(engine, 1)
    assert earlier["durationSec"] >= 2.5 and RED in colours_in(earlier)
    assert float(probe(earlier["url"])["duration"]) == pytest.approx(earlier["durationSec"], abs=0.05)
    assert colours_in(media_of(box, "Watching", "recording", 2)[1])
    assert picture_of(box, "Watching").size == (1280, 800)
    step = step_of(box, "Watching")
    assert step["ok"] and "recording is missing" in step["lost"] and "SIGKILL" in step["lost"]


def test_a_crashed_x_server_starts_again_and_the_step_says_so(engine, box):
    with step_running(box, "Watching"):
        Button(box)
        wait_for_fragments(engine, 1)
        server = subprocess.check_output(["pgrep", "--parent", str(screend_pid(box)), "Xtigervnc"])
        os.kill(int(server), signal.SIGKILL)
        wait_until(lambda: "screen crashed" in step_of(box, "Watching").get("lost", ""), "the step tells of the crash")
        Button(box)
    assert all(RED in colours_in(part) for part in media_of(box, "Watching", "recording", 2))
    assert picture_of(box, "Watching").getpixel((100, 100)) == RED


def test_the_next_engine_keeps_what_was_recorded_and_goes_on(own_engine):
    engine = own_engine.start()
    box = engine.box()
    Button(box)
    box.call("POST", "/shot", {"record": "start", "note": "The tour"})
    wait_for_fragments(engine, 1)
    engine.stop(signal.SIGKILL)
    engine.start()
    assert colours_in(media_of(box, "The tour", "recording")[0]) == [RED]
    act(box, CLICK)
    stopped = box.call("POST", "/shot", {"record": "stop"})
    assert colours_in(stopped) == [RED, BLUE] and "engine was away" in stopped["lost"]


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "small", folder], check=True)
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.skipif(os.geteuid() != 0, reason="mounting a small disk needs root")
def test_a_recording_leaves_the_last_of_the_disk_and_a_full_one_loses_no_earlier_media(small_disk):
    def leave_free(size):
        with open(small_disk / "filler", "ab") as filler:
            filler.write(bytes(shutil.disk_usage(small_disk).free - size))

    with contextlib.closing(Engine(small_disk / "home")) as engine, engine.start().box() as box:
        Button(box)
        act(box, CLICK, note="Earlier")
        [earlier] = media_of(box, "Earlier", "recording")
        with step_running(box, "Watching"):
            job = box.exec(argv=x_program("moving", 600), background=True)
            wait_for_fragments(engine, 1)
            leave_free(6 << 20)  # under a tenth
            [cut] = media_of(box, "Watching", "recording")
        assert colours_in(cut) and "disk is nearly full" in step_of(box, "Watching")["lost"]
        media_of(box, "Watching", "screenshot")
        box.call("POST", "/procs", {"action": "stop", "bgId": job["bgId"]})

        leave_free(0)
        with pytest.raises(Refused, match="full|No space"):
            box.call("POST", "/shot")
        assert colours_in(earlier) == [RED, BLUE]
        (small_disk / "filler").unlink()
        assert [capture["note"] for capture in box.call("GET", "/media")["captures"]] == ["Watching", "Earlier"]
        assert picture_of(box, "Earlier").getpixel((100, 100)) == BLUE


def record(path, patches):
    """Plays a screen that sends what it likes. Gives the recorder's report."""
    ours, theirs = socket.socketpair()
    with ours, theirs, open(path, "wb") as video:
        recorder = subprocess.Popen(["sh", "-c", 'exec "$0" record 4 3>&2', BIN / "vitrine-codec"], stdin=theirs,
                                    stdout=subprocess.PIPE, stderr=video)
        theirs.close()
        with concurrent.futures.ThreadPoolExecutor() as pool:
            output = pool.submit(recorder.communicate)
            with contextlib.suppress(ConnectionError):
                for *header, pixels in patches:
                    ours.sendall(struct.pack("5i", *header) + pixels)
            ours.close()
    return codec_report(output.result()[0])[0]


@pytest.mark.parametrize("area", [(0, 2, 64, 64), (-2, 0, 2, 2), (1, 0, 2, 2), (2, 0, 2**31 - 2, 2)])
def test_a_patch_outside_the_picture_ends_the_recording(tmp_path, area):
    red = struct.pack("I", 0xFF0000) * 64 * 64
    report = record(tmp_path / "video", [(0, 0, 0, 64, 64, red), (9000, *area, bytes(len(red)))])
    assert report["durationSec"] < 9 and colours_in({"url": tmp_path / "video"}, 9, 9) == [RED]


def test_a_screen_that_never_stops_cannot_fill_the_disk(tmp_path):
    noises = itertools.cycle([os.urandom(4 * 256 * 256) for _ in range(2)])
    report = record(tmp_path / "video", ((500 * number, 0, 0, 256, 256, next(noises)) for number in itertools.count()))
    size = (tmp_path / "video").stat().st_size
    assert "at most 4 MiB" in report["cutShort"] and 3 << 20 < size <= 4 << 20
    assert float(probe(tmp_path / "video")["duration"]) == report["durationSec"]
