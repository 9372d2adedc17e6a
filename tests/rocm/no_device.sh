# shellcheck shell=bash
# With a real runtime and no GPU, and with no runtime, there is a reason and the rest still works.
# HIP_LIBRARY names a runtime in place of the installed one.
# shellcheck source=tests/rocm/common.bash
. "$KP_SOURCE/tests/rocm/common.bash"

write_kernels
run=(pipectl run two.mlir --kernel second --grid 1 --block 1 out:out.npy:i32:1)

# check_absence SITUATION REASON
check_absence() {
    tap_ok "$1: devices says why" expect 0 "$2" pipectl devices
    tap_ok "$1: run exits 77" expect 77 "$2" "${run[@]}" --backend rocm
    tap_ok "$1: compiling works" pipectl compile two.mlir --backend rocm -o out.kpb
    tap_ok "$1: the best device is another backend's" "${run[@]}"
}

export KERNPIPE_HIP_LIBRARY=${HIP_LIBRARY:-}
if [[ -e /dev/kfd ]]; then
    tap_skip "a real runtime with no GPU" "this machine has an AMD GPU"
elif [[ $HIP_LIBRARY ]] || /sbin/ldconfig -p | grep -q 'libamdhip64\.so\.[567] '; then
    check_absence "a real runtime with no GPU" "finds no AMD GPU: hipInit failed with hipError"
else
    tap_skip "a real runtime with no GPU" "none is installed"
fi

# The loader stops at the first file of a name, so these hide an installed runtime.
mkdir hidden
touch hidden/libamdhip64.so.{5,6,7}
KERNPIPE_HIP_LIBRARY='' LD_LIBRARY_PATH=$PWD/hidden \
    check_absence "no runtime" "no HIP runtime (libamdhip64) can be loaded"
KERNPIPE_HIP_LIBRARY=$PWD/none.so check_absence "a missing file" "none.so: cannot open"
KERNPIPE_HIP_LIBRARY=libm.so.6 check_absence "another library" "is no HIP runtime: it lacks hipInit"
tap_done
