"""Users whose machine gives them less than Vitrine would like."""
import contextlib
import os

import pytest

from harness import Refused
from harness.accounts import ordinary_user

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="Making a user for the test needs root")


def test_without_a_cgroup_a_box_still_starts_and_says_what_is_not_enforced():
    with ordinary_user(cgroups=False) as user, contextlib.closing(user.engine()) as engine:
        with engine.start().box(pids=32) as box:
            assert box.started["limits"]["notEnforced"] == ["cpus", "memoryMb", "pids"]
            assert box.status()["limits"] == box.started["limits"]
            assert box.output("grep Seccomp: /proc/self/status; hostname; ulimit -u") == "Seccomp:\t2\nbox\n32\n"


def test_without_subordinate_ids_nothing_runs_and_the_error_has_the_cure():
    with ordinary_user(subordinate_ids=False) as user, contextlib.closing(user.engine()) as engine:
        with pytest.raises(Refused) as refused:
            engine.start().box()
        assert refused.value.status == 503
        assert "usermod --add-subuids" in refused.value.hint and refused.value.hint.endswith(user.name)
        assert engine.call("GET", "/v1/boxes?all=1") == {"boxes": []}
