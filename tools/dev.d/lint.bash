# shellcheck shell=bash disable=SC2154
# The part of tools/dev that checks the sources.

sources() {
    git -C "$root" ls-files -z --cached --others --exclude-standard -- "$@"
}

check_format() {
    sources '*.c' '*.h' | xargs -0 "$KP_LLVM_BIN/clang-format" --dry-run --Werror
}

# Every file is read with the preprocessor flags of all targets together.
check_tidy() {
    local flags
    # shellcheck disable=SC2016
    mapfile -t flags < <(run_make top_srcdir="$root" top_builddir="$build" --eval \
        'flags: ; @printf "%s\n" $(DEFS) $(foreach v,$(filter %_CPPFLAGS,$(.VARIABLES)),$($v))' flags)
    flags+=(-isystem "$(pkg-config --variable=includedir mpi-c)")
    sources '*.c' | xargs -0 -P"$(nproc)" -I{} "$KP_LLVM_BIN/clang-tidy" --quiet {} -- \
        -std=gnu11 -w "${flags[@]}"
}

check_shell() {
    { sources '*.sh' '*.bash' && git grep -lz '^#!/bin/\(ba\)\?sh$' -- ':!*.*'; } |
        xargs -0 shellcheck --external-sources .ci/run
}

# Debian has no ruff.
check_ruff() {
    local PATH=$PATH:$root/build-ruff/bin
    command -v ruff >/dev/null || micromamba create -q -y -p "$root/build-ruff" -c conda-forge ruff
    sources '*.py' | xargs -0 ruff check --quiet --no-cache --select E4,E7,E9,F,W,B --ignore B905
}

check_mypy() {
    sources '*.py' ':!tests' | xargs -0 --no-run-if-empty mypy --strict --cache-dir "$build/mypy"
}

# Leaves its verdicts beside those of the tests, in their format.
lint() {
    local check verdict status=0
    cd "$root" || return
    for check in format tidy shell ruff mypy; do
        verdict=PASS
        "check_$check" || verdict=FAIL status=1
        echo "$verdict: lint $check"
        echo ":test-result: $verdict" >"$build/lint-$check.trs"
    done
    return $status
}
