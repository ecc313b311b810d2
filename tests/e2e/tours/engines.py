"""Adding a remote engine whose certificate has to be confirmed."""
import contextlib
import tempfile
from pathlib import Path

from harness.tls import Authority, TlsEngine

from . import tour


@tour("empty")
def engines(scene):
    with tempfile.TemporaryDirectory() as scratch, \
            contextlib.closing(TlsEngine(Path(scratch) / "home", Authority(Path(scratch)))) as remote:
        scene.go("settings/engines")
        scene.dialog("ctrl+n")
        yield "add-engine"
        scene.display.type(f"{remote.start().url}\t{remote.token('person')}")
        scene.press("Return")
        yield "confirm-certificate"
        scene.dialog("Escape")
