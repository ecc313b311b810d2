#!/bin/bash
# Usage: tests/vm/run.sh [PYTEST_OPTION...]
# Builds the package, installs it in a virtual machine, and runs the tests there. They take too long for tests/run.sh.
set -euo pipefail

# shellcheck source=installer/setup.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../installer/setup.sh"

install_packages build run test package vm
ensure_subordinate_ids
build_vitrine OFF
make_images

step "Running the tests in the virtual machine"
cd "$ROOT/tests"
VITRINE_IMAGES=$IMAGE_STORE exec /usr/bin/python3 -m pytest --verbose vm "$@"
