#!/bin/sh
# Runs once inside the new system, while its disk is being made.
set -eu

useradd --uid 1000 --user-group --shell /bin/bash --no-create-home person
echo 'person ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/person
mkdir /srv/run /srv/images
echo vitrine-vm >/etc/hostname
echo '127.0.0.1 localhost vitrine-vm' >/etc/hosts

cat >/etc/systemd/system/prepare.service <<'UNIT'
[Unit]
Description=Mount what the test brought
[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/bin/sh -c 'mount LABEL=run /srv/run && exec sh /srv/run/prepare.sh'
StandardOutput=journal+console
UNIT

# PAM makes this a real login: a session of its own, a runtime folder, and the user's systemd.
cat >/etc/systemd/system/session.service <<'UNIT'
[Unit]
Description=The test's login session, on the second serial port
Requires=prepare.service
After=prepare.service systemd-user-sessions.service systemd-logind.service
FailureAction=poweroff-immediate
[Service]
User=person
PAMName=login
WorkingDirectory=~
ExecStart=/bin/bash /srv/run/session.sh
StandardInput=tty
StandardError=journal+console
TTYPath=/dev/ttyS1
[Install]
WantedBy=multi-user.target
UNIT
systemctl enable session.service

# Emulation is slow, and none of these matters here.
systemctl mask getty.target e2scrub_reap.service timers.target systemd-udev-trigger.service systemd-udevd.service \
    systemd-udevd-control.socket systemd-udevd-kernel.socket
