# shellcheck shell=bash
# With no arguments, each case runs on the backend for tensors, and on one of the others in turn.
export KERNPIPE_PLUGIN_PATH=$KP_BUILD/tests/raise/.libs${KERNPIPE_PLUGIN_PATH:+:$KERNPIPE_PLUGIN_PATH}
export KERNPIPE_HIP_LIBRARY=$KP_BUILD/tests/hipsim/.libs/libamdhip64.so HIPSIM_ARCH=gfx1100
export MESA_SHADER_CACHE_DISABLE=true PYTHONDONTWRITEBYTECODE=1 OPENBLAS_NUM_THREADS=1

turns=cpu,cpu,cpu
for backend in vulkan rocm; do
    if [[ ${CI:-} == true ]] || pipectl devices --backend $backend 2>/dev/null | grep -q "^$backend 0: "; then
        turns+=,$backend
    fi
done
(($#)) || set -- --on tensors --in-turn $turns
# The distribution's own Python is the one that has its NumPy.
exec "${PYTHON:-/usr/bin/python3}" "$KP_SOURCE/tests/raise/raising.py" "$@"
