#!/bin/bash
# Usage: installer/package.sh
# Builds Vitrine, makes the packages vitrine and vitrine-desktop in build/packages, and checks them with lintian.
set -euo pipefail

# shellcheck source=installer/setup.sh
. "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

[ $# -eq 0 ] || fail "Unknown arguments: $*" "Usage: installer/package.sh"

install_packages build package
build_vitrine OFF
make_packages "$BUILD/packages"

step "Checking the packages"
lintian --allow-root --fail-on error "$BUILD"/packages/*.deb
printf '\nInstall them with:\n  sudo apt-get install %q/packages/*.deb\n' "$BUILD"
