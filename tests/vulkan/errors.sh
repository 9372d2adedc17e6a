# shellcheck shell=bash
# What a user of pipectl is told when the vulkan backend cannot work, and its choice of device.
# shellcheck source=tests/vulkan/lavapipe.bash
. "$KP_SOURCE/tests/vulkan/lavapipe.bash"

use_driver system

cat >kernel.cu <<'END'
extern "C" __global__ void spin(unsigned *out, unsigned rounds)
{
    extern __shared__ unsigned s[];
    s[threadIdx.x] = 1;
    for (unsigned i = 0; i < rounds; i++)
        s[threadIdx.x] = s[threadIdx.x] * 5 + 1;
    out[threadIdx.x] = s[threadIdx.x];
}
END

# spin FILE ROUNDS [OPTION]...
spin() {
    rm -f out.npy
    pipectl run "$1" --grid 1 --block 1 --shared 4 "${@:3}" out:out.npy:u32:1 "$2"
}

# spins_right FILE ROUNDS [OPTION]...
spins_right() {
    spin "$@" >>messages && /usr/bin/python3 -c "import numpy
assert numpy.load('out.npy')[0] == (pow(5, $2 + 1, 2**34) - 1) // 4"
}

# fails STATUS TEXT COMMAND...: and writes no output.
fails() {
    rm -f out.npy
    "${@:3}" >>messages 2>errors
    local status=$?
    cat errors
    ((status == $1)) && grep -qF -- "$2" errors && [[ ! -e out.npy ]]
}

with() {
    local -x "$1"
    "${@:2}"
}

with_manifest() (
    use_manifest "$1"
    "${@:2}"
)

echo '{"file_format_version": "1.0.0",
       "ICD": {"library_path": "./gone.so", "api_version": "1.3.0"}}' >gone.json
for manifest in none.json gone.json; do
    tap_ok "with $manifest for a driver, there is no device" fails 77 "no Vulkan driver was found" \
        with VK_INSTANCE_LAYERS= with_manifest "$PWD/$manifest" spin kernel.cu 3 --backend vulkan
done
tap_ok "lavapipe is refused where it claims more lanes than it runs" fails 77 "at most 512" \
    with LP_NATIVE_VECTOR_WIDTH=1024 spin kernel.cu 3 --backend vulkan
tap_ok "a device that is not there is refused" fails 77 "no device 1" \
    spin kernel.cu 3 --backend vulkan --device 1
tap_ok "a buffer past the device's memory is refused with the limit" fails 1 "past the limit of" \
    pipectl run kernel.cu --backend vulkan --grid 1 --block 1 --shared 4 zeros:u32:100000000000 3
tap_ok "shared memory past a lowered limit is refused with it" fails 1 "limit on vulkan is 16384" \
    with KERNPIPE_VULKAN_TRAITS=shared=16384 spin kernel.cu 3 --backend vulkan --shared 16385
tap_ok "an unknown trait is refused" fails 1 "unknown Vulkan trait '-f65'" \
    with KERNPIPE_VULKAN_TRAITS=-f65 spin kernel.cu 3 --backend vulkan
tap_ok "traits cannot raise a limit" fails 1 "asks more of 'shared'" \
    with KERNPIPE_VULKAN_TRAITS=shared=1000000 spin kernel.cu 3 --backend vulkan
tap_ok "a folder for modules that is not there is an error" fails 1 "KERNPIPE_VULKAN_DUMP" \
    with KERNPIPE_VULKAN_DUMP=nowhere spin kernel.cu 3 --backend vulkan

long_loop_is_never_wrong() {
    spins_right kernel.cu 3000000 --backend vulkan ||
        fails 1 "65,535 iterations" spin kernel.cu 3000000 --backend vulkan
}
tap_ok "a long loop gives the right result or an error" long_loop_is_never_wrong

pipectl compile kernel.cu --backend vulkan --arch "$(device_arch)" -o whole.kpb
tap_ok "a whole bundle runs" spins_right whole.kpb 20 --backend vulkan
head -c -9 whole.kpb >short.kpb
/usr/bin/python3 -c "data = bytearray(open('whole.kpb', 'rb').read())
data[data.index(b'\x03\x02\x23\x07') + 100] ^= 1
open('changed.kpb', 'wb').write(data)"
tap_ok "a bundle that is cut short is refused" fails 1 "cut short" spin short.kpb 20 --backend vulkan
tap_ok "a changed bit of its SPIR-V is refused" fails 1 damaged spin changed.kpb 20 --backend vulkan

# A process then holds the LLVM of each driver, and the cpu backend's.
system_manifest=$VK_DRIVER_FILES
use_driver conda
use_manifest "$VK_DRIVER_FILES:$system_manifest"
for device in 0 1; do
    tap_ok "device $device of two drivers runs" spins_right kernel.cu 20 --backend vulkan --device $device
done
tap_ok "the best device of all backends runs beside them" spins_right kernel.cu 20
finish
