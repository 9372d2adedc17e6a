#!/bin/bash
# pipectl tune, on the library's kernels and on a user's own.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/cli/expect.sh
. "$KP_SOURCE/tests/cli/expect.sh"

export KERNPIPE_CACHE_DIR=$PWD/cache
/usr/bin/python3 -c 'import numpy; numpy.save("x.npy", numpy.arange(64, dtype="f4"))'

# Each WASTE makes it many times slower, and the only faster choice is wrong.
cat >own.cu <<'END'
//! Doxygen's line, which is no part of the manifest.

//! tunable WASTE = 20000 in 0 1 20000 60000
//! tunable threads in 32  4096
//! integer n
//! require WASTE < 50000 # wastes too much
//! block threads
//! grid divide_up(n, threads)
__global__ void twice(const float *x, volatile float *y, int n, int threads)
{
    int i = blockIdx.x * threads + threadIdx.x;
    for (int trip = 0; trip < WASTE; trip++)
        y[i] = x[i] * FACTOR;
}
END
own=(own.cu -b cpu -DFACTOR=2)
arrays=(in:x.npy out:y.npy)

# got SETTINGS OPTION...: a load has those tunables.
got() {
    pipectl opt "${@:2}" --passes= | grep -F "kp.tunables = \"$1\""
}

tap_ok "a source runs with its defaults" json 'j["grid"] == [2, 1, 1]' \
    pipectl bench --json --runs 1 "${own[@]}" "${arrays[@]}" 64
tap_ok "the fastest right trial wins" json 'j["best"] == "WASTE=1 threads=32" and j["complete"]' \
    pipectl tune --json "${own[@]}" "${arrays[@]}" 64
for text in "element 1 of 'y.npy' is 0, not 2" 'wastes too much' 'cannot have a block'; do
    tap_ok "a trial is left out with: $text" grep -F "$text" output.json
done
tap_ok "the winner's results are saved" /usr/bin/python3 -c \
    'import numpy; assert (numpy.load("y.npy") == 2 * numpy.arange(64)).all()'
tap_ok "like sizes get it" got 'WASTE=1 threads=32' "${own[@]}" -Dn=any:40
for other in -Dn=any:65 -Duntuned -Dthreads=32 -DFACTOR=3; do
    tap_ok "$other does not" got 'WASTE=20000 threads=32' "${own[@]}" -Dn=any:64 $other
done
{ printf '\xef\xbb\xbf' && sed '1,2d; s/$/ \r/' own.cu; } >saved.cu
tap_ok "a byte-order mark and CRLF change nothing" got 'WASTE=20000 threads=32' saved.cu "${own[@]:1}"
tap_ok "a tolerance is used" json 'not any("wrong" in t.get("error", "") for t in j["trials"])' \
    pipectl tune --json --tolerance 1 -Dthreads=32 "${own[@]}" "${arrays[@]}" 64

softmax=(library:softmax -b cpu -Drows=2 -Dcolumns=32)
tap_ok "a library kernel is searched, with progress" expect 0 'us  threads=32 items=8' \
    pipectl tune "${softmax[@]}" -Dthreads=32 "${arrays[@]}"
tap_ok "a given tunable is kept with the rest" json 'j["best"].startswith("threads=96") and not j["complete"]' \
    pipectl tune --json --seconds 0 "${softmax[@]}" -Dthreads=96 "${arrays[@]}"
tap_ok "and later launches get it" json 'j["block"] == [96, 1, 1]' \
    pipectl bench --json --runs 1 library:softmax -b cpu "${arrays[@]}" 2 30

tap_ok "results are needed" expect 1 'no out: or inout:' pipectl tune "${own[@]}" in:x.npy zeros:f32:64 64
tap_ok "so is a cache" expect 1 'cannot keep' pipectl tune --seconds 0 --no-cache "${softmax[@]}" "${arrays[@]}"
grep -v tunable own.cu >plain.cu
tap_ok "and a tunable" expect 1 "has no line that starts with '//! tunable '" pipectl tune plain.cu
grep -v '! block' own.cu >open.cu
tap_ok "a grid needs a block" expect 1 'needs a block line' pipectl opt open.cu "${own[@]:1}"
grep -v '! grid' own.cu >gridless.cu
tap_ok "the launch may give the grid" json 'j["grid"] == [2, 1, 1]' \
    pipectl bench --json --runs 1 gridless.cu "${own[@]:1}" --global 64 "${arrays[@]}" 64
tap_ok "errors name the source's line" expect 1 'own.cu:13:' pipectl run own.cu "${arrays[@]}" 64
tap_done
