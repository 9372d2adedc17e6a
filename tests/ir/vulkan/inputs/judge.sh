#!/bin/bash
# judge.sh TRAITS TYPE OP REFERENCE ULPS: lowers the op for a device with those traits, and runs
# the result on the cpu backend. That checks the formulas, and no driver's instructions.
set -eo pipefail
traits=$1 type=$2 op=$3 reference=$4 bound=$5
declare -A c_type=([f32]=float [f64]=double)

cat >op.mlir <<END
func.func @tested(%x: $type, %y: $type) -> $type {
  %result = $op : $type
  return %result : $type
}
END
pipectl opt "${0%/*}/judge.cu" -DREAL="${c_type[$type]}" -DREFERENCE="$reference" |
    grep -v '^func.func .*@tested(' >judge.mlir
pipectl opt op.mlir >before.mlir
pipectl opt op.mlir --backend vulkan --arch "+f64,$traits" \
    --passes=vulkan-lower-functions,vulkan-lower-floats >after.mlir
if cmp -s before.mlir after.mlir; then
    echo "'$op' was not lowered"
    exit 1
fi
cat after.mlir >>judge.mlir
pipectl run judge.mlir --backend cpu --grid "${JUDGE_BLOCKS:-1024}" --block 256 "$bound" >verdict
head verdict
[[ $(<verdict) == judged ]]
