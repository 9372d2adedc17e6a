# shellcheck shell=bash
# Loads and stores of whole vectors, in each space and at each alignment. The pipeline has only the
# passes that it must have, since others would take the vectors apart.
# shellcheck source=tests/vulkan/lavapipe.bash
. "$KP_SOURCE/tests/vulkan/lavapipe.bash"

# Each of 8 threads takes a vector from global memory, through shared memory to the opposite thread,
# and through private memory back out. The bytes between the vectors must stay as they were.
/usr/bin/python3 - >kernel.mlir <<'END'
import numpy as np
vectors = [(4, "f32", 4), (2, "i32", 4), (3, "i32", 4), (2, "f64", 8), (2, "i64", 8),
           (2, "i16", 2), (4, "i16", 2), (2, "i8", 1), (4, "i8", 1)]
cases = [(lanes, element, lanes * size, offset)
         for lanes, element, size in vectors for offset in (0, size)]
# No float is a NaN, whose bits a driver may change.
data = np.random.default_rng(1).integers(1, 127, (len(cases), 8, 64), np.uint8)
want = np.zeros_like(data)
print(f'''"kp.global"() {{sym_name = "tile", space = 3, size = {data.size}, alignment = 16}} : () -> ()
func.func @mirror(%in: !llvm.ptr<1>, %out: !llvm.ptr<1>) attributes {{kp.kernel}} {{
  %t = "kp.thread_id"() {{dimension = 0}} : () -> i32
  %last = arith.constant 7 : i32
  %opposite = arith.subi %last, %t : i32
  %one = arith.constant 1 : i32
  %odd = arith.andi %t, %one : i32
  %tile = "kp.address_of"() {{symbol = @tile}} : () -> !llvm.ptr<3>
  %own = "kp.private"() {{size = 128, alignment = 16}} : () -> !llvm.ptr<5>''')
for i, (lanes, element, size, offset) in enumerate(cases):
    want[i, :, offset:offset + size] = data[i, ::-1, offset:offset + size]
    vector, aligned = f"vector<{lanes}x{element}>", f"{{alignment = {offset or 16}}}"
    for name, base, space, row in [("from", "in", 1, "t"), ("mine", "tile", 3, "t"),
                                   ("theirs", "tile", 3, "opposite"), ("kept", "own", 5, "odd"),
                                   ("to", "out", 1, "t")]:
        pointer, start = f"!llvm.ptr<{space}>", offset + (i * 512 if space != 5 else 0)
        print(f"  %{name}_row{i} = llvm.getelementptr %{base}[%{row}] :",
              f"({pointer}, i32) -> {pointer}, !llvm.array<64 x i8>")
        print(f"  %{name}{i} = llvm.getelementptr %{name}_row{i}[{start}] : ({pointer}) -> {pointer}, i8")
    print(f'''  %a{i} = llvm.load %from{i} {aligned} : !llvm.ptr<1> -> {vector}
  llvm.store %a{i}, %mine{i} {aligned} : {vector}, !llvm.ptr<3>
  gpu.barrier
  %b{i} = llvm.load %theirs{i} {aligned} : !llvm.ptr<3> -> {vector}
  llvm.store %b{i}, %kept{i} {aligned} : {vector}, !llvm.ptr<5>
  %c{i} = llvm.load %kept{i} {aligned} : !llvm.ptr<5> -> {vector}
  llvm.store %c{i}, %to{i} {aligned} : {vector}, !llvm.ptr<1>''')
print("  return\n}")
np.save("in.npy", data.ravel())
np.save("want.npy", want.ravel())
END

passes=lower-globals,lower-arguments,flatten-block,vulkan-lower-accesses,vulkan-scope-barriers
passes+=,vulkan-fit-arrays,vulkan-index-arrays

# mirrors [TRAITS]
mirrors() {
    rm -f out.npy
    KERNPIPE_VULKAN_TRAITS=${1-} pipectl run kernel.mlir --backend vulkan --passes "$passes" \
        --grid 1 --block 8 in:in.npy "out:out.npy:u8:$((18 * 512))" >>messages &&
        /usr/bin/python3 -c "import numpy as np
np.testing.assert_array_equal(np.load('out.npy'), np.load('want.npy'))"
}

has_wide_load() {
    "${spirv_val%val}dis" modules/*.spv | grep -m 1 'OpLoad %v4float .* Aligned.* 16'
}

use_driver conda
tap_ok "vectors arrive whole on lavapipe" mirrors
tap_ok "an aligned vector is one access" has_wide_load
use_mock
export KP_MOCK_LANES=32
for traits in '' -scalar-layout,-shared-layout -int8,-int16,-storage8,-storage16; do
    tap_ok "and on the mock, which checks alignment${traits:+, with $traits}" mirrors "$traits"
done
finish
