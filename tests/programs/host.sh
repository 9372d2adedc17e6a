#!/bin/bash
# Host code: its launches, and memory that moves between it and the device.
# shellcheck source=tests/programs/backends.bash
. "$KP_SOURCE/tests/programs/backends.bash"

cp "$KP_SOURCE/tests/programs/host.mlir" .
# Elements 0 to 4094 end as 5 + 11i, the last as 6 + 40950, and the sum starts at 100.
sum=$((100 + 5 * 4095 + 11 * 4094 * 4095 / 2 + 6 + 40950))

run() {
    pipectl run host.mlir --backend "$backend" --entry "$@"
}

loops_on_device_data() {
    run until out:data.npy:i32:4 3 4 &&
        same '3 3 6 9' /usr/bin/python3 -c 'import numpy; print(*numpy.load("data.npy"))'
}

runs_from_a_bundle() {
    pipectl compile host.mlir --backend "$backend" --kernel turns -o host.kpb &&
        expect 0 'binary of add' pipectl inspect host.kpb &&
        same $sum pipectl run host.kpb --backend "$backend" --entry turns
}

on_a_device() {
    tap_ok "$backend: the host and the device take turns" same $sum run turns
    tap_ok "$backend: a loop ends on what a kernel wrote" loops_on_device_data
    tap_ok "$backend: text comes in order" same $'before 1 0.5\ndevice\nafter' run order
    tap_ok "$backend: a bundle holds a program" runs_from_a_bundle
    tap_ok "$backend: a block too large" expect 1 'too large' run until zeros:i32:4 1 100000
}

misuses() {
    local place='host.mlir:34:8: error:'
    tap_ok "an allocation starts zeroed" same 0 run misuse 8 1 0
    tap_ok "past the end" expect 1 "$place out of bounds: 4 bytes at offset 8" run misuse 8 2 0
    tap_ok "before the start" expect 1 "$place out of bounds: 4 bytes at offset -4" run misuse 8 -1 0
    tap_ok "after a free" expect 1 "$place this memory was freed" run misuse 8 0 1
    tap_ok "a negative size" expect 1 'cannot allocate -1 bytes' run misuse -1 0 0
    tap_ok "a negative block" expect 1 'a block cannot have -4 in x' run until zeros:i32:4 1 -4
    tap_ok "a grid" expect 1 "program 'order' takes no grid" run order --grid 2
    tap_ok "too few arguments" expect 1 'is a result, which may be left out' run misuse 8
}

each_backend on_a_device
KP_BACKENDS=cpu each_backend misuses
tap_ok "inspect shows a result" expect 0 'argument 1: result i32' pipectl inspect host.mlir --kernel turns
tap_done
