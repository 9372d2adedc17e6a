// RUN: pipectl opt %s --passes=split-at-barriers,dce | FileCheck %s

// The loaded value crosses the barrier in a slot of 64 floats. The address is computed again, and
// the uniform product once, outside.
// CHECK: [[SLOT:%.*]] = "kp.private"() {{.*}}size = 256
// CHECK: [[SQUARE:%.*]] = arith.mulf
// CHECK: "kp.each_thread"
// CHECK: [[X:%.*]] = llvm.load
// CHECK: [[TO:%.*]] = llvm.getelementptr [[SLOT]]
// CHECK: llvm.store [[X]], [[TO]]
// CHECK-NOT: gpu.barrier
// CHECK: "kp.each_thread"
// CHECK: [[FROM:%.*]] = llvm.getelementptr [[SLOT]]
// CHECK: [[AGAIN:%.*]] = llvm.load [[FROM]]
// CHECK: arith.addf [[AGAIN]], [[SQUARE]]
// CHECK: "kp.thread_id"
func.func @k(%p: !llvm.ptr<1>, %s: f32) attributes {kp.kernel, kp.block = array<i64: 64, 1, 1>} {
  %t = "kp.thread_id"() {dimension = 0} : () -> i32
  %mine = llvm.getelementptr %p[%t] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, f32
  %x = llvm.load %mine : !llvm.ptr<1> -> f32
  %square = arith.mulf %s, %s : f32
  gpu.barrier
  %sum = arith.addf %x, %square : f32
  llvm.store %sum, %mine : f32, !llvm.ptr<1>
  return
}
