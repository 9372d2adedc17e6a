#!/bin/bash
# A full disk, a kill in the middle of a write, and cache folders that cannot be used.
# shellcheck source=tests/faults/common.bash
. "$KP_SOURCE/tests/faults/common.bash"

"${run_k[@]}" && mv cache whole

entries_are_whole() {
    local entry
    for entry in cache/*.kpb; do
        [[ ! -e $entry ]] || cmp "$entry" "whole/${entry#*/}" || return
    done
}

# The output is the old one or the right one, as the exit status says, and so is each cache entry.
is_undamaged() {
    if (($1 == 0)); then output_is_right; else same old cat out.npy; fi && entries_are_whole
}

no_temporary_is_left() {
    ! find . -name '.kernpipe-*' -o -name '*.kpb.*' | grep .
}

reported_and_tidy() {
    no_temporary_is_left && { (($1 == 0)) || grep "out.npy': No space" errors; }
}

no_output_is_left() {
    ! find . -name '.kernpipe-*' | grep .
}

next_run_works() {
    "${run_k[@]}" && output_is_right && rm -f .kernpipe-*
}

# each_call CALLS FAULT CHECK: strace makes each of those system calls fail in turn.
each_call() {
    local number status
    local -x LSAN_OPTIONS=detect_leaks=0 # It cannot work under strace.
    for ((number = 1; ; number++)); do
        rm -rf cache
        echo old >out.npy
        strace -o trace -e "trace=$1" -e "inject=$1:$2:when=$number" "${run_k[@]}" 2>errors
        status=$?
        grep -qE 'INJECTED|killed by' trace || break
        echo "call $number: exit status $status"
        is_undamaged $status && "$3" $status || return
    done
    ((number > 1))
}

if strace -o /dev/null true 2>/dev/null; then
    for calls in write /^rename /^mkdir; do
        tap_ok "a full disk at each ${calls#/^}" each_call $calls error=ENOSPC reported_and_tidy
    done
    tap_ok "a kill at each write" each_call write signal=KILL next_run_works
    tap_ok "a kill at each rename" each_call /^rename signal=KILL next_run_works
    tap_ok "a request to end, at each write, leaves no part of an output" \
        each_call write signal=TERM no_output_is_left
else
    tap_skip "a fault at each system call" "strace does not work here"
fi

# At the limit on a file's size the system writes what fits, and then sends a signal.
cut_midway() {
    rm -rf cache
    cp -r whole cache
    [[ $2 == output ]] || rm "$(grep -l ELF cache/*.kpb)"
    echo old >out.npy
    ! (ulimit -c 0 -f "$1" && exec "${run_k[@]}") && is_undamaged 1 && no_output_is_left &&
        if [[ $2 == entry ]]; then test -s cache/*.kpb.*; fi && next_run_works
}
tap_ok "a kill in the middle of an output" cut_midway 8 output
tap_ok "a kill in the middle of a cache entry" cut_midway 1 entry

# Root may write anywhere, unless it gives that up.
as_user=()
((EUID != 0)) || as_user=(setpriv '--bounding-set=-dac_override,-dac_read_search')

# with_mode MODE: of a cache that lacks one entry, and keeps lacking it.
with_mode() {
    rm -rf cache out.npy
    cp -r whole cache
    rm "$(grep -l ELF cache/*.kpb)"
    chmod "$1" cache
    "${as_user[@]}" "${run_k[@]}"
    chmod 700 cache
    output_is_right && ! grep -l ELF cache/*.kpb*
}
tap_ok "a read-only cache" with_mode 500
tap_ok "a cache that cannot be read" with_mode 000

in_place_of_entries() {
    local entry
    rm -rf cache out.npy
    mkdir cache
    for entry in whole/*; do
        "$1" "cache/${entry#*/}"
    done
    timeout 60 "${run_k[@]}" && output_is_right
}
tap_ok "empty files in place of the cache's" in_place_of_entries touch
tap_ok "folders in place of the cache's files" in_place_of_entries mkdir
tap_ok "pipes in place of the cache's files" in_place_of_entries mkfifo

is_private() {
    umask 0
    KERNPIPE_CACHE_DIR=$PWD/new/deep/cache "${run_k[@]}" && ls new/deep/cache/*.kpb &&
        ! find new -perm /077 | grep .
}
tap_ok "a missing cache folder is made, for its user alone" is_private

tap_ok "with no home and no cache folder it runs" env -u HOME -u XDG_CACHE_HOME -u KERNPIPE_CACHE_DIR "${run_k[@]}"

# An entry is native code, so one that another user could have written is not loaded.
is_replaced() {
    local before
    rm -rf cache
    cp -r whole cache
    "$@" cache/*.kpb
    before=$(stat -c %i cache/*.kpb)
    ln cache/*.kpb "$(mktemp -d -p .)"
    "${run_k[@]}" && output_is_right && ! stat -c %i cache/*.kpb | grep -xF "$before"
}
tap_ok "an entry that anyone may write is replaced" is_replaced chmod 666
if ((EUID == 0)); then
    tap_ok "another user's entry is replaced" is_replaced chown 65534
else
    tap_skip "another user's entry is replaced" "only root can give a file away"
fi
tap_done
