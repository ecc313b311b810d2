"""`vitrine setup` for an ordinary user who has no subordinate ids. A stand-in for sudo edits that user's own tables."""
import os

import pytest

from harness.accounts import first_subordinate_id, ordinary_user

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can set up another user")


def engine_with_sudo(user, script):
    for table in (user.programs.parent / "etc").glob("sub?id"):
        os.chown(table, user.uid, user.uid)
    sudo = user.programs / "sudo"
    sudo.write_text(f'#!/bin/sh\necho "$*" >>~/asked\n{script}\n')
    sudo.chmod(0o755)
    engine = user.engine()
    engine.prefix += ["env", f"PATH={user.programs}:/usr/bin:/bin"]
    return engine


def test_it_shows_the_plan_and_carries_it_out_only_when_told():
    with ordinary_user(subordinate_ids=False) as user:
        entry = f"{user.name}:{first_subordinate_id('/etc/subuid')}:65536"
        engine = engine_with_sudo(user, f"echo {entry} | tee /etc/subuid >/etc/subgid")
        plan = engine.cli("setup")
        assert plan.returncode == 0 and "Will run: sudo usermod --add-subuids" in plan.stdout
        assert list(user.home.iterdir()) == []

        done = engine.cli("setup", "--yes")
        assert done.returncode == 0 and done.stdout.endswith("This machine can run boxes.\n"), done
        asked, = (user.home / "asked").read_text().splitlines()
        assert f"Will run: sudo {asked}\n" in plan.stdout


@pytest.mark.parametrize("script, words", [("exit 3", "ended with code 3"), ("true", "Boxes cannot run")])
def test_a_cure_that_fails_or_does_not_help_is_tried_once(script, words):
    with ordinary_user(subordinate_ids=False) as user:
        result = engine_with_sudo(user, script).cli("setup", "--yes")
        assert result.returncode == 1 and words in result.stdout + result.stderr
        assert len((user.home / "asked").read_text().splitlines()) == 1
