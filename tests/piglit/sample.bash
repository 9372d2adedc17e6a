# shellcheck shell=bash
# sample BACKEND: runs the fixed sample of piglit's tests. `tools/dev piglit` runs them all.
sample() {
    local folder=${KP_PIGLIT:-$KP_SOURCE/build-piglit}
    local missing="piglit is not in $folder; tools/dev test fetches it"

    if [[ -d $folder/tests/cl ]]; then
        exec "$KP_BUILD/tests/piglit/piglit" --backend "$1" --sample --jobs 1 \
            --known "$KP_SOURCE/tests/piglit/known-failures.txt" "$folder"
    elif [[ ${CI:-} == true ]]; then
        printf '1..1\nnot ok 1 - %s\n' "$missing"
    else
        echo "1..0 # SKIP $missing"
    fi
}
