"""The Debian packages of this build."""
import subprocess

from .engine import BIN, REPO


def make_packages(folder):
    """Returns their files by name."""
    script = '. installer/setup.sh; BUILD=$0; make_packages "$1"'
    result = subprocess.run(["bash", "-euo", "pipefail", "-c", script, BIN.resolve().parent, folder], cwd=REPO,
                            capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return {package.name.split("_")[0]: package for package in folder.glob("*.deb")}


def dependencies(package):
    """The first choice of each, without its version."""
    field = subprocess.run(["dpkg-deb", "--field", package, "Depends"], capture_output=True, text=True, check=True)
    return [entry.split()[0] for entry in field.stdout.split(",")]
