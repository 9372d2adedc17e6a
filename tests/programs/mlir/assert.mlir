// CHECK-NOT: thread 1
// CHECK: thread 0 goes on
// CHECK-NOT: thread 1
// CHECK: assert.mlir:[[@LINE+7]]:5: error: {{.*}}assertion failed: only the first
func.func @main() {
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %1, %gy = %1, %gz = %1)
             threads(%tx, %ty, %tz) in (%sx = %2, %sy = %1, %sz = %1) {
    %is_first = arith.cmpi eq, %tx, %bx : index
    cf.assert %is_first, "only the first"
    gpu.printf "thread %lld goes on\n", %tx : index
    gpu.terminator
  }
  return
}
