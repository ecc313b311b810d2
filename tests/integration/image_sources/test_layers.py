"""What a box sees of an image's layers, for root and for an ordinary user, and what it can do with only BusyBox."""
import io
import re
import struct
import subprocess
import tarfile
from pathlib import Path

from PIL import Image as Picture

from harness import wait_until
from image_rig import load
from oci import BUSYBOX, TIME, Image, entry, file, folder, hard_link, symlink, tar

LONG = "long/" + "n" * 200 + "/檔案 é"
NET_BIND_SERVICE, NET_RAW = 1 << 10, 1 << 13


def with_capabilities(name, permitted):
    value = struct.pack("<5I", 0x02000001, permitted, 0, 0, 0).decode("utf-8", "surrogateescape")
    return file(name, Path("/bin/busybox").read_bytes(), mode=0o755,
                pax_headers={"SCHILY.xattr.security.capability": value})


LAYERED = Image(
    BUSYBOX,
    tar(file("t/gone"), file("t/gone-folder/a/b"), file("t/opaque/old"), file("t/opaque/sub/old"), file("t/again", "1"),
        file("t/to-folder"), file("t/to-file/a"), file("t/shared", "first"), hard_link("t/other-name", "t/shared"),
        folder("usr/lib"), symlink("lib", "usr/lib"), file("usr/lib/hidden"), symlink("early", "made/later"),
        file("t/shown/inside"), file("etc/profile", "PATH=/usr/bin:/bin\n")),
    tar(file("t/.wh.gone"), file("t/.wh.gone-folder"), file("t/.wh.never-there"),
        file("t/opaque/before"), file("t/opaque/sub/new"), file("t/opaque/.wh..wh..opq"), file("t/opaque/after"),
        file("t/again", "2"), file("t/.wh.again"), folder("t/to-folder"), file("t/to-file", "now a file"),
        file("t/shared", "second"), file("lib/through-link"), file("lib/.wh.hidden"), file("early/file"),
        folder("t/shown", pax_headers={"SCHILY.xattr.user.overlay.opaque": "y"}),
        folder("m", 0o2750, uid=7, gid=8), file("m/setuid", uid=1000, gid=50, mode=0o6755), file("m/closed", mode=0),
        folder("m/sticky", 0o1777), symlink("m/link", "/nowhere", uid=3, gid=4), hard_link("m/same", "m/setuid"),
        file("m/high", uid=70000, gid=1 << 30, mode=0o4755), entry("m/pipe", tarfile.FIFOTYPE, mode=0o620),
        entry("m/device", tarfile.CHRTYPE, devmajor=1, devminor=1), file(LONG, "found"), file("/absolute"),
        with_capabilities("opt/caps/grep", NET_BIND_SERVICE | NET_RAW),
        file("opt/bin/tool", "#!/bin/sh\necho tool\n", mode=0o755)),
    tar(),
    env=["PATH=/opt/bin:/bin", "GREETING=first", "GREETING=a=b $c\né", "EMPTY=", "NO_VALUE", "DISPLAY=:0"])


def test_layers_add_up_as_the_specification_says(anyones_engine):
    load(anyones_engine, "layered", LAYERED.archive())
    with anyones_engine.box("layered") as box:
        assert box.output("cd /t; find * | sort").split() == [
            "again", "opaque", "opaque/after", "opaque/before", "opaque/sub", "opaque/sub/new", "other-name", "shared",
            "shown", "shown/inside", "to-file", "to-folder"]
        assert box.output("cd /t; test -d to-folder && grep . again to-file shared other-name").splitlines() == [
            "again:2", "to-file:now a file", "shared:second", "other-name:first"]
        assert box.output("readlink /lib; ls /usr/lib; ls /made/later /absolute").split() == [
            "usr/lib", "through-link", "/absolute", "/made/later:", "file"]
        assert box.output(argv=["/bin/busybox", "cat", "/" + LONG]) == "found"

        assert box.output("stat -c '%n %u:%g %A %h' /m/*; stat -c '%u:%g %A %Y' /m /m/same").splitlines() == [
            "/m/closed 0:0 ---------- 1", "/m/high 65534:65534 -rwxr-xr-x 1", "/m/link 3:4 lrwxrwxrwx 1",
            "/m/pipe 0:0 prw--w---- 1", "/m/same 1000:50 -rwsr-sr-x 2", "/m/setuid 1000:50 -rwsr-sr-x 2",
            "/m/sticky 0:0 drwxrwxrwt 2", f"7:8 drwxr-s--- {TIME}", f"1000:50 -rwsr-sr-x {TIME}"]
        # A capability that a box lacks would make the kernel refuse the program.
        held = box.output("/opt/caps/grep CapPrm /proc/self/status", user="tester")
        assert int(held.split()[1], 16) == NET_BIND_SERVICE

        assert box.output('tool; echo "$GREETING|${EMPTY-unset}|${NO_VALUE-unset}|$DISPLAY"') == (
            "tool\na=b $c\né||unset|:99\n")
        assert box.output("echo $PATH", env={"PATH": "/given"}).startswith("/given:")


def test_busybox_alone_runs_commands_and_terminals_and_moves_files(engine, tmp_path):
    with engine.box("busybox") as box:
        assert box.output("whoami; pwd; echo ~; stat -c %a /tmp; psbx-step one -- echo stepped").split() == [
            "root", "/work", "/root", "1777", "stepped"]
        assert box.output("whoami; touch ~/mine /tmp/mine", user="tester") == "tester\n"
        assert box.exec("false | true; echo reached", strict=True)["stdout"] == ""
        terminal = box.output("tty; stty size", pty=True, rows=30, cols=90)
        assert terminal.split() == ["/dev/pts/0", "30", "90"]
        assert "42" in engine.cli("shell", box.id, input="echo $((6 * 7)); exit\n").stdout

        (tmp_path / "in").mkdir()
        (tmp_path / "in/a.txt").write_text("one\n")
        assert engine.cli("sync", box.id, tmp_path / "in", "/work/in").returncode == 0
        box.output("echo two >> in/a.txt")
        assert engine.download(box.call("POST", "/get", {"path": "/work/in/a.txt"})["url"]) == b"one\ntwo\n"


def test_busybox_alone_has_a_screen(engine):
    """BusyBox has no X client, so the box is handed this machine's xterm with its libraries."""
    needed = re.findall(r"(/\S+) \(0x", subprocess.check_output(["ldd", "/usr/bin/xterm"], text=True))
    with engine.box("busybox") as box:
        for path in map(Path, ["/usr/bin/xterm", *needed]):
            box.call("PUT", f"/files?path=/work/{path.name}", path.read_bytes())
        box.exec("chmod +x ld-*; ./ld-* --library-path /work ./xterm -bg red -geometry 200x60+0+0 -e /bin/sh",
                 background=True)

        def is_red():
            if not box.status()["screenOn"]:
                return False
            with engine.request("POST", f"/v1/boxes/{box.id}/shot", {}) as response:
                found = re.search(rb'"url":"([^"]+)"', response.read())
            return found and Picture.open(io.BytesIO(engine.download(found[1].decode()))).convert("RGB").getpixel(
                (300, 300)) == (255, 0, 0)

        wait_until(is_red, "the window is on the screen")
