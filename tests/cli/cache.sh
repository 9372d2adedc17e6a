#!/bin/bash
# The cache and bundles, as processes meet them.
# shellcheck source=tests/cli/expect.sh
. "$KP_SOURCE/tests/cli/expect.sh"
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

built=$KERNPIPE_PLUGIN_SYSTEM_PATH
if [[ ! -e $built/cpu.so || ! -e $built/clang.so ]]; then
    echo "1..0 # SKIP needs the cpu and clang plugins"
    exit
fi
mkdir plugins first second
cp "$built/cpu.so" "$built/clang.so" plugins/
export KERNPIPE_PLUGIN_SYSTEM_PATH=$PWD/plugins KERNPIPE_CACHE_DIR=$PWD/deep/cache
unset KERNPIPE_PLUGIN_PATH KERNPIPE_CACHE_LIMIT

echo '#define BASE 100' >second/base.h
cat >k.cl <<'END'
#include <base.h>
kernel void k(global int *out) { out[get_global_id(0)] = BASE + MORE; }
END

# gives NUMBER FILE OPTION...: the run succeeds, and its output ends with that int.
gives() {
    local want=$1 out=out-$BASHPID.npy
    shift
    pipectl run --backend cpu --grid 1 "$@" "out:$out:i32:1" &&
        diff <(echo "$want") <(tail -c 4 "$out" | od -An -td4 | tr -d ' ')
}

source_gives() {
    gives "$1" k.cl --block 1 -Ifirst -Isecond "-DMORE=$2"
}

# Each entry's name and inode: writing one, even again, changes this.
entries() {
    find "$KERNPIPE_CACHE_DIR" -name '*.kpb*' -printf '%f %i\n' | sort
}

# writes COUNT COMMAND...: the command succeeds, and writes that many entries.
writes() {
    local want=$1 before
    shift
    before=$(entries)
    "$@" && diff <(echo "$want") <(comm -13 <(echo "$before") <(entries) | grep -c .)
}

race() {
    local jobs=() job
    for _ in 1 2 3 4 5 6 7 8; do
        source_gives 101 1 &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do
        wait "$job" || return
    done
    [[ $(entries | wc -l) == 2 ]]
}

tap_ok "8 processes fill one empty cache" race
tap_ok "the next run writes nothing" writes 0 source_gives 101 1

# starts COUNT MORE: the run starts that many processes. It bypasses libtool's wrapper script.
starts() {
    LSAN_OPTIONS=detect_leaks=0 LD_LIBRARY_PATH=$KP_BUILD/.libs strace -f -o trace -e trace=execve "$KP_BUILD/.libs/pipectl" \
        run --backend cpu --grid 1 k.cl --block 1 -Ifirst -Isecond "-DMORE=$2" zeros:i32:1 &&
        cat trace && [[ $(grep -c 'execve(' trace) == $(($1 + 1)) ]]
}

if strace -o /dev/null true 2>/dev/null; then
    tap_ok "a miss starts clang" starts 1 9
    tap_ok "a hit starts no process" starts 0 9
else
    tap_skip "a hit starts no process" "strace does not work here"
fi

find "$KERNPIPE_CACHE_DIR" -name '*.kpb' -exec truncate -s -9 {} +
tap_ok "entries that are cut short are rebuilt" writes 2 source_gives 101 1
tap_ok "another -D misses" writes 2 source_gives 102 2
tap_ok "another block shape reuses the IR" writes 1 gives 101 k.cl --block 1,1,2 -Ifirst -Isecond -DMORE=1

touch -r second/base.h stamp
echo '#define BASE 200' >second/base.h
touch -r stamp second/base.h
tap_ok "a header of the same size and time, with other contents, misses" source_gives 201 1
echo '#define BASE 300' >first/base.h
tap_ok "a header that hides another misses" source_gives 301 1

