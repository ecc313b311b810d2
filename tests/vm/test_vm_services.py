"""The installed package: its two units, an upgrade, a reboot and its removal."""
import json

from harness import wait_until
from vm_machine import DATA, PATIENCE
from vm_rig import KEEPER_SCOPES, Box

AS_SERVICE = "sudo -u vitrine VITRINE_HOME=/var/lib/vitrine vitrine"


def unit_property(vm, name, manager="--user"):
    return vm.output(f"systemctl {manager} show --property={name} --value vitrine")


def test_installing_starts_nothing(vm):
    assert vm.run("systemctl is-enabled vitrine; systemctl --user is-enabled vitrine").stdout == "disabled\ndisabled"


def test_the_users_unit_is_ready_when_it_says_so_and_a_job_outlives_its_restart(vm):
    vm.output("systemctl --user start vitrine")
    first = vm.endpoint()["pid"]
    assert unit_property(vm, "MainPID") == str(first)
    box = Box(vm, memoryMb=48)
    job = box.start_job()
    vm.output("systemctl --user reload vitrine; systemctl --user restart vitrine")
    assert vm.endpoint()["pid"] != first
    box.finish_job(job)
    assert box.cgroup_file("memory.max") == str(48 << 20)
    assert not Box(vm).started["limits"].get("notEnforced")

    vm.output("systemctl --user stop vitrine")
    assert unit_property(vm, "Result") == "success"
    assert vm.output(f"vitrine exec {box.started['id']} 'echo here'") == "here"
    assert vm.output(f"sudo readlink /proc/$(head -n 1 {KEEPER_SCOPES}/keeper/cgroup.procs)/fd/2").startswith("socket:")
    wait_until(lambda: "Serving /home/person" in vm.output("sudo journalctl --identifier=vitrine"),
               "the journal has the engine's words", PATIENCE)


def test_the_systems_unit_has_its_own_account_and_a_job_outlives_an_upgrade(vm):
    vm.output("sudo systemctl start vitrine")
    first = unit_property(vm, "MainPID", "--system")
    assert vm.output(f"ps -o user= -p {first}") == "vitrine"
    assert vm.run("ls /var/lib/vitrine").returncode != 0
    vm.output("mkdir -p tiny/bin; for name in sh cat mkfifo; do cp /bin/busybox tiny/bin/$name; done")
    vm.output(f"tar -C tiny -c . | {AS_SERVICE} image import --name tiny -")
    box = json.loads(vm.output(f"{AS_SERVICE} start --image tiny --json"))
    assert not box["limits"].get("notEnforced")
    vm.output(f"{AS_SERVICE} exec {box['id']} 'mkfifo question answer'")
    vm.output(f"{AS_SERVICE} exec --background {box['id']} 'cat <question >answer'")

    vm.output("sudo dpkg --install /srv/run/vitrine.deb")
    assert unit_property(vm, "MainPID", "--system") not in ("0", first)
    assert vm.output(f"{AS_SERVICE} exec {box['id']} 'echo welcome >question; cat answer'") == "welcome"

    vm.output(f"sudo systemctl stop vitrine && {AS_SERVICE} cleanup --all --yes")
    assert vm.output("sudo ls -A /var/lib/vitrine") == ""


def test_after_a_reboot_the_unit_is_back_and_no_work_is_lost(vm):
    vm.output("systemctl --user enable --now vitrine")
    box = Box(vm)
    box.output("echo unsaved >note")
    saved = vm.call("POST", f"{box.path}/snapshot", {})["snapshot"]
    vm.reboot()
    wait_until(lambda: unit_property(vm, "ActiveState") == "active", "the unit has started by itself", PATIENCE)
    vm.output("systemctl --user disable vitrine")
    last_boot = vm.output("sudo journalctl --boot=-1 --grep='vitrine|user@' --output=cat")
    assert "vitrine-keeper" in last_boot and "timed out" not in last_boot
    assert box.status()["status"] == "interrupted"
    assert vm.request("GET", f"{box.path}/files?path=note") == b"unsaved\n"
    assert Box(vm, image="", snapshot=saved).output("cat note") == "unsaved"


def test_removing_the_package_keeps_the_data_and_the_documented_command_deletes_it(vm):
    other = f"VITRINE_HOME=~/other VITRINE_IMAGES={DATA}/images vitrine"
    box = vm.output(f"{other} start --image stdlib")
    vm.output(f"{other} exec {box} 'mkdir -m 700 closed; touch closed/file' && {other} snapshot {box}")
    vm.output(f"{other} stop {box} && pkill -x vitrine")
    wait_until(lambda: not vm.run("pgrep vitrine").stdout, "the engine and the keeper have ended", PATIENCE)
    try:
        vm.output("sudo dpkg --purge vitrine")
        assert vm.run("test -s ~/other/vitrine.db && ! type vitrine").returncode == 0
        assert vm.run("rm -rf ~/other/snapshots").returncode != 0
        vm.output("unshare --map-auto --map-root-user rm -rf ~/other && test ! -e ~/other")
    finally:
        vm.output("sudo dpkg --install /srv/run/vitrine.deb")
