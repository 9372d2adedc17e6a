#!/bin/bash
# Programs that JAX exported give JAX's results on each backend, and random ones give NumPy's.
# The slow devices take the models and a few schedules, or with KP_EVERY_EXPORT=1 all.
# shellcheck source=tests/programs/backends.bash
. "$KP_SOURCE/tests/programs/backends.bash"

here=$KP_SOURCE/tests/tensors

run() {
    /usr/bin/python3 -B "$here/$1.py" --backend "$backend" "${@:2}"
}

run_programs() {
    local seeds=4 exports=("$here"/exports/{mlp,mlp_step,cnn,cnn_step,dropout,transformer,stencil}.mlir)
    [[ $backend != cpu ]] || seeds=40
    [[ $backend != cpu && ! ${KP_EVERY_EXPORT-} ]] || exports=("$here"/exports/*.mlir)
    [[ $backend != vulkan || ${KP_EVERY_EXPORT-} ]] || exports+=("$here"/exports/{rows,scatters,sorts}.mlir)
    tap_ok "$backend: the exports of JAX" run stored "${exports[@]}"
    tap_ok "$backend: random programs" run random_programs 0 $seeds
}

each_backend run_programs
tap_done
