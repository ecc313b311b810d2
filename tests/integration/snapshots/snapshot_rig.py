"""Snapshots that are removed again, a tree with everything awkward in it, and a listing to compare trees by."""
import contextlib
import json
import urllib.parse

import pytest

from harness import Box, Refused

AWKWARD = r"""
import os, socket, struct, sys
os.makedirs(sys.argv[1]); os.chdir(sys.argv[1])
def put(name, data=b"x", mode=0o644, owner=(0, 0)):
    with open(name, "wb") as file:
        file.write(data)
    os.chown(name, *owner); os.chmod(name, mode)
for name in [b"-rf", b"new\nline", b"\xff\xfe", b" ", b"a,b:c\\", b"n" * 255, ".wh.é".encode()]:
    put(name)
put("setuid", mode=0o6755, owner=(1000, 65534)); put("closed", mode=0, owner=(7, 7)); put("empty", b"")
put("big", os.urandom(1 << 20) * 3)
os.mkdir("sticky"); os.chmod("sticky", 0o1777)
os.mkdir("shut"); put("shut/in"); os.chown("shut", 33, 33); os.chmod("shut", 0o2500)
put("linked"); os.link("linked", "sticky/linked2"); os.link("linked", "zlinked3")
with open("sparse", "wb") as file:
    file.seek(1 << 34); file.write(b"middle"); file.truncate(1 << 36)
os.symlink("/etc/passwd", "absolute"); os.symlink("../../../../vitrine.db", "climbing"); os.symlink("loop", "loop")
os.symlink("/", "to-root"); os.lchown("absolute", 5, 5); os.link("loop", "loop2", follow_symlinks=False)
os.mkfifo("pipe", 0o620); os.chown("pipe", 9, 9); socket.socket(socket.AF_UNIX).bind("socket")
put("marked"); os.setxattr("marked", "user.note", b"\0\1"); os.setxattr("sticky", "user.none", b"")
put("capable", mode=0o755)
os.setxattr("capable", "security.capability", struct.pack("<5I", 0x2000001, 1 << 10, 0, 0, 0))
entries = [(1, 7, -1), (2, 5, 1000), (4, 5, -1), (16, 5, -1), (32, 0, -1)]
acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
os.mkdir("shared"); put("shared/older"); os.setxattr("shared", "system.posix_acl_default", acl)
os.setxattr("marked", "system.posix_acl_access", acl)
os.utime("marked", ns=(1, 1234567890123456789))
first = os.open(".", os.O_RDONLY)
for _ in range(140):
    os.mkdir("d" * 30); os.chdir("d" * 30)
os.link("big", "bottom", src_dir_fd=first)
"""

LISTING = r"""
import hashlib, json, os, stat, sys
found, names = [], {}
def visit(name, depth):
    status = os.lstat(name)
    row = [depth, name, oct(status.st_mode), status.st_uid, status.st_gid, status.st_mtime_ns]
    row += [[key, os.getxattr(name, key, follow_symlinks=False).hex()]
            for key in sorted(os.listxattr(name, follow_symlinks=False))]
    found.append(row)
    if stat.S_ISDIR(status.st_mode):
        outer = os.open(".", os.O_RDONLY)
        os.chdir(name)
        for inner in sorted(os.listdir()):
            if inner != ".sbx":
                visit(inner, depth + 1)
        os.fchdir(outer); os.close(outer)
        return
    row += [status.st_size, status.st_nlink, names.setdefault(status.st_ino, name), status.st_blocks > 20000]
    if stat.S_ISLNK(status.st_mode):
        row.append(os.readlink(name))
    elif stat.S_ISREG(status.st_mode):
        with open(name, "rb") as file:
            file.seek(1 << 34 if name == "sparse" else 0)
            row.append(hashlib.sha1(file.read(4 << 20)).hexdigest())
for top in sys.argv[1:]:
    visit(top, 0)
json.dump(found, open("/dev/shm/listing", "w"))
"""


def make_awkward(box, folder):
    box.output(argv=["python3", "-c", AWKWARD, folder])


def listing(box, *folders):
    box.output(argv=["python3", "-c", LISTING, *folders])
    with box.engine.request("GET", f"/v1/boxes/{box.id}/files?path=/dev/shm/listing") as response:
        return json.load(response)


def refusal(action, *arguments, **options):
    with pytest.raises(Refused) as refused:
        action(*arguments, **options)
    return refused.value


def start_from(engine, snapshot, **arguments):
    return Box(engine, engine.call("POST", "/v1/boxes", {"snapshot": snapshot, **arguments}))


def delete(engine, snapshot):
    return engine.call("DELETE", f"/v1/snapshots/{urllib.parse.quote(snapshot, safe='')}")


def snapshots_of(engine):
    return engine.call("GET", "/v1/snapshots")["snapshots"]


def folders_of(engine):
    return sorted(path.name for path in engine.home.glob("snapshots/*"))


@contextlib.contextmanager
def snapshot_of(box, **arguments):
    snapshot = box.call("POST", "/snapshot", arguments)["snapshot"]
    try:
        yield snapshot
    finally:
        delete(box.engine, snapshot)


@contextlib.contextmanager
def forks_of(box, **arguments):
    with contextlib.ExitStack() as stack:
        yield [stack.enter_context(Box(box.engine, copy)) for copy in box.call("POST", "/fork", arguments)["boxes"]]
