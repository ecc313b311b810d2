"""The decisions of installer/setup.sh. Stand-ins for sudo and dpkg-query keep it from changing this machine."""
import os
import shutil
import subprocess

import pytest

from harness import REPO
from harness.accounts import ordinary_user

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can set up another user")


def run_as(user, script, sudo_exit_code=0):
    """Runs a script that has setup.sh's functions. Returns its result, and what it asked sudo to run."""
    folder = user.programs.parent / "installer"
    folder.mkdir(exist_ok=True)
    shutil.copy(REPO / "installer/setup.sh", folder)
    (folder / "packages-some.txt").write_text("# A comment\r\n\r\nnodejs\r\nnpm # provided\r\nremoved\r\ng++")
    installed = r"installed,nodejs,nodejs-dev, npm (= 11)\nconfig-files,removed,\ninstalled,g++-12,\n"
    stand_ins = f"""
        sudo() {{ shift; echo "$*" >>~/asked; return {sudo_exit_code}; }}
        dpkg-query() {{ printf '{installed}'; }}
    """
    command = f"set -euo pipefail; : >~/asked; {stand_ins} . {folder}/setup.sh; {script}"
    result = subprocess.run([*user.prefix, "bash", "-c", command], capture_output=True, text=True, timeout=60)
    return result, (user.home / "asked").read_text().splitlines()


@needs_root
def test_only_missing_packages_are_installed():
    with ordinary_user(cgroups=False) as user:
        result, asked = run_as(user, "install_packages some")
        assert result.returncode == 0, result.stderr
        assert asked[0].endswith(" update") and asked[1].endswith("--no-remove g++ removed")

        result, asked = run_as(user, "install_packages some", sudo_exit_code=100)
        assert len(asked) == 2, "a failed update must not stop the installation"
        assert result.returncode == 1 and "apt-get install --no-install-recommends g++ removed" in result.stderr


@needs_root
def test_a_user_without_subordinate_ids_gets_a_free_range_or_the_cure():
    with ordinary_user(subordinate_ids=False, cgroups=False) as user:
        (user.programs.parent / "etc/subuid").write_text(f"other:3000000000:65536\n{user.name}:200000:10\n")
        cure = f"usermod --add-subuids 3000065536-3000131071 --add-subgids 3000065536-3000131071 {user.name}"
        result, asked = run_as(user, "ensure_subordinate_ids")
        assert result.returncode == 0 and asked[-1].endswith(cure)

        result, _ = run_as(user, "ensure_subordinate_ids", sudo_exit_code=1)
        assert result.returncode == 1 and cure in result.stderr


@needs_root
def test_a_user_with_subordinate_ids_is_not_asked_for_a_password():
    with ordinary_user(cgroups=False) as user:
        result, asked = run_as(user, "ensure_subordinate_ids")
        assert (result.returncode, result.stdout, asked) == (0, "", [])


def test_an_unknown_argument_is_refused_before_anything_is_installed():
    result = subprocess.run([REPO / "installer/run.sh", "--hedless"], capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (1, "")
    assert "--hedless" in result.stderr and "Usage" in result.stderr
