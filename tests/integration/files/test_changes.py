"""What has changed in /work since it was synced, and what of that a stop would lose."""
import os
import random
import signal
import subprocess

import pytest

from file_rig import make, pull, read, sync, tree_here, tree_in, write
from harness import Refused
from harness.processes import boxd_pid


def changes(box, query=""):
    return {change.pop("path"): change for change in box.call("GET", "/changes" + query)["files"]}


def test_each_kind_of_change(box, tmp_path):
    sync(box, make(tmp_path / "p", {"edited": "a\nb\nc\n", "deleted": "x\n", "touched": "same", "mode": "m",
                                    "binary": b"\0", "large": "x" * 2_000_000, ".gitignore": "*.o\n"}))
    assert changes(box) == {}
    box.output("cd p; sed -i s/b/B/ edited; rm deleted; touch touched x.o; chmod 755 mode; echo >> binary;"
               "echo >> large; printf new > ../added; ln -s edited link;"
               "mkdir -p .git node_modules; touch .git/x node_modules/x")
    found = changes(box)
    assert {path: change["status"] for path, change in found.items()} == {
        "added": "added", "p/link": "added", "p/deleted": "deleted",
        **{f"p/{name}": "modified" for name in ["edited", "mode", "binary", "large"]}}
    assert found["p/edited"]["diff"] == "--- a/p/edited\n+++ b/p/edited\n@@ -1,3 +1,3 @@\n a\n-b\n+B\n c\n"
    assert found["added"]["diff"] == "--- /dev/null\n+++ b/added\n@@ -0,0 +1 @@\n+new\n\\ No newline at end of file\n"
    assert (found["p/mode"]["oldMode"], found["p/mode"]["newMode"], found["p/link"]["isLink"]) == ("644", "755", True)
    assert (found["p/binary"]["noDiff"], found["p/large"]["noDiff"]) == ("binary", "too_large")
    totals = box.call("GET", "/changes")
    assert [totals[name] for name in ["filesTotal", "unsavedTotal", "additions", "deletions", "complete"]] == [7, 6, 3,
                                                                                                               2, True]
    assert list(changes(box, "?path=p/deleted")) == ["p/deleted"]
    assert "diff" not in changes(box, "?diff=false")["p/edited"]
    with pytest.raises(Refused, match="not in /work"):
        changes(box, "?path=/etc")


def test_diffs_apply_and_are_as_short_as_diffs_own(box, tmp_path):
    rng = random.Random(7)

    def lines(count):
        return [rng.choice(["a\n", "b\n", "c\r\n", "\n", f"{rng.random()}\n"]) for _ in range(count)]

    def edited(old):
        new = list(old)
        for _ in range(rng.randint(1, 6)):
            at = rng.randint(0, len(new))
            new[at:at + rng.randint(0, 4)] = lines(rng.randint(0, 4))
        return new

    olds = {f"f{n}": lines(rng.randint(0, 60)) + rng.choice([[], ["end"]]) for n in range(150)}
    olds["shuffled"] = [f"{n}\n" for n in range(5000)]
    news = {name: rng.sample(old, len(old)) if name == "shuffled" else edited(old) for name, old in olds.items()}
    old, new = (make(tmp_path / side, {name: "".join(text) for name, text in texts.items()})
                for side, texts in [("p", olds), ("new", news)])
    sync(box, old)
    sync(box, new, "/tmp/new")
    box.output("cp /tmp/new/* p")
    found = changes(box)
    for name in set(olds) - {"shuffled"}:
        shortest = subprocess.run(["diff", "--minimal", old / name, new / name], capture_output=True).stdout
        marks = [line[:1] for line in shortest.split(b"\n")]
        change = found.get(f"p/{name}", {"additions": 0, "deletions": 0})
        assert (change["additions"], change["deletions"]) == (marks.count(b">"), marks.count(b"<"))
    patch = "".join(change["diff"] for change in found.values()).encode()
    subprocess.run(["git", "apply"], input=patch, cwd=tmp_path, check=True, capture_output=True)
    assert tree_here(old) == tree_here(new)


def test_the_next_sync_is_the_new_starting_point(box, tmp_path):
    project = make(tmp_path / "p", {"a": "one\n", "b": ""})
    sync(box, project)
    box.output("echo two > p/a; rm p/b")
    pull(box, "p", project)
    assert {path: change["unsaved"] for path, change in changes(box).items()} == {"p/a": False, "p/b": False}
    (project / "b").unlink()
    assert sync(box, project)["sentPaths"] == []
    box.output("echo three > p/a")
    assert [change["diff"][-12:] for change in changes(box).values()] == ["-two\n+three\n"]


def test_the_record_of_many_syncs_stays_small_and_survives_damage(box, tmp_path):
    project = make(tmp_path / "p", {"kept": "original\n"})
    for number in range(30):
        sync(box, make(project, {"busy": f"{number:09}\n" * 100_000}))
    assert int(box.output("du -sm /var/lib/vitrine-sync").split()[0]) < 15
    box.output("echo torn >> /var/lib/vitrine-sync/log")
    sync(box, make(project, {"later": ""}))
    box.output("echo edited > p/kept")
    assert [change["diff"][-18:] for change in changes(box).values()] == ["-original\n+edited\n"]
    box.output("rm -r /var/lib/vitrine-sync")
    assert sync(box, project)["sentPaths"] == ["kept"]
    assert (changes(box), tree_in(box, "p")) == ({}, tree_here(project))


def test_a_stop_names_what_was_never_taken_home(box, tmp_path):
    sync(box, make(tmp_path / "p", {"same": "", "edited": "", "deleted": ""}))
    box.output("cd p; echo 1 | tee edited pulled again got read viewed ../loose; rm deleted; ln -s /etc refused")
    write(box, "p/put", b"")
    pull(box, "p", tmp_path / "home", "--exclude", "*", "--exclude", "!pulled", "--exclude", "!again", "--exclude",
         "!refused")
    box.call("POST", "/get", {"path": "p/got"})
    read(box, "p/read")
    read(box, "p/viewed", role="person")
    box.output("echo 2 >> p/again; chown 1000 p/*")
    box.exec("echo logged", background=True)
    result = box.call("DELETE")
    assert result["unsavedWork"] == ["loose", "p/again", "p/edited", "p/put", "p/refused", "p/viewed"]
    assert result["unsavedTotal"] == 6 and "unsavedNote" not in result


def test_an_unused_box_has_none_and_a_full_one_is_summed_up(engine, box):
    assert engine.box().call("DELETE")["unsavedWork"] == []
    box.output("touch file{1..5000}")
    assert len(changes(box)) == 2000
    stopped = engine.cli("stop", box.id)
    assert "Never pulled, and now lost (5000): file1, file10," in stopped.stderr and len(stopped.stderr) < 5000


def test_a_hung_box_stops_all_the_same(box):
    box.output("touch work")
    os.kill(boxd_pid(box), signal.SIGSTOP)
    result = box.call("DELETE")
    assert (result["status"], result["unsavedWork"]) == ("stopped", [])
    assert "did not answer" in result["unsavedNote"]


def test_changes_outlive_the_engine(own_engine, tmp_path):
    with own_engine.start().box() as box:
        sync(box, make(tmp_path / "p", {"a": "one\n"}))
        own_engine.stop(signal.SIGKILL)
        own_engine.start()
        box.output("echo two >> p/a")
        assert changes(box)["p/a"]["additions"] == 1
