"""Prints /etc/sbx/manifest.json. Runs inside the new image, given its name and the packages that its recipes name."""
import json
import platform
import subprocess
import sys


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
        "packages": versions,
    }, sys.stdout, indent=2)
    print()


if __name__ == "__main__":
    main(*sys.argv[1:])
