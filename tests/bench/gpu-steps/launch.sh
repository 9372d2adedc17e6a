# shellcheck shell=bash disable=SC2034,SC2154
# The bench step's bandwidth and launch figures alone.
seconds=6

run() {
    bench --only kernels --only bandwidth --only launch --json launch.json saxpy
}
