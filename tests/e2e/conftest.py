"""Fixtures for the tests that use the real app."""
import contextlib

import pytest

from desktop import App, Display


@pytest.fixture
def display(tmp_path):
    with contextlib.closing(Display(tmp_path / "display")) as started:
        yield started


@pytest.fixture
def open_app(display, own_engine):
    """Starts the app on own_engine's data folder."""
    with contextlib.ExitStack() as apps:
        yield lambda **variables: apps.enter_context(contextlib.closing(App(display, own_engine, **variables)))
