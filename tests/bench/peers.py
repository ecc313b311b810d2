"""bubblewrap, runc and Podman on Vitrine's root file system, each set up as near to a box as it goes cheaply."""
import contextlib
import json
import os
from pathlib import Path
from typing import Any

from .measure import Action, Programs
from .subject import CPUS, MEMORY_MB, PIDS

PATH = "/usr/local/bin:/usr/bin:/bin"
RUNC_STATE = Path("/run/runc")
IDLE = ["sleep", "infinity"]


def remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


class Bubblewrap:
    """A box's namespaces. It has no limits, no system call filter and no writable root to pay for."""

    def __init__(self, programs: Programs, rootfs: Path) -> None:
        self._programs, self._rootfs = programs, rootfs

    def command(self, argv: list[str], *options: str) -> list[str]:
        return ["bwrap", "--unshare-all", "--unshare-user", "--ro-bind", str(self._rootfs), "/", "--proc", "/proc",
                "--dev", "/dev", "--tmpfs", "/tmp", *options, "--", *argv]

    def run(self, argv: list[str]) -> Action:
        return self._programs.action(*self.command(argv), env={"PATH": PATH})


class Runc(contextlib.ExitStack):
    """A box's namespaces, ids and limits. It has no system call filter and no writable root to pay for."""

    def __init__(self, programs: Programs, rootfs: Path, scratch: Path, cgroup: str) -> None:
        super().__init__()
        self._programs, self._rootfs, self._folder, self._cgroup = programs, rootfs, scratch / "runc", cgroup
        self._runc = ["runc", "--root", str(self._folder / "state")]
        self._containers = 0

    def run(self, argv: list[str]) -> Action:
        return self._programs.action(*self._runc, "run", *self._new_container(argv))

    def exec(self, argv: list[str]) -> Action:
        """In a container that is started now."""
        container = self._new_container(IDLE)
        self._programs.output(*self._runc, "run", "--detach", *container)
        return self._programs.action(*self._runc, "exec", container[-1], *argv)

    def _new_container(self, argv: list[str]) -> list[str]:
        self._containers += 1
        name = f"runc-{self._containers}"
        bundle = self._folder / name
        bundle.mkdir(parents=True)
        (bundle / "config.json").write_text(json.dumps(self._configuration(name, argv)))
        self.callback(self._programs.action(*self._runc, "delete", "--force", name))
        return ["--bundle", str(bundle), name]

    def _configuration(self, name: str, argv: list[str]) -> dict[str, Any]:
        owner = self._rootfs.stat()
        return {
            "ociVersion": "1.0.2",
            "root": {"path": str(self._rootfs), "readonly": True},
            "process": {"args": argv, "cwd": "/", "env": [f"PATH={PATH}"], "user": {"uid": 0, "gid": 0},
                        "noNewPrivileges": True},
            "mounts": [{"destination": target, "type": kind, "source": kind}
                       for target, kind in [("/proc", "proc"), ("/dev", "tmpfs"), ("/tmp", "tmpfs")]],
            "linux": {
                "namespaces": [{"type": kind} for kind in ["user", "mount", "pid", "network", "ipc", "uts", "cgroup"]],
                "uidMappings": [{"containerID": 0, "hostID": owner.st_uid, "size": 65535}],
                "gidMappings": [{"containerID": 0, "hostID": owner.st_gid, "size": 65535}],
                "cgroupsPath": f"{self._cgroup}/{name}",
                "resources": {"cpu": {"quota": CPUS * 100_000, "period": 100_000},
                              "memory": {"limit": MEMORY_MB << 20}, "pids": {"limit": PIDS}},
            },
        }


class Podman(contextlib.ExitStack):
    """A box's limits, an overlay root, its own system call filter and no network. It has no user namespace."""

    def __init__(self, programs: Programs, rootfs: Path, scratch: Path, cgroup: str) -> None:
        super().__init__()
        self._programs, folder = programs, scratch / "podman"
        folder.mkdir()
        (folder / "containers.conf").write_text('[engine]\nlock_type = "file"\n')
        self._env = {**os.environ, "CONTAINERS_CONF": str(folder / "containers.conf")}
        # runc, because crun refuses a machine that has both versions of cgroups.
        self._podman = ["podman", "--runtime=runc", f"--runtime-flag=root={folder}/runc", "--cgroup-manager=cgroupfs",
                        "--events-backend=none", "--storage-driver=vfs"]
        self._podman += [f"--{name}={folder / name}" for name in ["root", "runroot", "tmpdir", "network-config-dir"]]
        # Its default limits on files and processes may be above what this process may set.
        self._run = ["run", "--network=none", "--cgroups=no-conmon", f"--cgroup-parent={cgroup}", f"--cpus={CPUS}",
                     f"--memory={MEMORY_MB}m", f"--pids-limit={PIDS}", "--ulimit=nofile=1024",
                     f"--ulimit=nproc={PIDS}", "--log-driver=none"]
        self._root = ["--rootfs", f"{rootfs}:O"]
        if not RUNC_STATE.exists():  # Podman passes --runtime-flag on to most of its calls of runc, not to all
            self.callback(remove_if_empty, RUNC_STATE)
        self.callback(self._action("rm", "--all", "--force", "--time=0"))

    def run(self, argv: list[str]) -> Action:
        return self._action(*self._run, "--rm", *self._root, *argv)

    def exec(self, argv: list[str]) -> Action:
        """In a container that is started now."""
        container = self._programs.output(*self._podman, *self._run, "--detach", *self._root, *IDLE, env=self._env)
        return self._action("exec", container.split()[-1], *argv)

    def _action(self, *arguments: str) -> Action:
        return self._programs.action(*self._podman, *arguments, env=self._env)