# Changes the first byte of a plugin's build id, as building it anew would.
rebuild() {
    /usr/bin/python3 - "plugins/$1.so" <<'END'
import struct, sys
data = bytearray(open(sys.argv[1], "rb").read())
data[data.index(struct.pack("=I", 3) + b"GNU\0") + 8] ^= 1
open(sys.argv[1], "wb").write(data)
END
}

pipectl compile k.cl -Ifirst -DMORE=5 --backend cpu --block 1 -o fixed.kpb
pipectl compile k.cl -Ifirst -DMORE=6 --backend cpu -o open.kpb
tap_ok "a bundle's binary runs with no compiling" writes 0 gives 305 fixed.kpb --block 1
tap_ok "another shape compiles the bundle's IR" writes 1 gives 305 fixed.kpb --block 1,2
tap_ok "a binary for any shape serves" writes 0 gives 306 open.kpb --block 1,2

rebuild clang
tap_ok "a rebuilt frontend misses" writes 1 source_gives 301 1
rebuild cpu
tap_ok "a rebuilt backend misses" writes 1 source_gives 301 1
tap_ok "... and passes over a bundle's binary" writes 1 gives 305 fixed.kpb --block 1

mkdir data
echo '// Another math library.' >data/math.mlir
KERNPIPE_DATA_PATH=$PWD/data:$KERNPIPE_DATA_PATH \
    tap_ok "another math library misses" writes 1 gives 305 fixed.kpb --block 1

KERNPIPE_CACHE_DIR=$PWD/k.cl/cache tap_ok "a cache that cannot be made does no harm" source_gives 301 1
KERNPIPE_CACHE_LIMIT=0 tap_ok "a limit of 0 turns it off" writes 0 source_gives 307 7
KERNPIPE_CACHE_LIMIT=1X tap_ok "a limit that is no size is refused" \
    expect 1 "KERNPIPE_CACHE_LIMIT is '1X'" pipectl opt k.cl

default_place() (
    unset KERNPIPE_CACHE_DIR
    XDG_CACHE_HOME=$PWD/xdg gives 305 fixed.kpb --block 1 && ls xdg/kernpipe/*.kpb
)
tap_ok "the default place follows XDG_CACHE_HOME" default_place

answer=$KP_SOURCE/tests/unit/bundles/version-1.kpb
sample_runs() {
    pipectl run "$answer" --backend cpu --grid 1 --block 1 out:sample.npy:i32:1 7 &&
        [[ $(tail -c 4 sample.npy | od -An -td4) -eq 42 ]]
}
tap_ok "the stored bundle of version 1 runs" sample_runs

# Shape 1 is used between all others, so it outlives shape 2.
evicts() {
    local size
    export KERNPIPE_CACHE_DIR=$PWD/small
    mkdir small && echo mine >small/notes.kpb && gives 305 fixed.kpb --block 1 || return
    size=$((4 * (($(cat small/*.kpb | wc -c) + 1023) / 1024)))
    export KERNPIPE_CACHE_LIMIT=${size}K
    for height in 2 3 4 5 6 7; do
        gives 305 fixed.kpb --block "1,$height" && writes 0 gives 305 fixed.kpb --block 1 || return
    done
    (($(cat small/*.kpb | wc -c) <= size * 1024)) && [[ -e small/notes.kpb ]] &&
        writes 1 gives 305 fixed.kpb --block 1,2
}
tap_ok "a full cache drops what was used least recently, and only its own files" evicts

printf '\xef\xbb\xbfkernel void k(global int *p) { *p = 1; }\r\n' >first/kernel.h
echo '#include <kernel.h>' >outer.cl
for state in cold warm; do
    tap_ok "an error quotes an included file, with a $state cache" \
        expect 1 $'\nkernel void k(global int *p) { *p = 1; }' \
        pipectl run outer.cl -Ifirst --backend cpu --grid 1 --block 99999 zeros:i32:1
done

tap_done
