#!/bin/sh
# Runs as root at every boot, before the login. The disk /srv/run holds this file, the package and the home folder.
set -eu

mount LABEL=images /srv/images
chown -h person /srv/images /srv/images/* /srv/images/version-*/image.json
mkdir -p /srv/run/service /var/lib/vitrine
mount --bind /srv/run/service /var/lib/vitrine # the system's own disk has no room for boxes
if [ ! -e /usr/bin/vitrine ]; then
    cp /srv/run/subuid /srv/run/subgid /etc/
    dpkg --install /srv/run/vitrine.deb
fi

# The images are in their default place, behind a home folder that a box's ids cannot cross.
data=/home/person/.local/share/vitrine
mount --bind /srv/run/home /home
mkdir -p "$data/images/$(cat /srv/run/range)/stdlib"
chown person: /home/person /home/person/.local /home/person/.local/share "$data" "$data/images" "$data"/images/*
chmod 700 /home/person "$data"
mount --bind /srv/images "$data/images/$(cat /srv/run/range)/stdlib"
