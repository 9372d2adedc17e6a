# shellcheck shell=bash
# The check backend finds each planted bug at its line, and nothing in the right kernels.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/cli/expect.sh
. "$KP_SOURCE/tests/cli/expect.sh"

export KERNPIPE_CACHE_DIR=$PWD/cache
unset KERNPIPE_CHECK_SKIP

launch() {
    pipectl run "$1" --backend check --kernel "$2" --grid 2 --block 64 --shared 128 zeros:i32:128
}

# reports FILE KERNEL PATTERN...: it fails, and its message matches each pattern.
reports() {
    local output pattern status=0
    output=$(launch "$1" "$2" 2>&1) || status=$?
    echo "exit status $status: $output"
    ((status == 1)) || return
    # The quoted source line holds the pattern itself.
    output=$(grep -v '// [A-Z]*: ' <<<"$output")
    for pattern in "${@:3}"; do
        # shellcheck disable=SC2053
        [[ $output == *$pattern* ]] || return
    done
}

for file in bugs.cu bugs.cl; do
    cp "$KP_SOURCE/tests/check/$file" .
    number=0
    while IFS= read -r line; do
        number=$((number + 1))
        case $line in
        KERNEL\(*) kernel=${line:7:-1} patterns=() ;;
        *'// BUG: '*) patterns+=("$file:$number:+([0-9]): error: kernel '$kernel' *${line#*// BUG: }") ;;
        *'// NOTE: '*) patterns+=("$file:$number:+([0-9]): note: *${line#*// NOTE: }") ;;
        *'// ANYWHERE: '*) patterns+=("${line#*// ANYWHERE: }") ;;
        esac
        if [[ $line == '}'* && $kernel == right_* ]]; then
            tap_ok "$kernel" launch "$file" "$kernel"
        elif [[ $line == '}'* ]]; then
            tap_ok "$kernel" reports "$file" "$kernel" "${patterns[@]:-no pattern was given}"
        fi
    done <"$KP_SOURCE/tests/check/$file"
done

KERNPIPE_CHECK_SKIP=alignment,races tap_ok "a check can be skipped" launch bugs.cu sum_without_atomics
KERNPIPE_CHECK_SKIP=racing tap_ok "an unknown check is refused" \
    expect 1 "has 'racing', which is not races" launch bugs.cu sum_without_atomics
mkdir alone
cp "$KP_BUILD/plugins/.libs/check.so" alone
write_kernels
export KERNPIPE_PLUGIN_SYSTEM_PATH=$PWD/alone
tap_ok "it is not the default device even if there is no other" \
    expect 77 "check: it is used only when named" pipectl run two.mlir -k second zeros:i32:1
tap_ok "it needs no other plugin" pipectl run two.mlir -k second --backend check zeros:i32:1
tap_done
