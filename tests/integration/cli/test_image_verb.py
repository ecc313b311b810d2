"""vitrine image, and start's wait for an image."""
import contextlib
import json
import socket

import pytest

from harness import Engine


@pytest.fixture
def empty_store(tmp_path):
    with contextlib.closing(Engine(tmp_path / "home", images=tmp_path / "images")) as engine:
        yield engine


def test_it_lists_images_and_leaves_a_ready_one_alone(engine):
    assert ["stdlib", "ready"] in [line.split()[:2] for line in engine.cli("image").stdout.splitlines()]
    listed = json.loads(engine.cli("image", "list", "--json").stdout)["images"]
    [built] = json.loads(engine.cli("image", "build", "stdlib", "--json").stdout)["images"]
    assert built in listed


def test_an_unknown_image_is_named(engine):
    for arguments in (("image", "build", "no-such"), ("start", "--image", "no-such")):
        result = engine.cli(*arguments)
        assert result.returncode == 1 and "no-such" in result.stderr


def test_start_waits_for_its_image_and_shows_progress(empty_store):
    started = empty_store.cli("start", "--image", "stdlib", timeout=1200)
    assert started.returncode == 0 and started.stderr.count("Building the stdlib image") > 1, started.stderr
    assert empty_store.cli("exec", started.stdout.strip(), "echo hi").stdout == "hi\n"


@pytest.mark.parametrize("arguments", [("image", "build", "--force", "stdlib"), ("start",)])
def test_a_build_that_fails_says_why(empty_store, arguments):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        settings = {"debianMirror": f"http://127.0.0.1:{unused.getsockname()[1]}/debian", "defaultImage": "stdlib"}
        empty_store.home.mkdir()
        (empty_store.home / "settings.json").write_text(json.dumps(settings))
        result = empty_store.cli(*arguments)
    assert result.returncode == 1 and "The stdlib image was not built" in result.stderr
    assert "Connection refused" in result.stderr and "debianMirror" in result.stderr
