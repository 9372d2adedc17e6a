# shellcheck shell=bash
# pipectl run --verify and --trace, pipectl doctor, and the advice after a fault.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/cli/expect.sh
. "$KP_SOURCE/tests/cli/expect.sh"

export KERNPIPE_CACHE_DIR=$PWD/cache
plugins=$KP_BUILD/plugins/.libs
cp "$KP_SOURCE/tests/check/samples.cu" .
/usr/bin/python3 -c 'import numpy; numpy.save("x.npy", numpy.arange(150, dtype="f4"))
numpy.save("a.npy", numpy.arange(900, dtype="f4").reshape(30, 30))'
pipectl compile samples.cu -o samples.kpb

# launch KERNEL [OPTION]...
launch() {
    pipectl run samples.kpb --backend cpu --kernel "$@" --grid 2 --block 96 in:x.npy out:y.npy 150
}

same_output_as_a_plain_run() {
    launch smooth_and_sum >plain.txt && mv y.npy plain.npy &&
        launch smooth_and_sum --verify >verified.txt && cmp y.npy plain.npy &&
        same 'launch 0' cat verified.txt
}

# with_wrong_pass COMMAND...
with_wrong_pass() {
    KERNPIPE_PLUGIN_PATH=$KP_BUILD/tests/check/.libs "$@"
}

passes=$(pipectl pipeline --backend cpu --string)
tap_ok "--verify passes a right pipeline" expect 0 "and on the device" launch difference --verify
tap_ok "it prints and saves what a plain run does" same_output_as_a_plain_run
tap_ok "it says where a plugin's own op stopped it" \
    expect 0 "checking stopped at pass 'cpu-" launch smooth_and_sum --verify
tap_ok "it names a wrong pass that a plugin adds" \
    expect 1 "pass 'wrong' changed the result of kernel 'difference': element 0 of 'y' is 3, and was -3" \
    with_wrong_pass launch difference --verify
tap_ok "it names one that follows the packing of work-items" \
    expect 1 "pass 'wrong' changed the result" \
    with_wrong_pass launch difference --verify --passes "${passes/pack-work-items/pack-work-items,wrong}"
tap_ok "it names one that makes the kernel fault" \
    expect 1 "pass 'wrong{fault=scale}' changed the result of kernel 'difference': it now fails" \
    with_wrong_pass launch difference --verify --passes "${passes/,inline,/,wrong\{fault=scale\},inline,}"
tap_ok "it takes a kernel that runs once for the block" expect 0 "and on the device" \
    pipectl run library:gemm --backend cpu --verify in:a.npy in:a.npy zeros:f32:30x30 30 30 30
tap_ok "it blames a race on the source" expect 1 "before any pass" launch racy --verify
tap_ok "the random kernels notice that pass too" expect 1 "not ok 1 - cpu" \
    with_wrong_pass "$KP_BUILD/tests/fuzz/kernels/fuzz" --count 5 cpu

# Debian's lavapipe has subgroups of 8, so warps are packed; +gpu coarsens and merges blocks.
if pipectl devices --backend vulkan >/dev/null 2>&1; then
    for kernel in difference smooth_and_sum; do
        KERNPIPE_VULKAN_TRAITS=+gpu tap_ok "it follows $kernel through a GPU's pipeline" \
            expect 0 "and on the device" launch "$kernel" --verify --backend vulkan
    done
    tap_ok "it stops where a backend changes what pointers mean" \
        expect 0 "checking stopped at pass 'vulkan-resolve-spaces'" \
        launch either_space --verify --backend vulkan
else
    tap_skip "it follows a GPU's pipeline" "no Vulkan device"
fi

tap_ok "a fault on cpu names the kernel" expect 1 "stopped kernel 'wild'" launch wild
tap_ok "and suggests the check backend" expect 1 "--backend check" launch wild
tap_ok "which names the line" expect 1 "samples.cu:38:" launch wild --backend check

