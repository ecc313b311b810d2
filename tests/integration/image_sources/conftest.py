"""Engines whose stores start empty."""
import contextlib
import os

import pytest

import oci
from harness import Engine
from harness.accounts import ordinary_user
from image_rig import Registry, load, serving


@pytest.fixture(scope="session")
def engine(tmp_path_factory):
    """It has the image `busybox`. A box's ids cannot cross the folder above its store."""
    top = tmp_path_factory.mktemp("images")
    top.chmod(0o700)
    with serving(Engine(top / "home", images=top / "store, with: spaces é")) as shared:
        load(shared, "busybox", oci.Image(oci.BUSYBOX).archive())
        yield shared


@pytest.fixture(scope="session")
def users_engine():
    if os.geteuid() != 0:
        pytest.skip("only root can set up another user")
    with ordinary_user() as account, serving(account.engine(account.home / "store")) as own:
        load(own, "busybox", oci.Image(oci.BUSYBOX).archive())
        yield own


@pytest.fixture(params=["engine", "users_engine"])
def anyones_engine(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def registry(tmp_path_factory):
    top = tmp_path_factory.mktemp("registry")
    with contextlib.closing(Registry(top / "open", top / "storage")) as started:
        yield started
