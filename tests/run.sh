#!/bin/bash
# Usage: tests/run.sh [CTEST_OPTION...]
# From a fresh Debian 12 to the results of every test. With CI=true a skipped test is a failure.
set -euo pipefail

# shellcheck source=installer/setup.sh
. "$(dirname "${BASH_SOURCE[0]}")/../installer/setup.sh"

install_node_modules() {
    local installed=$ROOT/tests/node_modules/.installed-lock.json
    ! cmp -s "$ROOT/tests/package-lock.json" "$installed" || return 0
    step "Installing the MCP clients"
    (cd "$ROOT/tests" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)
    cp "$ROOT/tests/package-lock.json" "$installed"
}

install_packages build run test package
ensure_subordinate_ids
install_node_modules
build_vitrine ON
make_images

step "Running the tests"
export VITRINE_IMAGES=$IMAGE_STORE
unset VITRINE_HOME VITRINE_URL VITRINE_TOKEN
ctest --test-dir "$BUILD" --parallel 2 --output-on-failure --no-tests=error --timeout 1800 "$@"

# CTest counts a program that skipped some of its cases as passed. These are Qt Test's and pytest's words for a skip.
if grep -aE '^(SKIP +: |SKIPPED \[)' "$BUILD/Testing/Temporary/LastTest.log"; then
    [ "${CI-}" != true ] || fail "These tests were skipped, which CI does not allow."
    echo "These tests were skipped."
fi
