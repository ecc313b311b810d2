#!/bin/sh
# Writes the sources of the root in $1. mmdebstrap has put its defaults there, which stand where no mirror is given.
set -eu

list=$1/etc/apt/sources.list

default_for() {
    awk -v suite="$1" '$(NF - 1) == suite { print $(NF - 2) }' "$list"
}

# Packages are installed from inside the root, where a local mirror's files cannot be seen unless apt copies them.
entry() {
    printf 'deb %s %s main\n' "$1" "$2" | sed 's/^deb file:/deb copy:/'
}

has_security() {
    /usr/lib/apt/apt-helper -c /tmp/host/apt.conf -o Dir::Etc::netrc=/tmp/host/auth.conf -o Acquire::Retries=0 \
        -o APT::Sandbox::User=root download-file "$1/dists/$SUITE-security/InRelease" /tmp/probe >/dev/null 2>&1
}

main=${MIRROR:-$(default_for "$SUITE")}
security=${SECURITY_MIRROR:-$(default_for "$SUITE-security")}
if [ -n "$LIKELY_SECURITY_MIRROR" ] && has_security "$LIKELY_SECURITY_MIRROR"; then
    security=$LIKELY_SECURITY_MIRROR
fi

cp "$list" /tmp/default-sources.list
{
    entry "$main" "$SUITE"
    entry "$main" "$SUITE-updates"
    entry "$security" "$SUITE-security"
} >"$list"
