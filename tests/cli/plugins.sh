#!/bin/bash
# Finding plugins, refusing broken ones, and loading no more of them than is needed.
# shellcheck source=tests/cli/expect.sh
. "$KP_SOURCE/tests/cli/expect.sh"
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

here=$(pwd -P)
built=$KP_BUILD/tests/plugins/.libs
installed=$KERNPIPE_PLUGIN_SYSTEM_PATH
export KERNPIPE_CACHE_DIR=$here/cache KERNPIPE_PLUGIN_SYSTEM_PATH=$here/skew
unset KERNPIPE_PLUGIN_PATH
write_kernels

add_fixtures skew short long future declines incomplete copycat package usurper misphased tools tools-again
cp "$built/no_entry.so" skew/
cp "$built/noted.so" skew/misnoted.so
echo 'INPUT(-lc)' >skew/text.so
: >skew/empty.so
head -c 5000 "$built/fixture.so" >skew/cut.so
mkdir skew/folder.so
mkfifo skew/fifo.so
ln -s nowhere skew/dangling.so
# e_machine becomes that of a Motorola 68000.
cp "$built/fixture.so" skew/foreign.so
printf '\4\0' | dd of=skew/foreign.so bs=1 seek=18 conv=notrunc status=none
echo 'void kp_of_a_later_release(void); void kp_plugin_entry(void) { kp_of_a_later_release(); }' |
    cc -shared -fPIC -x c - -o skew/later.so
cc -shared -x c /dev/null -o libgone.so
cc -shared -x c /dev/null -L. -Wl,--no-as-needed -lgone -o skew/needy.so
rm libgone.so

while read -r name reason; do
    tap_ok "$name.so is rejected with its path and reason" \
        expect 0 "rejected $here/skew/$name.so: $reason" pipectl backends
done <<END
future it has ABI version 2
declines it declined
no_entry it does not export kp_plugin_entry
text not an ELF file
empty not an ELF file
cut the file is cut short
folder not a regular file
fifo not a regular file
dangling No such file
foreign not a shared object for this machine
later it cannot be loaded: $here/skew/later.so: undefined symbol: kp_of_a_later_release
needy it cannot be loaded: libgone.so
incomplete backend 'incomplete' lacks the function driver_open
copycat backend 'short' is already offered by $here/skew/short.so
tools pass 'stamp' is already offered by $here/skew/tools-again.so
usurper pass 'inline' has the name of a pass of the core
misphased pass 'lost' asks for the unknown phase 'lunch'
misnoted its KP_PLUGIN_OFFERS leaves out 'misnoted'
END
tap_ok "the rest load" \
    json "[b['name'] for b in j['backends']] == ['long', 'inside', 'short']" pipectl backends --json
for backend in short long inside; do
    tap_ok "backend $backend compiles" same "asm of second for plain" \
        pipectl compile two.mlir --backend "$backend" --kernel second --emit=asm -o -
done
tap_ok "inspect shows a plugin's passes" expect 0 "text=none count=1" pipectl inspect skew/tools.so
tap_ok "inspect gives a rejection" expect 1 "ABI version 2" pipectl inspect skew/future.so

for text in "backend 'future' is missing" "searched $here/skew" "backends found: long inside short" \
    "rejected $here/skew/future.so"; do
    tap_ok "a missing backend's error has \"${text//$here/}\"" expect 77 "$text" pipectl pipeline --backend future
done

mkdir without
find "$installed/" -name '*.so' ! -name cpu.so -exec cp {} without \;
tap_ok "with the cpu plugin's file removed, run names the backend" expect 77 "backend 'cpu' is missing" \
    env KERNPIPE_PLUGIN_SYSTEM_PATH="$here/without" pipectl run two.mlir --backend cpu -k second --grid 1 --block 1 zeros:i32:1
tap_ok "a missing frontend is named" expect 1 "no frontend reads '.cu' files" pipectl opt -x cu two.mlir

add_fixtures front short
tap_ok "KERNPIPE_PLUGIN_PATH comes first" expect 0 "skew/short.so: it is hidden by $here/front/short.so" \
    env KERNPIPE_PLUGIN_PATH="/no/such/folder:$here/front" pipectl backends
add_fixtures . stray
tap_ok "an empty entry is not the working directory" json "j['plugins'] == []" \
    env KERNPIPE_PLUGIN_PATH=: KERNPIPE_PLUGIN_SYSTEM_PATH= pipectl backends --json
add_fixtures $'odd "\xff' plain
tap_ok "a path that is not UTF-8 still gives JSON" json "'odd \"\\ufffd' in j['backends'][0]['path']" \
    env KERNPIPE_PLUGIN_SYSTEM_PATH="$here/"$'odd "\xff' pipectl backends --json

# Prints the names of the plugins that a command loads.
loaded() {
    LD_DEBUG=files "$@" 2>&1 >/dev/null |
        sed -n 's|.*file=.*/\([a-z-]*\)\.so .*dynamically loaded.*|\1|p' | sort -u | xargs
}

export KERNPIPE_PLUGIN_SYSTEM_PATH=$here/lazy
add_fixtures lazy mine placed
cp "$built/noted.so" lazy/
tap_ok "the core's passes load no plugin" same "" loaded pipectl opt two.mlir --passes=inline
tap_ok "a backend's devices need its plugin alone" same mine loaded pipectl devices --backend mine
tap_ok "a pipeline loads those that may add passes" same "mine placed" loaded pipectl pipeline --backend mine

build_id=$(readelf -n lazy/mine.so | sed -n 's/.*Build ID: //p')
tap_ok "the build id is the linker's" json "j['build_id'] == '$build_id'" pipectl inspect --json lazy/mine.so
hash_follows_content() {
    local before after
    before=$(pipectl inspect lazy/noted.so | grep -E 'build id: [0-9a-f]{32}$') &&
        echo >>lazy/noted.so &&
        after=$(pipectl inspect lazy/noted.so | grep 'build id') && [[ $before != "$after" ]]
}
tap_ok "with no build id, a hash of the file stands in" hash_follows_content

if [[ -f $installed/cpu.so && -f $installed/clang.so ]]; then
    export KERNPIPE_PLUGIN_PATH=$installed
    echo '__kernel void k(__global int *out) { out[0] = 1; }' >k.cl
    run=(pipectl run k.cl --backend cpu --grid 1 --block 1 zeros:i32:1)
    tap_ok "a cold run loads what may take part" same "clang cpu mine placed" loaded "${run[@]}"
    tap_ok "a warm run loads its backend alone" same cpu loaded "${run[@]}"
    echo >>lazy/noted.so
    tap_ok "a change to a plugin that takes no part keeps the cache" same cpu loaded "${run[@]}"
    cp "$built/no_entry.so" lazy/placed.so
    tap_ok "a change to one that may take part misses" expect 0 placed loaded "${run[@]}"
else
    tap_skip "loading with a warm cache" "needs the cpu and clang plugins"
fi
tap_done
