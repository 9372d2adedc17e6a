# shellcheck shell=bash
# A fixed sample of random kernels on every backend that is built. `tools/dev fuzz-kernels` runs more.
targets=(check)
plugins=$KERNPIPE_PLUGIN_SYSTEM_PATH
export KERNPIPE_HIP_LIBRARY=$KP_BUILD/tests/hipsim/.libs/libamdhip64.so MESA_SHADER_CACHE_DISABLE=true

[[ ! -e $plugins/cpu.so ]] || targets+=(cpu cpu-passes)
[[ ! -e $plugins/rocm.so ]] || targets+=(rocm)
[[ ! -e $plugins/vulkan.so ]] || targets+=(vulkan-passes vulkan-gpu-passes)
if pipectl devices --backend vulkan >/dev/null 2>&1; then
    targets+=(vulkan vulkan-gpu)
fi
exec "$KP_BUILD/tests/fuzz/kernels/fuzz" --count 40 "$@" "${targets[@]}"
