#!/bin/bash
# Gives each parser the fuzzer's seeds, and the inputs with which it once found a fault.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

replay() {
    "$KP_BUILD/tests/fuzz/fuzz" "--target=$1" "$1"/* 2>log && return
    tail -n 40 log
    return 1
}

tap_ok "the seeds are made" /usr/bin/python3 "$KP_SOURCE/tests/fuzz/seeds.py" .
for target in npy pipeline bundle cache ir; do
    tap_ok "$target" replay $target
done
tap_done
