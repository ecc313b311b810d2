"""Every test here runs with the engine as root and as an ordinary user."""
import contextlib
import os

import pytest

from harness import Engine
from harness.accounts import ordinary_user


@pytest.fixture(scope="module", params=["root", "user"])
def engine(request, tmp_path_factory):
    with contextlib.ExitStack() as cleanup:
        if request.param == "user" and os.geteuid() == 0:
            made = cleanup.enter_context(ordinary_user()).engine()
        elif request.param == "user" or os.geteuid() == 0:
            made = Engine(tmp_path_factory.mktemp("isolation") / "home")
        else:
            pytest.skip("The tests are not being run as root")
        yield cleanup.enter_context(contextlib.closing(made)).start()
