"""vitrine sync into real boxes."""
import concurrent.futures
import contextlib
import os
import random

import pytest

from file_rig import ENTRY, entry, file, files_in, make, read, record, records_of, sync, tree_here, tree_in
from harness import Refused
from harness.accounts import ordinary_user

ODD_NAMES = ["with space", "-dash", "new\nline", "tab\t", "quo\"te'", "back\\slash", "é测试🙂", "*?[x]", "n" * 255,
             os.fsdecode(b"latin\xe9"), os.fsdecode(b"\xff\xfe/\x80"), "<b>&amp;%41+"]


@pytest.fixture
def project(tmp_path):
    return make(tmp_path / "project", {"a.txt": "one\n", "src/b.c": "two\n", "src/deep/c.h": "three\n"})


def test_a_tree_arrives_with_its_modes_links_times_and_any_name(box, project):
    make(project, {name: os.fsencode(name) for name in ODD_NAMES})
    make(project, {"empty": "", "run.sh": "#!/bin/sh\r\n", "large": random.Random(1).randbytes(3_000_001)})
    (project / "hollow").mkdir(0o750)
    (project / "run.sh").chmod(0o755)
    (project / "a.txt").chmod(0o400)
    os.utime(project / "a.txt", ns=(0, 1_234_567_890_123_456_789))
    for name, target in {"to-folder": "src", "dangling": "no/where", "outward": "/etc/passwd"}.items():
        (project / name).symlink_to(target)
    result = sync(box, project)
    assert result["remotePath"] == "/work/project"
    assert {"latin\\xe9", "new\\x0aline", "é测试🙂", "dangling"} < set(result["sentPaths"])
    assert tree_in(box, "/work/project") == tree_here(project)
    assert box.output("stat -c %.9Y project/a.txt") == "1234567890.123456789\n"
    assert sync(box, project)["sentPaths"] == []


def test_only_what_differs_is_sent(box, project):
    sync(box, project)
    before = box.output("stat -c '%i %.9Y' project/src/b.c")
    os.utime(project / "src/b.c")
    status = (project / "a.txt").stat()
    make(project, {"a.txt": "ONE\n", "new": "x"})
    os.utime(project / "a.txt", ns=(status.st_atime_ns, status.st_mtime_ns))
    (project / "src/deep/c.h").chmod(0o600)
    result = sync(box, project)
    assert (result["sentPaths"], result["unchangedTotal"]) == (["a.txt", "new", "src/deep/c.h"], 1)
    assert tree_in(box, "/work/project") == tree_here(project)
    assert box.output("stat -c '%i %.9Y' project/src/b.c") == before


def test_a_large_file_that_differs_only_near_its_end(box, project):
    content = random.Random(2).randbytes(2_000_000)
    sync(box, make(project, {"large": content + b"a"}))
    assert sync(box, make(project, {"large": content + b"b"}))["sentPaths"] == ["large"]
    assert read(box, "project/large") == content + b"b"


def test_a_replaced_file_is_newer_than_what_was_built_from_the_old_one(box, project):
    sync(box, project)
    box.output("touch -d '1 minute ago' project/src/b.o")
    os.utime(make(project, {"src/b.c": "edited"}) / "src/b.c", (1000, 1000))
    sync(box, project)
    box.output("test project/src/b.c -nt project/src/b.o")


def test_what_the_box_changed_is_put_right_and_named(box, project):
    sync(box, project)
    box.output("cd project; echo ONE > a.txt; rm src/b.c; chown -R 1000 .")
    result = sync(box, project)
    assert (result["sentPaths"], result["overwrote"]) == (["a.txt", "src/b.c"], ["a.txt"])
    assert box.output("stat -c %u project/a.txt; cat project/a.txt") == "1000\none\n"


def test_stale_files_are_named_and_go_only_with_prune(box, project):
    sync(box, make(project, {".gitignore": "*.o\nbuild/\n", "gone/x": ""}))
    (project / "gone/x").unlink()
    (project / "gone").rmdir()
    box.output("cd project; mkdir -p build kept .git node_modules; touch made {build,kept,.git,node_modules}/f src/b.o")
    expected, before = ["gone/x", "made"], tree_in(box, "project")
    result = sync(box, project, "--exclude", "/kept")
    assert (result["staleInDest"], result["pruned"]) == (expected, [])
    assert sorted(sync(box, project, "--exclude", "/kept", "--prune", "--dry-run")["pruned"]) == expected
    assert tree_in(box, "project") == before
    result = sync(box, project, "--exclude", "/kept", "--prune")
    assert (result["staleInDest"], sorted(result["pruned"])) == ([], expected)
    assert set(before) - set(tree_in(box, "project")) == {"gone", *expected}


