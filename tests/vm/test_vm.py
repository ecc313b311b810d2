"""What users have: Debian 12 with systemd and cgroup v2, and an ordinary account with a closed home folder."""
import contextlib
import io
import json
import shlex

import pytest
from PIL import Image

from harness import wait_until
from vm_machine import DATA, PATIENCE, Machine

APP_SLICE = "/sys/fs/cgroup/user.slice/user-1000.slice/user@1000.service/app.slice"
KEEPER_SCOPES = f"{APP_SLICE}/vitrine-*.scope"
WITHOUT_SYSTEMD = "env XDG_RUNTIME_DIR=/nowhere vitrine"

# The stdlib image has no X client, so this speaks the protocol itself: it connects, and paints the root window red.
PAINT_SCREEN = """
import socket, struct
x = socket.socket(socket.AF_UNIX)
x.connect("/tmp/.X11-unix/X99")
x.sendall(struct.pack("<cxHHHHxx", b"l", 11, 0, 0, 0))
setup = x.recv(4 * struct.unpack("<6xH", x.recv(8))[0], socket.MSG_WAITALL)
vendor, formats = struct.unpack_from("<H3xB", setup, 16)
root, = struct.unpack_from("<I", setup, 32 + (vendor + 3) // 4 * 4 + 8 * formats)
x.sendall(struct.pack("<BxHIII", 2, 4, root, 2, 0xFF0000) + struct.pack("<BBHI8x", 61, 0, 4, root) + b"\\x2b\\0\\1\\0")
assert x.recv(32)[0] == 1
"""


@pytest.fixture(scope="module")
def booted(tmp_path_factory):
    with contextlib.closing(Machine(tmp_path_factory.mktemp("vm"))) as machine:
        machine.wait_for_login()
        yield machine


@pytest.fixture
def vm(booted):
    """Each test ends by stopping its boxes and its engine, after which nothing of them may be left."""
    yield booted
    if engine_runs(booted):
        for box in booted.call("GET", "/v1/boxes")["boxes"]:
            booted.call("DELETE", f"/v1/boxes/{box['id']}")
        end_engine(booted, "TERM")
    leftovers = (f"compgen -G '{KEEPER_SCOPES}' || compgen -G {APP_SLICE}/engine.service || "
                 f"compgen -G {DATA}/'boxes/*' || pgrep -l 'vitrine|Xtigervnc|openbox'")
    wait_until(lambda: not booted.run(leftovers).stdout, "no cgroup, process or box's folder is left", PATIENCE)


def engine_runs(vm):
    lock = f"{DATA}/run/engine.lock"
    return vm.run(f"test -e {lock} && ! flock --shared --nonblock {lock} true").returncode == 0


def end_engine(vm, signal):
    vm.output(f"kill -{signal} {vm.endpoint()['pid']}")
    wait_until(lambda: not engine_runs(vm), "the engine has ended", PATIENCE)


def examine(vm, vitrine="vitrine"):
    return {check["name"]: check for check in json.loads(vm.output(f"{vitrine} doctor --json"))["checks"]}


def serving_unit(vm):
    """The pid of the engine in the user's unit "engine", once it answers."""
    pid = int(vm.output("systemctl --user show --property=MainPID --value engine"))
    wait_until(lambda: vm.endpoint().get("pid") == pid, "the unit's engine answers", PATIENCE)
    return pid


class Box:
    def __init__(self, vm, **arguments):
        vm.output("vitrine list")  # starts an engine unless one runs
        self.vm, self.started = vm, vm.call("POST", "/v1/boxes", {"image": "stdlib", **arguments})
        self.path = f"/v1/boxes/{self.started['id']}"

    def exec(self, cmd, **arguments):
        return self.vm.call("POST", f"{self.path}/exec", {"cmd": cmd, **arguments})

    def output(self, cmd):
        result = self.exec(cmd)
        assert result["exitCode"] == 0, result
        return result["stdout"].strip()

    def status(self):
        return self.vm.call("GET", self.path)

    def cgroup_file(self, name):
        return self.vm.output(f"cat {KEEPER_SCOPES}/vitrine-{self.started['id']}/{name}")

    def start_job(self):
        """A job that waits for finish_job()."""
        self.output("mkfifo question answer")
        return self.exec('read -r word <question; echo "$word back" >answer', background=True)["bgId"]

    def finish_job(self, job):
        assert [row["bgId"] for row in self.status()["running"]["background"]] == [job]
        assert self.output("echo welcome >question; cat answer") == "welcome back"


def test_the_machine_is_what_users_have_and_the_doctor_is_content(vm):
    assert vm.output("id -u; stat -c %a ~; stat -fc %T /sys/fs/cgroup; ls /sys/class/net").split() == [
        "1000", "700", "cgroup2fs", "lo"]
    assert "/session-" in vm.output("cat /proc/self/cgroup")
    checks = examine(vm)
    # The machine has neither mmdebstrap nor the default image.
    assert {name for name, check in checks.items() if check["status"] != "ok"} == {"image-builder", "images"}, checks


