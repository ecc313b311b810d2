"""vitrine image import: the forms that archives come in, and those that are damaged or hostile."""
import io
import json
import lzma
import shutil
import subprocess
import tarfile

import pytest

from harness import Refused
from image_rig import SETTINGS, failure, image_command, info, load, run_in, traces
from oci import (ARCHITECTURE, BUSYBOX, COMPRESS, Image, digest, file, folder, for_platforms, hard_link, marked,
                 symlink, tar)

OWN = f"linux/{ARCHITECTURE}"


def docker_archive(*images):
    """As Docker before version 25 saves the (tag, image) pairs: a layer that comes again is a link."""
    entries, listed, seen = [], [], {}
    for tag, image in images:
        config, layers = digest(image.config)[7:] + ".json", []
        for layer in image.layers:
            layers.append(digest(layer + tag.encode())[7:] + "/layer.tar")
            entries.append(symlink(layers[-1], "../" + seen[layer]) if layer in seen else file(layers[-1], layer))
            seen.setdefault(layer, layers[-1])
        entries.append(file(config, image.config))
        listed.append({"Config": config, "RepoTags": [tag], "Layers": layers})
    return tar(*entries, file("manifest.json", json.dumps(listed)))


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1:]


def with_changed_blob(image, key):
    image.blobs[key] = flipped(image.blobs[key], 30)
    return image.archive()


def without_blob(image):
    del image.blobs[image.packed[-1]["digest"]]
    return image.archive()


def plain_root(mark):
    with tarfile.open(fileobj=io.BytesIO(BUSYBOX)) as base:
        return tar(folder("./"), file("./mark", mark), file("./bin/busybox", base.extractfile("bin/busybox").read(),
                                                            mode=0o755))


@pytest.mark.parametrize("mark, make", [
    ("zstd", lambda: COMPRESS["zstd"](marked("zstd", compression="zstd").archive())),
    ("plain", lambda: COMPRESS["gzip"](marked("plain", compression="").archive())),
    ("docker", lambda: lzma.compress(docker_archive(("a:1", marked("docker"))), preset=0)),
    ("root", lambda: COMPRESS["gzip"](plain_root("root"))),
    (OWN, lambda: for_platforms("linux/s390x", "unknown/unknown", f"windows/{ARCHITECTURE}", OWN + "/v3",
                                OWN).archive()),
])
def test_each_form_gives_the_image(engine, mark, make):
    assert load(engine, "form", make())["kind"] == "imported"
    assert run_in(engine, "form", "cat /mark") == mark


def test_what_skopeo_writes_is_read_and_names_the_image(engine, tmp_path):
    (tmp_path / "source.tar").write_bytes(marked("converted").archive())
    for target in ("docker-archive:docker.tar:docker.io/library/saved:v1", "oci-archive:My App.oci.tar",
                   "oci:layout:v2"):
        subprocess.run(["skopeo", "copy", "-q", "oci-archive:source.tar", target], cwd=tmp_path, check=True)
    made = image_command(engine, "import", "docker.tar", "My App.oci.tar", "layout/", cwd=tmp_path)["images"]
    assert [image["name"] for image in made] == ["saved:v1", "my-app", "layout"]
    for name in ("docker.io/library/saved:v1", "my-app:latest", "layout"):
        assert run_in(engine, name, "cat /mark") == "converted"


def test_one_of_several_images_is_chosen_by_its_tag(engine):
    archive = docker_archive(("one:1", marked("one")), ("two:2", marked("two")))
    assert "--tag. It has: one:1, two:2" in failure(engine, "import", "-", input=archive)
    assert 'no image "three"' in failure(engine, "import", "-", "--tag", "three", input=archive)
    image_command(engine, "import", "-", "--tag", "two:2", input=archive)
    assert run_in(engine, "two:2", "cat /mark") == "two"


