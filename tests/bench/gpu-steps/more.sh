# shellcheck shell=bash disable=SC2034,SC2154
# The benchmark's further kernels beside CUDA.
seconds=10

run() {
    bench --more --only kernels --json more.json more/
}
