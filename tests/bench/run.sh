#!/bin/bash
# Usage: tests/bench/run.sh [--rounds N] [--ordinary-user] [--small] [--json] [CASE...]
# Installs the peers, builds Vitrine, and measures them side by side. The peers need root, so it uses sudo.
set -euo pipefail

# shellcheck source=installer/setup.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../installer/setup.sh"

# Standard output is for the figures alone.
{
    install_packages build run test
    build_vitrine ON # for vitrine-app-bench
} >&2

# On cgroup v2 the benchmark needs a cgroup to itself, beneath which it puts the peers' containers.
scope=()
if [ -d /run/systemd/system ] && [ -e /sys/fs/cgroup/cgroup.controllers ]; then
    scope=(systemd-run --scope --quiet --collect --property=Delegate=yes --)
fi
as_root "${scope[@]}" env PYTHONPATH="$ROOT/tests" /usr/bin/python3 -B -m bench "$@"