SMALL = tar(file("etc/a", "a" * 2000))
BAD = {
    "noise": (lambda: b"This is no archive.\n" * 100, "is no tar archive"),
    "no image": (lambda: tar(file("notes.txt")), "neither an index.json nor a manifest.json"),
    "cut": (lambda: marked("").archive()[:300_000], "is damaged"),
    "cut gzip": (lambda: COMPRESS["gzip"](Image(SMALL).archive())[:-9], "ends too early"),
    "cut root": (lambda: SMALL[:2560], "ends too early"),
    "wrong checksum": (lambda: flipped(packed := COMPRESS["gzip"](SMALL), len(packed) - 6), "gzip data is corrupt"),
    "changed layer": (lambda: with_changed_blob(image := Image(SMALL), image.packed[0]["digest"]),
                      "Layer 1 does not match its digest"),
    "changed config": (lambda: with_changed_blob(image := Image(SMALL), digest(image.config)),
                       "configuration does not match its digest"),
    "changed manifest": (lambda: with_changed_blob(image := Image(SMALL), image.top["digest"]),
                         "manifest does not match its digest"),
    "changed docker layer": (lambda: docker_archive(("a:1", Image(SMALL, diff_ids=[digest(b"")]))),
                             "Layer 1 does not match its digest"),
    "missing layer": (lambda: without_blob(Image(SMALL)), "The archive lacks"),
    "other platform": (lambda: Image(SMALL, architecture="s390x").archive(), f"linux/s390x, and this machine is {OWN}"),
    "path up": (lambda: Image(SMALL, tar(file("a/../../up"))).archive(), "points outside the image"),
    "hard link up": (lambda: Image(tar(hard_link("a", "../image.json"))).archive(), "points outside the image"),
    "whiteout up": (lambda: Image(SMALL, tar(file(".wh..."))).archive(), "names no file"),
    "link loop": (lambda: Image(tar(symlink("a", "b"), symlink("b", "a"), file("a/c"))).archive(), "symbolic links"),
    "member up": (lambda: tar(file("oci-layout"), file("../up")), "points outside the archive"),
    "member link out": (lambda: tar(file("oci-layout"), symlink("layer.tar", "/out")), "points outside the archive"),
    "bomb": (lambda: Image(tar(file("zeros", bytes(30 << 20)), file("more", bytes(30 << 20))),
                           compression="zstd").archive(), "maxImageMb"),
    "bomb after the end": (lambda: COMPRESS["zstd"](Image(SMALL).archive() + bytes(60 << 20)), "maxImageMb"),
    "many files": (lambda: Image(tar(*[file(".wh.a")] * 12000)).archive(), "maxImageMb"),
    "too large": (lambda: bytes(49 << 20), "maxImageMb"),
    "empty": (lambda: b"", "is empty"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_archive_is_refused_and_leaves_nothing(engine, case):
    make, cause = BAD[case]
    assert cause in failure(engine, "import", "-", "--name", "bad", input=make())
    assert traces(engine, "bad") == []
    with pytest.raises(Refused) as refused:
        engine.box("bad")
    assert refused.value.code == "not_found"


def test_links_lead_nowhere_but_into_the_image(anyones_engine, tmp_path):
    """The folder outside is this test's own, and open to everyone."""
    engine, outside = anyones_engine, tmp_path / "outside"
    outside.mkdir()
    outside.chmod(0o777)
    (outside / "kept").write_text("kept")
    links = symlink("out", outside), symlink("up", "../" * 20 + str(outside))
    through = tar(file("out/.wh.kept"), file("out/.wh..wh..opq"), file("out/a"), file("up/b"))
    mount_points = tar(*(symlink(name, outside) for name in ("tmp", "work", "dev", "proc")))
    load(engine, "links", Image(BUSYBOX, tar(*links), through, mount_points).archive())
    assert "No such file" in failure(engine, "import", "-", "--name", "bad",
                                     input=Image(tar(*links, hard_link("copy", "out/kept"))).archive())
    assert run_in(engine, "links", "touch /tmp/c /work/d; ls -d /tmp/c /work/d").split() == ["/tmp/c", "/work/d"]
    assert [(path.name, path.read_text(), path.stat().st_nlink) for path in outside.iterdir()] == [("kept", "kept", 1)]


def test_the_disks_reserve_is_left_alone(engine):
    engine.call("PATCH", "/v1/settings", {"minFreeDiskMb": shutil.disk_usage(engine.home).total >> 20}, role="person")
    try:
        assert "minFreeDiskMb" in failure(engine, "import", "-", "--name", "bad", input=Image(SMALL).archive())
    finally:
        engine.call("PATCH", "/v1/settings", SETTINGS, role="person")


def test_a_failed_import_keeps_the_earlier_image(engine):
    load(engine, "kept", marked("earlier").archive())
    failure(engine, "import", "-", "--name", "kept", input=BAD["path up"][0]())
    assert info(engine, "kept")["status"] == "ready" and "points outside" in info(engine, "kept")["problem"]
    assert run_in(engine, "kept", "cat /mark") == "earlier"


@pytest.mark.parametrize("arguments, cause", [
    (("import", "no-such.tar"), "no-such.tar"),
    (("import", "-"), "does not name its image"),
    (("import", "-", "--name", "stdlib"), "built-in"),
    (("import", "-", "--name", "../up"), "cannot name an image"),
    (("import", "-", "--all"), "--all does not go with import"),
    (("rm",), "Say what to rm"),
])
def test_a_wrong_command_says_why(engine, arguments, cause):
    assert cause in failure(engine, *arguments, input=Image(SMALL).archive())
