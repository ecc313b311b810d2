"""Trees on this machine, the two verbs that move them, and the file stream as docs/files.md describes it."""
import json
import os
import stat
import struct
import subprocess
import urllib.parse
from pathlib import Path

from harness import Refused

ENTRY = struct.Struct(">cBHqqQ")
GIT_ENV = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
LISTING = r"""
import json, os, stat, sys
found = {}
for folder, folders, files in os.walk(sys.argv[1]):
    for name in folders + files:
        path = os.path.join(folder, name)
        mode = os.lstat(path).st_mode
        found[os.path.relpath(path, sys.argv[1])] = (
            ["link", os.readlink(path)] if stat.S_ISLNK(mode) else ["folder", mode & 0o7777] if stat.S_ISDIR(mode)
            else [__import__("hashlib").sha1(open(path, "rb").read()).hexdigest(), mode & 0o7777])
print(json.dumps(found))
"""


def make(folder, files):
    """Writes {path: text or bytes} beneath `folder`."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def tree_here(folder):
    return json.loads(subprocess.check_output(["/usr/bin/python3", "-c", LISTING, folder]))


def tree_in(box, folder):
    box.output(argv=["sh", "-c", 'python3 -c "$0" "$1" > /tmp/tree.json', LISTING, folder])
    return json.loads(read(box, "/tmp/tree.json"))


def files_in(box, folder):
    return sorted(path for path, (kind, _) in tree_in(box, folder).items() if kind != "folder")


def mode_of(path):
    return stat.S_IMODE(Path(path).lstat().st_mode)


def git(folder, *arguments):
    command = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments]
    return os.fsdecode(subprocess.run(command, env=GIT_ENV, check=True, capture_output=True).stdout)


def commit_all(folder):
    git(folder, "init")
    git(folder, "add", "--all")
    git(folder, "commit", "--message=Work")
    return git(folder, "rev-parse", "HEAD").strip()


def outcome_of(process):
    assert process.stdout, process.stderr
    answer = json.loads(process.stdout)
    assert (process.returncode != 0) == ("error" in answer)
    if "error" in answer:
        raise Refused(process.returncode, {"hint": "", **answer["error"]})
    return answer


def sync(box, *arguments, **options):
    return outcome_of(box.engine.cli("sync", "--json", box.id, *arguments, errors="replace", **options))


def pull(box, *arguments, **options):
    return outcome_of(box.engine.cli("pull", "--json", box.id, *arguments, errors="replace", **options))


def file_route(box, path, **query):
    return f"/v1/boxes/{box.id}/files?" + urllib.parse.urlencode({"path": path, **query})


def read(box, path, role="agent"):
    with box.engine.request("GET", file_route(box, path), role=role) as response:
        content = response.read()
    if response.status != 200:
        raise Refused(response.status, json.loads(content)["error"])
    return content


def write(box, path, content, role="agent", **query):
    return box.engine.call("PUT", file_route(box, path, **query), content, role=role)


def record(kind, payload=b"{}"):
    return struct.pack(">cI", kind, len(payload)) + payload


def entry(path, kind=b"f", size=0, mode=0o644, target=b"", record_type=b"E"):
    return record(record_type, ENTRY.pack(kind, 0, mode, size, 0, 1) + path + b"\0" + target)


def file(path, content, mode=0o644):
    return entry(path, size=len(content), mode=mode) + record(b"D", content)


def records_of(stream):
    while stream:
        kind, size = struct.unpack_from(">cI", stream)
        yield kind, stream[5:5 + size]
        stream = stream[5 + size:]
