"""vitrine image rm, prune and df, in a store that two engines share."""
import contextlib

import pytest

from harness import Engine
from image_rig import failure, image_command, info, load, serving, traces
from oci import marked


def space(engine, name):
    return next(image for image in image_command(engine, "df")["images"] if image["name"] == name)


@pytest.fixture
def neighbour(engine, tmp_path):
    with contextlib.closing(Engine(tmp_path / "home", images=engine.env["VITRINE_IMAGES"])) as other:
        yield other.start()


def test_a_box_of_any_engine_keeps_its_image(engine, neighbour):
    load(engine, "team/used:1", marked("used").archive())
    with neighbour.box("team/used:1") as box:
        neighbour.stop()
        assert "in use by a box" in failure(engine, "rm", "team/used:1")
        assert space(engine, "team/used:1")["usedByBoxes"]
        assert neighbour.start() and box.output("cat /mark") == "used"
    image_command(engine, "rm", "docker.io/team/used:1")
    assert info(neighbour, "team/used:1") is None and traces(engine, "team/used:1") == []
    assert "has no image" in failure(engine, "rm", "team/used:1")


def test_a_snapshot_of_any_engine_keeps_its_version(engine, neighbour):
    load(engine, "pinned", marked("old").archive())
    with neighbour.box("pinned") as box:
        box.call("POST", "/snapshot", {"name": "saved"})
    load(engine, "pinned", marked("new").archive())
    assert "in use by a snapshot" in failure(engine, "rm", "pinned")
    image_command(engine, "prune")
    with neighbour.box("", snapshot="saved") as box:
        assert box.output("cat /mark") == "old"

    neighbour.call("DELETE", "/v1/snapshots/saved", role="person")
    assert space(engine, "pinned")["reclaimableBytes"] > 1 << 20
    image_command(engine, "rm", "pinned")


def test_pruning_frees_what_nothing_uses(tmp_path):
    with serving(Engine(tmp_path / "home", images=tmp_path / "store")) as engine:
        for name in ("replaced", "idle", "busy", "default"):
            load(engine, name, marked(name).archive())
        engine.call("PATCH", "/v1/settings", {"defaultImage": "default"}, role="person")
        with engine.box("replaced"):
            load(engine, "replaced", marked("again").archive())
        before = image_command(engine, "df")
        expected = {"removed": [], "versions": 1, "freedBytes": before["reclaimableBytes"]}
        assert image_command(engine, "prune", "--dry-run") == expected == image_command(engine, "prune")
        assert image_command(engine, "df")["bytes"] == before["bytes"] - expected["freedBytes"] < before["bytes"]

        with engine.box("busy"):
            assert image_command(engine, "prune", "--all")["removed"] == ["idle", "replaced"]
        assert [line.split()[0] for line in engine.cli("image").stdout.splitlines()[-2:]] == ["busy", "default"]
        assert traces(engine, "idle") == []


def test_an_ordinary_user_removes_files_of_subordinate_ids(users_engine):
    load(users_engine, "short-lived", marked("").archive())
    image_command(users_engine, "rm", "short-lived")
    assert traces(users_engine, "short-lived") == []
