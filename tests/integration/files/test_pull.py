"""vitrine pull from real boxes."""
import os

import pytest

from file_rig import commit_all, make, mode_of, pull, sync, tree_here, tree_in
from harness import Refused


def test_a_script_edited_in_the_box_comes_home_executable(box, tmp_path):
    project = make(tmp_path / "project", {"run.sh": "#!/bin/sh\n", "same": "x"})
    (project / "run.sh").chmod(0o755)
    (project / "outward").symlink_to("/etc/hosts")
    sync(box, project)
    box.output("echo 'echo hi' >> project/run.sh")
    result = pull(box, "project", project, umask=0o077)
    assert (result["writtenPaths"], result["unchangedTotal"], result["skipped"]) == (["run.sh"], 2, [])
    assert ((project / "run.sh").read_text(), mode_of(project / "run.sh")) == ("#!/bin/sh\necho hi\n", 0o755)


def test_a_tree_arrives_with_any_name(box, tmp_path):
    box.output(r"mkdir -p out/{a/b,hollow}; cd out; head -c 5000001 /dev/urandom > a/b/big; touch empty $'\xff\n' ./-x;"
               "ln -s ../empty a/up; ln -s no/where dangling; ln -s a folder; chmod 600 empty")
    assert "\\xff\\x0a" in pull(box, "out", tmp_path / "new/place")["writtenPaths"]
    assert tree_here(tmp_path / "new/place") == tree_in(box, "out")
    pull(box, os.fsdecode(b"out/\xff\n"), tmp_path)
    assert (tmp_path / os.fsdecode(b"\xff\n")).exists()


def test_one_file_by_its_own_name_or_another(box, tmp_path):
    box.output("echo one > a; ln -s a link")
    for path, local, written in [("a", ".", "a"), ("/workspace/a", "b", "b"), ("link", "new/", "new/link")]:
        assert pull(box, path, local, cwd=tmp_path)["localPath"] == str(tmp_path / written)
        assert (tmp_path / written).read_text() == "one\n"


def test_a_local_edit_is_not_undone_by_a_file_that_the_box_left_alone(box, tmp_path):
    project = make(tmp_path / "project", {"mine": "old"})
    os.utime(project / "mine", (1000, 1000))
    sync(box, project)
    result = pull(box, "project", make(project, {"mine": "new"}))
    assert ([skip["path"] for skip in result["skipped"]], (project / "mine").read_text()) == (["mine"], "new")
    pull(box, "project/mine", project)
    assert (project / "mine").read_text() == "old"


def test_local_edits_survive_the_next_pull_and_a_clash_is_named(box, tmp_path):
    project = make(tmp_path / "project", {"pulled": "old", "touched": "old", "both": "old"})
    sync(box, project)
    box.output("cd project; echo box > pulled; touch -d @2000 pulled")
    assert pull(box, "project", project)["writtenPaths"] == ["pulled"]
    make(project, {"pulled": "mine", "touched": "mine", "both": "mine"})
    os.mkfifo(project / "pipe")
    box.output("cd project; sed -i s/absent// touched; echo box > both; touch -d @3000 both; echo box > pipe")
    result = pull(box, "project", project)
    assert (result["writtenPaths"], result["overwrote"]) == (["both"], ["both"])
    assert sorted(skip["path"] for skip in result["skipped"]) == ["pipe", "pulled", "touched"]
    assert (project / "pulled").read_text() == (project / "touched").read_text() == "mine"


def test_a_head_request_does_not_count_a_file_as_saved(engine, box):
    box.output("echo new > made")
    with engine.request("HEAD", f"/v1/boxes/{box.id}/files?path=made") as response:
        assert response.status == 405
    assert box.call("DELETE")["unsavedWork"] == ["made"]


def test_what_could_do_harm_stays_in_the_box(box, tmp_path):
    project = make(tmp_path / "project", {"a": ""})
    commit_all(project)
    before = tree_here(project / ".git")
    box.output("mkdir -p p/.git/hooks p/node_modules; cd p; touch .git/config .git/hooks/pre-commit node_modules/x;"
               "touch root; chmod 6777 root; mkfifo pipe; ln -s /etc out; ln -s ../x up")
    result = pull(box, "p", project, "--exclude", "node_modules")
    assert (result["writtenPaths"], [skip["path"] for skip in result["skipped"]]) == (["root"],
                                                                                      [".git", "out", "pipe", "up"])
    assert (mode_of(project / "root"), tree_here(project / ".git")) == (0o775, before)


@pytest.mark.parametrize("arguments, code, words", [
    (["missing", "x"], "not_found", "/work/missing"),
    (["../etc", "x"], "invalid_argument", "leaves /work"),
    (["pipe", "x"], "invalid_argument", "neither a plain file"),
    (["folder", "file"], "conflict", "is a file"),
    (["folder", ".git/hooks"], "forbidden", ".git"),
    (["folder", "file/x"], "invalid_argument", "Not a directory"),
    (["folder", "x", "--max-mb", "1"], "too_large", "maxMb"),
    (["sparse", "x"], "too_large", "maxSyncMb"),
])
def test_bad_input_writes_nothing(box, tmp_path, arguments, code, words):
    box.output("mkdir folder; touch folder/a; truncate -s 2M folder/z; truncate -s 3G sparse; mkfifo pipe")
    with pytest.raises(Refused, match=words) as refusal:
        pull(box, *arguments, cwd=make(tmp_path, {"file": ""}))
    assert refusal.value.code == code
    assert os.listdir(tmp_path) == ["file"]
