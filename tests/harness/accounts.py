"""An ordinary user for tests that run as root. The account exists only in the mount namespace of its commands."""
import contextlib
import os
import shutil
import tempfile
import uuid
from pathlib import Path

from .engine import BIN, IMAGES, Engine
from .waiting import wait_until

NAME = "vitrine-test"
UID = 61234
ROOTS_FIRST_ID = 2_000_000_000
CONTROLLERS = {"cpu", "cpuacct", "freezer", "memory", "pids"}

ENTER = """
set -e
stage=$1; shift
for file in passwd group subuid subgid; do mount --bind "$stage/etc/$file" "/etc/$file"; done
while read -r built; do mount --bind -o ro "$built" "$stage/images/${{built##*/}}"; done < "$stage/built"
while read -r cgroup; do echo $$ > "$cgroup/cgroup.procs"; done < "$stage/cgroups"
exec env -C "$stage/home" HOME="$stage/home" USER={name} LOGNAME={name} PATH=/usr/bin:/bin \\
    setpriv --reuid {uid} --regid {uid} --clear-groups "$@"
""".format(name=NAME, uid=UID)


def first_subordinate_id(table):
    """Where root's boxes have their ids."""
    for line in Path(table).read_text().splitlines():
        owner, first, count = line.split(":")
        if owner in ("root", "0") and int(count) >= 65536:
            return int(first)
    return ROOTS_FIRST_ID


def own_cgroups():
    """This process's cgroup folder in each hierarchy that has a controller for a box's limits or its freezing."""
    folders = []
    for line in Path("/proc/self/cgroup").read_text().splitlines():
        _, controllers, path = line.split(":", 2)
        if CONTROLLERS & set(controllers.split(",")):
            folders.append(Path("/sys/fs/cgroup", controllers, path.lstrip("/")))
        elif not controllers and Path("/sys/fs/cgroup/cgroup.controllers").exists():
            folders.append(Path("/sys/fs/cgroup", path.lstrip("/")))
    return folders


def remove_cgroup(folder):
    def removed():
        with contextlib.suppress(OSError):
            if (folder / "keeper").exists():
                (folder / "keeper").rmdir()
            folder.rmdir()
        return not folder.exists()

    wait_until(removed, f"the cgroup {folder} is empty")


class Account:
    """`prefix` runs a command as the user, whose home is `home`, of mode 0700. `programs` holds Vitrine's.

    The user has the same subordinate ids as root, and so can start boxes from root's images, which are at `images`.
    """

    def __init__(self, stage):
        self.home, self.programs, self.images = stage / "home", stage / "bin", stage / "images"
        self.prefix = ["unshare", "--mount", "sh", "-c", ENTER, "enter", str(stage)]
        self.name, self.uid = NAME, UID

    def engine(self, images=None):
        engine = Engine(self.home / "data", images or self.images, self.prefix, self.programs)
        for name in [name for name in engine.env if name.startswith("XDG_")]:
            del engine.env[name]
        return engine


def share_images(stage):
    """The top of root's store is private, so the user gets the folders below it mounted in one that is not."""
    (stage / "images").mkdir()
    built = [folder for folder in IMAGES.glob("*") if folder.is_dir()]
    for folder in built:
        (stage / "images" / folder.name).mkdir()
    (stage / "built").write_text("".join(f"{folder}\n" for folder in built))


@contextlib.contextmanager
def ordinary_user(subordinate_ids=True, cgroups=True):
    """Yields an Account. With `cgroups` it is handed one, beneath this process's own, in each hierarchy."""
    with contextlib.ExitStack() as cleanup:
        stage = Path(tempfile.mkdtemp(prefix="vitrine-user-"))
        cleanup.callback(shutil.rmtree, stage)
        stage.chmod(0o755)
        account = Account(stage)
        account.home.mkdir(0o700)
        os.chown(account.home, UID, UID)
        shutil.copytree(BIN, account.programs, ignore=shutil.ignore_patterns("*-tests", "vitrine-desktop"))
        share_images(stage)

        (stage / "etc").mkdir()
        (stage /
         "etc/passwd").write_text(f"{Path('/etc/passwd').read_text()}{NAME}:x:{UID}:{UID}::{account.home}:/bin/sh\n")
        (stage / "etc/group").write_text(f"{Path('/etc/group').read_text()}{NAME}:x:{UID}:\n")
        for table in ("subuid", "subgid"):
            entry = f"{NAME}:{first_subordinate_id('/etc/' + table)}:65536\n"
            (stage / "etc" / table).write_text(entry if subordinate_ids else "")

        handed = [parent / f"vitrine-test-{uuid.uuid4().hex[:8]}" for parent in own_cgroups()] if cgroups else []
        for folder in handed:
            folder.mkdir()
            cleanup.callback(remove_cgroup, folder)
            for name in (".", "tasks", "cgroup.procs", "cgroup.threads", "cgroup.subtree_control"):
                with contextlib.suppress(FileNotFoundError):
                    os.chown(folder / name, UID, UID)
        (stage / "cgroups").write_text("".join(f"{folder}\n" for folder in handed))
        yield account
