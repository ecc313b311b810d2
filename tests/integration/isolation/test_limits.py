"""A box that misbehaves hurts only itself."""
import os

import pytest

from harness import Refused, wait_until
from harness.processes import cgroups_of

FORK_UNTIL_REFUSED = """
import os, signal
made = 0
try:
    while made < 2000:
        if os.fork() == 0:
            signal.pause()
        made += 1
except BlockingIOError:
    pass
print(made, flush=True)
os.killpg(0, signal.SIGKILL)
"""


def test_the_status_gives_the_limits_and_all_are_enforced(box):
    assert box.status()["limits"] == {"cpus": 2, "memoryMb": 4096, "pids": 4096, "diskMb": 20480, "notEnforced": []}
    assert box.output("echo $SBX_MEMORY_MB") == "4096\n"


def test_a_memory_hog_ends_inside_its_box(engine, box):
    hog = "python3 -c 'memory = b\"x\" * (200 << 20); print(\"held\")'"
    assert box.output(hog) == "held\n"
    with engine.box(memoryMb=64) as small:
        result = small.exec(hog)
        assert result["exitCode"] != 0 and result["endReason"] == "out_of_memory"
        assert small.status()["usage"]["oomKills"] >= 1
        assert small.output("echo alive") == "alive\n"
        assert "endReason" not in small.exec("exit 137")
    assert box.status()["usage"]["oomKills"] == 0


def test_shared_memory_cannot_fill_the_box(engine):
    with engine.box(memoryMb=64) as small:
        assert "No space left" in small.exec("cat /dev/zero > /dev/shm/hog")["stderr"]
        assert small.output("rm /dev/shm/hog; echo alive") == "alive\n"


def test_processes_are_limited_whatever_user_starts_them(engine):
    with engine.box(pids=40) as small:
        small.exec("for i in $(seq 20); do setpriv --reuid 1000 sleep 600 & done; touch ready; wait", background=True)
        small.output("until [ -e ready ]; do :; done", timeoutSec=60)
        assert 0 < int(small.exec(argv=["python3", "-c", FORK_UNTIL_REFUSED])["stdout"]) < 20


def test_a_process_bomb_ends_inside_its_box(engine, box):
    with engine.box(pids=64, cpus=0.5) as bombed:
        result = bombed.exec("bomb() { bomb | bomb & wait; }; bomb & while :; do :; done", timeoutSec=2)
        assert result["timedOut"] and "fork" in result["stderr"]
        wait_until(lambda: bombed.status()["usage"]["pids"] == 1, "only boxd is left")
        assert bombed.output("echo alive") == "alive\n"
    assert box.output("echo alive") == "alive\n"


def test_a_box_that_is_full_of_processes_says_so_and_can_be_stopped(engine):
    with engine.box(pids=16) as full:
        full.exec(argv=["python3", "-c", "import os, signal\nwhile True:\n try:\n  os.fork() or signal.pause()\n"
                                         " except OSError: signal.pause()"], background=True)
        wait_until(lambda: full.status()["usage"]["pids"] == 16, "the box is full")
        with pytest.raises(Refused) as refused:
            full.exec("true")
        assert (refused.value.code, "pids" in refused.value.message) == ("no_capacity", True)
        assert cgroups_of(full)
    assert not cgroups_of(full)


def test_cpus_set_what_nproc_gives_and_the_kernels_quota(engine, box):
    assert int(box.output("nproc")) == min(2, len(os.sched_getaffinity(0)))
    with engine.box(cpus=0.25) as small:
        assert small.output("nproc") == "1\n"
        quotas = [file.read_text().split()[0] for folder in cgroups_of(small)
                  for file in (folder / "cpu.max", folder / "cpu.cfs_quota_us") if file.exists()]
        assert quotas == ["25000"]
