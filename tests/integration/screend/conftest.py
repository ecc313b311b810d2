"""Fixtures that run vitrine-screend without an engine."""
import pytest

from screend_rig import Screen


@pytest.fixture
def unstarted(tmp_path):
    with Screen(tmp_path) as screen:
        yield screen


@pytest.fixture
def screen(unstarted):
    return unstarted.start()


@pytest.fixture
def control(screen):
    return screen.control()


@pytest.fixture
def client(screen):
    return screen.client()
