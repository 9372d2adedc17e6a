#!/bin/bash
# What programs on tensors are lowered to: their kernels, copies and waits; bundles; large sizes.
# shellcheck source=tests/programs/backends.bash
. "$KP_SOURCE/tests/programs/backends.bash"

exports=$KP_SOURCE/tests/tensors/exports
cp "$KP_SOURCE/tests/tensors/large.mlir" .

# lower EXPORT BACKEND [OPTIONS]: leaves the host code in host.mlir.
lower() {
    local passes
    passes=$(pipectl pipeline --backend "$2" --string) || return
    passes=${passes%%,drop-programs*}
    pipectl opt "$exports/$1.mlir" --backend "$2" --passes="${passes/lower-tensors/lower-tensors${3-}}" \
        >lowered.mlir && sed -n '/func.func @main/,/^}/p' lowered.mlir >host.mlir
}

# has COUNT TEXT: so many lines of the host code hold the text.
has() {
    local count
    count=$(grep -c -- "$2" host.mlir)
    echo "$count lines have $2"
    [[ $count == "$1" ]]
}

check() {
    /usr/bin/python3 -B "$KP_SOURCE/tests/tensors/stored.py" --backend cpu "$exports/$1.mlir" "${@:2}"
}

fuses_layers() {
    lower mlp cpu && has 3 kp.launch && has 0 kp.copy
}

fuses_random_bits() {
    lower dropout vulkan && has 1 @map && has 0 scf.while
}

fuses_rows() {
    lower rows cpu && has 3 kp.launch
}

swaps_in_loops() {
    lower stencil vulkan && has 1 kp.launch && has 0 llvm.load &&
        sed -i -n '/scf.while/,/scf.yield/p' host.mlir && has 0 kp.copy
}

updates_in_place() {
    lower scan_of_layers vulkan && has 0 llvm.load &&
        sed -i -n '/scf.while/,/scf.yield/p' host.mlir && has 1 '@dynamic_update_slice' && has 0 kp.copy
}

updates_in_a_branch() {
    lower update_in_a_branch vulkan && has 1 kp.copy &&
        sed -i -n '/scf.while/,$p' host.mlir && has 0 kp.copy
}

runs_small_loops_whole() {
    lower stencil cpu && has 1 '@while_' && has 0 scf.while
}

recomputes_when_short() {
    local kept passes
    passes=$(pipectl pipeline --backend cpu --string)
    lower transformer cpu && kept=$(grep -c kp.launch host.mlir) &&
        lower transformer cpu '{ample_bytes=0}' && (($(grep -c kp.launch host.mlir) > kept)) &&
        check transformer --passes="${passes/lower-tensors/lower-tensors{ample_bytes=0\}}"
}

# A miss would compile, and so fill the cache.
runs_from_a_bundle() {
    pipectl compile "$exports/cnn.mlir" --backend "$backend" --no-cache -o cnn.kpb &&
        KERNPIPE_CACHE_DIR=$PWD/empty check cnn --run cnn.kpb && [[ -z $(find empty -type f 2>/dev/null) ]]
}

prints() {
    pipectl run large.mlir --backend "$backend" --entry "${@:2}" out:result.npy &&
        same "$1" /usr/bin/python3 -c 'import numpy; print(*numpy.load("result.npy").ravel())'
}

if ! pipectl devices --backend cpu 2>/dev/null | grep -q '^cpu 0: '; then
    echo "1..0 # SKIP the cpu backend is not built"
    exit
fi
backend=cpu
tap_ok "a layer is one kernel" fuses_layers
tap_ok "dropout is one sweep, with the loop of its random bits" fuses_random_bits
tap_ok "all that is computed along a row is one kernel" fuses_rows
tap_ok "a loop swaps its memories, with no copy or wait" swaps_in_loops
tap_ok "a scan stacks its results in place" updates_in_place
tap_ok "so does an update in a branch" updates_in_a_branch
tap_ok "a loop over tiny tensors is one kernel on a CPU" runs_small_loops_whole
tap_ok "a checkpoint is computed again where memory is short" recomputes_when_short
tap_ok "a bundle holds all of a program's kernels" runs_from_a_bundle
tap_ok "2^25 ones add up" prints 33554432.0 ones
if (($(awk '/^MemAvailable/ { print $2 }' /proc/meminfo) > 4 << 20)); then
    /usr/bin/python3 -c 'import numpy; numpy.save("at.npy", numpy.int64(2147352576 + 3 * 65535))'
    tap_ok "a tensor of more than 2^31 elements is indexed rightly" prints '-2 -2 -1 77 1' long in:at.npy
else
    tap_skip "a tensor of more than 2^31 elements is indexed rightly" "less than 4 GiB are free"
fi
tap_ok "endless work is refused at its line" expect 1 "large.mlir:23:" \
    pipectl compile large.mlir --backend cpu --kernel endless -o endless.kpb
tap_done
