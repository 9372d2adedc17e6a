#!/bin/bash
# clang and lld that are missing, crash, hang or take all memory, and an upgrade of LLVM.
# shellcheck source=tests/faults/common.bash
. "$KP_SOURCE/tests/faults/common.bash"

# redirect PLUGIN TOOL: copies a plugin, with ./TOOL in place of the program that it starts.
redirect() {
    /usr/bin/python3 - "$built/$1.so" "plugins/$1.so" "$KP_LLVM_BIN/$2" "$2" <<'END'
import sys
source, copy, old, new = sys.argv[1:]
data = open(source, "rb").read()
assert old.encode() in data
new = "." + "/" * (len(old) - len(new) - 1) + new
open(copy, "wb").write(data.replace(old.encode(), new.encode()))
END
}

# fails TOOL SCRIPT TEXT ARGUMENT...: with that script as the tool, pipectl says so and keeps no code.
fails() {
    rm -rf "$1" cache
    [[ -z $2 ]] || { printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1"; }
    KERNPIPE_PLUGIN_SYSTEM_PATH=$PWD/plugins expect 1 "$3" timeout 60 pipectl "${@:4}" -o out &&
        [[ ! -e out && ! -e cache ]]
}

is_stopped() {
    # shellcheck disable=SC2016
    KERNPIPE_TOOL_SECONDS=1 fails "$1" 'echo $$ >pid; exec /bin/sleep 100' "$1 was stopped after 1 s" "${@:2}" &&
        ! kill -0 "$(<pid)"
}

# each_fault TOOL NAME ARGUMENT...
each_fault() {
    local tool=$1 name=$2
    shift 2
    tap_ok "$name: $tool is missing" fails "$tool" '' "$tool: No such file" "$@"
    # shellcheck disable=SC2016
    tap_ok "$name: $tool crashes" fails "$tool" 'echo part; kill -SEGV $$' "ended with signal 11" "$@"
    tap_ok "$name: $tool fails in silence" fails "$tool" 'exit 3' "status 3" "$@"
    tap_ok "$name: $tool does nothing" fails "$tool" 'exit 0' "gave no code" "$@"
    tap_ok "$name: $tool hangs" is_stopped "$tool" "$@"
}

mkdir plugins
redirect clang clang
echo '__global__ void k(int *out) { *out = 42; }' >k.cu
each_fault clang OpenCL opt k.cl
each_fault clang CUDA opt k.cu
if [[ -e $built/rocm.so ]]; then
    redirect rocm ld.lld
    write_kernels
    each_fault ld.lld rocm compile two.mlir --kernel second --backend rocm --arch gfx1100
else
    tap_skip "lld" "the rocm plugin is not built"
fi

{
    echo '#define A0 1,'
    for i in {1..40}; do
        echo "#define A$i A$((i - 1)) A$((i - 1))"
    done
    echo 'constant int all[] = {A40};'
} >expands.cl
KERNPIPE_TOOL_MEBIBYTES=64 tap_ok "macros that double 40 times are stopped" \
    expect 1 "ran out of memory; KERNPIPE_TOOL_MEBIBYTES allows it 64" timeout 60 pipectl opt expands.cl
KERNPIPE_TOOL_SECONDS=soon tap_ok "a limit that is no number is refused" \
    expect 1 "KERNPIPE_TOOL_SECONDS is 'soon'" pipectl opt k.cl

# The loader finds a link to LLVM's library first. The upgrade puts a newer file there.
misses_after_upgrade() {
    local library name before
    library=$(ldd "$built/clang.so" | awk '/libLLVM/ { print $3 }')
    name=lib/${library##*/}
    mkdir lib && ln -s "$library" "$name" || return
    export LD_LIBRARY_PATH=$PWD/lib:$LD_LIBRARY_PATH
    rm -rf cache
    pipectl opt k.cl >/dev/null && before=$(cat cache/*.kpb | cksum) || return
    rm "$name"
    cp "$library" "$name"
    pipectl opt k.cl >/dev/null && [[ $(cat cache/*.kpb | cksum) != "$before" ]]
}
tap_ok "an upgrade of LLVM's library alone misses the cache" misses_after_upgrade
tap_done
