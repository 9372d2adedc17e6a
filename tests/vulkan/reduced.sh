# shellcheck shell=bash
# reduced.sh [DRIVER [STRIDE]]: the conformance suite on devices with less to offer, which reaches
# the fallbacks and the refusals. Each device runs one case in STRIDE.
# shellcheck source=tests/vulkan/lavapipe.bash
. "$KP_SOURCE/tests/vulkan/lavapipe.bash"

use_driver "${1:-conda}"
stride=${2:-7}
turn=0

# sample LABEL REFUSALS GROUPS [OPTION|NAME]...: the names run whatever the stride.
sample() {
    local groups names
    read -ra groups <<<"$3"
    turn=$((turn + 1))
    mapfile -t names < <("$KP_BUILD/tests/conformance/conformance" --list "${groups[@]}" |
        sed -n "$((turn % stride + 1))~${stride}p")
    ((stride > 1)) || names=()
    conform "$1" "$2" "${@:4}" "${names[@]:-/}"
}

# reduce LABEL TRAITS REFUSALS GROUPS [NAME]...
reduce() {
    KERNPIPE_VULKAN_TRAITS=$2 sample "$1" "${@:3}"
}

# lavapipe's subgroups are as wide as its vectors.
with_subgroups() {
    local -x LP_NATIVE_VECTOR_WIDTH=$(($1 * 32))
    if [[ $(device_arch) == *"subgroup=$1,"* ]]; then
        sample "subgroups of $1" '' 'warps/ barriers/' warp_of_32
    else
        tap_skip "subgroups of $1" "this driver does not offer them"
    fi
}

with_open_blocks() {
    local file arch
    arch=$(device_arch)
    mkdir open
    for file in "$KP_SOURCE"/tests/conformance/kernels/*.c[ul]; do
        file=${file##*/}
        ((stride == 1)) || [[ $file == barriers.cu || $file == warps.cu ]] || continue
        tap_ok "$file compiles for any block" pipectl compile --backend vulkan --arch "$arch" \
            "$KP_SOURCE/tests/conformance/kernels/$file" -o "open/$file.kpb"
    done
    sample "any block" '' 'barriers/ warps/' --bundles open
}

narrow=-int8,-int16,-f16,-storage8,-storage16,-scalar-layout,-shared-layout
atomics=-atomic-add-f32,-shared-atomic-add-f32,-memory-model
subgroups=-size-control,-full-subgroups,-shuffle-relative,-subgroup-arithmetic,-subgroup-clusters
subgroups+=,-subgroup-types,-uniform-flow,-reconvergence

reduce "no narrow types or float atomics" "$narrow,$atomics" '' 'memory/ atomics/ numbers/' \
    shared_memory_as_bytes float_atomics
reduce "narrow types in registers only" -storage8,-storage16,-shared-layout8,-shared-layout16 '' \
    memory/
reduce "plain subgroups" "$subgroups" '' warps/
reduce "256 threads and 16 KiB" threads=256,shared=16384,push=32 '' \
    'barriers/ warps/ launches/' block_of_384 large_grid
reduce "no doubles or wide atomics" -f64,-atomic64 'f64|double|Int64Atomics' atomics/ 'math/sqrt f64'
reduce "rough division" -exact-division,-fused-fma '' math/
with_subgroups 4
with_subgroups 16
with_open_blocks
finish