# trace EXPRESSION COMMAND...: it is true of the trace's spans, `s`.
trace() {
    "${@:2}" --trace trace.json
    json "(lambda s: $1)([e for e in j['traceEvents'] if e['ph'] == 'X'])" cat trace.json
}

cat >program.mlir <<'END'
func.func @fill(%out: !llvm.ptr<1>) attributes {kp.kernel} {
  %one = arith.constant 1 : i32
  llvm.store %one, %out : i32, !llvm.ptr<1>
  return
}
func.func @main(%out: !llvm.ptr<1>) attributes {kp.program} {
  %0 = arith.constant 0 : i64
  %1 = arith.constant 1 : i64
  "kp.launch"(%1, %1, %1, %1, %1, %1, %0, %out) {symbol = @fill} : (i64, i64, i64, i64, i64, i64, i64, !llvm.ptr<1>) -> ()
  "kp.launch"(%1, %1, %1, %1, %1, %1, %0, %out) {symbol = @fill} : (i64, i64, i64, i64, i64, i64, i64, !llvm.ptr<1>) -> ()
  return
}
END
tap_ok "--trace has every pass" trace \
    "[e['name'] for e in s if e['cat'] == 'pass'] == [p.split('{')[0] for p in '$passes'.split(',')]" \
    launch difference --no-cache
tap_ok "it has the copies and the launch" trace \
    "[(e['name'], e['args']) for e in s if e['cat'] in ('copy', 'launch')][-4:] == [
      ('copy to device', {'bytes': 600}), ('fill', {'bytes': 600}),
      ('difference', {'grid': [2, 1, 1], 'block': [96, 1, 1]}), ('copy from device', {'bytes': 600})]" \
    launch difference
tap_ok "spans of one track follow one another" trace \
    "all(0 <= a['ts'] <= a['ts'] + a['dur'] <= b['ts'] + 0.01 for a, b in zip(s, s[1:]) if a['tid'] == b['tid']) and len(s) > 9" \
    launch difference --no-cache
tap_ok "it has a program's launches" trace \
    "[e['name'] for e in s if e['cat'] == 'launch'] == ['fill', 'fill']" \
    pipectl run program.mlir --backend cpu zeros:i32:1
tap_ok "a run that fails still leaves one" trace "any(e['name'] == 'racy' for e in s)" \
    launch racy --backend check
tap_ok "one that cannot be written is an error" expect 1 "cannot write" \
    launch difference --trace missing/trace.json

mkdir some none broken
cp "$plugins"/{cpu,clang}.so some
echo 'not a plugin' >broken/text.so
KERNPIPE_PLUGIN_SYSTEM_PATH=$PWD/some tap_ok "doctor runs a kernel on each device" json \
    "{('cpu', 'ok'), ('clang', 'ok')} <= {(f['name'], f['verdict']) for f in j['findings']}" \
    pipectl doctor --json
KERNPIPE_PLUGIN_SYSTEM_PATH=$PWD/none tap_ok "it says when there is no plugin" \
    expect 77 "No plugin was found" pipectl doctor
KERNPIPE_PLUGIN_SYSTEM_PATH=$PWD/some:$PWD/broken tap_ok "it shows a refused plugin" \
    expect 1 "broken  plugin $PWD/broken/text.so" pipectl doctor
for backend in 'rocm libamdhip64-5 or later' 'vulkan mesa-vulkan-drivers'; do
    read -r name package <<<"$backend"
    if mkdir "$name" && cp "$plugins/$name.so" "$name" 2>/dev/null; then
        KERNPIPE_PLUGIN_SYSTEM_PATH=$PWD/$name KERNPIPE_HIP_LIBRARY=$PWD/absent.so \
            VK_DRIVER_FILES=$PWD/absent.json VK_ICD_FILENAMES=$PWD/absent.json \
            tap_ok "it says what $name lacks" expect 77 "$package on Debian" pipectl doctor
    else
        tap_skip "it says what $name lacks" "the plugin is not built"
    fi
done
tap_done
