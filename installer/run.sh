#!/bin/bash
# From a fresh Debian 12 to the running app: installs packages, builds, makes the images and plays the demo.
set -euo pipefail

# shellcheck source=installer/setup.sh
. "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

usage="Usage: installer/run.sh [--headless]
Installs what is missing, builds Vitrine and its images, opens the app and runs the demo.
With --headless, or with no display, the demo runs without the app."

headless=false
case "$*" in
"") [ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ] || headless=true ;;
--headless) headless=true ;;
-h | --help) echo "$usage" && exit 0 ;;
*) fail "Unknown arguments: $*" "$usage" ;;
esac

# Returns once the app's engine answers. The app stays open when this script ends.
open_app() {
    local log=$BUILD/desktop.log app
    setsid "$BUILD/bin/vitrine-desktop" </dev/null >"$log" 2>&1 &
    app=$!
    for _ in $(seq 600); do
        engine_answers && return 0
        kill -0 "$app" 2>/dev/null || break
        sleep 0.1
    done
    kill "$app" 2>/dev/null
    cat "$log" >&2
    return 1
}

install_packages build run
ensure_subordinate_ids
build_vitrine OFF
make_images

unset VITRINE_URL VITRINE_TOKEN
if ! $headless; then
    step "Opening the app"
    if open_app; then
        step "Running the demo"
        exec "$BUILD/bin/vitrine" demo
    fi
    echo "The app could not be opened, so the demo runs without it." >&2
fi

step "Running the demo"
if engine_answers; then
    "$BUILD/bin/vitrine" demo --headless
else
    with_engine "$BUILD/bin/vitrine" demo --headless
fi
