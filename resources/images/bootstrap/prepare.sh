#!/bin/sh
# Runs when the essential packages lie unpacked in $1, before any is installed.
set -eu

# The recipes' options for dpkg are what makes the installation quick, so they go in ahead of the other files.
for layer in $LAYERS; do
    options=/tmp/recipes/$layer/files/etc/dpkg
    [ ! -d "$options" ] || cp -R "$options" "$1/etc/"
done

echo "stage:base-install:$(find "$1/var/cache/apt/archives" -name '*.deb' | wc -l)" >&9
