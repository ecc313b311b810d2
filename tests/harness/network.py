"""A small internet of a test's own: two network namespaces, joined to each other and to nothing else. It needs root."""
import contextlib
import ctypes
import os
import socket
import subprocess
import threading

from .engine import BIN, IMAGES, Engine

CLONE_NEWNET = 0x40000000
# These exist only inside the two namespaces. The first four count as public, which no range for documentation does.
PUBLIC, PUBLIC_V6, HOST_PUBLIC, NEIGHBOUR = "11.0.0.1", "2a00:77::1", "11.1.0.1", "11.1.0.2"
HOST_LAN, LAN, LINK_LOCAL, CARRIER = "10.77.0.1", "10.77.0.2", "169.254.77.2", "100.64.0.2"

WITH_FILES = """
set -e
[ ! -d /run/nscd ] || mount -t tmpfs none /run/nscd
for file in "$0"/*; do mount --bind "$file" "/etc/${file##*/}"; done
exec "$@"
"""


def check(returned):
    if returned != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


LIBC = ctypes.CDLL(None, use_errno=True)


@contextlib.contextmanager
def returning():
    with open("/proc/thread-self/ns/net") as own:
        try:
            yield
        finally:
            check(LIBC.setns(own.fileno(), CLONE_NEWNET))


class Namespace(contextlib.ExitStack):
    """`files` stand in for those of /etc in the programs that run under `prefix`."""

    def __init__(self, folder, files):
        super().__init__()
        with returning():
            check(LIBC.unshare(CLONE_NEWNET))
            self._handle = self.enter_context(open("/proc/thread-self/ns/net"))
        self.path = f"/proc/{os.getpid()}/fd/{self._handle.fileno()}"
        self.etc = folder
        folder.mkdir(parents=True)
        for name, text in {"nsswitch.conf": "passwd: files\ngroup: files\nhosts: files dns\n", **files}.items():
            (folder / name).write_text(text)
        self.prefix = ["nsenter", f"--net={self.path}", "unshare", "--mount", "sh", "-c", WITH_FILES, str(folder)]

    @contextlib.contextmanager
    def entered(self):
        """Sockets that this thread makes meanwhile belong to the namespace."""
        with returning():
            check(LIBC.setns(self._handle.fileno(), CLONE_NEWNET))
            yield

    def ip(self, *commands):
        with self.entered():
            subprocess.run(["ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)

    def start(self, *command, **options):
        process = subprocess.Popen([*self.prefix, *command], stdin=subprocess.DEVNULL, **options)
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def serve(self, port, handle):
        """Calls handle(connection) on a thread for each connection to any of the namespace's addresses."""
        with self.entered():
            listener = socket.create_server(("::", port), family=socket.AF_INET6, backlog=4096, dualstack_ipv6=True)
        self.enter_context(listener)
        self.callback(listener.shutdown, socket.SHUT_RDWR)

        def converse(connection):
            with connection, contextlib.suppress(OSError):
                handle(connection)

        def accept():
            with contextlib.suppress(OSError):
                while True:
                    threading.Thread(target=converse, args=[listener.accept()[0]], daemon=True).start()

        threading.Thread(target=accept, daemon=True).start()


class InsideEngine(Engine):
    """An engine for which a namespace is the machine. Its boxes have the internet unless they ask otherwise."""

    def __init__(self, namespace, home, images=IMAGES, prefix=(), programs=BIN):
        super().__init__(home, images, [*namespace.prefix, *prefix], programs)
        self.namespace = namespace
        self.env = {name: value for name, value in self.env.items()
                    if not name.lower().endswith("_proxy") and not name.startswith("XDG_")}
        del self.env["VITRINE_DEFAULT_NETWORK"]

    def request(self, *arguments, **options):
        with self.namespace.entered():
            return super().request(*arguments, **options)


class World(contextlib.ExitStack):
    """`host` is the engine's machine. `outside` is its router, its name server and every other machine."""

    def __init__(self, folder, outside_files=None):
        super().__init__()
        resolver = f"nameserver {LAN}\nsearch corp.example\n"
        hosts = "127.0.0.1 localhost\n"
        self.host = self.enter_context(Namespace(folder / "host", {"resolv.conf": resolver, "hosts": hosts}))
        self.outside = self.enter_context(
            Namespace(folder / "outside", {"resolv.conf": resolver, "hosts": hosts, **(outside_files or {})}))
        self.host.ip(f"link add uplink type veth peer name downlink netns {self.outside.path}")
        self.outside.ip("link set lo up", "link set downlink up", f"address add {LAN}/24 dev downlink",
                        f"address add {NEIGHBOUR}/24 dev downlink", "address add fd77::2/64 dev downlink nodad",
                        *(f"address add {address} dev lo" for address in (PUBLIC, PUBLIC_V6, LINK_LOCAL, CARRIER)))
        self.host.ip("link set lo up", "link set uplink up", f"address add {HOST_LAN}/24 dev uplink",
                     f"address add {HOST_PUBLIC}/24 dev uplink", "address add fd77::1/64 dev uplink nodad",
                     f"route add default via {LAN}", "route add ::/0 via fd77::2")