def test_a_dry_run_writes_nothing(box, project):
    result = sync(box, project, "some/where", "--dry-run")
    assert (result["remotePath"], result["sentTotal"], result["sentBytes"]) == ("/work/some/where", 3, 14)
    assert files_in(box, "/work") == [] and box.exec("test -e some")["exitCode"] == 1
    assert "sync" not in [step["kind"] for step in box.status()["steps"]]


def test_files_folders_and_links_take_each_others_places(box, tmp_path):
    sync(box, make(tmp_path / "one", {"a": "", "b/inner": "", "c": ""}), "p")
    box.output("mkdir /tmp/elsewhere; ln -s /tmp/elsewhere p/d")
    other = make(tmp_path / "two", {"a/inner": "", "b": "", "d/inner": ""})
    (other / "c").symlink_to("a")
    result = sync(box, other, "p")
    assert (result["skipped"], result["staleInDest"]) == ([{"path": "b", "reason": "A folder is in the way"}],
                                                          ["b/inner"])
    sync(box, other, "p", "--prune")
    assert tree_in(box, "p") == tree_here(other)
    assert files_in(box, "/tmp/elsewhere") == []


def test_one_file_goes_into_a_folder(box, project):
    sync(box, project, ".")
    assert sync(box, make(project, {"a.txt": "new"}) / "a.txt")["remotePath"] == "/work/a.txt"
    result = sync(box, project / "a.txt", "/workspace/src")
    assert (result["remotePath"], result["staleInDest"]) == ("/work/src/a.txt", [])
    assert read(box, "a.txt") == read(box, "src/a.txt") == b"new"


@pytest.mark.skipif(os.geteuid() != 0, reason="Making a user for the test needs root")
def test_one_bad_entry_is_named_and_the_rest_arrives():
    with ordinary_user() as user, contextlib.closing(user.engine()) as engine, engine.start().box() as box:
        project = make(user.home / "project", {"a": "", "closed/b": "", "secret": "", "z/c": ""})
        os.mkfifo(project / "pipe")
        sync(box, project)
        (project / "closed").chmod(0o700)
        (project / "secret").chmod(0o600)
        result = sync(box, make(project, {"z/d": ""}), "--prune")
        assert {skip["path"] for skip in result["skipped"]} == {"closed", "pipe", "secret"}
        assert (result["sentPaths"], result["pruned"]) == (["z/d"], [])
        assert files_in(box, "project") == ["a", "closed/b", "secret", "z/c", "z/d"]


def test_a_result_stays_small(box, tmp_path):
    result = sync(box, make(tmp_path / "many", {f"{n % 30}/{'x' * 100}{n}": "" for n in range(3000)}))
    assert result["sentTotal"] == 3000 and 10 < len(result["sentPaths"]) and len(str(result)) < 6000


def test_syncs_into_one_box_at_once(box, tmp_path):
    trees = [make(tmp_path / f"t{n}", {f"f{i}": f"{n} {i}\n" * 500 for i in range(400)}) for n in range(4)]
    with concurrent.futures.ThreadPoolExecutor() as pool:
        assert [result["sentTotal"] for result in pool.map(lambda tree: sync(box, tree), trees)] == [400] * 4
    box.output("for n in 0 1 2 3; do echo more >> t$n/f399; done")
    assert [(change["additions"], change["deletions"])
            for change in box.call("GET", "/changes")["files"]] == [(1, 0)] * 4


@pytest.mark.parametrize("arguments, code, words", [
    (["missing"], "not_found", "on this machine"),
    (["", "x"], "invalid_argument", "localPath"),
    ([".", "../out"], "invalid_argument", "leaves /work"),
    ([".", "/work/../../out"], "invalid_argument", "leaves the box"),
    ([".", "/", "--prune"], "invalid_argument", "/proc"),
    ([".", "/proc/self/cwd"], "invalid_argument", "/proc"),
    ([".", "/etc/passwd"], "conflict", "not a folder"),
    ([".", "--baseline", "HEAD"], "invalid_argument", "not in a git repository"),
    (["a.txt", "--prune"], "invalid_argument", "need a folder"),
    ([".", "--max-mb", "0"], "invalid_argument", "maxMb"),
    (["/dev/null"], "invalid_argument", "not a plain file"),
])
def test_bad_input(box, project, arguments, code, words):
    with pytest.raises(Refused, match=words) as refusal:
        sync(box, *arguments, cwd=project)
    assert refusal.value.code == code and refusal.value.hint
    assert files_in(box, "/work") == []


