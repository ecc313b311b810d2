#!/bin/sh
# Installs the packages that the folder $2 pins into the root in $1, with the image's own npm. It runs in a mount
# namespace of its own, so that the host's way to the registry, and npm's cache, never touch the image.
set -eu

root=$1
target=/usr/local/lib/vitrine/npm
mkdir -p "$root$target"
cp "$2/package.json" "$2/package-lock.json" "$root$target/"

mount -t tmpfs scratch "$root/mnt"
cp /tmp/host/npmrc /tmp/host/npm-ca.pem "$root/mnt/"
[ ! -r /etc/hosts ] || mount --bind /etc/hosts "$root/etc/hosts"

# The lock file has a hash for each package and no address, so any registry will do and none is trusted.
if output=$(HOME=/mnt NODE_EXTRA_CA_CERTS=/mnt/npm-ca.pem chroot "$root" npm ci --prefix="$target" \
    --userconfig=/mnt/npmrc --ignore-scripts --omit=optional --no-audit --no-fund --no-update-notifier \
    --fetch-retries=1 --fetch-retry-mintimeout=2000 --fetch-timeout=120000 2>&1); then
    echo "$output"
else
    echo "$output"
    code=$(echo "$output" | awk '$1 == "npm" && $3 == "code" { print $4; exit }')
    echo "E: The image's Node packages could not be fetched from the npm registry (${code:-see the log})"
    exit 1
fi
