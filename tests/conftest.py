"""Fixtures for the black-box tests."""
import contextlib
import signal

import pytest

from harness import Engine

# A shell starts a background job with Ctrl-C ignored, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def engine(tmp_path_factory):
    """One engine for the tests that leave it running. Its folder has an awkward name on purpose."""
    with contextlib.closing(Engine(tmp_path_factory.mktemp("engine") / "data, with: spaces é")) as shared:
        yield shared.start()


@pytest.fixture
def own_engine(tmp_path):
    """An engine for one test, not yet started."""
    with contextlib.closing(Engine(tmp_path / "home")) as own:
        yield own


@pytest.fixture
def box(engine):
    with engine.box() as started:
        yield started


@pytest.fixture
def workstation(engine):
    with engine.box("workstation") as started:
        yield started
