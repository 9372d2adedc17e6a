# shellcheck shell=bash disable=SC2034,SC2154
# The benchmark beside CUDA with other settings of the tuning passes, from which their limits come.
seconds=32

run() {
    local variants=() items layout
    vary() { variants+=(--passes "$(varied "$@")"); }
    vary none coarsen '' step-pointers '' unroll-partly '' hoist-loads '' merge-accesses '' \
        merge-blocks '' 'unroll{barriers=1}' unroll
    vary -coarsen coarsen ''
    for items in 2 4 8; do
        for layout in adjacent spread; do
            vary "$items${layout:0:3}" coarsen "coarsen{items=$items layout=$layout}"
        done
    done
    vary -step step-pointers ''
    vary -unroll unroll-partly ''
    vary copies4 unroll-partly 'unroll-partly{copies=4}'
    vary copies16 unroll-partly 'unroll-partly{copies=16 tail=4 limit=800}'
    vary -hoist hoist-loads ''
    vary -blocks merge-blocks ''
    vary -merge merge-accesses ''
    vary -barriers 'unroll{barriers=1}' unroll
    vary 1-step coarsen '' step-pointers ''
    vary 1-unroll coarsen '' unroll-partly ''
    vary 1copies4 coarsen '' unroll-partly 'unroll-partly{copies=4}'
    vary 2copies4 coarsen 'coarsen{items=2}' unroll-partly 'unroll-partly{copies=4}'
    mkdir modules
    export KERNPIPE_VULKAN_DUMP=$PWD/modules
    in_shares table 6 bench --more --only kernels --lock lock "${variants[@]}"
}

report() {
    relative_times table.*
}
