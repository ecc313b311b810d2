"""One virtual machine for all of these tests."""
import contextlib

import pytest

from harness import wait_until
from vm_machine import DATA, PATIENCE, Machine
from vm_rig import APP_SLICE, KEEPER_SCOPES, end_engine, engine_runs


@pytest.fixture(scope="session")
def booted(tmp_path_factory):
    with contextlib.closing(Machine(tmp_path_factory.mktemp("vm"))) as machine:
        machine.wait_for_login()
        yield machine


@pytest.fixture
def vm(booted):
    """Each test ends by stopping its boxes and its engine, after which nothing of them may be left."""
    yield booted
    booted.run(f"compgen -G {DATA}/'boxes/*' && vitrine list")
    if engine_runs(booted):
        for box in booted.call("GET", "/v1/boxes")["boxes"]:
            booted.call("DELETE", f"/v1/boxes/{box['id']}")
        end_engine(booted, "TERM")
    leftovers = (f"compgen -G '{KEEPER_SCOPES}' || compgen -G {APP_SLICE}/engine.service || "
                 f"compgen -G {DATA}/'boxes/*' || pgrep -l 'vitrine|Xtigervnc|openbox'")
    wait_until(lambda: not booted.run(leftovers).stdout, "no cgroup, process or box's folder is left", PATIENCE)
