#!/bin/sh
set -eu

# Debian's own also runs mesg, which complains when there is no terminal.
cat >/root/.profile <<'PROFILE'
if [ -n "${BASH-}" ] && [ -f ~/.bashrc ]; then
    . ~/.bashrc
fi
PROFILE
