"""Prints /etc/sbx/manifest.json. Runs inside the new image, given its name and the packages that its recipes name."""
import json
import platform
import subprocess
import sys
from pathlib import Path


def output(*argv: str) -> str:
    return subprocess.run(argv, check=True, stdout=subprocess.PIPE, text=True).stdout


def main(image: str, wanted: str) -> None:
    versions = dict(line.split("\t") for line in output("dpkg-query", "--show", "-f", "${Package}\t${Version}\n")
                    .splitlines())
    json.dump({
        "image": image,
        "os": platform.freedesktop_os_release()["PRETTY_NAME"],
        "architecture": output("dpkg", "--print-architecture").strip(),
        "locales": output("locale", "-a").split(),
        "tools": {name: versions[name] for name in sorted(wanted.split())},
        "nodeModules": {path.parent.name: json.loads(path.read_text())["version"]
                        for path in sorted(Path("/node_modules").glob("*/package.json"))},
        "speechSamples": [str(path) for path in sorted(Path("/opt/psbx/fake-mic").glob("*.wav"))],
        "packages": versions,
    }, sys.stdout, indent=2)
    print()


if __name__ == "__main__":
    main(*sys.argv[1:])
