"""In these tests the engine runs inside a network namespace of theirs, from which nothing leads to a real network."""
import contextlib
import os
from pathlib import Path

import pytest
from network_rig import Servers

from harness.network import PUBLIC, InsideEngine, World


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    if os.geteuid() != 0:
        pytest.skip("Only root can make the test's network")
    folder = tmp_path_factory.mktemp("world")
    files = {"hosts": f"127.0.0.1 localhost\n{PUBLIC} proxied.example.org db.internal\n",
             "passwd": f"git:*:0:0::{folder / 'git'}:/bin/sh\n{Path('/etc/passwd').read_text()}"}
    with World(folder, files) as made:
        made.folder = folder
        yield made


@pytest.fixture(scope="session")
def servers(world):
    return Servers(world, world.folder)


@pytest.fixture(scope="session")
def engine(world, servers, tmp_path_factory):
    with contextlib.closing(InsideEngine(world.host, tmp_path_factory.mktemp("engine") / "data, é")) as shared:
        yield shared.start()


@pytest.fixture
def own_engine(world, servers, tmp_path):
    with contextlib.closing(InsideEngine(world.host, tmp_path / "home")) as own:
        yield own


@pytest.fixture
def change(engine):
    """Changes settings of the shared engine until the test ends."""
    names = set()

    def patch(**settings):
        names.update(settings)
        return engine.call("PATCH", "/v1/settings", settings, role="person")

    yield patch
    if names:
        patch(**dict.fromkeys(names))
