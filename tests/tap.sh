# shellcheck shell=bash
# TAP output for test scripts. They run in a folder of their own, and end with tap_done.

tap_count=0
tap_folder=$(mktemp -d)
trap 'rm -rf "$tap_folder"' EXIT
cd "$tap_folder" || exit 1

# tap_ok NAME COMMAND...: passes if the command does, and shows its output if not.
tap_ok() {
    local name=$1 output
    shift
    tap_count=$((tap_count + 1))
    if output=$("$@" 2>&1); then
        echo "ok $tap_count - $name"
    else
        echo "not ok $tap_count - $name"
        echo "# ${output//$'\n'/$'\n'# }"
    fi
}

# tap_skip NAME REASON
tap_skip() {
    tap_count=$((tap_count + 1))
    echo "ok $tap_count - $1 # SKIP $2"
}

tap_done() {
    echo "1..$tap_count"
}