def test_the_data_folder_is_never_sent(own_engine, tmp_path):
    with own_engine.start().box() as box:
        result = sync(box, make(tmp_path, {"a": ""}), "p")
        assert (result["sentPaths"], [skip["path"] for skip in result["skipped"]]) == (["a"], ["home"])
        with pytest.raises(Refused, match="data folder"):
            sync(box, own_engine.home / "person.token")


def test_limits_refuse_by_name_before_anything_is_sent(own_engine, tmp_path):
    make(own_engine.home, {"settings.json": '{"maxSyncMb": 2, "maxSyncFiles": 10}'})
    heavy = make(tmp_path / "heavy", {"a": "", "data/blob": bytes(3 << 20)})
    with own_engine.start().box() as box:
        for arguments, words in [([heavy], r'maxSyncMb.*"data" \(3 MiB\)'),
                                 ([heavy, "--max-mb", "1"], r"1 MiB.*\(maxMb"),
                                 ([heavy, "--max-mb", "9"], "maxSyncMb"),
                                 ([make(tmp_path / "many", {str(n): "" for n in range(11)})], "maxSyncFiles")]:
            with pytest.raises(Refused, match=words) as refusal:
                sync(box, *arguments)
            assert refusal.value.code == "too_large"
        assert files_in(box, "/work") == []
        # They hold for a client that does not check them, too.
        for stream, name in [(entry(b"a", size=3 << 20), "maxSyncMb"), (entry(b"a") * 11, "maxSyncFiles")]:
            with pytest.raises(Refused, match=name):
                box.call("POST", "/sync?dest=p", stream + record(b"Z"))


def test_the_documented_stream_is_enough_to_write_a_client(box):
    stream = entry(b"d", b"d", mode=0o755) + file(b"d/f", b"hello") + entry(b"l", b"l", target=b"d/f") + record(b"Z")
    assert box.call("POST", "/sync?dest=p", iter([stream[:7], stream[7:]]))["sentPaths"] == ["d/f", "l"]
    with box.engine.request("GET", f"/v1/boxes/{box.id}/sync?dest=p") as response:
        listed = list(records_of(response.read()))
    assert b"".join(kind for kind, _ in listed) == b"HEEEZ"
    kind, flags, mode, size, _, stamp = ENTRY.unpack_from(listed[2][1])
    assert (kind, flags, mode, size, stamp, listed[2][1][ENTRY.size:]) == (b"f", 1, 0o644, 5, 1, b"d/f\0")


@pytest.mark.parametrize("rest", [
    entry(b"old", size=9) + record(b"D", b"half"), entry(b"old", size=9) + record(b"D", b"half") + record(b"Z"),
    file(b"../out", b"x") + record(b"Z"), record(b"D", b"x") + record(b"Z"), b"", b"{not records}",
], ids=["cut off", "ended early", "climbs", "stray data", "no end", "noise"])
def test_a_broken_stream_fails_and_leaves_whole_files(box, rest):
    box.output("mkdir p; echo old > p/old")
    with pytest.raises(Refused, match="stream of files is broken"):
        box.call("POST", "/sync?dest=p", file(b"first", b"whole") + rest)
    assert (files_in(box, "/work"), read(box, "p/old")) == (["p/first", "p/old"], b"old\n")
    assert [step["ok"] for step in box.status()["steps"] if step["kind"] == "sync"] == [False]


def test_a_full_disk_fails_the_sync_and_leaves_no_part(engine, tmp_path):
    with engine.box(memoryMb=64) as box:
        with pytest.raises(Refused, match="large.*No space left"):
            sync(box, make(tmp_path / "p", {"a": "a", "large": bytes(40 << 20)}), "/dev/shm/p")
        assert files_in(box, "/dev/shm/p") == ["a"]


def test_the_verb_reads_well(box, project):
    os.mkfifo(project / "pipe")
    result = box.engine.cli("sync", box.id, cwd=project)
    assert result.stdout.endswith("src/deep/c.h\nSent 3 files to /work/project; 0 unchanged.\n")
    assert "Skipped pipe: It is a socket, a pipe or a device." in result.stderr
