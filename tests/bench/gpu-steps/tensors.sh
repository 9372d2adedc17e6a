# shellcheck shell=bash disable=SC2034,SC2154
# Programs that JAX exports, checked against jax.jit on the same GPU and timed beside it.
# A rehearsal needs PYTHON set to one that has JAX.
seconds=90

pack() {
    install -D -m 644 -t "$kit/tensors" "$KP_SOURCE"/tests/tensors/*.py
}

run() {
    local size=()
    [[ ${SIZE-} != small ]] || size=(--small)
    XLA_PYTHON_CLIENT_PREALLOCATE=false "${PYTHON:-python3}" -B "$kit/tensors/bench.py" \
        --backend vulkan --together --seconds 0.02 "${size[@]}"
}

report() {
    tail -n 20 log | sed 's/  *nan//g' | cut -c -160
}
