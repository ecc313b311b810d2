#!/bin/sh
# Gives the machine a neighbour that greets on port 7, at a private address and at one that counts as public.
set -eu

ip netns add far
ip link add near type veth peer name far netns far
ip address add 10.77.0.1/24 dev near
ip link set near up
ip -n far address add 10.77.0.2/24 dev far
ip -n far address add 11.0.0.1/32 dev far
ip -n far link set far up
ip route add 11.0.0.1 via 10.77.0.2
printf '11.0.0.1 far.example\n10.77.0.2 near.example\n' >>/etc/hosts
systemd-run --quiet ip netns exec far busybox nc -ll -p 7 -e echo hello
