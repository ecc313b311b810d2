"""A box that can be reviewed."""
import pytest

from review_rig import show_window


@pytest.fixture
def shown(workstation):
    return show_window(workstation)
