#!/bin/sh
# Bootstraps /tmp/rootfs from the recipes named in LAYERS. vitrine-mkimage runs this as a box's root, in namespaces of
# its own, and reads progress from descriptor 9.
set -eu

here=/tmp/recipes/bootstrap
export SUITE=bookworm

packages=$(for layer in $LAYERS; do sed 's/#.*//' "/tmp/recipes/$layer/packages.txt"; done | xargs)
mkdir /tmp/no-keys

# Only Debian's keys are trusted, whichever vendors the host trusts. Merging /usr from the start saves installing Perl
# to convert it afterwards.
PATH=$here/bin:$PATH mmdebstrap --verbose --mode=root --variant=apt --format=directory --include="$packages" \
    --keyring=/usr/share/keyrings/debian-archive-keyring.gpg --keyring=/tmp/no-keys --skip=check/signed-by \
    --hook-directory=/usr/share/mmdebstrap/hooks/merged-usr \
    --setup-hook="$here/sources.sh" \
    --extract-hook="$here/prepare.sh" \
    --essential-hook='echo stage:packages >&9' \
    --customize-hook="$here/configure.sh" \
    "$SUITE" /tmp/rootfs

echo stage:save >&9
"$here/finish.sh" /tmp/rootfs
