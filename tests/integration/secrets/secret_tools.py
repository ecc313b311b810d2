"""Setting secrets, and searching the host for their values."""
import contextlib
import os
import secrets
from pathlib import Path


def new_value():
    return f"s3cr3t-{secrets.token_hex(12)}"


def put(engine, name, value=None, **arguments):
    """Stores a secret, by default a fresh one, and returns its value."""
    value = value or new_value()
    engine.call("PUT", f"/v1/secrets/{name}", {"value": value, **arguments}, role="person")
    return value


def value_in_box(engine, name):
    """What a box is given, through an encoding that masking does not hide."""
    with engine.box(secrets=[name]) as box:
        return bytes.fromhex(box.output(f'printf %s "${name}" | od -An -v -tx1')).decode()


def places_holding(engine, *values):
    """The files of the data folder, and the command lines of this machine, that hold one of the values."""
    paths = [Path(folder, name) for folder, _, names in os.walk(engine.home) for name in names]
    found = []
    for path in [*paths, *Path("/proc").glob("[0-9]*/cmdline")]:
        with contextlib.suppress(OSError):
            if path.is_file() and not path.is_symlink():
                content = path.read_bytes()
                if any(value.encode() in content for value in values):
                    found.append(str(path).removeprefix(f"{engine.home}/"))
    return found
