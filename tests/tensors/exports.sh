#!/bin/bash
# Programs that JAX exported give JAX's results on each backend.
# shellcheck source=tests/programs/backends.bash
. "$KP_SOURCE/tests/programs/backends.bash"

run_exports() {
    local file
    for file in "$KP_SOURCE"/tests/tensors/exports/*.mlir; do
        tap_ok "$backend: $(basename "$file" .mlir)" \
            /usr/bin/python3 -B "$KP_SOURCE/tests/tensors/stored.py" --backend "$backend" "$file"
    done
    tap_ok "$backend: random programs" \
        /usr/bin/python3 -B "$KP_SOURCE/tests/tensors/random_programs.py" --backend "$backend" 0 \
        "$([[ $backend == cpu ]] && echo 40 || echo 6)"
}

each_backend run_exports
tap_done
