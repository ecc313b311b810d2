"""Debian 12 under QEMU's software emulation, with no network, and a login session in it that runs commands."""
import base64
import json
import select
import shlex
import subprocess

import vm_disks
from harness.packages import make_packages

DATA = "~/.local/share/vitrine"
KERNEL_OPTIONS = "root=/dev/nvme0n1 rw rootwait quiet console=ttyS0 mitigations=off cryptomgr.notests"
PATIENCE = 180  # seconds; emulation on a busy machine is very slow


class Machine:
    def __init__(self, folder):
        package = make_packages(folder / "packages")["vitrine"]
        system = vm_disks.system(package)
        self.console = folder / "console.log"
        command = ["qemu-system-x86_64", "-accel", "tcg", "-machine", "q35", "-smp", "2", "-m", "1536",
                   "-nodefaults", "-display", "none", "-snapshot", "-kernel", system / "kernel",
                   "-append", KERNEL_OPTIONS,
                   "-serial", f"file:{self.console}", "-serial", "stdio", "-device", "nvme,serial=disks"]
        # Namespaces of one controller keep their order, which separate controllers do not.
        disks = [system / "disk", vm_disks.images_disk(), vm_disks.run_disk(folder, package)]
        for number, disk in enumerate(disks):
            command += ["-drive", f"if=none,id=d{number},format=raw,file={str(disk).replace(',', ',,')}",
                        "-device", f"nvme-ns,drive=d{number}"]
        self.qemu = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.received = b""

    def wait_for_login(self):
        assert self._read_text().endswith("ready")

    def reboot(self):
        self.qemu.stdin.write(b"sudo systemctl reboot; exec sleep infinity\0")
        while not self._read_text().endswith("ready"):
            pass

    def close(self):
        self.qemu.kill()
        self.qemu.communicate()

    def _read_text(self):
        while b"\0" not in self.received:
            answered = select.select([self.qemu.stdout], [], [], PATIENCE)[0]
            piece = self.qemu.stdout.read(65536) if answered else b""
            assert piece, "The machine does not answer. Its console:\n" + self.console.read_text(errors="replace")
            self.received += piece
        text, self.received = self.received.split(b"\0", 1)
        return text.decode(errors="replace").strip()

    def run(self, command):
        """Runs a Bash command as the ordinary user."""
        self.qemu.stdin.write(command.encode() + b"\0")
        return subprocess.CompletedProcess(command, int(self._read_text()), self._read_text(), self._read_text())

    def output(self, command):
        """The output of a command that has to succeed."""
        result = self.run(command)
        assert result.returncode == 0, result
        return result.stdout

    def read(self, path):
        """A file's text; empty if there is no such file."""
        return self.run(f'printf %s "$(<{path})"').stdout

    def endpoint(self):
        return json.loads(self.read(f"{DATA}/endpoint.json") or "{}")

    def request(self, method, target, body=""):
        """The body of a successful answer from the user's engine. `target` is a path or one of its URLs."""
        url = self.endpoint()["url"]
        host = url.removeprefix("http://")
        request = (f"{method} {target.removeprefix(url)} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n"
                   f"Authorization: Bearer {self.read(f'{DATA}/agent.token')}\r\n"
                   f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}")
        encoded = self.output(f"exec 3<>/dev/tcp/{host.replace(':', '/')}; printf %s {shlex.quote(request)} >&3; "
                              "exec base64 <&3")
        head, content = base64.b64decode(encoded).split(b"\r\n\r\n", 1)
        assert head.startswith(b"HTTP/1.1 2"), (head, content)
        return content

    def call(self, method, path, body=None):
        return json.loads(self.request(method, path, "" if body is None else json.dumps(body)))
