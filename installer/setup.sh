# shellcheck shell=bash
# The steps that installer/run.sh, tests/run.sh and .ci/run share. Each does nothing when there is nothing to do.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=$ROOT/build
DATA_FOLDER=${VITRINE_HOME:-${XDG_DATA_HOME:-$HOME/.local/share}/vitrine}
IMAGE_STORE=$(realpath -m -- "${VITRINE_IMAGES:-$DATA_FOLDER/images}")

step() {
    printf '\n==> %s\n' "$*"
}

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo -- "$@"
    else
        echo "That needs root, and sudo is not installed." >&2
        return 1
    fi
}

# missing_packages LIST...: those of installer/packages-LIST.txt that are neither installed nor provided by a package
# that is, as npm is by some builds of nodejs. "NAME [bookworm]" is for Debian 12 alone, and "NAME [later]" for the rest.
missing_packages() {
    local list present other=bookworm
    ! grep -qsx VERSION_CODENAME=bookworm /etc/os-release || other=later
    present=$(dpkg-query --show --showformat '${db:Status-Status},${Package},${Provides}\n' |
        sed -n 's/ ([^)]*)//g; s/^installed,//p' | tr -s ', ' '\n')
    for list in "$@"; do
        sed "s/#.*//; /\[$other\]/d; s/\[.*//" "$ROOT/installer/packages-$list.txt"
    done | tr -s '[:space:]' '\n' | sort -u | { grep -vxF -e "$present" -e '' || true; }
}

install_packages() {
    command -v apt-get >/dev/null ||
        fail "This script needs Debian's apt. Elsewhere, install what installer/packages-*.txt list, and use CMake."
    local missing
    mapfile -t missing < <(missing_packages "$@")
    [ ${#missing[@]} -gt 0 ] || return 0

    step "Installing ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600)
    # One broken source fails the whole update, although the lists that matter have arrived.
    as_root "${apt[@]}" update || echo "Going on with the package lists that this machine has." >&2
    as_root "${apt[@]}" install --yes --no-install-recommends --no-remove "${missing[@]}" </dev/null ||
        fail "The packages could not be installed. Run this as root, then try again:" \
            "  apt-get update && apt-get install --no-install-recommends ${missing[*]}"
    # The tests start their own on loopback. The package's service would listen on every address.
    if [[ " ${missing[*]} " == *" docker-registry "* && -d /run/systemd/system ]]; then
        as_root systemctl disable --now docker-registry
    fi
}

has_subordinate_range() {
    [ -r "$1" ] && awk -F: -v name="$(id -un)" -v uid="$(id -u)" \
        '($1 == name || $1 == uid) && $3 >= 65536 { found = 1 } END { exit !found }' "$1"
}

# Boxes run under these ids. Root needs no entry.
ensure_subordinate_ids() {
    [ "$(id -u)" -ne 0 ] || return 0
    local first range options=()
    first=$({ cat /etc/subuid /etc/subgid 2>/dev/null || true; } |
        awk -F: 'BEGIN { end = 100000 } $2 + $3 > end { end = $2 + $3 } END { printf "%.0f", end }')
    range=$first-$((first + 65535))
    has_subordinate_range /etc/subuid || options+=(--add-subuids "$range")
    has_subordinate_range /etc/subgid || options+=(--add-subgids "$range")
    [ ${#options[@]} -gt 0 ] || return 0

    step "Giving $(id -un) the subordinate ids $range"
    # usermod does not create the files.
    { as_root touch /etc/subuid /etc/subgid && as_root /usr/sbin/usermod "${options[@]}" "$(id -un)"; } ||
        fail "The ids could not be added. Run this as root, then try again:" "  usermod ${options[*]} $(id -un)"
}

# build_vitrine ON|OFF: with the tests or without. A build that has the tests keeps them.
build_vitrine() {
    step "Building in $BUILD"
    local cache=$BUILD/CMakeCache.txt tests=$1
    # CMake refuses a build folder that has moved with its checkout.
    if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$ROOT" "$cache" || [ ! -f "$BUILD/build.ninja" ]; then
        cmake --fresh -S "$ROOT" -B "$BUILD" -G Ninja -DVITRINE_TESTS="$tests" --log-level=WARNING
    elif [ "$tests" = ON ] && ! grep -qx 'VITRINE_TESTS:BOOL=ON' "$cache"; then
        cmake -S "$ROOT" -B "$BUILD" -DVITRINE_TESTS=ON --log-level=WARNING
    fi
    cmake --build "$BUILD" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

engine_answers() {
    [ -e "$DATA_FOLDER/endpoint.json" ] && ! flock --shared --nonblock 3 3<"$DATA_FOLDER/endpoint.json"
}

# with_engine COMMAND...: runs the command while an engine serves VITRINE_HOME, and ends that engine afterwards.
with_engine() (
    unset VITRINE_URL VITRINE_TOKEN
    exec {announcement}< <(exec "$BUILD/bin/vitrine" serve --listen 127.0.0.1:0)
    engine=$!
    trap 'kill "$engine" 2>/dev/null; wait "$engine" || true' EXIT
    read -r -u "$announcement" || fail "The engine did not start."
    "$@"
)

# A scratch engine does this, because one that is already running may be an earlier build with earlier recipes.
make_images() (
    step "Making the images"
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    [ ! -f "$DATA_FOLDER/settings.json" ] || cp "$DATA_FOLDER/settings.json" "$scratch/"
    VITRINE_HOME=$scratch VITRINE_IMAGES=$IMAGE_STORE with_engine "$BUILD/bin/vitrine" image build
)

# make_packages /FOLDER: replaces the Debian packages in that folder with ones of the programs in $BUILD.
make_packages() (
    step "Making the packages"
    umask 022
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    mkdir "$scratch/vitrine"
    cp -r "$ROOT/installer/debian" "$scratch/vitrine/"
    version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$BUILD/CMakeCache.txt")
    printf 'vitrine (%s) unstable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n' "$version" "$version" \
        "$(sed -n 's/^Maintainer: //p' "$ROOT/installer/debian/control")" \
        "$(date -R ${SOURCE_DATE_EPOCH:+"--date=@$SOURCE_DATE_EPOCH"})" >"$scratch/vitrine/debian/changelog"
    cd "$scratch/vitrine" || exit
    # Its check asks for build-essential, although nothing is compiled here.
    VITRINE_BUILD=$BUILD dpkg-buildpackage --build=binary --no-sign --no-check-builddeps >"$scratch/log" 2>&1 ||
        fail "$(cat "$scratch/log")" "The packages could not be made."
    mkdir -p "$1"
    rm -f "$1"/vitrine*.deb
    mv "$scratch"/*.deb "$1/"
)
