"""The virtual machine's kernel and disks. None of this needs root."""
import fcntl
import hashlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import IMAGES
from harness.packages import dependencies

GUEST = Path(__file__).with_name("guest")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "vitrine/vm"
ENVIRONMENT = {**os.environ, "PATH": os.environ["PATH"] + ":/usr/sbin:/sbin"}


def run(*command, **variables):
    result = subprocess.run(command, env={**ENVIRONMENT, **variables}, stdin=subprocess.DEVNULL, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert result.returncode == 0, f"{command} failed:\n{result.stdout[-4000:]}"
    return result.stdout


def cached(kind, key, make):
    """The folder that make(folder) fills, made once for each key. It takes the place of those for other keys."""
    folder = CACHE / f"{kind}-{hashlib.sha256(key).hexdigest()[:16]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(CACHE / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            for stale in CACHE.glob(f"{kind}-*"):
                shutil.rmtree(stale)
            partial = Path(tempfile.mkdtemp(prefix=f"{kind}-partial", dir=CACHE))
            make(partial)
            partial.rename(folder)
    return folder


def debian_mirror():
    """This machine's own. With none, mmdebstrap uses its default."""
    return run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Codename: bookworm").split()[:1]


def system(package):
    """A folder with the files "kernel" and "disk". It has what the package depends on, but not the package."""
    listed, script = (GUEST / "packages.txt").read_text(), GUEST / "configure.sh"
    packages = [line for line in listed.splitlines() if line and not line.startswith("#")] + dependencies(package)

    def make(folder):
        # This kernel reads NVMe disks and ext4 by itself, so it needs no initial RAM disk.
        run("mmdebstrap", "--variant=essential", "--format=ext2", "--include=" + ",".join(packages),
            "--hook-directory=/usr/share/mmdebstrap/hooks/merged-usr",
            "--dpkgopt=path-exclude=/usr/share/doc/*", "--dpkgopt=path-exclude=/usr/share/locale/*",
            "--dpkgopt=path-exclude=/usr/share/man/*",
            '--customize-hook=chroot "$1" sh -c "$CONFIGURE"', f"--customize-hook=download /vmlinuz '{folder}/kernel'",
            "bookworm", folder / "disk", *debian_mirror(), INITRD="No", CONFIGURE=script.read_text())

    return cached("system", " ".join(packages).encode() + script.read_bytes(), make)


def stdlib_image():
    """This user's stdlib image: the folder that is named after the range of ids which owns its files."""
    found = [link.parent for link in IMAGES.glob("*/stdlib/current") if link.parent.stat().st_uid == os.geteuid()]
    assert found, f"There is no stdlib image in {IMAGES}. Run: vitrine image build stdlib"
    return found[0]


def make_disk(disk, label, content, size, prefix=()):
    run(*prefix, "mkfs.ext4", "-q", "-L", label, "-O", "^has_journal", "-d", content, disk, size)
    return disk


def images_disk():
    image = stdlib_image()
    uid, gid = image.parent.name.split("-")
    # In a namespace that maps the subordinate ids to themselves, a user can read their files.
    prefix = [] if os.geteuid() == 0 else [
        "unshare", "--map-root-user", f"--map-users={uid},{uid},65536", f"--map-groups={gid},{gid},65536"]
    return cached("images", bytes((image / "current").resolve()),
                  lambda folder: make_disk(folder / "disk", "images", image, "1G", prefix)) / "disk"


def run_disk(folder, package):
    """The package, the guest's scripts and an empty home folder."""
    content = folder / "content"
    shutil.copytree(GUEST, content)
    (content / "home").mkdir()
    shutil.copy(package, content / "vitrine.deb")
    ids = stdlib_image().parent.name
    (content / "range").write_text(ids)
    for table, first in zip(("subuid", "subgid"), ids.split("-")):
        (content / table).write_text(f"person:{first}:65536\n")
    run("chmod", "-R", "a+rX", content)
    return make_disk(folder / "run.disk", "run", content, "4G")
