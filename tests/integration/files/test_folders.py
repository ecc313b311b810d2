"""Listing a folder, for the app's Files tab."""
import urllib.parse

import pytest

from file_rig import read
from harness import Refused


def listing(box, path, contains="", role="agent"):
    return box.call("GET", "/folder?" + urllib.parse.urlencode({"path": path, "contains": contains}), role=role)


def test_every_kind_and_name_is_listed_and_can_be_read(box):
    box.output(r"""mkdir -p d/Z; cd d; printf abc >$'b\xe9\n'; touch -d @86400 A; mkfifo pipe; ln -s Z y; ln -s no x
                   touch -d @-5 'b\xe9\x0a'""")
    entries = listing(box, "d")["entries"]
    assert [(entry["name"], entry["kind"], entry["bytes"], entry.get("target")) for entry in entries] == [
        ("y", "folder", 0, "Z"), ("Z", "folder", 0, None), ("A", "file", 0, None), (r"b\xe9\x0a", "file", 0, None),
        (r"b\xe9\x0a", "file", 3, None), ("pipe", "other", 0, None), ("x", "other", 0, "no")]
    assert entries[2]["modifiedAt"].startswith("1970-01-02T00:00:00") and "nameHex" not in entries[3]
    assert read(box, b"d/" + bytes.fromhex(entries[4]["nameHex"])) == b"abc"
    assert "work" in [entry["name"] for entry in listing(box, "/")["entries"]]


def test_a_large_folder_is_cut_and_can_be_searched(box):
    box.output("""mkdir d; python3 -c 'import os
for n in range(5100): os.symlink("[,{:" * 60, b"d/%04d\\xffN" % n + b",[{:" * 60)'""")
    whole = listing(box, "d")
    assert (len(whole["entries"]), whole["total"]) == (5000, 5100)
    assert [entry["name"][:4] for entry in listing(box, "d", "5099")["entries"]] == ["5099"]


@pytest.mark.parametrize("path, status", [("nowhere", 404), ("/etc/passwd", 400), ("/proc", 400), ("../..", 400)])
def test_what_is_no_folder_is_refused(box, path, status):
    with pytest.raises(Refused) as refusal:
        listing(box, path)
    assert refusal.value.status == status and path in str(refusal.value)


def test_the_persons_looking_leaves_the_notes_and_the_timeline_alone(box):
    box.call("POST", "/notes", {"message": "For the agent"}, role="person")
    before = box.call("GET", "/steps", role="person")
    listing(box, "/etc", role="person")
    box.call("POST", "/procs", {}, role="person")
    assert box.call("GET", "/steps", role="person") == before
    assert [note["message"] for note in box.exec("true")["fromHuman"]] == ["For the agent"]
