# shellcheck shell=bash disable=SC2034,SC2154
# The kernel library against float64, and the stored tensor programs against JAX's results.
seconds=45

pack() {
    install -D -m 644 -t "$kit/library" "$KP_SOURCE"/tests/library/*.py
    install -D -m 644 -t "$kit/library" "$KP_SOURCE"/tests/tensors/{stored.py,exports/*.mlir}
}

# cases FILE --share I/N
cases() {
    cd "$(mktemp -d -p .)" && KP_SHARE=$3 "${PYTHON:-python3}" -B "$kit/library/$1" vulkan
}

# exports --share I/N
exports() {
    local files=("$kit"/library/*.mlir) i
    echo "1..$(((${#files[@]} - ${2%/*} + ${2#*/} - 1) / ${2#*/}))"
    for ((i = ${2%/*}; i < ${#files[@]}; i += ${2#*/})); do
        "${PYTHON:-python3}" -B "$kit/library/stored.py" --backend vulkan "${files[i]}" >"log$i" 2>&1 ||
            echo -n "not "
        echo "ok - ${files[i]##*/} $(tail -n 1 "log$i")"
    done
}

run() {
    export OPENBLAS_NUM_THREADS=1
    in_shares products 4 cases kernels.py &
    in_shares neural 4 cases neural.py &
    in_shares exports 4 exports
    wait
    ! grep -q '^not ok\|^Traceback' products.* neural.* exports.*
}

report() {
    local part
    for part in products neural exports; do
        echo -n "$part: "
        tally $part.*
    done
}
