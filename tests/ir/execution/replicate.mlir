// RUN: pipectl opt %s --passes='pack-work-items{lanes=2},dce' | FileCheck %s --check-prefix=WIDE
// RUN: pipectl opt %s --passes='pack-work-items{lanes=2},scalarize,dce' | FileCheck %s
// RUN: not pipectl opt %s --passes='pack-work-items{lanes=3}' 2>&1 | FileCheck %s --check-prefix=ODD

// WIDE: kp.block = array<i64: 32, 1, 1>
// WIDE: llvm.load {{.*}} -> vector<2xf32>
// WIDE: gpu.barrier

// Each thread does the work of two, and the barrier and the uniform load stay single.
// CHECK: kp.block = array<i64: 32, 1, 1>
// CHECK-NOT: vector<
// CHECK-COUNT-3: llvm.load
// CHECK-NEXT: gpu.barrier
// CHECK-COUNT-2: arith.mulf
// CHECK-COUNT-2: llvm.store
// CHECK-NEXT: return

// ODD: error: lanes must be a power of two
func.func @k(%p: !llvm.ptr<1>, %q: !llvm.ptr<1>) attributes {kp.kernel, kp.block = array<i64: 64, 1, 1>} {
  %t = "kp.thread_id"() {dimension = 0} : () -> i32
  %mine = llvm.getelementptr %p[%t] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, f32
  %x = llvm.load %mine : !llvm.ptr<1> -> f32
  %scale = llvm.load %q : !llvm.ptr<1> -> f32
  gpu.barrier
  %product = arith.mulf %x, %scale : f32
  llvm.store %product, %mine : f32, !llvm.ptr<1>
  return
}
