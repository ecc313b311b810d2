#!/bin/sh
# Runs when every package is installed in $1: applies each recipe's files, npm packages and script, then writes
# the manifest.
set -eu

echo stage:configure >&9

inside() {
    env -i PATH=/usr/sbin:/usr/bin HOME=/root LC_ALL=C.UTF-8 chroot "$root" "$@" 9>&-
}

root=$1
for layer in $LAYERS; do
    recipe=/tmp/recipes/$layer
    [ ! -d "$recipe/files" ] || cp -R "$recipe/files/." "$root/"
    [ ! -d "$recipe/npm" ] || unshare --mount /tmp/recipes/bootstrap/npm.sh "$root" "$recipe/npm" 9>&-
    [ ! -f "$recipe/setup.sh" ] || inside sh -c "$(cat "$recipe/setup.sh")" "$layer/setup.sh"
done

packages=$(for layer in $LAYERS; do sed 's/#.*//' "/tmp/recipes/$layer/packages.txt"; done)
mkdir -p "$root/etc/sbx"
inside python3 - "$IMAGE" "$packages" </tmp/recipes/bootstrap/manifest.py >"$root/etc/sbx/manifest.json"
