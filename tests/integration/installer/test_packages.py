"""The Debian packages, and `cmake --install`: what they hold, and that it works where it lands."""
import contextlib
import os
import re
import stat
import subprocess

import pytest

from harness import BIN, REPO, Engine
from harness.packages import dependencies, make_packages


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    return make_packages(tmp_path_factory.mktemp("packages"))


@pytest.fixture(scope="module")
def root(packages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("root")
    for package in packages.values():
        run("dpkg-deb", "--extract", package, folder)
    return folder


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix") / "any place"
    run("cmake", "--install", BIN.parent, "--prefix", folder)
    return folder


def test_lintian_finds_no_error(packages):
    assert sorted(packages) == ["vitrine", "vitrine-desktop"]
    run("lintian", "--allow-root", "--fail-on", "error", *packages.values())


def test_only_the_apps_package_needs_a_toolkit(packages):
    def toolkits(name):
        return [needed for needed in dependencies(packages[name]) if re.match(r"(lib)?(qt|gtk|vnc|vterm)", needed)]

    assert toolkits("vitrine") == [] and toolkits("vitrine-desktop")
    assert {"libseccomp2", "uidmap", "mmdebstrap"} <= set(dependencies(packages["vitrine"]))


def test_nothing_is_setuid_or_names_the_checkout(root):
    files = [path for path in root.rglob("*") if path.is_file()]
    assert {"vitrine", "vitrine-desktop", "vitrine-boxd", "vitrine.service", "_vitrine"} <= {f.name for f in files}
    for path in files:
        assert not path.stat().st_mode & (stat.S_ISUID | stat.S_ISGID), path
        assert bytes(REPO) + b"/" not in path.read_bytes(), path


def test_the_desktops_own_checkers_accept_its_files(root):
    share = root / "usr/share"
    run("desktop-file-validate", share / "applications/vitrine-desktop.desktop")
    run("appstreamcli", "validate", "--no-net", *share.glob("metainfo/*"))


def test_the_manual_pages_have_every_verb_and_setting(root, engine):
    def page(name):
        shown = run("man", "--warnings", "--local-file", next(root.glob(f"usr/share/man/*/{name}.gz")),
                    env={**os.environ, "MANWIDTH": "200", "LC_ALL": "C.UTF-8"})
        assert shown.stderr == ""
        return shown.stdout

    verbs, manual = re.findall(r"^  ([a-z]+) ", engine.cli("--help").stdout, re.MULTILINE), page("vitrine.1")
    assert len(verbs) > 20 and all(f"vitrine {verb}" in manual for verb in verbs) and "--tls-cert FILE" in manual
    settings, manual = engine.call("GET", "/v1/settings", role="person"), page("vitrine-settings.5")
    assert [name for name in settings if f'"{name}"' not in manual] == ["restartNeeded"]
    assert "--listen" in page("vitrine-desktop.1")


def test_any_prefix_runs_a_box_with_a_screen_and_is_in_the_units(prefix, tmp_path):
    with contextlib.closing(Engine(tmp_path / "home", programs=prefix / "bin")) as engine:
        with engine.start().box(screen={"width": 320, "height": 240}) as box:
            assert box.output("echo here") == "here\n" and box.call("POST", "/shot", {})["width"] == 320
    for kind in ("user", "system"):
        assert f'ExecStart="{prefix}/bin/vitrine" serve' in (prefix / f"lib/systemd/{kind}/vitrine.service").read_text()


COMPLETE_IN_BASH = """
. "$0/share/bash-completion/completions/vitrine"
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
"$(complete -p vitrine | sed 's/.*-F \\([^ ]*\\).*/\\1/')" "$1"
printf '%s\\n' "${COMPREPLY[@]}"
"""
COMPLETE_IN_ZSH = """
words=("$@") CURRENT=$#
fpath=("$0/share/zsh/site-functions")
compadd() { print -l -- "${(@P)2}" }
_files() { }
autoload _vitrine; _vitrine
"""


@pytest.mark.parametrize("shell, script", [("bash", COMPLETE_IN_BASH), ("zsh", COMPLETE_IN_ZSH)], ids=["bash", "zsh"])
def test_the_shells_complete_verbs_options_actions_and_boxes(prefix, box, shell, script):
    def offered(*words):
        return run(shell, "-c", script, prefix, prefix / "bin/vitrine", *words, env=box.engine.env).stdout.split()

    assert offered("sta") == ["start", "status"] and "complete" not in offered("")
    assert offered("serve", "--tls") == ["--tls-cert", "--tls-key"]
    assert offered("token", "rotate", "") == ["agent", "person"]
    assert box.id in offered("stop", "--json", "") and box.id in offered("secret", "grant", "")
    assert offered("exec", box.id, "") == offered("serve", "--listen", "") == offered("nonsense", "") == []
