#!/bin/sh
set -eu

echo 'en_US.UTF-8 UTF-8' >/etc/locale.gen
locale-gen

# Without a cache in the image, the first window of every box would wait for the fonts to be read.
fc-cache --system-only
