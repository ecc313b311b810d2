"""The ordinary user's engine and boxes in the virtual machine."""
from harness import wait_until
from vm_machine import DATA, PATIENCE

APP_SLICE = "/sys/fs/cgroup/user.slice/user-1000.slice/user@1000.service/app.slice"
KEEPER_SCOPES = f"{APP_SLICE}/vitrine-*.scope"


def engine_runs(vm):
    lock = f"{DATA}/run/engine.lock"
    return vm.run(f"test -e {lock} && ! flock --shared --nonblock {lock} true").returncode == 0


def end_engine(vm, signal):
    vm.output(f"kill -{signal} {vm.endpoint()['pid']}")
    wait_until(lambda: not engine_runs(vm), "the engine has ended", PATIENCE)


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
