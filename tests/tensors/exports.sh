#!/bin/bash
# Programs that JAX exported give JAX's results on each backend, and random ones give NumPy's.
# shellcheck source=tests/programs/backends.bash
. "$KP_SOURCE/tests/programs/backends.bash"

here=$KP_SOURCE/tests/tensors

run() {
    /usr/bin/python3 -B "$here/$1.py" --backend "$backend" "${@:2}"
}

run_programs() {
    local seeds=4
    [[ $backend != cpu ]] || seeds=40
    tap_ok "$backend: the exports of JAX" run stored "$here"/exports/*.mlir
    tap_ok "$backend: random programs" run random_programs 0 $seeds
}

each_backend run_programs
tap_done
