#!/bin/sh
# Runs as root at every boot, before the login. The disk /srv/run holds this file, the programs and the home folder.
set -eu

mount LABEL=images /srv/images
chown -h person /srv/images /srv/images/* /srv/images/version-*/image.json
cp /srv/run/subuid /srv/run/subgid /etc/
mount --bind /srv/run/bin /usr/local/bin

# The images are in their default place, behind a home folder that a box's ids cannot cross.
data=/home/person/.local/share/vitrine
mount --bind /srv/run/home /home
mkdir -p "$data/images/$(cat /srv/run/range)/stdlib"
chown -R person: /home/person
chmod 700 /home/person "$data"
mount --bind /srv/images "$data/images/$(cat /srv/run/range)/stdlib"
