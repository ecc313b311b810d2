"""A snapshot and the version of the image that it lies on."""
import contextlib
import hashlib
import io
import json
import platform
import shutil
import tarfile
from pathlib import Path

from harness import Engine
from snapshot_rig import delete, start_from


def archive_of(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(content), 0o755
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def import_tiny(engine, path, version):
    layer = archive_of({"bin/sh": Path(shutil.which("busybox")).read_bytes(), "version": version})
    config = {"os": "linux", "architecture": {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()],
              "rootfs": {"type": "layers", "diff_ids": [f"sha256:{hashlib.sha256(layer).hexdigest()}"]}}
    manifest = [{"Config": "config.json", "RepoTags": ["tiny:latest"], "Layers": ["layer.tar"]}]
    path.write_bytes(archive_of({"layer.tar": layer, "config.json": json.dumps(config).encode(),
                                 "manifest.json": json.dumps(manifest).encode()}))
    imported = engine.cli("image", "import", path, "--name", "tiny")
    assert imported.returncode == 0, imported.stderr


def test_a_snapshot_keeps_its_version_of_the_image_even_if_the_data_folder_moves(tmp_path):
    with contextlib.closing(Engine(tmp_path / "home", tmp_path / "images")) as engine:
        import_tiny(engine.start(), tmp_path / "image.tar", b"one\n")
        with engine.box("tiny") as box:
            box.call("POST", "/snapshot", {"name": "old"})
    (tmp_path / "home").rename(tmp_path / "moved")
    with contextlib.closing(Engine(tmp_path / "moved", tmp_path / "images")) as engine:
        import_tiny(engine.start(), tmp_path / "image.tar", b"two\n")
        assert engine.cli("image", "prune").returncode == 0
        refused = engine.cli("image", "rm", "tiny")
        assert refused.returncode == 1 and "snapshot" in refused.stderr
        with start_from(engine, "old", image="tiny:latest") as old, engine.box("tiny") as new:
            assert [box.output("read it < /version; echo $it") for box in (old, new)] == ["one\n", "two\n"]
        delete(engine, "old")
        assert engine.cli("image", "rm", "tiny").returncode == 0


def test_deleting_a_data_folder_keeps_the_images_that_another_engine_uses(tmp_path):
    store = tmp_path / "first/images"
    with contextlib.closing(Engine(store.parent, store)) as first, \
            contextlib.closing(Engine(tmp_path / "second", store)) as second:
        import_tiny(first.start(), tmp_path / "image.tar", b"one\n")
        with first.box("tiny") as box:
            box.call("POST", "/snapshot", {})
        first.close()
        with second.start().box("tiny") as box:
            assert "Another engine" in first.cli("cleanup", "--all", "--yes").stderr
            box.call("POST", "/snapshot", {"name": "kept"})
        assert "Another engine" in first.cli("cleanup", "--all", "--yes").stderr
        with start_from(second, "kept") as box:
            assert box.output("read it < /version; echo $it") == "one\n"
        delete(second, "kept")
        assert first.cli("cleanup", "--all", "--yes").returncode == 0 and not store.parent.exists()
