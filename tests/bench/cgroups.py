"""The cgroup that holds the peers' containers, which is always beneath the one that the benchmark started in."""
import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from harness import wait_until

from .measure import Failure

MOUNTS = Path("/sys/fs/cgroup")


def is_v2() -> bool:
    return (MOUNTS / "cgroup.controllers").exists()


def folders_of(pid: int) -> list[Path]:
    """The process's cgroup in each hierarchy."""
    folders = []
    for line in Path(f"/proc/{pid}/cgroup").read_text().splitlines():
        _, controllers, path = line.split(":", 2)
        mount = controllers.removeprefix("name=") or ("" if is_v2() else "unified")
        folders.append(MOUNTS / mount / path.lstrip("/"))
    return folders


def step_into_leaf(own: Path) -> None:
    """On v2 a cgroup with processes cannot limit its children, and runc reads a relative path as a sibling's."""
    if (own / "cgroup.procs").read_text().split() != [str(os.getpid())]:
        raise Failure(f"The benchmark needs the cgroup {own} to itself. Under systemd, run.sh sees to that.")
    (own / "benchmark").mkdir()
    (own / "benchmark/cgroup.procs").write_text("0")
    (own / "cgroup.subtree_control").write_text("+cpu +memory +pids")


def remove(folder: Path) -> bool:
    with contextlib.suppress(OSError):
        for parent, _, _ in os.walk(folder, topdown=False):
            os.rmdir(parent)
    return not folder.exists()


@contextlib.contextmanager
def peers_cgroup() -> Iterator[str]:
    """Yields a relative path. Given an absolute one, runc would start from the root of each hierarchy."""
    name, own = f"vitrine-bench-{os.getpid()}", folders_of(os.getpid())
    if is_v2():
        step_into_leaf(own[0])
    try:
        yield name
    finally:
        wait_until(lambda: all([remove(folder / name) for folder in own]), "the peers' cgroups are gone")
