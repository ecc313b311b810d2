#!/bin/sh
set -eu

echo 'en_US.UTF-8 UTF-8' >/etc/locale.gen
locale-gen

# Without a cache in the image, the first window of every box would wait for the fonts to be read.
fc-cache --system-only

# Chromium in a box uses neither Google's services nor extensions from its store.
rm -f /etc/chromium.d/apikeys /etc/chromium.d/extensions

# The screen's server has only Latin-1 bitmap fonts, so xterm has to draw with the image's own.
printf '%s\n' '*VT100.faceName: DejaVu Sans Mono' '*VT100.faceSize: 11' >>/etc/X11/app-defaults/XTerm
