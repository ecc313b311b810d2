#!/bin/bash
# Runs each command that arrives on the serial port, and answers with its exit code, its output and its errors. A NUL
# ends each of these texts. Starting a program is slow under emulation, so this uses only Bash itself.
stty raw -echo
scratch=$(mktemp -d)
printf 'ready\0'
for ((number = 0; ; number++)); do
    IFS= read -r -d '' command || exit 1
    (eval "$command") </dev/null >"$scratch/$number.out" 2>"$scratch/$number.err"
    printf '%s\0' "$?" "$(<"$scratch/$number.out")" "$(<"$scratch/$number.err")"
done < <(cat) # not the terminal itself, whose line endings `read -d` would translate