def test_without_the_users_systemd_the_doctor_and_the_box_say_that_limits_are_off(vm):
    limits = examine(vm, WITHOUT_SYSTEMD)["limits"]
    assert limits["status"] == "warning"
    assert limits["cure"].endswith("export XDG_RUNTIME_DIR=/run/user/1000")
    vm.output(f"{WITHOUT_SYSTEMD} list")
    box = Box(vm)
    assert box.started["limits"]["notEnforced"] == ["cpus", "memoryMb", "pids"]
    assert box.output("id -u") == "0"


def test_a_cgroup_that_is_handed_to_the_engine_is_enough(vm):
    vm.output(f"systemd-run --user --collect --unit=engine --property=Delegate=yes {WITHOUT_SYSTEMD} serve")
    serving_unit(vm)
    box = Box(vm, memoryMb=48)
    assert not box.started["limits"].get("notEnforced")
    assert vm.read(f"{APP_SLICE}/engine.service/vitrine-{box.started['id']}/memory.max") == str(48 << 20)


def test_a_box_hits_each_of_its_limits_and_lives_on(vm):
    box = Box(vm, cpus=0.5, memoryMb=48, pids=24)
    assert not box.started["limits"].get("notEnforced")
    job = box.start_job()

    hog = box.exec("dd if=/dev/zero of=/dev/null bs=200M count=1")
    assert hog["endReason"] == "out_of_memory", hog
    assert box.status()["usage"]["oomKills"] >= 1

    # Two users, because the limit on each user's processes would stop one before the cgroup does.
    box.exec("for user in 1 2; do setpriv --reuid $user sh -c 'for i in $(seq 16); do sleep 600 & done' "
             ">/dev/null 2>&1; done; exec pkill -x sleep")
    assert int(box.cgroup_file("pids.events").split()[1]) >= 1

    assert box.cgroup_file("cpu.max") == "50000 100000"
    assert int(dict(line.split() for line in box.cgroup_file("cpu.stat").splitlines())["nr_throttled"]) >= 1
    box.finish_job(job)


def test_a_job_outlives_its_engine(vm):
    box = Box(vm)
    job = box.start_job()
    end_engine(vm, "KILL")
    assert box.started["id"] in vm.output("vitrine list")
    box.finish_job(job)


def test_a_job_outlives_a_restart_of_the_engines_unit(vm):
    vm.output("systemd-run --user --collect --unit=engine vitrine serve")
    first = serving_unit(vm)
    box = Box(vm)
    job = box.start_job()
    vm.output("systemctl --user restart engine")
    assert serving_unit(vm) != first
    box.finish_job(job)
    assert not Box(vm).started["limits"].get("notEnforced")


def test_a_box_and_its_limits_outlive_the_keeper(vm):
    box = Box(vm, memoryMb=48)
    job = box.start_job()
    keeper = vm.output(f"cat {KEEPER_SCOPES}/keeper/cgroup.procs")
    vm.output(f"kill -KILL {keeper}")
    wait_until(lambda: vm.run(f"cat {KEEPER_SCOPES}/keeper/cgroup.procs").stdout not in ("", keeper),
               "another keeper runs", PATIENCE)
    box.finish_job(job)
    assert box.cgroup_file("memory.max") == str(48 << 20)
    assert not Box(vm).started["limits"].get("notEnforced")


def test_a_box_and_its_screen_freeze_give_back_memory_and_wake(vm):
    box = Box(vm, screen={"width": 320, "height": 240})
    job = box.start_job()
    vm.call("POST", f"{box.path}/shot", {})
    box.output("head -c 64M /dev/zero > big; sync big")
    charged = int(box.cgroup_file("memory.current"))
    events = f"cat {KEEPER_SCOPES}/vitrine-{box.started['id']}*/cgroup.events"

    assert vm.call("POST", f"{box.path}/freeze", {})["status"] == "frozen"
    wait_until(lambda: vm.output(events).count("frozen 1") == 2, "the kernel has frozen both", PATIENCE)
    wait_until(lambda: int(box.cgroup_file("memory.current")) < charged - (24 << 20), "memory is reclaimed", PATIENCE)
    end_engine(vm, "KILL")
    assert "frozen" in vm.output("vitrine list")
    box.finish_job(job)
    assert vm.output(events).count("frozen 0") == 2
    vm.call("POST", f"{box.path}/freeze", {})  # so it is a frozen box that the fixture stops


def test_what_a_box_draws_is_in_its_screenshot(vm):
    box = Box(vm, screen={"width": 320, "height": 240})
    box.output(f"python3 -c {shlex.quote(PAINT_SCREEN)}")
    url = vm.call("POST", f"{box.path}/shot", {})["url"]
    picture = Image.open(io.BytesIO(vm.request("GET", url)))
    assert picture.getcolors() == [(320 * 240, (255, 0, 0))]
